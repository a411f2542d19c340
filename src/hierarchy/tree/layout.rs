//! Laying the nodes out breadth first.
//!
//! Each level is built from the one above by all threads, however few roots there are. Siblings
//! end up side by side, and a depth-first walk reads every level from left to right.

use rayon::prelude::*;

use crate::base::{NONE, sys};
use crate::hierarchy::link::{DROPPED, NodeLinks};

/// A node's place in the tree. Its children end where those of the next slot start.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub(crate) node: u32,
    /// The number of its instance, or `NONE`.
    pub(crate) instance: u32,
    pub(crate) parent: u32,
    pub(crate) first_child: u32,
}

/// How many slots of a level one task takes.
const BATCH: usize = 2048;

/// The slots of everything below `tops`, which come first, and one more that ends the last.
pub(crate) fn lay_out(tops: &[u32], families: &[NodeLinks], children: &[u32]) -> Vec<Slot> {
    let unfinished = |node, parent| Slot { node, instance: NONE, parent, first_child: 0 };
    let mut slots = sys::large_filled(families.len() + 1, || unfinished(NONE, NONE));
    slots.par_iter_mut().zip(tops).with_min_len(BATCH).for_each(|(slot, &node)| slot.node = node);
    let mut level = 0..tops.len();
    while !level.is_empty() {
        let (above, mut below) = slots.split_at_mut(level.end);
        let batches = above[level.start..].par_chunks_mut(BATCH).map(|batch| {
            batch.iter().for_each(|slot| sys::prefetch(&families[slot.node as usize]));
            let count = |slot: &mut Slot| {
                slot.instance = families[slot.node as usize].instance;
                families[slot.node as usize].children().range().len()
            };
            (batch.iter_mut().map(count).sum::<usize>(), batch)
        });
        let (mut next, mut tasks) = (level.end, Vec::new());
        for (at, (count, batch)) in batches.collect::<Vec<_>>().into_iter().enumerate() {
            let out;
            (out, below) = below.split_at_mut(count);
            tasks.push(((level.start + at * BATCH) as u32, batch, next, out));
            next += count;
        }
        tasks.into_par_iter().for_each(|(first, batch, first_child, out)| {
            let mut done = 0;
            for (parent, slot) in (first..).zip(batch) {
                let list = &children[families[slot.node as usize].children().range()];
                slot.first_child = (first_child + done) as u32;
                out[done..]
                    .iter_mut()
                    .zip(list)
                    .for_each(|(out, &node)| *out = unfinished(node, parent));
                done += list.len();
            }
        });
        level = level.end..next;
    }
    slots.truncate(level.end + 1);
    slots[level.end].first_child = level.end as u32;
    slots
}

/// For each slot, the total weight of its subtree and of those of all later slots, so that the
/// weight of any run of siblings is one subtraction.
pub(crate) fn running_weights(slots: &[Slot], own: impl Fn(&Slot) -> u64 + Sync) -> Vec<u64> {
    let mut totals = sys::large_vec(slots.len());
    totals.par_extend(slots[..slots.len() - 1].par_iter().with_min_len(BATCH).map(&own));
    totals.push(0u64);
    for (at, pair) in slots.windows(2).enumerate().rev() {
        let below =
            totals[pair[0].first_child as usize].wrapping_sub(totals[pair[1].first_child as usize]);
        totals[at] = totals[at + 1].wrapping_add(totals[at] + below);
    }
    totals
}

/// The first node in the file of each cycle, given the slots of everything that a top reaches.
pub(crate) fn cycle_tops(slots: &[Slot], families: &[NodeLinks]) -> Vec<u32> {
    let parent = |node: u32| families[node as usize].parent;
    let alive = families.par_iter().with_min_len(1 << 16).filter(|f| f.parent != DROPPED);
    if alive.count() + 1 == slots.len() {
        return Vec::new();
    }
    // The node from which each was first reached, going up. Meeting our own mark closes a cycle.
    let mut reached_from = vec![NONE; families.len()];
    slots[..slots.len() - 1].iter().for_each(|slot| reached_from[slot.node as usize] = DROPPED);
    let mut tops = Vec::new();
    for start in (0..families.len() as u32).filter(|&node| parent(node) != DROPPED) {
        let mut node = start;
        while reached_from[node as usize] == NONE {
            reached_from[node as usize] = start;
            node = parent(node);
        }
        if reached_from[node as usize] == start {
            let others = std::iter::successors(Some(parent(node)), |&at| Some(parent(at)));
            tops.push(others.take_while(|&at| at != node).fold(node, u32::min));
        }
    }
    tops
}
