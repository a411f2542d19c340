//! The little that is kept of each block. Indexes in a record count within its chunk.

use std::sync::Arc;

use super::tree_override::TreeOverride;
use crate::base::{ArenaStr, Slab, Span, sys};
use crate::unity::{FileId, Guid, Placement, Reference};

/// What every block leaves behind: its ID, its place, and which record holds the rest.
#[derive(Clone, Copy)]
pub(crate) struct BlockEntry {
    pub(crate) id: FileId,
    /// From the low bits up: offset (21), line (21), record (18), flag (1), role (3).
    packed: u64,
}

/// What a block is to the hierarchy, with the index of its record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Other,
    /// Indexes [`ChunkRecords::nodes`].
    Object(u32),
    Instance(u32),
    Transform {
        record: u32,
        rect: bool,
    },
    Component {
        class: u32,
        enabled: bool,
    },
    /// A stripped block.
    Stripped(u32),
}

impl BlockEntry {
    const PLACE_BITS: u32 = 21;
    const ROLE_SHIFT: u32 = 2 * Self::PLACE_BITS;

    /// A chunk's headers lie within 2^21 bytes, and so number fewer than 2^18.
    #[inline(always)]
    pub(super) fn new(id: FileId, offset: usize, line: usize, role: Role) -> Self {
        let (tag, flag, record) = match role {
            Role::Other => (0, false, 0),
            Role::Object(record) => (1, false, record),
            Role::Transform { record, rect } => (2, rect, record),
            Role::Component { class, enabled } => (3, enabled, class),
            Role::Stripped(record) => (4, false, record),
            Role::Instance(record) => (5, false, record),
        };
        let role = u64::from(record | u32::from(flag) << 18 | tag << 19);
        let place = offset as u64 | (line as u64) << Self::PLACE_BITS;
        Self { id, packed: place | role << Self::ROLE_SHIFT }
    }

    #[inline(always)]
    pub(crate) fn role(self) -> Role {
        let bits = (self.packed >> Self::ROLE_SHIFT) as u32;
        let (record, flag) = (bits & ((1 << 18) - 1), bits >> 18 & 1 == 1);
        match bits >> 19 {
            1 => Role::Object(record),
            2 => Role::Transform { record, rect: flag },
            3 => Role::Component { class: record, enabled: flag },
            4 => Role::Stripped(record),
            5 => Role::Instance(record),
            _ => Role::Other,
        }
    }

    /// Takes the block out of the hierarchy.
    pub(crate) fn ignore(&mut self) {
        self.packed &= (1 << Self::ROLE_SHIFT) - 1;
    }

    pub(super) fn offset(self) -> u64 {
        self.packed & ((1 << Self::PLACE_BITS) - 1)
    }

    pub(super) fn line(self) -> u64 {
        self.packed >> Self::PLACE_BITS & ((1 << Self::PLACE_BITS) - 1)
    }
}

/// A link to a block of the same file: its ID as read, which linking replaces in place.
#[derive(Clone, Copy)]
pub(crate) struct BlockLink(i64);

impl BlockLink {
    #[inline(always)]
    pub(super) fn new(id: FileId) -> Self {
        Self(id.0)
    }

    /// Meaningful before [`Self::resolve`].
    #[inline(always)]
    pub(crate) fn id(self) -> FileId {
        FileId(self.0)
    }

    #[inline(always)]
    pub(crate) fn resolve(&mut self, first: u32, second: u32) {
        self.0 = (u64::from(first) | u64::from(second) << 32) as i64;
    }

    /// Meaningful after [`Self::resolve`].
    #[inline(always)]
    pub(crate) fn resolved(self) -> (u32, u32) {
        (self.0 as u32, (self.0 >> 32) as u32)
    }
}

/// A GameObject or an instance. Its name and components start where those of the last one end.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(crate) struct NodeRecord {
    id: FileId,
    name_end: u32,
    components_end: u32,
    /// The block, and below it one bit for the active flag.
    packed: u32,
}

impl NodeRecord {
    #[inline(always)]
    pub(super) fn new(id: FileId, block: usize, active: bool, ends: [usize; 2]) -> Self {
        let [name_end, components_end] = ends.map(|end| end as u32);
        Self { id, name_end, components_end, packed: (block as u32) << 1 | u32::from(active) }
    }

    #[inline(always)]
    pub(crate) fn id(self) -> FileId {
        self.id
    }

    #[inline(always)]
    pub(crate) fn block(self) -> u32 {
        self.packed >> 1
    }

