//! The disputes that drafts run into, and who has decided each.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::conflict::{Choice, ConflictKind, Discard};
use crate::fields::Field;
use crate::unity::{FileId, Reference};

/// Where a dispute is. It is the same in every draft.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Site {
    pub(super) kind: ConflictKind,
    pub(super) block: FileId,
    /// For an override, the object of the source.
    pub(super) target: Option<Reference>,
    pub(super) field: Option<String>,
}

/// What is at issue, before it is put into words.
#[derive(Default)]
pub(super) struct Stakes {
    /// In base, ours and theirs.
    pub(super) values: [Option<Field>; 3],
    pub(super) note: Option<&'static str>,
    pub(super) cause: Option<Objection>,
    /// A rule that the user has asked for, and the side that it keeps.
    pub(super) ruling: Option<(Discard, Choice)>,
}

/// What a side has done that keeps the other from deleting or replacing an object.
#[derive(Clone, Copy)]
pub(super) struct Objection {
    pub(super) side: Choice,
    /// The block that it has changed, or that it has made refer to the object.
    pub(super) block: FileId,
    pub(super) is_use: bool,
}

pub(super) struct Dispute {
    pub(super) site: Site,
    pub(super) stakes: Stakes,
    pub(super) choice: Option<Choice>,
}

#[derive(Default)]
pub(super) struct Docket {
    pub(super) disputes: Vec<Dispute>,
    places: HashMap<Site, usize>,
    pub(super) preference: Option<Choice>,
    pub(super) rules: Vec<Discard>,
}

/// Decides the disputes of one draft.
pub(super) struct Judge<'d> {
    pub(super) docket: &'d mut Docket,
    /// The side that it takes where nobody has decided.
    pub(super) lean: Choice,
    /// The disputes that it has met.
    pub(super) met: BTreeSet<usize>,
}

impl Site {
    pub(super) fn new(kind: ConflictKind, block: FileId) -> Self {
        Self { kind, block, target: None, field: None }
    }
}

impl Docket {
    /// The side that is taken, and the rule if one has had the say.
    pub(super) fn verdict(&self, at: usize) -> Option<(Choice, Option<Discard>)> {
        let Dispute { stakes, choice, .. } = &self.disputes[at];
        let by_rule = stakes.ruling.map(|(rule, side)| (side, Some(rule)));
        choice.map(|it| (it, None)).or(by_rule).or(self.preference.map(|it| (it, None)))
    }
}

impl Judge<'_> {
    pub(super) fn decide(&mut self, site: Site, stakes: impl FnOnce() -> Stakes) -> Choice {
        self.verdict(site, stakes).unwrap_or(self.lean)
    }

    /// `None` while the dispute is open.
    pub(super) fn verdict(
        &mut self,
        site: Site,
        stakes: impl FnOnce() -> Stakes,
    ) -> Option<Choice> {
        let Docket { disputes, places, .. } = self.docket;
        let at = *places.entry(site).or_insert_with_key(|site| {
            disputes.push(Dispute { site: site.clone(), stakes: stakes(), choice: None });
            disputes.len() - 1
        });
        self.met.insert(at);
        self.docket.verdict(at).map(|(side, _)| side)
    }
}
