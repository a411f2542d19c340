//! The finished tree of one file.

use std::sync::atomic::AtomicU32;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use rayon::prelude::*;

use super::arrange::Arranger;
use super::layout;
use crate::base::parallel::LazyMap;
use crate::base::{ChunkStarts, IdIndex, Ix, IxRange};
use crate::hierarchy::link::{LinkedFile, Orphan};
use crate::hierarchy::prefab::{
    ComponentClass, ComponentKey, ComponentRef, Instance, NodeKey, Overlays, PartIx, Prefab,
};
use crate::hierarchy::slot::{Slot, SlotIx};
use crate::records::{BlockTable, ChunkRecords, InstanceIx, InstanceRecord, NodeIx, NodeRecord};
use crate::unity::{Guid, Problem};

/// How a tree presents itself.
#[derive(Clone, Copy)]
pub(crate) struct TreeOptions {
    /// Whether instances are replaced by their objects.
    pub(crate) expand: bool,
    /// Whether the records have layers, tags and transforms.
    pub(crate) details: bool,
}

/// A source, and its own tree if it is a prefab that could be read.
#[derive(Clone)]
pub(crate) struct ResolvedSource {
    pub(crate) prefab: Arc<Prefab>,
    pub(crate) tree: Option<Arc<Tree>>,
}

/// The sources of one file. `None` stands for instances that name none.
pub(crate) type Sources = HashMap<Option<Guid>, ResolvedSource>;

pub(crate) struct Tree {
    pub(crate) options: TreeOptions,
    pub(crate) blocks: BlockTable,
    pub(crate) records: Vec<ChunkRecords>,
    pub(crate) nodes: ChunkStarts<NodeRecord>,
    pub(crate) instances: ChunkStarts<InstanceRecord>,
    pub(crate) overlays: Vec<Overlays>,
    pub(crate) classes: Vec<Arc<ComponentClass>>,
    /// Sorted by guid.
    pub(crate) sources: Vec<Arc<Prefab>>,
    /// In the same order.
    pub(crate) source_trees: Vec<Option<Arc<Self>>>,
    /// The roots, then the tops of orphans, then the rest.
    pub(crate) slots: Vec<Slot>,
    pub(crate) weights: Vec<u64>,
    pub(crate) root_count: usize,
    /// In file order. Expanded, these include what hangs on an object that its source lacks.
    pub(crate) orphans: Vec<SlotIx>,
    pub(crate) orphan_reasons: HashMap<SlotIx, (u32, Orphan)>,
    /// The source of each node that heads an instance written in full.
    pub(crate) inlined_instances: HashMap<NodeIx, Arc<Prefab>>,
    pub(crate) unlisted: Vec<NodeIx>,
    /// Sorted by line.
    pub(crate) problems: Vec<Problem>,
    pub(crate) lookups: Lookups,
}

