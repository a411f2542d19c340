//! The breakdowns of a file.

use super::size_node::{SizeNode, SizeSubject};
use super::subtrees;
use super::totals::{BlockTotals, Tally, TopBlocks};
use crate::base::{Progress, Result};
use crate::scene::{BlockIx, Scene};

/// How much of each answer to keep.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    /// Of each list.
    pub(crate) rows: usize,
    /// Of the blocks or instances within a row.
    pub(crate) examples: usize,
    /// Of the hierarchy.
    pub(crate) subtrees: usize,
}

pub(crate) struct Stats<'s> {
    pub(crate) scene: &'s Scene,
    totals: BlockTotals<'s>,
}

impl<'s> Stats<'s> {
    /// The most rows or examples that can be asked for is `keep`. The scene must be collapsed,
    /// and its input must be one that can be read again.
    pub(crate) fn new(scene: &'s Scene, keep: usize, progress: &Progress) -> Result<Self> {
        Ok(Self { scene, totals: BlockTotals::take(scene, keep, progress)? })
    }

    /// The size of the file, and how many blocks, objects, instances and overrides it has.
    pub(crate) fn totals(&self) -> [(&'static str, u64); 5] {
        let BlockTotals { bytes, objects, sources, .. } = &self.totals;
        [
            ("bytes", *bytes),
            ("blocks", self.scene.blocks().len() as u64),
            ("objects", *objects),
            ("instances", sources.values().map(|(_, tally)| tally.count).sum()),
            ("overrides", sources.values().map(|(_, tally)| tally.overrides).sum()),
        ]
    }

    /// The whole file.
    pub(crate) fn by_class(&self, limits: Limits) -> SizeNode<'s> {
        let classes = self.totals.classes.iter();
        let mut parts = self.groups(classes.map(|class| (&*class.name, &class.tally)), limits);
        parts.extend(self.header());
        SizeNode::of_largest(parts, limits.rows)
    }

    /// The blocks of scripts.
    pub(crate) fn by_script(&self, limits: Limits) -> SizeNode<'s> {
        let scripts = self.totals.scripts.iter().map(|(name, tally)| (*name, tally));
        SizeNode::of_largest(self.groups(scripts, limits), limits.rows)
    }

    /// The instances, with their stripped blocks and the components that they add.
    pub(crate) fn by_prefab(&self, limits: Limits) -> SizeNode<'s> {
        let sources = self.totals.sources.values().map(|&(source, ref tally)| {
            let name = match (source.path(), source.guid()) {
                (Some(path), _) => path.into(),
                (None, Some(guid)) => format!("missing prefab {guid}"),
                (None, None) => "missing prefab".into(),
            };
            let instances = tally.largest.sorted().take(limits.examples);
            let instances = instances.filter_map(|block| self.instance(block)).collect();
            let (subject, overrides) = (SizeSubject::Source(source), Some(tally.overrides));
            SizeNode { subject, overrides, ..SizeNode::of_tally(name, tally, instances) }
        });
        SizeNode::of_largest(sources.collect(), limits.rows)
    }

    /// The whole file.
    pub(crate) fn by_subtree(&self, limits: Limits) -> SizeNode<'s> {
        let mut whole = subtrees::largest(self.scene, &self.totals.owned, limits.subtrees);
        let classes = self.totals.classes.iter().filter(|class| class.outside.count > 0);
        let mut outside = self.groups(classes.map(|class| (&*class.name, &class.outside)), limits);
        outside.extend(self.header());
        let outside = SizeNode::of_largest(outside, limits.rows);
        let name = "(not in the hierarchy)".into();
        let outside = SizeNode { name, count: 0, subject: SizeSubject::Outside, ..outside };
        if outside.bytes > 0 {
            let is_before = |part: &SizeNode<'_>| part.bytes > outside.bytes && !part.is_rest();
            whole.bytes += outside.bytes;
            whole.parts.insert(whole.parts.partition_point(is_before), outside);
        }
        whole
    }

    pub(crate) fn largest_blocks(&self, limits: Limits) -> Vec<SizeNode<'s>> {
        self.blocks(&self.totals.largest, limits.rows)
    }

    pub(crate) fn most_overrides(&self, limits: Limits) -> Vec<SizeNode<'s>> {
        let blocks = self.totals.most_overridden.sorted().take(limits.rows);
        blocks.filter_map(|block| self.instance(block)).collect()
    }

    /// What comes before the first block.
    fn header(&self) -> Option<SizeNode<'s>> {
        let bytes = self.scene.span_of(BlockIx::FIRST).start;
        (bytes > 0).then(|| SizeNode { name: "(file header)".into(), bytes, ..SizeNode::default() })
    }

    fn groups<'t>(
        &self,
        tallies: impl Iterator<Item = (&'t str, &'t Tally)>,
        limits: Limits,
    ) -> Vec<SizeNode<'s>> {
        let size = |(name, tally): (&str, &Tally)| {
            SizeNode::of_tally(name.into(), tally, self.blocks(&tally.largest, limits.examples))
        };
        tallies.map(size).collect()
    }

    fn blocks(&self, top: &TopBlocks, count: usize) -> Vec<SizeNode<'s>> {
        let scene = self.scene;
        let size = |block| {
            let (owner, bytes) = (scene.node_of_block(block), scene.span_of(block));
            let class = self.totals.class_name(self.scene, block).into();
            let (id, line) = (scene.id_of(block).into(), scene.line_of(block));
            let name = owner.map(|owner| owner.name().into()).or_else(|| self.name_in(block));
            let subject = SizeSubject::Block { id, class, line, owner };
            let (name, bytes) = (name.unwrap_or_default(), bytes.end - bytes.start);
            SizeNode { name, bytes, count: 1, subject, ..SizeNode::default() }
        };
        top.sorted().take(count).map(size).collect()
    }

    /// The `m_Name` of a block that belongs to no object, such as an embedded mesh.
    fn name_in(&self, block: BlockIx) -> Option<String> {
        let head = self.scene.block_head(block).ok();
        let text = head.filter(|head| head.block().field("m_Name").is_some());
        Some(text.or_else(|| self.scene.block(block).ok())?.block().name()?.into())
    }

    fn instance(&self, block: BlockIx) -> Option<SizeNode<'s>> {
        let node = self.scene.node_of_block(block)?;
        Some(SizeNode {
            name: node.name().into(),
            bytes: self.totals.owned.of(node),
            count: 1,
            subject: SizeSubject::Object(node),
            overrides: Some(self.totals.overrides(block)),
            parts: Vec::new(),
        })
    }
}
