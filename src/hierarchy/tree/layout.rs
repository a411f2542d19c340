//! Laying the nodes out breadth first.
//!
//! Each level is built from the one above by all threads, however few roots there are. Siblings
//! end up side by side, and a depth-first walk reads every level from left to right.

use rayon::prelude::*;

use crate::base::{Ix, IxRange, sys};
use crate::hierarchy::link::{NodeLinks, Parent};
use crate::hierarchy::slot::Slot;
use crate::records::NodeIx;

/// How many slots of a level one task takes.
const BATCH: usize = 2048;

/// The slots of everything below `tops`, which come first, and one more that ends the last.
pub(crate) fn lay_out(tops: &[NodeIx], node_links: &[NodeLinks], children: &[NodeIx]) -> Vec<Slot> {
    let unfinished = |node, parent| Slot { node, instance: None, parent, first_child: Ix::FIRST };
    let mut slots = sys::large_filled(node_links.len() + 1, || unfinished(Ix::FIRST, None));
    slots.par_iter_mut().zip(tops).with_min_len(BATCH).for_each(|(slot, &node)| slot.node = node);
    let mut level = 0..tops.len();
    while !level.is_empty() {
        let (above, mut below) = slots.split_at_mut(level.end);
        let batches = above[level.start..].par_chunks_mut(BATCH).map(|batch| {
            batch.iter().for_each(|slot| sys::prefetch(&node_links[slot.node.at()]));
            let count = |slot: &mut Slot| {
                slot.instance = node_links[slot.node.at()].instance;
                node_links[slot.node.at()].children().range().len()
            };
            (batch.iter_mut().map(count).sum::<usize>(), batch)
        });
        let (mut next, mut tasks) = (level.end, Vec::new());
        for (at, (count, batch)) in batches.collect::<Vec<_>>().into_iter().enumerate() {
            let out;
            (out, below) = below.split_at_mut(count);
            tasks.push((level.start + at * BATCH, batch, next, out));
            next += count;
        }
        tasks.into_par_iter().for_each(|(first, batch, first_child, out)| {
            let mut done = 0;
            for (parent, slot) in (first..).zip(batch) {
                let list = &children[node_links[slot.node.at()].children().range()];
                slot.first_child = Ix::new(first_child + done);
                out[done..]
                    .iter_mut()
                    .zip(list)
                    .for_each(|(out, &node)| *out = unfinished(node, Some(Ix::new(parent))));
                done += list.len();
            }
        });
        level = level.end..next;
    }
    slots.truncate(level.end + 1);
    slots[level.end].first_child = Ix::new(level.end);
    slots
}

/// For each slot, the total weight of its subtree and of those of all later slots, so that the
/// weight of any run of siblings is one subtraction.
pub(crate) fn running_weights(slots: &[Slot], own: impl Fn(&Slot) -> u64 + Sync) -> Vec<u64> {
    let mut totals = sys::large_vec(slots.len());
    totals.par_extend(slots[..slots.len() - 1].par_iter().with_min_len(BATCH).map(&own));
    totals.push(0u64);
    for (at, pair) in slots.windows(2).enumerate().rev() {
        let below = totals[pair[0].first_child.at()].wrapping_sub(totals[pair[1].first_child.at()]);
        totals[at] = totals[at + 1].wrapping_add(totals[at] + below);
    }
    totals
}

/// The first node in the file of each cycle, given the slots of everything that a top reaches.
pub(crate) fn cycle_tops(slots: &[Slot], node_links: &[NodeLinks]) -> Vec<NodeIx> {
    let is_alive = |links: &NodeLinks| links.parent != Parent::DROPPED;
    if node_links.par_iter().with_min_len(1 << 16).filter(|links| is_alive(links)).count() + 1
        == slots.len()
    {
        return Vec::new();
    }
    // The node from which each was first reached, going up. Meeting our own mark closes a cycle.
    let mut reached_from = vec![Parent::UNKNOWN; node_links.len()];
    slots[..slots.len() - 1].iter().for_each(|slot| reached_from[slot.node.at()] = Parent::SCENE);
    let above = |node: NodeIx| {
        std::iter::successors(Some(node), |node| node_links[node.at()].parent.node())
    };
    let mut tops = Vec::new();
    for start in IxRange::new(0..node_links.len()).filter(|node| is_alive(&node_links[node.at()])) {
        let is_known = |node: &NodeIx| {
            let mark = &mut reached_from[node.at()];
            *mark != Parent::UNKNOWN || {
                *mark = Parent::of(start);
                false
            }
        };
        let met = above(start).find(is_known);
        if let Some(node) = met.filter(|node| reached_from[node.at()] == Parent::of(start)) {
            tops.push(above(node).skip(1).take_while(|&at| at != node).fold(node, Ord::min));
        }
    }
    tops
}
