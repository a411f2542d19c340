//! One pass that books every block to its class, its script and its object.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;

use crate::base::{Progress, Result};
use crate::blocks::{BlockScan, ScannedBlock};
use crate::files::changed;
use crate::hierarchy::{Node, NodeKind, Prefab};
use crate::scene::{BlockIx, Scene};
use crate::unity::{Guid, class};

/// The blocks that score highest, and of equal ones the earliest.
#[derive(Default)]
pub(super) struct TopBlocks(BinaryHeap<(Reverse<u64>, BlockIx)>);

impl TopBlocks {
    /// Blocks must come in file order.
    fn offer(&mut self, score: u64, block: BlockIx, keep: usize) {
        if self.0.len() < keep {
            self.0.push((Reverse(score), block));
        } else if let Some(mut lowest) = self.0.peek_mut().filter(|lowest| lowest.0.0 < score) {
            *lowest = (Reverse(score), block);
        }
    }

    pub(super) fn sorted(&self) -> impl Iterator<Item = BlockIx> + use<> {
        self.0.clone().into_sorted_vec().into_iter().map(|(_, block)| block)
    }
}

#[derive(Default)]
pub(super) struct Tally {
    pub(super) bytes: u64,
    pub(super) count: u64,
    pub(super) overrides: u64,
    pub(super) largest: TopBlocks,
}

impl Tally {
    fn add(&mut self, bytes: u64, block: BlockIx, keep: usize) {
        self.bytes += bytes;
        self.count += 1;
        self.largest.offer(bytes, block, keep);
    }
}

pub(super) struct ClassTotals {
    pub(super) name: String,
    pub(super) tally: Tally,
    /// Those of its blocks that belong to no object.
    pub(super) outside: Tally,
}

/// A number for each node of a collapsed tree.
#[derive(Clone, Default)]
pub(super) struct PerNode(Vec<u64>);

impl PerNode {
    pub(super) fn of(&self, node: Node<'_>) -> u64 {
        self.0.get(node.key().slot.at()).copied().unwrap_or(0)
    }

    pub(super) fn add(&mut self, node: Node<'_>, amount: u64) {
        let at = node.key().slot.at();
        if at >= self.0.len() {
            self.0.resize(at + 1, 0);
        }
        self.0[at] += amount;
    }
}

#[derive(Default)]
pub(super) struct BlockTotals<'s> {
    pub(super) bytes: u64,
    pub(super) objects: u64,
    pub(super) classes: Vec<ClassTotals>,
    pub(super) scripts: HashMap<&'s str, Tally>,
    pub(super) sources: HashMap<Option<Guid>, (&'s Prefab, Tally)>,
    /// The bytes of each node's own blocks.
    pub(super) owned: PerNode,
    pub(super) largest: TopBlocks,
    pub(super) most_overridden: TopBlocks,
    /// The index into `classes` of each block.
    class_of: Vec<u32>,
    /// Each instance's block, with how many overrides it has.
    instances: Vec<(BlockIx, u32)>,
}

/// What the hierarchy does not keep of a block.
struct BlockFacts {
    class_id: u32,
    stripped: bool,
    overrides: u32,
    /// Only of a class that is not known by its ID.
    type_name: Option<Box<str>>,
}

impl<'s> BlockTotals<'s> {
    pub(super) fn take(scene: &'s Scene, keep: usize, progress: &Progress) -> Result<Self> {
        let visit = |(): &mut (),
                     seen: &mut Vec<BlockFacts>,
                     ScannedBlock { block, .. }: ScannedBlock<'_>| {
            let (class_id, stripped) = (block.class_id(), block.is_stripped());
            let overrides =
                if class_id == class::PREFAB_INSTANCE { block.setting_count() as u32 } else { 0 };
            let type_name = class::by_id(class_id).is_none().then(|| block.type_name().into());
            seen.push(BlockFacts { class_id, stripped, overrides, type_name });
            Ok(())
        };
        let (mut totals, mut indexes) = (Self::default(), HashMap::default());
        let pass =
            BlockScan { whole: |id| id == class::PREFAB_INSTANCE, ..BlockScan::new(progress) };
        pass.run(&scene.input, visit, |batch| {
            for seen in batch.output {
                if totals.class_of.len() == scene.blocks().len() {
                    return Err(changed(scene.path()));
                }
                let class = *indexes.entry((seen.class_id, seen.stripped)).or_insert_with(|| {
                    totals.classes.push(ClassTotals::new(&seen));
                    totals.classes.len() as u32 - 1
                });
                totals.book(scene, class, &seen, keep);
            }
            Ok(())
        })?;
        totals.bytes = scene.span_of(BlockIx::new(scene.blocks().len())).end;
        // Only now are all the blocks of each instance counted.
        for &(block, overrides) in &totals.instances {
            let Some((node, source)) =
                scene.node_of_block(block).and_then(|node| Some((node, node.prefab()?)))
            else {
                continue;
            };
            let new = || (source, Tally::default());
            let (_, tally) = totals.sources.entry(source.guid()).or_insert_with(new);
            tally.add(totals.owned.of(node), block, keep);
            tally.overrides += u64::from(overrides);
            totals.most_overridden.offer(overrides.into(), block, keep);
        }
        Ok(totals)
    }

    fn book(&mut self, scene: &'s Scene, class: u32, seen: &BlockFacts, keep: usize) {
        let block = BlockIx::new(self.class_of.len());
        self.class_of.push(class);
        let (range, class) = (scene.span_of(block), &mut self.classes[class as usize]);
        let bytes = range.end - range.start;
        class.tally.add(bytes, block, keep);
        self.largest.offer(bytes, block, keep);
        if seen.class_id == class::MONO_BEHAVIOUR
            && let Some(script) = scene.class_of(block).map(|class| &*class.name)
        {
            self.scripts.entry(script).or_default().add(bytes, block, keep);
        }
        let Some(node) = scene.node_of_block(block) else {
            return class.outside.add(bytes, block, keep);
        };
        self.owned.add(node, bytes);
        if matches!(seen.class_id, class::GAME_OBJECT | class::PREFAB_INSTANCE)
            && node.block() == block
        {
            match node.kind() {
                NodeKind::GameObject => self.objects += 1,
                NodeKind::PrefabInstance => self.instances.push((block, seen.overrides)),
            }
        }
    }

    /// The name of a block's script, or else of its class.
    pub(super) fn class_name(&self, scene: &'s Scene, block: BlockIx) -> &str {
        let class = || &*self.classes[self.class_of[block.at()] as usize].name;
        scene.class_of(block).map_or_else(class, |known| &known.name)
    }

    pub(super) fn overrides(&self, block: BlockIx) -> u64 {
        let at = self.instances.binary_search_by_key(&block, |&(block, _)| block);
        at.map_or(0, |at| self.instances[at].1.into())
    }
}

impl ClassTotals {
    fn new(seen: &BlockFacts) -> Self {
        let unknown = || seen.type_name.as_deref().unwrap_or_default();
        let name = class::by_id(seen.class_id).map_or_else(unknown, |class| class.name);
        let name = format!("{name}{}", if seen.stripped { " (stripped)" } else { "" });
        Self { name, tally: Tally::default(), outside: Tally::default() }
    }
}
