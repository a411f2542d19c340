//! Telling which object of a build is which of its source. A build has other IDs, so only what
//! objects hold can tell.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use foldhash::HashMap;
use xxhash_rust::xxh3::Xxh3Default;

use super::object::{Pose, is_editor_only};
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
    /// Either is an instance that cannot be read. The other can be any object.
    Unreadable,
}

/// Objects that have no partner yet, each with a number of the caller's.
#[derive(Default)]
pub(super) struct Unpaired<'s> {
    pub(super) source: Vec<(usize, Node<'s>)>,
    pub(super) built: Vec<(usize, Node<'s>)>,
}

/// An object of the source and one of the build, with their numbers.
pub(super) type Pair<'s> = [(usize, Node<'s>); 2];

impl<'s> Unpaired<'s> {
    /// Takes out those that have a partner, by each likeness in turn. Of several that are alike,
    /// the first is paired with the first.
    pub(super) fn pair(&mut self, likenesses: &[Likeness]) -> Vec<Pair<'s>> {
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
                let is_wanted = own.1.kind() == NodeKind::PrefabInstance
                    || !matches!(likeness, Likeness::Unreadable);
                let alike = waiting.get_mut(&likeness.key(own.1)).filter(|_| is_wanted);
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
    fn key(self, top: Node<'_>) -> u64 {
        let mut hasher = Xxh3Default::new();
        if !matches!(self, Self::Content | Self::Unreadable) {
            top.name().hash(&mut hasher);
        }
        let mut stack =
            Vec::from_iter((!matches!(self, Self::Name | Self::Unreadable)).then_some(top));
        while let Some(node) = stack.pop() {
            node.components().for_each(|component| component.class_id().hash(&mut hasher));
            let Pose { position, rotation, scale } = Pose::of(node);
            if !matches!(self, Self::Shape) {
                hash_roughly(position.into_iter().flatten(), &mut hasher);
            }
            if matches!(self, Self::Place) {
                break;
            }
            if !matches!(self, Self::Shape) {
                (node.is_active(), node.layer()).hash(&mut hasher);
                // Products are the same for q and -q.
                let turn = rotation.into_iter().flat_map(|q| q.map(|a| q.map(|b| a * b))).flatten();
                hash_roughly(turn.chain(scale.into_iter().flatten()), &mut hasher);
            }
            let first = stack.len();
            stack.extend(node.children().filter(|&child| !is_editor_only(child)));
            stack[first..].iter().for_each(|child| child.name().hash(&mut hasher));
        }
        hasher.finish()
    }
}

/// Numbers that this tells apart by mistake are paired by a later likeness.
fn hash_roughly(numbers: impl Iterator<Item = f32>, hasher: &mut impl Hasher) {
    numbers.for_each(|number| ((number * 1000.0).round() as i64).hash(hasher));
}
