//! What linking learns about each node.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::id::FileId;
use crate::span::{NONE, Span};

/// The parent of a listed root.
pub(super) const SCENE: u32 = NONE - 1;
/// The parent of a node that is left out: a duplicate, or an instance that is written in full.
pub(super) const DROPPED: u32 = NONE - 2;

/// What linking learns of a node. All threads write these at once, each field to one value.
pub(super) struct Family {
    pub(super) parent: AtomicU32,
    /// For a GameObject its transform's block; for an instance its number, with `INSTANCE` set.
    pub(super) record: AtomicU32,
    children: [AtomicU32; 2],
}

impl Family {
    pub(super) const INSTANCE: u32 = 1 << 31;

    pub(super) fn new() -> Self {
        Self { parent: NONE.into(), record: NONE.into(), children: Default::default() }
    }

    pub(super) fn instance(&self) -> u32 {
        match self.record.load(Relaxed) {
            ..Self::INSTANCE | NONE => NONE,
            record => record - Self::INSTANCE,
        }
    }

    /// Its part of the file's array of children.
    pub(super) fn children(&self) -> Span {
        Span { start: self.children[0].load(Relaxed), end: self.children[1].load(Relaxed) }
    }

    pub(super) fn set_children(&self, span: Span) {
        self.children[0].store(span.start, Relaxed);
        self.children[1].store(span.end, Relaxed);
    }

    /// Takes the node for `parent`, unless it was taken before. Only that parent's list can ask.
    pub(super) fn claim(&self, parent: u32) -> bool {
        let free = self.parent.load(Relaxed) == NONE;
        free.then(|| self.parent.store(parent, Relaxed)).is_some()
    }
}

/// A child that its parent does not list, as is every child of an instance.
#[derive(Clone, Copy)]
pub(super) struct Attachment {
    pub(super) parent: u32,
    pub(super) child: u32,
    /// In an instance, the source's transform that the child hangs on.
    pub(super) anchor: FileId,
    /// A GameObject's `m_RootOrder`, or `NONE`.
    pub(super) order: u32,
}

/// A component that this file adds to the object `target` of an instance.
#[derive(Clone, Copy)]
pub(super) struct Addition {
    pub(super) instance: u32,
    pub(super) target: FileId,
    pub(super) block: u32,
    pub(super) class: u32,
}
