//! Telling which object of a build is which of its source. A build has other IDs, so only what
//! objects hold can tell.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::kept::{KeptObject, KeptScene, ObjectIx, fingerprint};
use super::object::are_same_components;
use crate::analysis::diff::replaced;
use crate::hierarchy::NodeKind;

/// What two objects must share to be paired.
#[derive(Clone, Copy)]
pub(super) enum Likeness {
    /// [`Self::Whole`], and the names of scripts.
    Exact,
    /// The name, and all that is in and below the object.
    Whole,
    /// The name, the position and the classes.
    Place,
    /// The name, and the names and classes of all below.
    Shape,
    Name,
    /// [`Self::Whole`] but for its own name.
    Content,
    /// [`Self::Shape`] but for its own name, if anything is below it.
    Descendants,
    /// The source's is an instance that cannot be read, and so may have become any object.
    Unreadable,
}

impl Likeness {
    fn key(self, object: &KeptObject<'_>) -> u64 {
        let (name, prints) = (object.node.name(), object.prints);
        match self {
            Self::Exact => fingerprint((name, prints.content, prints.scripts)),
            Self::Whole => fingerprint((name, prints.content)),
            Self::Place => fingerprint((name, prints.place)),
            Self::Shape => fingerprint((name, prints.shape)),
            Self::Name => fingerprint(name),
            Self::Content => prints.content,
            Self::Descendants => prints.shape,
            Self::Unreadable => 0,
        }
    }
}

/// An object of the source, and one of the build.
pub(super) type Partners = [ObjectIx; 2];

pub(super) struct Pairing<'s> {
    pub(super) source: KeptScene<'s>,
    pub(super) built: KeptScene<'s>,
}

impl Pairing<'_> {
    /// Pairs the siblings that are unchanged and still in order. Of twins, that takes the right one.
    pub(super) fn align(&mut self, [own, built]: [&[ObjectIx]; 2]) {
        let keys = |kept: &KeptScene<'_>, all: &[ObjectIx]| -> Vec<_> {
            all.iter().map(|&at| Likeness::Whole.key(&kept[at])).collect()
        };
        let runs = replaced(&keys(&self.source, own), &keys(&self.built, built));
        let end = (own.len()..own.len(), built.len()..built.len());
        let mut done = (0, 0);
        for (before, after) in runs.into_iter().chain([end]) {
            for (&own, &built) in own[done.0..before.start].iter().zip(&built[done.1..]) {
                self.join([own, built]);
            }
            done = (before.end, after.end);
        }
    }

    /// Pairs those that have no partner yet, by each likeness in turn. Of several that are alike,
    /// the first is paired with the first.
    pub(super) fn pair(&mut self, [own, built]: [&[ObjectIx]; 2], likenesses: &[Likeness]) {
        for &likeness in likenesses {
            let mut waiting = HashMap::<_, VecDeque<_>>::default();
            for at in self.built.unpaired(built.iter().copied()) {
                waiting.entry(likeness.key(&self.built[at])).or_default().push_back(at);
            }
            if waiting.is_empty() {
                return;
            }
            for at in self.source.unpaired(own.iter().copied()) {
                let Some(alike) = waiting.get_mut(&likeness.key(&self.source[at])) else {
                    continue;
                };
                if let Some(&first) = alike.front().filter(|&&it| self.admits(likeness, [at, it])) {
                    alike.pop_front();
                    self.join([at, first]);
                }
            }
        }
    }

    /// Those of the source's objects that have a partner, with it.
    pub(super) fn partners(&self, own: &[ObjectIx]) -> Vec<Partners> {
        own.iter().filter_map(|&at| Some([at, self.source[at].partner?])).collect()
    }

    fn join(&mut self, [own, built]: Partners) {
        self.source.set_partner(own, built);
        self.built.set_partner(built, own);
    }

    /// What equal keys leave open.
    fn admits(&self, likeness: Likeness, [own, built]: Partners) -> bool {
        match likeness {
            Likeness::Content => {
                are_same_components(self.source.components(own), self.built.components(built))
            }
            Likeness::Descendants => !self.source[own].children.is_empty(),
            Likeness::Unreadable => self.source[own].node.kind() == NodeKind::PrefabInstance,
            _ => true,
        }
    }
}