impl Tree {
    /// `sources` must hold every source that `linked` counts; `classes` names its classes.
    pub(crate) fn new(
        mut linked: LinkedFile,
        sources: &Sources,
        classes: Vec<Arc<ComponentClass>>,
        options: TreeOptions,
    ) -> Self {
        let mut sorted: Vec<_> = sources.values().cloned().collect();
        sorted.sort_by_key(|source| source.prefab.guid);
        let (sorted, source_trees): (Vec<_>, _) =
            sorted.into_iter().map(|source| (source.prefab, source.tree)).unzip();
        let overlays = linked.records.par_iter().map(|records| {
            let index = |guid| sorted.binary_search_by_key(guid, |source| source.guid).ok();
            let source_of: Vec<_> =
                records.sources.iter().map(|guid| index(guid).map(Ix::new)).collect();
            Overlays::new(records, &source_of, &sorted)
        });
        let class_ids = classes.iter().map(|class| class.class_id).collect();
        let mut builder = Arranger {
            overlays: overlays.collect(),
            linked: &mut linked,
            sources: &sorted,
            class_ids,
        };
        let roots = builder.roots();
        let mut slots = builder.arrange(&roots);
        let cycles = layout::cycle_tops(&slots, &builder.linked.node_links);
        if !cycles.is_empty() {
            builder.cut(&cycles);
            slots = builder.arrange(&roots);
        }
        let mut found = builder.source_problems();
        let overlays = builder.overlays;

        let LinkedFile {
            blocks,
            records,
            nodes,
            instances,
            mut problems,
            orphans,
            inlined_instances,
            ..
        } = linked;
        drop((linked.node_links, linked.children, linked.attachments));
        problems.append(&mut found);
        // Threads find problems in any order, and one line can have several.
        problems.par_sort_by(|a, b| (a.line, &a.cause).cmp(&(b.line, &b.cause)));
        let root_count = roots.len();
        let mut tree = Self {
            options,
            blocks,
            records,
            nodes,
            instances,
            overlays,
            classes,
            sources: sorted,
            source_trees,
            slots,
            weights: Vec::new(),
            root_count,
            orphans: Vec::new(),
            orphan_reasons: HashMap::default(),
            inlined_instances: inlined_instances
                .iter()
                .map(|(node, guid)| (*node, sources[guid].prefab.clone()))
                .collect(),
            unlisted: linked.unlisted,
            problems,
            lookups: Lookups::default(),
        };
        tree.weights = layout::running_weights(&tree.slots, |slot| match slot.instance {
            Some(instance) if options.expand => tree.instance(instance).template().len(),
            _ => 1,
        });
        tree.set_orphans(
            (root_count..)
                .zip(orphans)
                .map(|(slot, (_, reason))| (Ix::new(slot), reason))
                .collect(),
        );
        tree
    }

    fn set_orphans(&mut self, mut orphans: Vec<(SlotIx, Orphan)>) {
        if self.options.expand {
            let stranded = self.slots.par_iter().with_min_len(1 << 14).flat_map_iter(|slot| {
                let changed_lists =
                    slot.instance.and_then(|instance| self.instance(instance).changed_lists());
                let attached = (slot.first_child.at()..).zip(
                    changed_lists.into_iter().flat_map(|changed_lists| &changed_lists.attached),
                );
                attached
                    .filter(|(_, attached)| attached.part.is_none())
                    .map(|(slot, _)| (Ix::new(slot), Orphan::MissingParent))
            });
            orphans.par_extend(stranded);
            orphans.sort_by_key(|&(slot, _)| self.slots[slot].node);
        }
        self.orphans = orphans.iter().map(|&(slot, _)| slot).collect();
        self.orphan_reasons =
            (0..).zip(orphans).map(|(at, (slot, reason))| (slot, (at, reason))).collect();
    }

    #[inline(always)]
    pub(crate) fn instance(&self, instance: InstanceIx) -> Instance<'_> {
        let (chunk, at) = self.instances.locate(instance);
        self.overlays[chunk].instance(at, &self.records[chunk], &self.sources)
    }

    #[inline(always)]
    pub(crate) fn child_slots(&self, slot: SlotIx) -> IxRange<Slot> {
        IxRange::new(self.slots[slot].first_child.at()..self.slots[slot.at() + 1].first_child.at())
    }

    /// About how many nodes the subtrees of a run of siblings have.
    #[inline(always)]
    pub(crate) fn weight(&self, slots: IxRange<Slot>) -> u64 {
        self.weights[slots.range().start].wrapping_sub(self.weights[slots.range().end])
    }
}

/// No cell is filled with rayon's help, so waiting on one cannot deadlock.
#[derive(Default)]
pub(crate) struct Lookups {
    pub(crate) index: OnceLock<IdIndex>,
    /// The slot of the node that each block is, or is a component of.
    pub(crate) owners: OnceLock<Vec<AtomicU32>>,
    /// For each slot that has been asked, one more than the ordinal of its name.
    pub(crate) known_ordinals: OnceLock<Vec<AtomicU32>>,
    /// For parents with many children, how many earlier siblings share each one's name.
    pub(crate) ordinals: LazyMap<Option<NodeKey>, Vec<u32>>,
    /// For nodes with many components, each one and the part that it is on.
    pub(crate) components: LazyMap<NodeKey, HashMap<ComponentKey, (Option<PartIx>, ComponentRef)>>,
}
