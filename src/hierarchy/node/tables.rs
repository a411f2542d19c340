//! The tables that lead from an ID to its block, and from a block to its node. They are built on
//! first use, which `hierarchy` never makes.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::base::parallel::Threads;
use crate::base::{IdIndex, Ix, IxRange, sys};
use crate::hierarchy::prefab::ComponentRef;
use crate::hierarchy::slot::SlotIx;
use crate::hierarchy::tree::Tree;
use crate::records::{BlockIx, OwnRecord};

/// How many steps ahead a loop loads what lies anywhere in a table.
const AHEAD: usize = 16;

impl Tree {
    /// Builds the tables on all threads, for a job that is about to look up much.
    pub(crate) fn prepare_lookups(&self) {
        // Outside the cells, since a thread that waits in rayon may take up another lookup.
        if self.lookups.index.get().is_none() {
            _ = self.lookups.index.set(self.index(Threads::All));
        }
        self.lookups
            .known_ordinals
            .get_or_init(|| Threads::Own.filled(self.slots.len(), AtomicU32::default));
        self.prepare_owners();
    }

    /// The same for a job that looks up few IDs.
    pub(crate) fn prepare_owners(&self) {
        if self.lookups.owners.get().is_none() {
            _ = self.lookups.owners.set(self.owners(Threads::All));
        }
    }

    pub(super) fn index(&self, threads: Threads) -> IdIndex {
        let index = IdIndex::new(self.blocks.starts.total() as u32, threads);
        threads.for_each(self.blocks.chunks.len(), |chunk| {
            self.blocks.index_chunk(chunk, &index, drop)
        });
        index
    }

    /// For each block, the first slot whose node it is or is a component of. The records are read
    /// in the order of the file, in which they lie.
    pub(super) fn owners(&self, threads: Threads) -> Vec<AtomicU32> {
        const BATCH: usize = 1 << 14;
        let no_slot = || AtomicU32::new(SlotIx::pack(None));
        let (slots, slot_of) =
            (&self.slots[..self.slots.len() - 1], threads.filled(self.nodes.total(), no_slot));
        threads.for_each(slots.len().div_ceil(BATCH), |batch| {
            for at in batch * BATCH..slots.len().min((batch + 1) * BATCH) {
                slots.get(at + AHEAD).inspect(|later| sys::prefetch(&slot_of[later.node.at()]));
                slot_of[slots[at].node.at()].store(at as u32, Relaxed);
            }
        });
        let owners = threads.filled(self.blocks.starts.total(), no_slot);
        threads.for_each(self.records.len(), |chunk| {
            let (records, first_block) =
                (&self.records[chunk], self.blocks.starts.number(chunk, Ix::FIRST));
            let own = |block: BlockIx, node| {
                let slot = slot_of[self.nodes.number(chunk, node).at()].load(Relaxed);
                owners[block.at()].fetch_min(slot, Relaxed);
            };
            for at in IxRange::of(&records.nodes) {
                let record = OwnRecord { records, at, first_block };
                own(record.block(), at);
                record.components().for_each(|(block, _)| own(block, at));
            }
            for (instance, overlay) in records.instances.iter().zip(&self.overlays[chunk].overlays)
            {
                let Some(lists) = &overlay.changed_lists else { continue };
                for (_, added) in &lists.added {
                    if let ComponentRef::Own { block, .. } = *added {
                        own(block, instance.node);
                    }
                }
            }
        });
        owners
    }
}
