//! What linking learns about each node.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rayon::prelude::*;

use crate::base::{NONE, Span, sys};
use crate::records::ChildLists;
use crate::unity::FileId;

/// The parent of a listed root.
pub(crate) const SCENE: u32 = NONE - 1;
/// The parent of a node that is left out: a duplicate, or an instance that is written in full.
pub(crate) const DROPPED: u32 = NONE - 2;

/// What linking learns of a node. All threads write these at once, each field to one value.
pub(crate) struct LinkState {
    pub(crate) parent: AtomicU32,
    /// For a GameObject its transform's block; for an instance its number, with `INSTANCE` set.
    pub(crate) record: AtomicU32,
}

impl LinkState {
    pub(crate) const INSTANCE: u32 = 1 << 31;

    pub(crate) fn new() -> Self {
        Self { parent: NONE.into(), record: NONE.into() }
    }

    pub(crate) fn instance(&self) -> u32 {
        match self.record.load(Relaxed) {
            ..Self::INSTANCE | NONE => NONE,
            record => record - Self::INSTANCE,
        }
    }

    /// Takes the node for `parent`, unless it was taken before. Only that parent's list can ask.
    pub(crate) fn claim(&self, parent: u32) -> bool {
        let free = self.parent.load(Relaxed) == NONE;
        free.then(|| self.parent.store(parent, Relaxed)).is_some()
    }
}

/// A node's parent and children. These take memory only once the index has given up its own.
pub(crate) struct NodeLinks {
    pub(crate) parent: u32,
    /// The number of its instance, or `NONE`.
    pub(crate) instance: u32,
    children: [AtomicU32; 2],
}

impl NodeLinks {
    /// The family of each node, and the array of children that they point into.
    pub(crate) fn gather(ties: Vec<LinkState>, lists: Vec<ChildLists>) -> (Vec<Self>, Vec<u32>) {
        let mut families = sys::large_vec(ties.len());
        families.par_extend(ties.into_par_iter().with_min_len(1 << 16).map(|ties| Self {
            parent: ties.parent.load(Relaxed),
            instance: ties.instance(),
            children: Default::default(),
        }));
        let total = lists.iter().map(|lists| lists.len()).sum();
        let mut children = sys::large_filled(total, || NONE);
        let (mut rest, mut parts) = (&mut children[..], Vec::new());
        for lists in &lists {
            let first = total - rest.len();
            parts.extend(rest.split_off_mut(..lists.len()).map(|out| (lists, first, out)));
        }
        parts.into_par_iter().for_each(|(lists, first, out)| {
            let claimed =
                lists.iter().map(|entry| entry.resolved()).filter(|&(node, _)| node != NONE);
            let (mut start, mut previous) = (first, NONE);
            for ((at, out), (node, parent)) in (first..).zip(out).zip(claimed) {
                start = if parent == previous { start } else { at };
                (*out, previous) = (node, parent);
                families[parent as usize].set_children(Span::new(start, at + 1));
            }
        });
        (families, children)
    }

    /// Its part of the file's array of children.
    pub(crate) fn children(&self) -> Span {
        Span { start: self.children[0].load(Relaxed), end: self.children[1].load(Relaxed) }
    }

    pub(crate) fn set_children(&self, span: Span) {
        self.children[0].store(span.start, Relaxed);
        self.children[1].store(span.end, Relaxed);
    }
}

/// A child that its parent does not list, as is every child of an instance.
#[derive(Clone, Copy)]
pub(crate) struct Attachment {
    pub(crate) parent: u32,
    pub(crate) child: u32,
    /// In an instance, the source's transform that the child hangs on.
    pub(crate) anchor: FileId,
    /// A GameObject's `m_RootOrder`, or `NONE`.
    pub(crate) order: u32,
}

/// A component that this file adds to the object `target` of an instance.
#[derive(Clone, Copy)]
pub(crate) struct Addition {
    pub(crate) instance: u32,
    pub(crate) target: FileId,
    pub(crate) block: u32,
    pub(crate) class: u32,
}

/// Why no root reaches a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Orphan {
    /// Its parent link leads to nothing.
    MissingParent,
    /// It is a GameObject that no transform belongs to.
    MissingTransform,
    /// It is its own ancestor, and the first of that cycle in the file.
    Cycle,
}

impl Orphan {
    /// The name used in JSON, such as `missing-parent`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::MissingParent => "missing-parent",
            Self::MissingTransform => "missing-transform",
            Self::Cycle => "cycle",
        }
    }
}
