//! The records of one chunk, sealed in their arenas.

use std::slice;

use super::record::{
    AddedLink, Anchor, BlockEntry, BlockIx, ClassIx, ComponentLink, ComponentPlace,
    DistantComponent, InstanceRecord, Labels, NodeRecord, StrippedRecord,
};
use super::tree_override::TreeOverride;
use crate::base::{ArenaStr, Ix, Slab, Span, sys};
use crate::unity::{FileId, Guid, Placement};

/// The records of a chunk that the finished tree reads. Those that it reads most come first.
#[repr(C, align(64))]
pub(crate) struct ChunkRecords {
    pub(crate) nodes: Slab<NodeRecord>,
    pub(super) names: ArenaStr,
    pub(crate) components: Slab<ComponentLink>,
    pub(crate) instances: Slab<InstanceRecord>,
    pub(crate) overrides: Slab<TreeOverride>,
    pub(crate) sources: Slab<Option<Guid>>,
    pub(crate) distant_components: Vec<DistantComponent>,
    pub(crate) values: ArenaStr,
    pub(crate) added: Slab<AddedLink>,
    pub(crate) stripped: Slab<StrippedRecord>,
    /// Empty without details; otherwise one for each node and each transform.
    pub(crate) labels: Slab<Labels>,
    pub(crate) placements: Slab<Placement>,
}

impl ChunkRecords {
    #[inline(always)]
    pub(crate) fn component_span(&self, node: Ix<NodeRecord>) -> Span {
        let start = node.at().checked_sub(1).map_or(0, |before| self.nodes[before].components_end);
        Span { start, end: self.nodes[node].components_end }
    }
}

/// The record of one node, found once for all that is asked of it.
#[derive(Clone, Copy)]
pub(crate) struct OwnRecord<'a> {
    pub(crate) records: &'a ChunkRecords,
    pub(crate) at: Ix<NodeRecord>,
    /// That of the chunk.
    pub(crate) first_block: BlockIx,
}

impl<'a> OwnRecord<'a> {
    #[inline(always)]
    pub(crate) fn id(self) -> FileId {
        self.records.nodes[self.at].id()
    }

    #[inline(always)]
    pub(crate) fn is_active(self) -> bool {
        self.records.nodes[self.at].is_active()
    }

    #[inline(always)]
    pub(crate) fn block(self) -> BlockIx {
        self.first_block.plus(self.records.nodes[self.at].block().at())
    }

    #[inline(always)]
    pub(crate) fn name(self) -> &'a str {
        &self.records.names[self.name_span().range()]
    }

    /// The name and the bytes after it, for copies of fixed size; and its length.
    #[inline(always)]
    pub(crate) fn padded_name(self) -> (&'a [u8], usize) {
        let name = self.name_span().range();
        (&self.records.names.as_bytes()[name.start..], name.len())
    }

    #[inline(always)]
    fn name_span(self) -> Span {
        let nodes = &self.records.nodes;
        let start = self.at.at().checked_sub(1).map_or(0, |before| nodes[before].name_end);
        Span { start, end: nodes[self.at].name_end }
    }

    #[inline(always)]
    pub(crate) fn components(self) -> ListedComponents<'a> {
        let links = &self.records.components[self.records.component_span(self.at).range()];
        ListedComponents { links: links.iter(), records: self.records, object: self.block() }
    }

    /// Starts loading what [`Self::prefetch`] needs.
    #[inline(always)]
    pub(crate) fn prefetch_chunk(self) {
        sys::prefetch(&raw const self.records.nodes);
        sys::prefetch(&raw const self.records.instances);
    }

    /// Starts loading the record. Nodes lie anywhere in the file, so a view that knows which come
    /// next saves most of its time this way.
    #[inline(always)]
    pub(crate) fn prefetch(self) {
        let record = self.records.nodes.as_ptr().wrapping_add(self.at.at());
        sys::prefetch(record.wrapping_sub(1));
        sys::prefetch(record.wrapping_add(1).cast::<u8>().wrapping_sub(1));
    }

    /// `None` without details.
    #[inline(always)]
    pub(crate) fn labels(self) -> Option<&'a Labels> {
        self.records.labels.get(self.at.at())
    }

    /// Starts loading the name and the components, once the record is in the cache.
    #[inline(always)]
    pub(crate) fn prefetch_contents(self) {
        let (name, listed) = (self.name_span(), self.records.component_span(self.at));
        for (name, listed) in [(name.start, listed.start), (name.start + 31, listed.end)] {
            sys::prefetch(self.records.names.as_ptr().wrapping_add(name as usize));
            sys::prefetch(self.records.components.as_ptr().wrapping_add(listed as usize));
        }
    }
}

/// The blocks that a GameObject lists, and their classes.
pub(crate) struct ListedComponents<'a> {
    links: slice::Iter<'a, ComponentLink>,
    records: &'a ChunkRecords,
    object: BlockIx,
}

impl Iterator for ListedComponents<'_> {
    type Item = (BlockIx, ClassIx);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.links.next()?.place() {
                ComponentPlace::Near { steps, class } => {
                    return Some((self.object.plus(steps), class));
                }
                ComponentPlace::Distant(at) => {
                    if let found @ Some(_) = self.records.distant_components[at].link.pair() {
                        return found;
                    }
                }
            }
        }
    }
}

/// The records of a chunk that only linking reads.
pub(crate) struct LinkRecords {
    pub(crate) transforms: Slab<Anchor>,
    /// The `m_GameObject` of each transform that does not follow its GameObject.
    pub(crate) distant_owners: Slab<FileId>,
    /// Components that do not follow their GameObject, by block, with their `m_GameObject`.
    pub(crate) distant_components: Slab<(Ix<BlockEntry>, FileId)>,
    /// Transforms that name an instance although they are written in full.
    pub(crate) inlined_transforms: Slab<(Ix<Anchor>, FileId)>,
    /// A `SceneRoots` block and its list.
    pub(crate) roots: Option<(Ix<BlockEntry>, Slab<FileId>)>,
    /// About how many of its links lead neither to a neighbour nor to an anchor.
    pub(crate) searches: usize,
}
