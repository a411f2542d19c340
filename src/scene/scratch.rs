//! The records of one chunk while they grow.

use super::instance::InstanceReader;
use super::placement::Placement;
use super::records::*;
use crate::arena::Arena;
use crate::diagnostic::Problem;
use crate::id::FileId;
use crate::span::NONE;

/// Where records grow until their chunk is done and they move to an arena. One per thread.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) entries: Vec<Entry>,
    pub(super) nodes: Vec<NodeRecord>,
    pub(super) names: String,
    pub(super) components: Vec<Pending>,
    pub(super) stand_ins: Vec<StandIn>,
    pub(super) labels: Vec<Labels>,
    pub(super) placements: Vec<Placement>,
    pub(super) transforms: Vec<TransformRecord>,
    pub(super) children: Vec<Pending>,
    pub(super) far_owners: Vec<FileId>,
    pub(super) loose: Vec<(u32, FileId)>,
    pub(super) members: Vec<(u32, FileId)>,
    pub(super) roots: Option<(u32, Vec<FileId>)>,
    pub(super) instances: InstanceReader,
    pub(super) classes: Vec<ClassKey>,
    /// Lines count from the start of the chunk.
    pub(super) problems: Vec<Problem>,
}

impl Scratch {
    /// Whether every index fits its bits.
    pub(super) fn fits(&self) -> bool {
        let lens = [self.names.len(), self.components.len(), self.children.len()];
        lens.into_iter().all(|len| len < NONE as usize) && self.instances.fits()
    }

    /// Moves the records to the arenas, leaving the scratch space empty.
    pub(super) fn seal(&mut self, [kept, links, lists]: &[Arena; 3]) -> (Kept, Links, Lists) {
        let instances = &mut self.instances;
        let sealed = Kept {
            nodes: kept.drain(&mut self.nodes),
            names: kept.drain_str(&mut self.names),
            components: kept.drain(&mut self.components),
            instances: kept.drain(&mut instances.records),
            sources: kept.drain(instances.take_sources()),
            changes: kept.drain(&mut instances.changes),
            values: kept.drain_str(&mut instances.values),
            added: kept.drain(&mut instances.added),
            stand_ins: kept.drain(&mut self.stand_ins),
            labels: kept.drain(&mut self.labels),
            placements: kept.drain(&mut self.placements),
        };
        let links = Links {
            transforms: links.drain(&mut self.transforms),
            far_owners: links.drain(&mut self.far_owners),
            loose: links.drain(&mut self.loose),
            members: links.drain(&mut self.members),
            roots: self.roots.take().map(|(block, mut roots)| (block, links.drain(&mut roots))),
        };
        (sealed, links, lists.drain(&mut self.children))
    }
}
