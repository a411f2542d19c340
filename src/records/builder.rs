//! The records of one chunk while they grow.

use super::chunk::{ChildLists, ChunkRecords, LinkRecords};
use super::instances::InstanceBuilder;
use super::record::{
    BlockEntry, ChildLink, ClassKey, ComponentLink, Labels, NodeRecord, StrippedRecord,
    TransformRecord,
};
use crate::base::{Arena, Ix};
use crate::unity::{FileId, Placement, Problem};

/// Where records grow until their chunk is done and they move to an arena. One per thread.
#[derive(Default)]
pub(super) struct RecordBuilder {
    pub(super) entries: Vec<BlockEntry>,
    pub(super) nodes: Vec<NodeRecord>,
    pub(super) names: String,
    pub(super) components: Vec<ComponentLink>,
    pub(super) stripped: Vec<StrippedRecord>,
    pub(super) labels: Vec<Labels>,
    pub(super) placements: Vec<Placement>,
    pub(super) transforms: Vec<TransformRecord>,
    pub(super) children: Vec<ChildLink>,
    pub(super) distant_owners: Vec<FileId>,
    pub(super) distant_components: Vec<(Ix<BlockEntry>, FileId)>,
    pub(super) inlined_transforms: Vec<(Ix<TransformRecord>, FileId)>,
    pub(super) roots: Option<(Ix<BlockEntry>, Vec<FileId>)>,
    pub(super) instances: InstanceBuilder,
    pub(super) classes: Vec<ClassKey>,
    /// Lines count from the start of the chunk.
    pub(super) problems: Vec<Problem>,
}

impl RecordBuilder {
    /// Whether every index fits its bits.
    pub(super) fn fits(&self) -> bool {
        let lens = [self.names.len(), self.components.len(), self.children.len()];
        lens.into_iter().all(|len| len < u32::MAX as usize) && self.instances.fits()
    }

    /// Moves the records to the arenas, leaving the builder empty.
    pub(super) fn seal(
        &mut self,
        [records, links, lists]: &[Arena; 3],
    ) -> (ChunkRecords, LinkRecords, ChildLists) {
        let instances = &mut self.instances;
        let sealed = ChunkRecords {
            nodes: records.drain(&mut self.nodes),
            names: records.drain_str(&mut self.names),
            components: records.drain(&mut self.components),
            instances: records.drain(&mut instances.records),
            sources: records.drain(instances.take_sources()),
            overrides: records.drain(&mut instances.overrides),
            values: records.drain_str(&mut instances.values),
            added: records.drain(&mut instances.added),
            stripped: records.drain(&mut self.stripped),
            labels: records.drain(&mut self.labels),
            placements: records.drain(&mut self.placements),
        };
        let links = LinkRecords {
            transforms: links.drain(&mut self.transforms),
            distant_owners: links.drain(&mut self.distant_owners),
            distant_components: links.drain(&mut self.distant_components),
            inlined_transforms: links.drain(&mut self.inlined_transforms),
            roots: self.roots.take().map(|(block, mut roots)| (block, links.drain(&mut roots))),
        };
        (sealed, links, lists.drain(&mut self.children))
    }
}
