//! The breakdowns of a file.

use super::size_node::{SizeNode, SizeSubject};
use super::stats::Stats;
use super::subtrees;
use super::totals::{BlockTotals, Tally, TopBlocks};
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::scene::{BlockIx, Scene};
use crate::unity::line;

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

impl Scene {
    /// Where the bytes of the file go, with the `top` largest rows in each list. It reads the file
    /// again, so it fails for a stream. The scene must not be [expanded](crate::Loader::expand).
    ///
    /// ```
    /// let scene = sceneskim::Scene::open("testdata/sample/Assets/Scenes/Main.unity")?;
    /// let stats = scene.stats(3)?;
    /// assert_eq!(stats.classes[0].name, "PrefabInstance");
    /// assert_eq!(stats.classes.iter().map(|class| class.bytes).sum::<u64>(), stats.bytes);
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn stats(&self, top: usize) -> Result<Stats<'_>> {
        let (cause, remedy) = match (self.is_expanded(), self.input.size()) {
            (true, _) => ("the objects of an instance have no bytes", "load the scene collapsed"),
            (_, None) => {
                ("a stream cannot be read a second time", "load it from a file or from bytes")
            }
            _ => {
                let stats = Breakdown::new(self, top, &Progress::new())?.stats(top);
                return self.input.check_unchanged().map(|()| stats);
            }
        };
        Err(Error::new(ErrorKind::Usage, cause).with_remedy(remedy).in_file(self.path()))
    }
}

pub(crate) struct Breakdown<'s> {
    pub(crate) scene: &'s Scene,
    totals: BlockTotals<'s>,
}

impl<'s> Breakdown<'s> {
    /// The most rows or examples that can be asked for is `keep`. The scene must be collapsed,
    /// and its input must be one that can be read again.
    pub(crate) fn new(scene: &'s Scene, keep: usize, progress: &Progress) -> Result<Self> {
        Ok(Self { scene, totals: BlockTotals::take(scene, keep, progress)? })
    }

    /// The totals, and the largest `rows` of each list.
    pub(crate) fn stats(&self, rows: usize) -> Stats<'s> {
        let (limits, totals) = (Limits { rows, examples: 0, subtrees: rows }, &self.totals);
        let mut subtrees = self.by_subtree(limits).parts;
        // The classes outside the hierarchy are in the first list already.
        subtrees.iter_mut().filter(|top| top.is_outside()).for_each(|top| top.parts.clear());
        let instances = || totals.sources.values().map(|(_, tally)| tally);
        let overridden = totals.most_overridden.sorted().take(rows);
        Stats {
            bytes: totals.bytes,
            blocks: self.scene.blocks().len() as u64,
            objects: totals.objects,
            instances: instances().map(|tally| tally.count).sum(),
            overrides: instances().map(|tally| tally.overrides).sum(),
            classes: self.by_class(limits).parts,
            scripts: self.by_script(limits).parts,
            prefabs: self.by_prefab(limits).parts,
            subtrees,
            largest_blocks: self.blocks(&totals.largest, rows),
            most_overrides: overridden.filter_map(|block| self.instance(block)).collect(),
        }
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
            let (id, line) = (scene.id_of(block).into(), line::or_zero(scene.line_of(block)));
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
        Some(text.or_else(|| self.scene.fetch(block).ok())?.block().name()?.into())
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
