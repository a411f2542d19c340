//! The instances of one chunk while they grow, and what each does to its source.

use foldhash::HashMap;

use super::record::{AddedLink, BlockLink, InstanceRecord, NodeRecord};
use super::tree_override::{TreeOverride, TreeProperty};
use crate::base::{Ix, Span};
use crate::unity::{FileId, Guid, Reference};

#[derive(Default)]
pub(crate) struct InstanceBuilder {
    pub(super) records: Vec<InstanceRecord>,
    pub(super) overrides: Vec<TreeOverride>,
    pub(super) values: String,
    pub(super) added: Vec<AddedLink>,
    pub(super) sources: Vec<Option<Guid>>,
    source_indexes: HashMap<Option<Guid>, Ix<Option<Guid>>>,
    /// Overrides of the current instance with their assets, to be compared with its source.
    pub(super) assets: Vec<(usize, Option<Guid>)>,
    overflowed: bool,
}

impl InstanceBuilder {
    /// Whether every index fits its bits.
    pub(super) fn fits(&self) -> bool {
        !self.overflowed && self.overrides.len().max(self.values.len()) < u32::MAX as usize
    }

    pub(super) fn take_sources(&mut self) -> &mut Vec<Option<Guid>> {
        self.source_indexes.clear();
        &mut self.sources
    }

    /// Adds an override to the current instance.
    #[inline(always)]
    pub(super) fn push(&mut self, target: Reference, property: TreeProperty) {
        self.assets.push((self.overrides.len(), target.guid));
        self.push_in_source(target.file_id, property);
    }

    /// [`Self::push`] for a target that is known to lie in the instance's source.
    #[inline(always)]
    pub(super) fn push_in_source(&mut self, target: FileId, property: TreeProperty) {
        match TreeOverride::new(target, property) {
            Some(packed) => self.overrides.push(packed),
            None => self.overflowed = true,
        }
    }

    /// Adds an entry of a list of removals. Unity leaves null ones behind.
    #[inline]
    pub(super) fn remove(&mut self, target: Reference, property: TreeProperty) {
        if !target.file_id.is_null() {
            self.push(target, property);
        }
    }

    /// Adds an entry of `m_AddedGameObjects`, or else of `m_AddedComponents`.
    pub(super) fn add(&mut self, target: Reference, index: i32, id: FileId, adds_object: bool) {
        let added = Ix::new(self.added.len());
        self.added.push(BlockLink::new(id));
        self.push(
            target,
            match adds_object {
                true => TreeProperty::AddObject { index, added },
                false => TreeProperty::AddComponent { index, added },
            },
        );
    }

    #[inline(always)]
    pub(super) fn start(&self) -> InstanceStart {
        InstanceStart {
            overrides: self.overrides.len(),
            values: self.values.len(),
            added: self.added.len(),
        }
    }

    /// Forgets what has been read of the current instance.
    pub(super) fn take_back(&mut self, start: InstanceStart) {
        self.overrides.truncate(start.overrides);
        self.values.truncate(start.values);
        self.added.truncate(start.added);
        self.assets.clear();
    }

    /// Ends the current instance.
    #[inline(always)]
    pub(super) fn finish(
        &mut self,
        start: InstanceStart,
        node: Ix<NodeRecord>,
        parent: FileId,
        source: Option<Guid>,
        legacy: bool,
    ) -> Ix<InstanceRecord> {
        for (at, _) in self.assets.drain(..).filter(|(_, asset)| *asset != source) {
            self.overrides.get_mut(at).into_iter().for_each(TreeOverride::set_foreign);
        }
        let source = *self.source_indexes.entry(source).or_insert_with(|| {
            self.sources.push(source);
            Ix::new(self.sources.len() - 1)
        });
        let (overrides, values) =
            (Span::new(start.overrides, self.overrides.len()), start.values as u32);
        self.records.push(InstanceRecord { parent, overrides, node, source, values, legacy });
        Ix::new(self.records.len() - 1)
    }
}

/// Where the records of an instance start.
#[derive(Clone, Copy)]
pub(super) struct InstanceStart {
    overrides: usize,
    values: usize,
    added: usize,
}
