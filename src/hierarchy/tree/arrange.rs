//! Putting the nodes of a linked file in order, once the sources of its instances are known.

use std::sync::Arc;

use foldhash::HashSet;
use rayon::prelude::*;

use super::layout;
use crate::base::{Ix, IxRange, Span, sys};
use crate::hierarchy::link::{Attachment, LinkedFile, NodeLinks, Orphan};
use crate::hierarchy::prefab::{
    ChangedLists, Instance, InstanceAdditions, Overlay, Overlays, Prefab, SourceKind, order,
};
use crate::hierarchy::slot::Slot;
use crate::records::{InstanceRecord, NodeIx};
use crate::unity::{Cause, Problem};

pub(crate) struct Arranger<'a> {
    pub(crate) linked: &'a mut LinkedFile,
    pub(crate) overlays: Vec<Overlays>,
    pub(crate) sources: &'a [Arc<Prefab>],
    pub(crate) class_ids: Vec<u32>,
}

impl Arranger<'_> {
    fn instance(&self, node: NodeIx) -> Option<Instance<'_>> {
        let instance = self.linked.node_links[node.at()].instance()?;
        let (chunk, at) = self.linked.instances.locate(instance);
        Some(self.overlays[chunk].instance(at, &self.linked.records[chunk], self.sources))
    }

    pub(crate) fn roots(&mut self) -> Vec<NodeIx> {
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
                        (node, self.instance(node).map_or(own, |found| found.root_order(Ix::FIRST)))
                    })
                    .collect(),
            ),
        }
    }

    pub(crate) fn arrange(&mut self, roots: &[NodeIx]) -> Vec<Slot> {
        let changed_lists: Vec<_> = (0..self.overlays.len())
            .into_par_iter()
            .map(|chunk| self.changed_lists(chunk))
            .collect();
        for (chunk, changed_lists) in changed_lists.into_iter().enumerate() {
            for (at, changed_lists) in changed_lists {
                let node =
                    self.linked.nodes.number(chunk, self.linked.records[chunk].instances[at].node);
                let list = self.linked.node_links[node.at()].children().range();
                let list = self.linked.children[list].iter_mut().zip(&changed_lists.attached);
                list.for_each(|(child, attached)| *child = attached.node);
                self.overlays[chunk].overlays[at.at()].changed_lists = Some(changed_lists);
            }
        }
        self.linked.orphans.sort_unstable();
        let tops: Vec<_> = roots
            .iter()
            .copied()
            .chain(self.linked.orphans.iter().map(|&(node, _)| node))
            .collect();
        layout::lay_out(&tops, &self.linked.node_links, &self.linked.children)
    }

    /// The changed lists of those instances of a chunk that have any.
    fn changed_lists(&self, chunk: usize) -> Vec<(Ix<InstanceRecord>, Box<ChangedLists>)> {
        let (linked, first) = (&*self.linked, self.linked.nodes.number(chunk, Ix::FIRST));
        let mut attachments =
            &linked.attachments[linked.attachments.partition_point(|a| a.parent < first)..];
        let mut additions =
            &linked.additions[linked.additions.partition_point(|a| a.instance < first)..];
        let records = &linked.records[chunk].instances;
        let instances =
            IxRange::of(records).zip(records.iter().zip(&self.overlays[chunk].overlays));
        let end = first.plus(linked.records[chunk].nodes.len());
        self.prefetch(&attachments[..attachments.partition_point(|a| a.parent < end)]);
        let changed_lists = |(at, (record, overlay)): (_, (&InstanceRecord, &Overlay))| {
            let node = first.plus(record.node.at());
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
                let added_by_file = InstanceAdditions {
                    attachments: &hung,
                    additions: added,
                    class_ids: &self.class_ids,
                };
                let instance =
                    self.overlays[chunk].instance(at, &linked.records[chunk], self.sources);
                (at, Box::new(ChangedLists::new(instance, added_by_file)))
            })
        };
        instances.filter_map(changed_lists).collect()
    }

    /// Loads what the order of attached instances will need, a step at a time for all of them.
    fn prefetch(&self, attachments: &[Attachment]) {
        let linked = &*self.linked;
        let node_links = attachments.iter().map(|hung| &linked.node_links[hung.child.at()]);
        node_links.clone().for_each(|links| sys::prefetch(links));
        for instance in node_links.filter_map(NodeLinks::instance) {
            let (chunk, at) = linked.instances.locate(instance);
            self.overlays[chunk].prefetch(at, &linked.records[chunk]);
        }
        let instances = attachments.iter().filter_map(|hung| self.instance(hung.child));
        instances.for_each(Instance::prefetch_contents);
    }

    /// Makes an orphan of the top of each cycle.
    pub(crate) fn cut(&mut self, tops: &[NodeIx]) {
        let linked = &mut *self.linked;
        for &top in tops {
            let Some(parent) = linked.node_links[top.at()].parent().node() else { continue };
            let links = &linked.node_links[parent.at()];
            let list = &mut linked.children[links.children().range()];
            if let Some(at) = list.iter().position(|&child| child == top) {
                list[at..].rotate_left(1);
                links.set_children(Span { end: links.children().end - 1, ..links.children() });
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

    /// A problem for each instance whose source is unreadable, or does not fit its changes.
    pub(crate) fn source_problems(&self) -> Vec<Problem> {
        let linked = &*self.linked;
        let chunks = linked.records.par_iter().zip(&self.overlays).enumerate();
        let problems = chunks.flat_map_iter(|(chunk, (records, overlays))| {
            let instances = records.instances.iter().zip(&overlays.overlays);
            instances.filter(move |(record, _)| linked.has(chunk, record.node)).filter_map(
                move |(record, overlay)| {
                    let source = &self.sources[overlay.source?];
                    let changes = &records.overrides[record.overrides.range()];
                    let cause = match (overlay.bad_flag(&source.template, changes), &source.content)
                    {
                        (Some(target), _) => Cause::NoFlag(target),
                        (_, SourceKind::Unreadable(cause)) => cause.clone(),
                        _ if overlay.changed_lists.as_ref()?.has_strays() => {
                            Cause::StaleAnchor(source.path()?.into())
                        }
                        _ => return None,
                    };
                    Some(
                        linked
                            .blocks
                            .problem(linked.block(linked.nodes.number(chunk, record.node)), cause),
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
