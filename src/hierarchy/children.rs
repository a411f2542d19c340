//! A run of sibling nodes.

use std::fmt;
use std::ops::Range;
use std::slice;

use super::node::Node;
use super::rework::Child;
use super::tree::Tree;
use crate::span::NONE;

/// The children of a node, or the roots or orphans of a scene. `nth` takes constant time.
#[derive(Clone)]
pub struct Children<'s> {
    pub(super) tree: &'s Tree,
    pub(super) run: Run<'s>,
}

#[derive(Clone)]
pub(super) enum Run<'s> {
    Slots(Range<u32>),
    Scattered(slice::Iter<'s, u32>),
    /// Both within the instance in that slot.
    Parts(u32, Range<u32>),
    Reworked(u32, slice::Iter<'s, Child>),
}

impl<'s> Children<'s> {
    pub(super) fn none(tree: &'s Tree) -> Self {
        Self { tree, run: Run::Slots(0..0) }
    }

    pub(crate) fn only(Node { tree, slot, part }: Node<'s>) -> Self {
        let run = if part == NONE {
            Run::Slots(slot..slot + 1)
        } else {
            Run::Parts(slot, part..part + 1)
        };
        Self { tree, run }
    }
}

impl<'s> Iterator for Children<'s> {
    type Item = Node<'s>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<'s>> {
        self.nth(0)
    }

    #[inline(always)]
    fn nth(&mut self, n: usize) -> Option<Node<'s>> {
        let tree = self.tree;
        Some(match &mut self.run {
            Run::Slots(slots) => tree.node(slots.nth(n)?),
            Run::Scattered(slots) => tree.node(*slots.nth(n)?),
            Run::Parts(slot, parts) => Node { tree, slot: *slot, part: parts.nth(n)? },
            Run::Reworked(slot, children) => match *children.nth(n)? {
                Child::Part(part) => Node { tree, slot: *slot, part },
                Child::Attached(at) => tree.node(tree.child_slots(*slot).start + at),
            },
        })
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.run {
            Run::Slots(run) | Run::Parts(_, run) => run.size_hint(),
            Run::Scattered(slots) => slots.size_hint(),
            Run::Reworked(_, children) => children.size_hint(),
        }
    }
}

impl ExactSizeIterator for Children<'_> {}

impl fmt::Debug for Children<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