    #[inline(always)]
    pub(crate) fn is_active(self) -> bool {
        self.packed & 1 == 1
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TransformRecord {
    pub(crate) father: FileId,
    /// As read, the block of its GameObject, or `NONE` for the next of [`LinkRecords::distant_owners`].
    /// Linking replaces it by the number of the node, or `NONE`.
    pub(crate) owner: u32,
    /// Its part of the chunk's [`ChildLists`] starts where that of the last transform ends.
    pub(crate) children_end: u32,
    /// `m_RootOrder`, or `NONE`.
    pub(crate) order: u32,
    pub(crate) block: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct InstanceRecord {
    pub(crate) parent: FileId,
    pub(crate) changes: Span,
    pub(crate) node: u32,
    /// Index into [`ChunkRecords::sources`].
    pub(crate) source: u32,
    /// Where its texts start in [`ChunkRecords::values`], so that they can be loaded early.
    pub(crate) values: u32,
    /// Written before Unity 2018.3, when an instance's objects could be in the file in full.
    pub(crate) legacy: bool,
}

/// A stripped block: the object `source` of the source of `instance`.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(crate) struct StrippedRecord {
    pub(crate) instance: FileId,
    pub(crate) source: FileId,
    pub(crate) block: u32,
}

/// A GameObject's further fields, kept on request.
#[derive(Clone, Copy, Default)]
pub(crate) struct Labels {
    pub(crate) layer: Option<u32>,
    /// In [`ChunkRecords::values`].
    pub(crate) tag: Option<Span>,
}

/// What decides a component's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ClassKey {
    pub(crate) class_id: u32,
    pub(crate) script: Reference,
    /// A script's `m_EditorClassIdentifier`, or the type line of an unknown class.
    pub(crate) hint: Option<Arc<str>>,
}

/// The records of a chunk that the finished tree reads.
pub(crate) struct ChunkRecords {
    pub(crate) nodes: Slab<NodeRecord>,
    pub(super) names: ArenaStr,
    /// Each resolves to a block number and a class, or to `NONE`.
    pub(crate) components: Slab<BlockLink>,
    pub(crate) instances: Slab<InstanceRecord>,
    pub(crate) sources: Slab<Option<Guid>>,
    pub(crate) changes: Slab<TreeOverride>,
    pub(crate) values: ArenaStr,
    /// Each resolves to a block number and, for a transform, its node; or to `NONE`.
    pub(crate) added: Slab<BlockLink>,
    pub(crate) stripped: Slab<StrippedRecord>,
    /// Empty without details; otherwise one for each node and each transform.
    pub(crate) labels: Slab<Labels>,
    pub(crate) placements: Slab<Placement>,
}

impl ChunkRecords {
    #[inline(always)]
    pub(crate) fn name(&self, node: usize) -> &str {
        let start = node.checked_sub(1).map_or(0, |before| self.nodes[before].name_end);
        &self.names[start as usize..self.nodes[node].name_end as usize]
    }

    #[inline(always)]
    pub(crate) fn component_span(&self, node: usize) -> Span {
        let start = node.checked_sub(1).map_or(0, |before| self.nodes[before].components_end);
        Span { start, end: self.nodes[node].components_end }
    }

    /// Starts loading the name and components of a node whose record is in the cache.
    #[inline(always)]
    pub(crate) fn prefetch_contents(&self, node: usize) {
        for ends in &self.nodes[node.saturating_sub(1)..=node] {
            sys::prefetch(self.names.as_ptr().wrapping_add(ends.name_end as usize));
            sys::prefetch(self.components.as_ptr().wrapping_add(ends.components_end as usize));
        }
    }
}

/// The entries of each `m_Children` of a chunk. Each resolves to a node and its parent, or to
/// `NONE`. They have an arena of their own, since they outlive the [`LinkRecords`].
pub(crate) type ChildLists = Slab<BlockLink>;

/// The records of a chunk that only linking reads.
pub(crate) struct LinkRecords {
    pub(crate) transforms: Slab<TransformRecord>,
    /// The `m_GameObject` of each transform that does not follow its GameObject.
    pub(crate) distant_owners: Slab<FileId>,
    /// Components that do not follow their GameObject, by block, with their `m_GameObject`.
    pub(crate) distant_components: Slab<(u32, FileId)>,
    /// Transforms that name an instance although they are written in full, by record.
    pub(crate) inlined_transforms: Slab<(u32, FileId)>,
    /// A `SceneRoots` block and its list.
    pub(crate) roots: Option<(u32, Slab<FileId>)>,
}

/// Stands for a parent link that could not be read, so that its object is an orphan, not a root.
pub(crate) const UNREADABLE: FileId = FileId(i64::MIN);
