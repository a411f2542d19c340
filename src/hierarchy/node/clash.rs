//! Finding two objects of a prefab that files further out would know by one ID.

use foldhash::{HashMap, HashSet};

use crate::hierarchy::prefab::{ComponentRef, Template};
use crate::hierarchy::tree::Tree;
use crate::records::Role;
use crate::unity::{Cause, FileId, Problem};

impl Template {
    /// The first object whose ID, or a component's, is another's too. A nested ID is the XOR of
    /// two, so that can happen although the blocks of each file differ.
    fn clash(&self, tree: &Tree) -> Option<Problem> {
        // Whether each ID is that of a block, which a damaged file may list twice.
        let mut seen = HashMap::<FileId, bool>::default();
        self.parts.iter().filter(|_| !tree.sources.is_empty()).find_map(|part| {
            let origin = part.key()?;
            let components = self.components[part.components.range()].iter();
            let components =
                components.map(|of| (of.id, matches!(of.origin, Some(ComponentRef::Own { .. }))));
            let mut ids = [(part.id, origin.part.is_none())].into_iter().chain(components);
            let (id, _) =
                ids.find(|&(id, own)| seen.insert(id, own).is_some_and(|other| !(own && other)))?;
            Some(tree.blocks.problem(tree.node(origin.slot).block(), Cause::ClashingId(id)))
        })
    }
}

impl Tree {
    /// Adds a problem if two objects of the template that was made from this have one ID.
    pub(crate) fn note_clash(&mut self, template: &Template) {
        if let Some(clash) = template.clash(self) {
            let at = self.problems.partition_point(|known| known.line <= clash.line);
            self.problems.insert(at, clash);
        }
    }

    /// False only if [`Self::note_clash`] would find nothing. This does not go through the largest
    /// instance, so each of many variants costs only what it adds to its base.
    pub(crate) fn may_clash(&self) -> bool {
        let slots = self.slots.iter().filter_map(|slot| slot.instance);
        let mut instances: Vec<_> = slots.map(|at| self.instance(at)).collect();
        instances.sort_by_key(|instance| instance.template().len());
        let Some(largest) = instances.pop() else { return false };
        let (template, taken) = (largest.template(), largest.template().unsigned_ids());
        let entries = self.blocks.chunks.iter().flat_map(|chunk| chunk.entries.iter());
        let own =
            entries.filter(|entry| !matches!(entry.role(), Role::Stripped(_) | Role::Instance(_)));
        let nested = instances
            .iter()
            .flat_map(|instance| instance.template().ids().map(|id| id.nested_in(instance.id())));
        let (mut others, mut seen) = (own.map(|entry| entry.id).chain(nested), HashSet::default());
        taken.len() < template.parts.len() + template.components.len()
            || others.any(|id| !seen.insert(id) || taken.contains(&id.nested_in(largest.id())))
    }
}
