//! Putting the nodes of a linked file in order, once the sources of its instances are known.

use std::sync::Arc;

use foldhash::HashSet;
use rayon::prelude::*;

use super::family::{Attachment, Orphan};
use super::instance::Instance;
use super::layout::{self, Slot};
use super::link::Linked;
use super::order;
use super::overlay::{Overlay, Overlays};
use super::rework::{Extras, Rework};
use super::source::{Content, Prefab};
use crate::diagnostic::{Cause, Problem};
use crate::scene::InstanceRecord;
use crate::span::{Span, some};

pub(super) struct Builder<'a> {
    pub(super) linked: &'a mut Linked,
    pub(super) overlays: Vec<Overlays>,
    pub(super) sources: &'a [Arc<Prefab>],
    pub(super) class_ids: Vec<u32>,
}

impl Builder<'_> {
    fn instance(&self, node: u32) -> Option<Instance<'_>> {
        let instance = some(self.linked.families[node as usize].instance)?;
        let (chunk, at) = self.linked.instances.locate(instance);
        Some(self.overlays[chunk].instance(at, &self.linked.kept[chunk], self.sources))
    }

    pub(super) fn roots(&mut self) -> Vec<u32> {
        let others = std::mem::take(&mut self.linked.other_roots);
        match self.linked.listed_roots.take() {
            Some(listed) => {
                listed.into_iter().chain(others.into_iter().map(|(node, _)| node)).collect()
            }
            None => order::roots(
                others
                    .into_par_iter()
                    .with_min_len(1024)
                    .map(|(node, own)| {
                        (node, self.instance(node).map_or(own, |found| found.root_order(0)))
                    })
                    .collect(),
            ),
        }
    }

    pub(super) fn arrange(&mut self, roots: &[u32]) -> Vec<Slot> {
        let reworks: Vec<_> =
            (0..self.overlays.len()).into_par_iter().map(|chunk| self.reworks(chunk)).collect();
        for (chunk, reworks) in reworks.into_iter().enumerate() {
            for (at, rework) in reworks {
                let node =
                    self.linked.nodes.start(chunk) + self.linked.kept[chunk].instances[at].node;
                let list = self.linked.families[node as usize].children().range();
                let list = self.linked.children[list].iter_mut().zip(&rework.attached);
                list.for_each(|(child, attached)| *child = attached.node);
                self.overlays[chunk].overlays[at].rework = Some(rework);
            }
        }
        self.linked.orphans.sort_unstable();
        let tops: Vec<_> = roots
            .iter()
            .copied()
            .chain(self.linked.orphans.iter().map(|&(node, _)| node))
            .collect();
        layout::lay_out(&tops, &self.linked.families, &self.linked.children)
    }

    /// The reworks of those instances of a chunk that need one.
    fn reworks(&self, chunk: usize) -> Vec<(usize, Box<Rework>)> {
        let (linked, first) = (&*self.linked, self.linked.nodes.start(chunk));
        let mut attachments =
            &linked.attachments[linked.attachments.partition_point(|a| a.parent < first)..];
        let mut additions =
            &linked.additions[linked.additions.partition_point(|a| a.instance < first)..];
        let instances =
            linked.kept[chunk].instances.iter().zip(&self.overlays[chunk].overlays).enumerate();
        let end = first + linked.kept[chunk].nodes.len() as u32;
        self.prefetch(&attachments[..attachments.partition_point(|a| a.parent < end)]);
        let rework = |(at, (record, overlay)): (usize, (&InstanceRecord, &Overlay))| {
            let node = first + record.node;
            let hung = take_while(&mut attachments, |attachment| attachment.parent == node);
            let added = take_while(&mut additions, |addition| addition.instance == node);
            let needed = overlay.rearranges
                || overlay.rework.is_some()
                || !hung.is_empty()
                || !added.is_empty();
            (needed && linked.has(chunk, record.node)).then(|| {
                let ordered = |hung: &Attachment| Attachment {
                    order: self.instance(hung.child).map_or(hung.order, Instance::order_as_child),
                    ..*hung
                };
                let hung: Vec<_> = hung.iter().map(ordered).collect();
                let extras =
                    Extras { attachments: &hung, additions: added, class_ids: &self.class_ids };
                let instance = self.overlays[chunk].instance(at, &linked.kept[chunk], self.sources);
                (at, Box::new(Rework::new(instance, extras)))
            })
        };
        instances.filter_map(rework).collect()
    }

    /// Loads what the order of attached instances will need, a step at a time for all of them.
    fn prefetch(&self, attachments: &[Attachment]) {
        let linked = &*self.linked;
        let families = attachments.iter().map(|hung| &linked.families[hung.child as usize]);
        families.clone().for_each(|family| crate::sys::prefetch(family));
        for instance in families.filter_map(|family| some(family.instance)) {
            let (chunk, at) = linked.instances.locate(instance);
            self.overlays[chunk].prefetch(at, &linked.kept[chunk]);
        }
        let instances = attachments.iter().filter_map(|hung| self.instance(hung.child));
        instances.for_each(Instance::prefetch_contents);
    }

    /// Makes an orphan of the top of each cycle.
    pub(super) fn cut(&mut self, tops: &[u32]) {
        let linked = &mut *self.linked;
        for &top in tops {
            let family = &linked.families[linked.families[top as usize].parent as usize];
            let list = &mut linked.children[family.children().range()];
            if let Some(at) = list.iter().position(|&child| child == top) {
                list[at..].rotate_left(1);
                family.set_children(Span { end: family.children().end - 1, ..family.children() });
            }
            let block = linked.block(top);
            linked
                .problems
                .push(linked.blocks.problem(block, Cause::Cycle(linked.blocks.id(block))));
            linked.orphans.push((top, Orphan::Cycle));
        }
        let tops: HashSet<_> = tops.iter().collect();
        linked.attachments.retain(|attachment| !tops.contains(&attachment.child));
    }

    /// A problem for each instance whose source is unreadable, or lacks what it is given.
    pub(super) fn source_problems(&self) -> Vec<Problem> {
        let linked = &*self.linked;
        let chunks = linked.kept.par_iter().zip(&self.overlays).enumerate();
        let problems = chunks.flat_map_iter(|(chunk, (kept, overlays))| {
            let instances = kept.instances.iter().zip(&overlays.overlays);
            instances.filter(move |(record, _)| linked.has(chunk, record.node)).filter_map(
                move |(record, overlay)| {
                    let source = &self.sources[overlay.source as usize];
                    let cause = match &source.content {
                        Content::Unreadable(cause) => cause.clone(),
                        _ if overlay.rework.as_ref()?.has_strays() => {
                            Cause::StaleAnchor(source.path()?.into())
                        }
                        _ => return None,
                    };
                    Some(
                        linked
                            .blocks
                            .problem(linked.block(linked.nodes.start(chunk) + record.node), cause),
                    )
                },
            )
        });
        problems.collect()
    }
}

/// Splits off the items at the front that satisfy `test`.
fn take_while<'a, T>(items: &mut &'a [T], test: impl Fn(&T) -> bool) -> &'a [T] {
    let taken;
    (taken, *items) = items.split_at(items.iter().take_while(|item| test(item)).count());
    taken
}
