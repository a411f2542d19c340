//! The finished tree of one file.

use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::arrange::Builder;
use super::family::Orphan;
use super::instance::Instance;
use super::layout::{self, Slot};
use super::link::Linked;
use super::lookup::Lookups;
use super::overlay::Overlays;
use super::source::{Prefab, Sources};
use super::template::Class;
use crate::diagnostic::Problem;
use crate::scene::{Blocks, Kept};
use crate::span::{NONE, Numbering, Span, some};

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
