//! Laying the nodes out breadth first.
//!
//! Each level is built from the one above by all threads, however few roots there are. Siblings
//! end up side by side, and a depth-first walk reads every level from left to right.

use rayon::prelude::*;

use crate::base::parallel::Threads;
use crate::base::{Ix, IxRange, sys};
use crate::hierarchy::link::{NodeLinks, Parent};
use crate::hierarchy::slot::Slot;
use crate::records::NodeIx;

/// How many slots of a level one task takes.
const BATCH: usize = 2048;
/// How many slots ahead a task loads.
const AHEAD: usize = 24;

/// The slots of everything below `tops`, which come first, and one more that ends the last.
pub(crate) fn lay_out(tops: &[NodeIx], node_links: &[NodeLinks], children: &[NodeIx]) -> Vec<Slot> {
    let unfinished = |node, parent| Slot { node, instance: None, parent, first_child: Ix::FIRST };
    let mut slots = Threads::All.filled(node_links.len() + 1, || unfinished(Ix::FIRST, None));
    slots.par_iter_mut().zip(tops).with_min_len(BATCH).for_each(|(slot, &node)| slot.node = node);
    let mut level = 0..tops.len();
    while !level.is_empty() {
        let (above, mut below) = slots.split_at_mut(level.end);
        let batches = above[level.start..].par_chunks_mut(BATCH).map(|batch| {
            let lists = (0..batch.len()).map(|at| {
                batch.get(at + AHEAD).inspect(|later| sys::prefetch(&node_links[later.node.at()]));
                let links = &node_links[batch[at].node.at()];
                batch[at].instance = links.instance();
                links.children()
            });
            let lists: Vec<_> = lists.collect();
            (lists.iter().map(|list| list.range().len()).sum::<usize>(), batch, lists)
        });
        let (mut next, mut tasks) = (level.end, Vec::new());
        for (at, (count, batch, lists)) in batches.collect::<Vec<_>>().into_iter().enumerate() {
            let out;
            (out, below) = below.split_at_mut(count);
            tasks.push((level.start + at * BATCH, batch, lists, next, out));
            next += count;
        }
        tasks.into_par_iter().for_each(|(first, batch, lists, first_child, out)| {
            let mut done = 0;
            for (at, (slot, list)) in batch.iter_mut().zip(&lists).enumerate() {
                let later = lists.get(at + AHEAD).map_or(0, |later| later.start as usize);
                sys::prefetch(children.as_ptr().wrapping_add(later));
                let (list, parent) = (&children[list.range()], first + at);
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
    let is_alive = |links: &NodeLinks| links.parent() != Parent::DROPPED;
    if node_links.par_iter().with_min_len(1 << 16).filter(|links| is_alive(links)).count() + 1
        == slots.len()
    {
        return Vec::new();
    }
    // The node from which each was first reached, going up. Meeting our own mark closes a cycle.
    let mut reached_from = vec![Parent::UNKNOWN; node_links.len()];
    slots[..slots.len() - 1].iter().for_each(|slot| reached_from[slot.node.at()] = Parent::SCENE);
    let above = |node: NodeIx| {
        std::iter::successors(Some(node), |node| node_links[node.at()].parent().node())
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
