//! Putting the nodes of a linked file in order, once the sources of its instances are known.

use std::sync::Arc;

use foldhash::HashSet;
use rayon::prelude::*;

use super::layout::{self, Slot};
use crate::base::{Span, some, sys};
use crate::hierarchy::link::{Attachment, LinkedFile, Orphan};
use crate::hierarchy::prefab::{
    ChangedLists, Instance, InstanceAdditions, Overlay, Overlays, Prefab, SourceKind, order,
};
use crate::records::InstanceRecord;
use crate::unity::{Cause, Problem};

pub(crate) struct Arranger<'a> {
    pub(crate) linked: &'a mut LinkedFile,
    pub(crate) overlays: Vec<Overlays>,
    pub(crate) sources: &'a [Arc<Prefab>],
    pub(crate) class_ids: Vec<u32>,
}

impl Arranger<'_> {
    fn instance(&self, node: u32) -> Option<Instance<'_>> {
        let instance = some(self.linked.families[node as usize].instance)?;
        let (chunk, at) = self.linked.instances.locate(instance);
        Some(self.overlays[chunk].instance(at, &self.linked.kept[chunk], self.sources))
    }

    pub(crate) fn roots(&mut self) -> Vec<u32> {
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

    pub(crate) fn arrange(&mut self, roots: &[u32]) -> Vec<Slot> {
        let changed_lists: Vec<_> = (0..self.overlays.len())
            .into_par_iter()
            .map(|chunk| self.changed_lists(chunk))
            .collect();
        for (chunk, changed_lists) in changed_lists.into_iter().enumerate() {
            for (at, changed_lists) in changed_lists {
                let node =
                    self.linked.nodes.start(chunk) + self.linked.kept[chunk].instances[at].node;
                let list = self.linked.families[node as usize].children().range();
                let list = self.linked.children[list].iter_mut().zip(&changed_lists.attached);
                list.for_each(|(child, attached)| *child = attached.node);
                self.overlays[chunk].overlays[at].changed_lists = Some(changed_lists);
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

    /// The changed_lists of those instances of a chunk that need one.
    fn changed_lists(&self, chunk: usize) -> Vec<(usize, Box<ChangedLists>)> {
        let (linked, first) = (&*self.linked, self.linked.nodes.start(chunk));
        let mut attachments =
            &linked.attachments[linked.attachments.partition_point(|a| a.parent < first)..];
        let mut additions =
            &linked.additions[linked.additions.partition_point(|a| a.instance < first)..];
        let instances =
            linked.kept[chunk].instances.iter().zip(&self.overlays[chunk].overlays).enumerate();
        let end = first + linked.kept[chunk].nodes.len() as u32;
        self.prefetch(&attachments[..attachments.partition_point(|a| a.parent < end)]);
        let changed_lists = |(at, (record, overlay)): (usize, (&InstanceRecord, &Overlay))| {
            let node = first + record.node;
            let hung = take_while(&mut attachments, |attachment| attachment.parent == node);
            let added = take_while(&mut additions, |addition| addition.instance == node);
            let needed = overlay.rearranges
                || overlay.changed_lists.is_some()
                || !hung.is_empty()
                || !added.is_empty();
            (needed && linked.has(chunk, record.node)).then(|| {
                let ordered = |hung: &Attachment| Attachment {
                    order: self.instance(hung.child).map_or(hung.order, Instance::order_as_child),
                    ..*hung
                };
                let hung: Vec<_> = hung.iter().map(ordered).collect();
                let extras = InstanceAdditions {
                    attachments: &hung,
                    additions: added,
                    class_ids: &self.class_ids,
                };
                let instance = self.overlays[chunk].instance(at, &linked.kept[chunk], self.sources);
                (at, Box::new(ChangedLists::new(instance, extras)))
            })
        };
        instances.filter_map(changed_lists).collect()
    }

    /// Loads what the order of attached instances will need, a step at a time for all of them.
    fn prefetch(&self, attachments: &[Attachment]) {
        let linked = &*self.linked;
        let families = attachments.iter().map(|hung| &linked.families[hung.child as usize]);
        families.clone().for_each(|family| sys::prefetch(family));
        for instance in families.filter_map(|family| some(family.instance)) {
            let (chunk, at) = linked.instances.locate(instance);
            self.overlays[chunk].prefetch(at, &linked.kept[chunk]);
        }
        let instances = attachments.iter().filter_map(|hung| self.instance(hung.child));
        instances.for_each(Instance::prefetch_contents);
    }

    /// Makes an orphan of the top of each cycle.
    pub(crate) fn cut(&mut self, tops: &[u32]) {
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
    pub(crate) fn source_problems(&self) -> Vec<Problem> {
        let linked = &*self.linked;
        let chunks = linked.kept.par_iter().zip(&self.overlays).enumerate();
        let problems = chunks.flat_map_iter(|(chunk, (kept, overlays))| {
            let instances = kept.instances.iter().zip(&overlays.overlays);
            instances.filter(move |(record, _)| linked.has(chunk, record.node)).filter_map(
                move |(record, overlay)| {
                    let source = &self.sources[overlay.source as usize];
                    let cause = match &source.content {
                        SourceKind::Unreadable(cause) => cause.clone(),
                        _ if overlay.changed_lists.as_ref()?.has_strays() => {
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
