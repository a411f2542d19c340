//! Walking with the records of the next nodes on their way into the cache.
//!
//! Nodes lie anywhere in the file, and what one record says leads to the next. So each is loaded
//! in steps, some nodes apart, and no step has to wait for the one before.

use super::node::Node;
use super::walk::{Visit, Walk};
use crate::base::sys;
use crate::records::{OwnRecord, Role};

/// How many nodes lie between two steps.
const APART: usize = 6;

impl<'s> Walk<'s> {
    /// Shows `each` the visits, and each node's own record.
    #[inline(always)]
    pub(crate) fn prefetched<E>(
        self,
        mut each: impl FnMut(Visit<'s>, OwnRecord<'s>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut visits, mut outer) =
            (Vec::with_capacity(self.len_hint), Vec::with_capacity(self.len_hint));
        // The objects inside an instance share its records.
        let mut last = None;
        for visit in self {
            if last.replace(visit.node.slot) != Some(visit.node.slot) {
                outer.push((visit.node, visit.node.own_record()));
            }
            visits.push(visit);
        }
        let (mut next, mut last) = (0, None);
        for visit in visits {
            if last.replace(visit.node.slot) != Some(visit.node.slot) {
                if let Some(later) = outer.get(next + APART..next + 4 * APART + 1) {
                    later[3 * APART].1.prefetch_chunk();
                    later[2 * APART].0.prefetch_records(later[2 * APART].1);
                    later[APART].0.prefetch_contents(later[APART].1);
                    later[0].0.prefetch_rest(later[0].1);
                }
                next += 1;
            }
            each(visit, outer[next - 1].1)?;
        }
        Ok(())
    }
}

impl Node<'_> {
    #[inline(always)]
    fn prefetch_records(self, own: OwnRecord<'_>) {
        own.prefetch();
        match self.entry().instance {
            Some(_) => self.prefetch_instance(),
            None => {
                _ = own.labels().inspect(|&labels| sys::prefetch_all(std::slice::from_ref(labels)))
            }
        }
    }

    #[inline(always)]
    pub(super) fn prefetch_instance(self) {
        if let Some(instance) = self.entry().instance {
            let (chunk, at) = self.tree.instances.locate(instance);
            self.tree.overlays[chunk].prefetch(at, &self.tree.records[chunk]);
        }
    }

    #[inline(always)]
    fn prefetch_contents(self, own: OwnRecord<'_>) {
        if let Some((instance, _)) = self.in_instance() {
            return instance.prefetch_contents();
        }
        own.prefetch_contents();
        if let Some(labels) = own.labels() {
            let tag = labels.tag.map_or(0, |tag| tag.start as usize);
            sys::prefetch(own.records.values.as_ptr().wrapping_add(tag));
            self.tree.blocks.prefetch_after(own.block());
        }
    }

    #[inline(always)]
    fn prefetch_rest(self, own: OwnRecord<'_>) {
        if let Some((instance, _)) = self.in_instance() {
            instance.changed_lists().inspect(|lists| lists.prefetch());
        } else if self.tree.options.details
            && let Some((first, _)) = own.components().next()
            && let (chunk, entry) = self.tree.blocks.get(first)
            && let Role::Transform { record, .. } = entry.role()
        {
            sys::prefetch_all(std::slice::from_ref(
                &self.tree.records[chunk].placements[record.at()],
            ));
        }
    }
}
