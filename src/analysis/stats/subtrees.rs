//! The largest subtrees, with siblings of one name taken together.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;

use super::size_node::{SizeNode, SizeSubject};
use super::totals::PerNode;
use crate::base::text::{grouped, stem};
use crate::hierarchy::Node;
use crate::scene::Scene;

/// No part lies deeper, so a chain of any length gives a small answer.
const DEEPEST: usize = 24;

/// A node, or siblings of one name, that may become a part.
struct Candidate<'s> {
    nodes: Vec<Node<'s>>,
    bytes: u64,
    objects: u64,
}

/// A candidate that was chosen.
struct Chosen<'s> {
    size: SizeNode<'s>,
    parent: usize,
    depth: usize,
    /// How many nodes lie directly below it, or are in it, and in no chosen part.
    unlisted: u64,
    /// How many nodes it takes from those of its parent.
    width: u64,
    /// The largest last.
    candidates: Vec<Candidate<'s>>,
}

/// All that belongs to the hierarchy, with the largest `limit` parts within it.
pub(super) fn largest<'s>(scene: &'s Scene, owned: &PerNode, limit: usize) -> SizeNode<'s> {
    let totals = totals(scene, owned);
    let tops = || scene.roots().chain(scene.orphans());
    let (bytes, count) = (tops().map(|top| totals.of(top)).sum(), tops().map(Node::weight).sum());
    let mut chosen = vec![Chosen {
        size: SizeNode { bytes, count, ..SizeNode::default() },
        parent: 0,
        depth: 0,
        unlisted: tops().count() as u64,
        width: 0,
        candidates: candidates(tops(), true, &totals, limit),
    }];
    let offer = |chosen: &[Chosen<'_>], at: usize| {
        chosen[at].candidates.last().map(|next| (next.bytes, Reverse(at)))
    };
    let mut offers = BinaryHeap::from_iter(offer(&chosen, 0));
    while let Some((_, Reverse(parent))) = offers.pop().filter(|_| chosen.len() <= limit) {
        let Some(Candidate { nodes, bytes, objects }) = chosen[parent].candidates.pop() else {
            continue;
        };
        let (depth, width) = (chosen[parent].depth + 1, nodes.len() as u64);
        let room = if depth < DEEPEST { limit - chosen.len() } else { 0 };
        let (name, subject, unlisted, candidates) = match nodes[..] {
            [node] => {
                let below = candidates(node.children(), true, &totals, room);
                (node.name().into(), SizeSubject::Object(node), node.children().len() as u64, below)
            }
            _ => {
                let name = format!("{} ×{}", stem(nodes[0].name()), grouped(width));
                (
                    name,
                    SizeSubject::Group,
                    width,
                    candidates(nodes.into_iter(), false, &totals, room),
                )
            }
        };
        let size = SizeNode { name, bytes, count: objects, subject, ..SizeNode::default() };
        chosen.push(Chosen { size, parent, depth, unlisted, width, candidates });
        offers.extend([parent, chosen.len() - 1].into_iter().filter_map(|at| offer(&chosen, at)));
    }
    // Parts come after their wholes, so each is complete when it is taken off the end.
    loop {
        let Chosen { mut size, parent, unlisted, width, .. } = chosen.pop().expect("the top");
        complete(&mut size, unlisted, owned);
        let Some(parent) = chosen.get_mut(parent) else { return size };
        parent.unlisted -= width;
        parent.size.parts.push(size);
    }
}

/// Puts the parts in order, and adds what they leave.
fn complete(size: &mut SizeNode<'_>, unlisted: u64, owned: &PerNode) {
    if size.parts.is_empty() {
        return;
    }
    size.parts.reverse();
    if let SizeSubject::Object(node) = size.subject {
        size.parts.push(SizeNode::rest("its own blocks".into(), owned.of(node), 1));
    }
    if unlisted > 0 {
        let (bytes, count) = SizeNode::sum(&size.parts);
        size.parts.push(SizeNode::more(unlisted, size.bytes - bytes, size.count - count));
    }
}

/// The bytes of each subtree.
fn totals(scene: &Scene, owned: &PerNode) -> PerNode {
    let (mut totals, mut open) = (owned.clone(), Vec::new());
    for visit in scene.walk() {
        open.push(visit.node);
        for _ in 0..visit.closes {
            if let (Some(child), Some(&parent)) = (open.pop(), open.last()) {
                totals.add(parent, totals.of(child));
            }
        }
    }
    totals
}

/// The largest `limit` of the siblings, the largest last.
fn candidates<'s>(
    siblings: impl Iterator<Item = Node<'s>> + Clone,
    by_name: bool,
    totals: &PerNode,
    limit: usize,
) -> Vec<Candidate<'s>> {
    if limit == 0 {
        return Vec::new();
    }
    let (mut names, mut sizes) = (HashMap::default(), Vec::new());
    let group_of = |node: Node<'s>| {
        let next = sizes.len();
        let group = if by_name { *names.entry(stem(node.name())).or_insert(next) } else { next };
        if group == next {
            sizes.push((0, Reverse(group)));
        }
        sizes[group].0 += totals.of(node);
        group
    };
    let groups: Vec<_> = siblings.clone().map(group_of).collect();
    sizes.sort_unstable();
    let sizes = &sizes[sizes.len().saturating_sub(limit)..];
    let places: HashMap<_, _> = sizes.iter().enumerate().map(|(at, size)| (size.1.0, at)).collect();
    let mut found: Vec<_> = sizes
        .iter()
        .map(|&(bytes, _)| Candidate { nodes: Vec::new(), bytes, objects: 0 })
        .collect();
    for (node, group) in siblings.zip(groups) {
        if let Some(&at) = places.get(&group) {
            found[at].nodes.push(node);
            found[at].objects += node.weight();
        }
    }
    found
}
