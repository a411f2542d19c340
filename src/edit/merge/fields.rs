//! Merging the fields of one block. Each is copied, byte for byte, from the side that wins it.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::claims::Claims;
use super::conflict::{Choice, ConflictKind};
use super::docket::{Judge, Site, Stakes};
use super::keys::{self, MemberKey, MemberName, MemberPairing};
use super::same::{Changer, ROOT_ORDER, Sameness};
use super::ties::{self, PairedMember, Tie};
use super::trio::{BASE, Three};
use super::{bonds, discard, order};
use crate::edit::overrides::{self, OverrideKey};
use crate::fields::{Field, FieldValue, Link};
use crate::unity::keys::{KeyRole, role};
use crate::unity::{Collection, FileId, Reference, class};
use crate::yaml::Member;

/// A member's text from its key or dash on, or `None` if the result lacks it.
type MemberText<'a> = Option<Cow<'a, [u8]>>;

pub(super) struct FieldMerge<'m, 'd, 'a> {
    pub(super) judge: &'m mut Judge<'d>,
    pub(super) claims: &'m Claims,
    pub(super) id: FileId,
    pub(super) class_id: u32,
    pub(super) block: &'m Three<Member<'a>>,
    pub(super) newline: &'m str,
}

/// The way to a member: within its block, or for an override within its target.
#[derive(Clone, Default)]
struct FieldPath {
    target: Option<Reference>,
    path: String,
}

impl FieldPath {
    fn key(&self, key: &str) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self { path: format!("{}{dot}{key}", self.path), target: self.target }
    }

    fn of_row(&self, pairing: MemberPairing, at: usize, row: &PairedMember<'_, '_>) -> Self {
        match row.key {
            (MemberName::Override(key), _) => {
                Self { target: Some(key.target), path: key.path.clone() }
            }
            (MemberName::Text(key), 0) if pairing == MemberPairing::Fields => self.key(key),
            _ => Self { path: format!("{}[{at}]", self.path), target: self.target },
        }
    }
}

impl<'a> FieldMerge<'_, '_, 'a> {
    /// The text of a block that both sides have, under one heading.
    pub(super) fn run(mut self) -> Vec<u8> {
        let three = self.block.each_ref().map(Option::as_ref);
        self.member(&FieldPath::default(), three, true).unwrap_or_default().into_owned()
    }

    fn sameness(&self) -> Sameness {
        Sameness::exact(self.class_id)
    }

