//! The records of one chunk while they grow.

use super::chunk::*;
use super::text::InstanceReader;
use crate::base::{Arena, NONE};
use crate::unity::{FileId, Placement, Problem};

/// Where records grow until their chunk is done and they move to an arena. One per thread.
#[derive(Default)]
pub(super) struct RecordBuilder {
    pub(super) entries: Vec<BlockEntry>,
    pub(super) nodes: Vec<NodeRecord>,
    pub(super) names: String,
    pub(super) components: Vec<BlockLink>,
    pub(super) stripped: Vec<StrippedRecord>,
    pub(super) labels: Vec<Labels>,
    pub(super) placements: Vec<Placement>,
    pub(super) transforms: Vec<TransformRecord>,
    pub(super) children: Vec<BlockLink>,
    pub(super) distant_owners: Vec<FileId>,
    pub(super) distant_components: Vec<(u32, FileId)>,
    pub(super) inlined_transforms: Vec<(u32, FileId)>,
    pub(super) roots: Option<(u32, Vec<FileId>)>,
    pub(super) instances: InstanceReader,
    pub(super) classes: Vec<ClassKey>,
    /// Lines count from the start of the chunk.
    pub(super) problems: Vec<Problem>,
}

impl RecordBuilder {
    /// Whether every index fits its bits.
    pub(super) fn fits(&self) -> bool {
        let lens = [self.names.len(), self.components.len(), self.children.len()];
        lens.into_iter().all(|len| len < NONE as usize) && self.instances.fits()
    }

    /// Moves the records to the arenas, leaving the scratch space empty.
    pub(super) fn seal(
        &mut self,
        [kept, links, lists]: &[Arena; 3],
    ) -> (ChunkRecords, LinkRecords, ChildLists) {
        let instances = &mut self.instances;
        let sealed = ChunkRecords {
            nodes: kept.drain(&mut self.nodes),
            names: kept.drain_str(&mut self.names),
            components: kept.drain(&mut self.components),
            instances: kept.drain(&mut instances.records),
            sources: kept.drain(instances.take_sources()),
            changes: kept.drain(&mut instances.changes),
            values: kept.drain_str(&mut instances.values),
            added: kept.drain(&mut instances.added),
            stripped: kept.drain(&mut self.stripped),
            labels: kept.drain(&mut self.labels),
            placements: kept.drain(&mut self.placements),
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
