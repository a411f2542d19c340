//! The records of one chunk, sealed in their arenas.

use super::record::{
    AddedLink, BlockEntry, ChildLink, ComponentLink, InstanceRecord, Labels, NodeRecord,
    StrippedRecord, TransformRecord,
};
use super::tree_override::TreeOverride;
use crate::base::{ArenaStr, Ix, Slab, Span, sys};
use crate::unity::{FileId, Guid, Placement};

/// The records of a chunk that the finished tree reads.
pub(crate) struct ChunkRecords {
    pub(crate) nodes: Slab<NodeRecord>,
    pub(super) names: ArenaStr,
    pub(crate) components: Slab<ComponentLink>,
    pub(crate) instances: Slab<InstanceRecord>,
    pub(crate) sources: Slab<Option<Guid>>,
    pub(crate) overrides: Slab<TreeOverride>,
    pub(crate) values: ArenaStr,
    pub(crate) added: Slab<AddedLink>,
    pub(crate) stripped: Slab<StrippedRecord>,
    /// Empty without details; otherwise one for each node and each transform.
    pub(crate) labels: Slab<Labels>,
    pub(crate) placements: Slab<Placement>,
}

impl ChunkRecords {
    #[inline(always)]
    pub(crate) fn name(&self, node: Ix<NodeRecord>) -> &str {
        let start = node.at().checked_sub(1).map_or(0, |before| self.nodes[before].name_end);
        &self.names[start as usize..self.nodes[node].name_end as usize]
    }

    #[inline(always)]
    pub(crate) fn component_span(&self, node: Ix<NodeRecord>) -> Span {
        let start = node.at().checked_sub(1).map_or(0, |before| self.nodes[before].components_end);
        Span { start, end: self.nodes[node].components_end }
    }

    /// Starts loading the name and components of a node whose record is in the cache.
    #[inline(always)]
    pub(crate) fn prefetch_contents(&self, node: Ix<NodeRecord>) {
        for ends in &self.nodes[node.at().saturating_sub(1)..=node.at()] {
            sys::prefetch(self.names.as_ptr().wrapping_add(ends.name_end as usize));
            sys::prefetch(self.components.as_ptr().wrapping_add(ends.components_end as usize));
        }
    }
}

/// The entries of each `m_Children` of a chunk. They have an arena of their own, since they
/// outlive the [`LinkRecords`].
pub(crate) type ChildLists = Slab<ChildLink>;

/// The records of a chunk that only linking reads.
pub(crate) struct LinkRecords {
    pub(crate) transforms: Slab<TransformRecord>,
    /// The `m_GameObject` of each transform that does not follow its GameObject.
    pub(crate) distant_owners: Slab<FileId>,
    /// Components that do not follow their GameObject, by block, with their `m_GameObject`.
    pub(crate) distant_components: Slab<(Ix<BlockEntry>, FileId)>,
    /// Transforms that name an instance although they are written in full, by record.
    pub(crate) inlined_transforms: Slab<(Ix<TransformRecord>, FileId)>,
    /// A `SceneRoots` block and its list.
    pub(crate) roots: Option<(Ix<BlockEntry>, Slab<FileId>)>,
}