    /// Unless it `blends`, a member that both sides have changed is a dispute as a whole.
    fn member(
        &mut self,
        at: &FieldPath,
        three: Three<&Member<'a>>,
        blends: bool,
    ) -> MemberText<'a> {
        let [base, ours, theirs] = three.map(|it| it.map(Member::bytes));
        let is_one_sided = base == ours || base == theirs;
        if ours == theirs || is_one_sided && !self.claims.bear_on(self.id, three) {
            return if base == ours { theirs } else { ours }.map(Cow::from);
        }
        if (blends || is_one_sided)
            && let Some(text) = self.collection(at, three)
        {
            return Some(text.into());
        }
        let side = match self.sameness().changer(three) {
            Changer::Nobody => Choice::Ours,
            Changer::One(side) if self.claims.overrule(self.id, side, three) => side.other(),
            Changer::One(side) => side,
            Changer::Both if self.is_derived(at, three) => Choice::Ours,
            Changer::Both => self.dispute(at, &[three], None),
        };
        three[side.at()].map(|it| it.bytes().into())
    }

    /// Whether a later step works the member out: a sibling's number, or the entry by which an
    /// instance lists an object that the sides have moved apart.
    fn is_derived(&self, at: &FieldPath, three: Three<&Member<'a>>) -> bool {
        let sides = self.block[1..].iter().flatten();
        let [_, ours, theirs] = three.map(|it| bonds::anchor_of_addition(it?));
        match at.target {
            None if self.class_id == class::PREFAB_INSTANCE => {
                ours.zip(theirs).is_some_and(|it| it.0 != it.1)
            }
            None => role(self.class_id, &at.path) == Some(KeyRole::RootOrder),
            target => {
                at.path == ROOT_ORDER
                    && sides.flat_map(bonds::root_orders).any(|it| Some(it.0) == target)
            }
        }
    }

    /// `None` unless each version that has the member is a collection that can be paired.
    fn collection(&mut self, at: &FieldPath, three: Three<&Member<'a>>) -> Option<Vec<u8>> {
        let (ours, theirs) = (three[1]?, three[2]?);
        let base = three[BASE].map_or(Some((Collection::Mapping, Vec::new())), Member::members)?;
        let all = [base, ours.members()?, theirs.members()?];
        let mut shapes =
            all.iter().filter_map(|(of, members)| Some((*of, members.first()?.column())));
        let (of, column) = shapes.next()?;
        (shapes.all(|shape| shape == (of, column)) && ours.column() == theirs.column())
            .then_some(())?;

        let lists = all.each_ref().map(|(_, members)| &members[..]);
        let name = ours.key.as_deref().unwrap_or_default();
        let (pairing, mut keys) = keys::paired(self.class_id, name, of, lists);
        if pairing == MemberPairing::Positions && !have_same_places(lists) {
            // Only a claim leads into a list that one side has left alone.
            let base = three[BASE]?.bytes();
            (base == ours.bytes() || base == theirs.bytes()).then_some(())?;
            keys = lists.map(keys::by_content);
        }
        let rows = self.rows(at, pairing, &keys, lists, three);
        let texts = self.merged_rows(at, pairing, &rows);

        // An editor may have renamed the class, on the line above the first field.
        let is_renamed = three[BASE].is_some_and(|base| base.label() != theirs.label());
        let mut versions = if is_renamed { [2, 1, BASE] } else { [1, 2, BASE] }.into_iter();
        let head = versions.find_map(|it| {
            Some(&three[it]?.bytes()[..lists[it].first()?.start - three[it]?.start])
        });
        if texts.is_empty() {
            let empty = (1..3).find(|&it| lists[it].is_empty()).and_then(|it| three[it]);
            let brackets = if of == Collection::Mapping { " {}" } else { " []" };
            let made = || [ours.label(), brackets.as_bytes(), self.newline.as_bytes()].concat();
            return Some(empty.map_or_else(made, |it| it.bytes().into()));
        }
        Some([head?, &texts.join(&*vec![b' '; column])].concat())
    }

    /// The members that either side has, in the order of the result.
    fn rows<'r>(
        &mut self,
        at: &FieldPath,
        pairing: MemberPairing,
        keys: &'r [Vec<MemberKey>; 3],
        lists: [&'r [Member<'a>]; 3],
        three: Three<&Member<'a>>,
    ) -> Vec<PairedMember<'r, 'a>> {
        let leader = order::leader(keys.each_ref().map(Vec::as_slice)).unwrap_or_else(|| {
            if pairing != MemberPairing::OrderedSet {
                return Choice::Ours;
            }
            let site = self.site(ConflictKind::Reordered, at);
            self.judge.decide(site, || Stakes {
                values: three.map(|it| it.map(parse)),
                ..Stakes::default()
            })
        });
        let mut merged = order::woven([&keys[1], &keys[2]], leader);
        let of_override = |key: &'r MemberKey| {
            if let MemberName::Override(key) = &key.0 { Some(key) } else { None }
        };
        if pairing == MemberPairing::Overrides
            && keys[1..]
                .iter()
                .all(|side| overrides::are_sorted(side.iter().filter_map(of_override)))
        {
            overrides::sort(&mut merged, |key| of_override(key));
        }
        let places = [0, 1, 2].map(|it| keys[it].iter().zip(lists[it]).collect::<HashMap<_, _>>());
        let row =
            |key| PairedMember { key, three: places.each_ref().map(|it| it.get(key).copied()) };
        merged.into_iter().map(row).collect()
    }

    fn merged_rows(
        &mut self,
        at: &FieldPath,
        pairing: MemberPairing,
        rows: &[PairedMember<'_, 'a>],
    ) -> Vec<Cow<'a, [u8]>> {
        let sameness = self.sameness();
        let changer = |row: usize| sameness.changer(rows[row].three);
        let ties = match pairing {
            MemberPairing::Overrides => ties::of_overrides(rows, &changer),
            MemberPairing::Fields => {
                Vec::from_iter(ties::of_fields(self.class_id, at.path.is_empty(), rows, &changer))
            }
            _ => Vec::new(),
        };
        let mut sides = vec![None; rows.len()];
        for Tie { name, target, rows: tied, followers, note } in ties {
            let path =
                if target.is_some() { FieldPath { target, path: name } } else { at.key(&name) };
            let differing = tied.iter().filter(|&&row| changer(row) != Changer::Nobody);
            let side =
                self.dispute(&path, &Vec::from_iter(differing.map(|&row| rows[row].three)), note);
            tied.into_iter().chain(followers).for_each(|row| sides[row] = Some(side));
        }
        let texts = rows.iter().zip(sides).enumerate().filter_map(|(number, (row, side))| {
            if let Some(side) = side {
                return row.three[side.at()].map(|it| it.bytes().into());
            }
            // Two entries that were added under one key are two things.
            let blends = pairing == MemberPairing::Fields
                || pairing == MemberPairing::Dictionary && row.three[BASE].is_some();
            let blends = blends && !is_retyped(row.three);
            self.member(&at.of_row(pairing, number, row), row.three, blends)
        });
        texts.collect()
    }

    fn site(&self, kind: ConflictKind, at: &FieldPath) -> Site {
        Site { kind, block: self.id, target: at.target, field: Some(at.path.clone()) }
    }

    fn dispute(
        &mut self,
        at: &FieldPath,
        rows: &[Three<&Member<'a>>],
        note: Option<&'static str>,
    ) -> Choice {
        let key = at.path.strip_prefix("m_Modification.").unwrap_or(&at.path);
        let site = match role(self.class_id, key) {
            Some(KeyRole::Parent) if at.target.is_none() => Site::new(ConflictKind::Moved, self.id),
            _ => self.site(ConflictKind::Changed, at),
        };
        let ruling =
            discard::ruling(&self.judge.docket.rules, self.class_id, self.block, &at.path, rows);
        let values = || [0, 1, 2].map(|version| value_of(at, rows, version));
        self.judge.decide(site, || Stakes { values: values(), note, ruling, cause: None })
    }
}

