//! Telling which object of a build is which of its source. A build has other IDs, so only what
//! objects hold can tell.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use foldhash::HashMap;
use xxhash_rust::xxh3::Xxh3Default;

use super::object::{Pose, have_same_components, is_editor_only};
use crate::hierarchy::{Node, NodeKind};

/// What two objects must share to be paired.
#[derive(Clone, Copy)]
pub(super) enum Likeness {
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

/// Objects that have no partner yet, each with a number of the caller's.
#[derive(Default)]
pub(super) struct Unpaired<'s> {
    pub(super) source: Vec<(usize, Node<'s>)>,
    pub(super) built: Vec<(usize, Node<'s>)>,
}

/// An object of the source and one of the build, with their numbers.
pub(super) type Partners<'s> = [(usize, Node<'s>); 2];

impl<'s> Unpaired<'s> {
    /// Takes out those that have a partner, by each likeness in turn. Of several that are alike,
    /// the first is paired with the first.
    pub(super) fn pair(&mut self, likenesses: &[Likeness]) -> Vec<Partners<'s>> {
        let mut pairs = Vec::new();
        for &likeness in likenesses {
            if self.source.is_empty() || self.built.is_empty() {
                break;
            }
            let mut waiting = HashMap::<_, VecDeque<_>>::default();
            for (at, &(_, node)) in self.built.iter().enumerate() {
                waiting.entry(likeness.key(node)).or_default().push_back(at);
            }
            let mut is_taken = vec![false; self.built.len()];
            self.source.retain(|&own| {
                let alike = waiting.get_mut(&likeness.key(own.1));
                let admits = |at: &usize| likeness.admits(own.1, self.built[*at].1);
                let alike = alike.filter(|alike| alike.front().is_some_and(admits));
                let Some(at) = alike.and_then(VecDeque::pop_front) else { return true };
                is_taken[at] = true;
                pairs.push([own, self.built[at]]);
                false
            });
            let mut is_taken = is_taken.into_iter();
            self.built.retain(|_| is_taken.next() == Some(false));
        }
        pairs.sort_by_key(|[(number, _), _]| *number);
        pairs
    }
}

impl Likeness {
    /// What equal keys leave open.
    fn admits(self, source: Node<'_>, built: Node<'_>) -> bool {
        match self {
            Self::Content => have_same_components(source, built),
            Self::Descendants => source.children().len() > 0,
            Self::Unreadable => source.kind() == NodeKind::PrefabInstance,
            _ => true,
        }
    }

    fn key(self, top: Node<'_>) -> u64 {
        use Likeness::*;
        let (mut hasher, mut stack) = (Xxh3Default::new(), vec![top]);
        if matches!(self, Whole | Place | Shape | Name) {
            top.name().hash(&mut hasher);
        }
        while let Some(node) = stack.pop().filter(|_| !matches!(self, Name | Unreadable)) {
            node.components().for_each(|component| component.class_id().hash(&mut hasher));
            let Pose { position, rotation, scale } = Pose::of(node);
            if matches!(self, Whole | Place | Content) {
                hash_roughly(position.into_iter().flatten(), &mut hasher);
            }
            if matches!(self, Whole | Content) {
                (node.is_active(), node.layer()).hash(&mut hasher);
                // Products are the same for q and -q.
                let turn = rotation.into_iter().flat_map(|q| q.map(|a| q.map(|b| a * b))).flatten();
                hash_roughly(turn.chain(scale.into_iter().flatten()), &mut hasher);
            }
            let is_wanted = |child: &Node<'_>| !matches!(self, Place) && !is_editor_only(*child);
            for child in node.children().filter(is_wanted) {
                child.name().hash(&mut hasher);
                stack.push(child);
            }
        }
        hasher.finish()
    }
}

/// Numbers that this tells apart by mistake are paired by a later likeness.
fn hash_roughly(numbers: impl Iterator<Item = f32>, hasher: &mut impl Hasher) {
    numbers.for_each(|number| ((number * 1000.0).round() as i64).hash(hasher));
}
