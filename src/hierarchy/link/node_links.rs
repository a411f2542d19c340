//! What linking learns about each node.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::base::{Ix, Span};
use crate::records::{AnchorIx, BlockIx, ClassIx, InstanceIx, NodeIx, RootOrder};
use crate::unity::FileId;

/// Where a node hangs: on another node, or in one of three other ways.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Parent(u32);

impl Parent {
    /// Nothing has claimed the node.
    pub(crate) const UNKNOWN: Self = Self(u32::MAX);
    /// The node is a listed root.
    pub(crate) const SCENE: Self = Self(u32::MAX - 1);
    /// The node is left out: a duplicate, or an instance that is written in full.
    pub(crate) const DROPPED: Self = Self(u32::MAX - 2);

    #[inline(always)]
    pub(crate) fn of(node: NodeIx) -> Self {
        Self(NodeIx::pack(node))
    }

    pub(crate) fn node(self) -> Option<NodeIx> {
        Ix::unpack(self.0).filter(|_| self.0 < Self::DROPPED.0)
    }
}

/// What linking learns of a node. All threads write these at once, each field to one value.
pub(crate) struct NodeLinks {
    parent: AtomicU32,
    /// For a GameObject its transform; for an instance its number, with `INSTANCE` set.
    record: AtomicU32,
    children: [AtomicU32; 2],
}

impl NodeLinks {
    const INSTANCE: u32 = 1 << 31;

    pub(crate) fn new() -> Self {
        let (parent, record) = (Parent::UNKNOWN.0.into(), AnchorIx::pack(None).into());
        Self { parent, record, children: Default::default() }
    }

    #[inline(always)]
    pub(crate) fn parent(&self) -> Parent {
        Parent(self.parent.load(Relaxed))
    }

    #[inline(always)]
    pub(crate) fn set_parent(&self, parent: Parent) {
        self.parent.store(parent.0, Relaxed);
    }

    /// Takes the node for `parent`, unless it was taken before. Only that parent's list can ask.
    #[inline(always)]
    pub(crate) fn claim(&self, parent: Parent) -> bool {
        (self.parent() == Parent::UNKNOWN).then(|| self.set_parent(parent)).is_some()
    }

    #[inline(always)]
    pub(crate) fn instance(&self) -> Option<InstanceIx> {
        let record = InstanceIx::unpack(self.record.load(Relaxed))?;
        record.at().checked_sub(Self::INSTANCE as usize).map(Ix::new)
    }

    #[inline(always)]
    pub(crate) fn set_instance(&self, instance: InstanceIx) {
        self.record.store(Self::INSTANCE + InstanceIx::pack(instance), Relaxed);
    }

    /// The first transform that names this node, which must be a GameObject.
    #[inline(always)]
    pub(crate) fn transform(&self) -> Option<AnchorIx> {
        Ix::unpack(self.record.load(Relaxed))
    }

    /// Keeps the first in the file. Returns false if the node had one already.
    #[inline(always)]
    pub(crate) fn offer_transform(&self, transform: AnchorIx) -> bool {
        self.record.fetch_min(AnchorIx::pack(transform), Relaxed) == AnchorIx::pack(None)
    }

    /// Its part of the file's array of children.
    #[inline(always)]
    pub(crate) fn children(&self) -> Span {
        Span { start: self.children[0].load(Relaxed), end: self.children[1].load(Relaxed) }
    }

    #[inline(always)]
    pub(crate) fn set_children(&self, span: Span) {
        self.children[0].store(span.start, Relaxed);
        self.children[1].store(span.end, Relaxed);
    }
}

/// A child that its parent does not list, as is every child of an instance.
#[derive(Clone, Copy)]
pub(crate) struct Attachment {
    pub(crate) parent: NodeIx,
    pub(crate) child: NodeIx,
    /// In an instance, the source's transform that the child hangs on.
    pub(crate) anchor: FileId,
    pub(crate) order: RootOrder,
}

/// A component that this file adds to the object `target` of an instance.
#[derive(Clone, Copy)]
pub(crate) struct Addition {
    pub(crate) instance: NodeIx,
    pub(crate) target: FileId,
    pub(crate) block: BlockIx,
    pub(crate) class: ClassIx,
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