/// Whether items can be told by their places: no side has added, removed or moved any.
fn have_same_places([base, sides @ ..]: [&[Member<'_>]; 3]) -> bool {
    sides.iter().all(|side| side.len() == base.len()) && {
        let differ = |a: &Member<'_>, b: &Member<'_>| a.value.raw() != b.value.raw();
        let is_twice = |at: usize| sides.iter().all(|side| differ(&base[at], &side[at]));
        let has_moves = |side: &&[Member<'_>]| {
            let changed = || base.iter().zip(*side).filter(|it| differ(it.0, it.1));
            let left: HashSet<_> = changed().map(|it| it.0.value.raw()).collect();
            changed().any(|it| left.contains(it.1.value.raw()))
        };
        !((0..base.len()).any(is_twice) && sides.iter().any(has_moves))
    }
}

/// Whether the sides give a managed reference different classes, whose fields must not be mixed.
fn is_retyped(three: Three<&Member<'_>>) -> bool {
    let [_, ours, theirs] =
        three.map(|it| it?.get("rid").and(it?.value.get("type")).map(|it| it.raw()));
    ours != theirs
}

fn parse(member: &Member<'_>) -> Field {
    let parsed = Field::parse(member.value.into(), 0, &|to| Link::new(to, Into::into));
    parsed.unwrap_or_else(|_| {
        FieldValue::Scalar(String::from_utf8_lossy(member.value.raw()).into()).into()
    })
}

/// What one version has in the rows of a dispute, by their names below its path.
fn value_of(at: &FieldPath, rows: &[Three<&Member<'_>>], version: usize) -> Option<Field> {
    let named = |member: &Member<'_>| {
        let (key, field) = (at.target.and(OverrideKey::of(member)), parse(member));
        let Some(key) = key else {
            return (member.key.as_deref().unwrap_or_default().to_owned(), field);
        };
        let name = key.path[at.path.len()..].trim_start_matches(".Array").trim_start_matches('.');
        (name.replace(".Array.data[", "["), field.set_by_entry().cloned().unwrap_or_default())
    };
    let mut parts: Vec<_> = rows.iter().filter_map(|row| row[version]).map(named).collect();
    match &parts[..] {
        [] => None,
        [(name, _)] if rows.len() == 1 && (at.target.is_none() || name.is_empty()) => {
            parts.pop().map(|it| it.1)
        }
        _ => {
            parts.sort_by_key(|(name, _)| "xyzwrgba".find(&**name));
            Some(FieldValue::Mapping(parts).into())
        }
    }
}
