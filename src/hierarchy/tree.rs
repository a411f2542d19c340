//! The finished tree of one file.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::family::Attachment;
use super::layout::{self, Slot};
use super::link::Linked;
use super::lookup::Lookups;
use super::order;
use super::overlay::{Instance, Overlay, Overlays};
use super::rework::{Extras, Rework};
use super::source::{Content, Prefab, Sources};
use super::template::Class;
use crate::diagnostic::{Cause, Problem};
use crate::scene::{Blocks, InstanceRecord, Kept};
use crate::span::{NONE, Numbering, Span, some};

/// Why no root reaches a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Orphan {
    /// Its parent link leads to nothing.
    MissingParent,
    /// It is a GameObject that no transform belongs to.
    MissingTransform,
    /// It is its own ancestor, and the first of that cycle in the file.
    Cycle,
}

impl Orphan {
    /// The name used in JSON, such as `missing-parent`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::MissingParent => "missing-parent",
            Self::MissingTransform => "missing-transform",
            Self::Cycle => "cycle",
        }
    }
}

/// How a tree presents itself.
#[derive(Clone, Copy)]
pub(crate) struct View {
    /// Whether instances are replaced by their objects.
    pub(crate) expand: bool,
    /// Whether the records have layers, tags and transforms.
    pub(crate) details: bool,
}

pub(crate) struct Tree {
    pub(crate) view: View,
    pub(crate) blocks: Blocks,
    pub(super) kept: Vec<Kept>,
    pub(super) nodes: Numbering,
    pub(super) instances: Numbering,
    pub(super) overlays: Vec<Overlays>,
    pub(crate) classes: Vec<Arc<Class>>,
    /// Sorted by guid.
    pub(crate) sources: Vec<Arc<Prefab>>,
    /// The roots, then the tops of orphans, then the rest.
    pub(super) slots: Vec<Slot>,
    pub(super) weights: Vec<u64>,
    pub(super) root_count: u32,
    /// In file order. Expanded, these include what hangs on an object that its source lacks.
    pub(super) orphans: Vec<u32>,
    pub(super) orphan_reasons: HashMap<u32, (u32, Orphan)>,
    /// The source of each node that heads an instance written in full.
    pub(super) written_out: HashMap<u32, Arc<Prefab>>,
    pub(super) unlisted: Vec<u32>,
    /// Sorted by line.
    pub(crate) problems: Vec<Problem>,
    pub(super) lookups: Lookups,
}

impl Tree {
    /// `sources` must hold every source that `linked` counts; `classes` names its classes.
    pub(crate) fn new(
        mut linked: Linked,
        sources: &Sources,
        classes: Vec<Arc<Class>>,
        view: View,
    ) -> Self {
        let mut sorted: Vec<_> = sources.values().cloned().collect();
        sorted.sort_by_key(|source| source.guid);
        let overlays = linked.kept.par_iter().map(|kept| {
            let index = |guid| sorted.binary_search_by_key(guid, |source| source.guid).ok();
            let source_of: Vec<_> =
                kept.sources.iter().map(|guid| index(guid).map(|at| at as u32)).collect();
            Overlays::new(kept, &source_of, &sorted)
        });
        let class_ids = classes.iter().map(|class| class.class_id).collect();
        let mut builder = Builder {
            overlays: overlays.collect(),
            linked: &mut linked,
            sources: &sorted,
            class_ids,
        };
        let roots = builder.roots();
        let mut slots = builder.arrange(&roots);
        let cycles = layout::cycle_tops(&slots, &builder.linked.families);
        if !cycles.is_empty() {
            builder.cut(&cycles);
            slots = builder.arrange(&roots);
        }
        let mut found = builder.source_problems();
        let overlays = builder.overlays;

        let Linked { blocks, kept, nodes, instances, mut problems, orphans, written_out, .. } =
            linked;
        drop((linked.families, linked.children, linked.attachments));
        problems.append(&mut found);
        // Threads find problems in any order, and one line can have several.
        problems.par_sort_by(|a, b| (a.line, &a.cause).cmp(&(b.line, &b.cause)));
        let root_count = roots.len() as u32;
        let mut tree = Self {
            view,
            blocks,
            kept,
            nodes,
            instances,
            overlays,
            classes,
            sources: sorted,
            slots,
            weights: Vec::new(),
            root_count,
            orphans: Vec::new(),
            orphan_reasons: HashMap::default(),
            written_out: written_out
                .iter()
                .map(|(node, guid)| (*node, sources[guid].clone()))
                .collect(),
            unlisted: linked.unlisted,
            problems,
            lookups: Lookups::default(),
        };
        tree.weights = layout::running_weights(&tree.slots, |slot| match some(slot.instance) {
            Some(instance) if view.expand => tree.instance(instance).template().len(),
            _ => 1,
        });
        tree.set_orphans(
            (root_count..).zip(orphans).map(|(slot, (_, reason))| (slot, reason)).collect(),
        );
        tree
    }

    fn set_orphans(&mut self, mut orphans: Vec<(u32, Orphan)>) {
        if self.view.expand {
            let stranded = self.slots.par_iter().with_min_len(1 << 14).flat_map_iter(|slot| {
                let rework =
                    some(slot.instance).and_then(|instance| self.instance(instance).rework());
                let attached = (slot.first_child..)
                    .zip(rework.into_iter().flat_map(|rework| &rework.attached));
                attached
                    .filter(|(_, attached)| attached.part == NONE)
                    .map(|(slot, _)| (slot, Orphan::MissingParent))
            });
            orphans.par_extend(stranded);
            orphans.sort_by_key(|&(slot, _)| self.slots[slot as usize].node);
        }
        self.orphans = orphans.iter().map(|&(slot, _)| slot).collect();
        self.orphan_reasons =
            (0..).zip(orphans).map(|(at, (slot, reason))| (slot, (at, reason))).collect();
    }

    #[inline(always)]
    pub(super) fn instance(&self, instance: u32) -> Instance<'_> {
        let (chunk, at) = self.instances.locate(instance);
        self.overlays[chunk].instance(at, &self.kept[chunk], &self.sources)
    }

    #[inline(always)]
    pub(super) fn child_slots(&self, slot: u32) -> Span {
        Span {
            start: self.slots[slot as usize].first_child,
            end: self.slots[slot as usize + 1].first_child,
        }
    }

    /// About how many nodes the subtrees of a run of siblings have.
    #[inline(always)]
    pub(super) fn weight(&self, slots: Span) -> u64 {
        self.weights[slots.start as usize].wrapping_sub(self.weights[slots.end as usize])
    }
}

struct Builder<'a> {
    linked: &'a mut Linked,
    overlays: Vec<Overlays>,
    sources: &'a [Arc<Prefab>],
    class_ids: Vec<u32>,
}

impl Builder<'_> {
    fn instance(&self, node: u32) -> Option<Instance<'_>> {
        let instance = some(self.linked.families[node as usize].instance)?;
        let (chunk, at) = self.linked.instances.locate(instance);
        Some(self.overlays[chunk].instance(at, &self.linked.kept[chunk], self.sources))
    }

    fn roots(&mut self) -> Vec<u32> {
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

    fn arrange(&mut self, roots: &[u32]) -> Vec<Slot> {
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
    fn cut(&mut self, tops: &[u32]) {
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
    fn source_problems(&self) -> Vec<Problem> {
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
