//! The instances of one chunk while they grow, and what each does to its source.

use foldhash::HashMap;

use super::record::{AddedLink, InstanceRecord};
use super::tree_override::{TreeOverride, TreeProperty};
use crate::base::{Ix, Span};
use crate::unity::{Guid, Reference};

#[derive(Default)]
pub(crate) struct InstanceBuilder {
    pub(super) records: Vec<InstanceRecord>,
    pub(super) overrides: Vec<TreeOverride>,
    pub(super) values: String,
    pub(super) added: Vec<AddedLink>,
    sources: Vec<Option<Guid>>,
    source_indexes: HashMap<Option<Guid>, Ix<Option<Guid>>>,
    /// The asset of each override of the current instance, whose own source comes last.
    pub(super) assets: Vec<Option<Guid>>,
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
        let Some(packed) = TreeOverride::new(target.file_id, property) else {
            return self.overflowed = true;
        };
        self.overrides.push(packed);
        self.assets.push(target.guid);
    }

    /// Ends the current instance. Returns the index of its source, and its overrides.
    #[inline]
    pub(super) fn finish(&mut self, source: Option<Guid>) -> (Ix<Option<Guid>>, Span) {
        let first = self.overrides.len() - self.assets.len();
        for (packed, asset) in self.overrides[first..].iter_mut().zip(self.assets.drain(..)) {
            if asset != source {
                packed.set_foreign();
            }
        }
        let index = *self.source_indexes.entry(source).or_insert_with(|| {
            self.sources.push(source);
            Ix::new(self.sources.len() - 1)
        });
        (index, Span::new(first, self.overrides.len()))
    }
}
