//! Where the bytes of a file go.
//!
//! Each answer is a tree of [`Share`]s, cut down to its largest parts. What is cut is summed in
//! one more part, so the parts of a share always add up to it.

mod census;
mod subtrees;

use std::cmp::Reverse;

use self::census::{Census, Leaders, Tally};
use crate::error::Result;
use crate::hierarchy::{Node, ObjectId, Prefab};
use crate::load::Scene;
use crate::progress::Progress;
use crate::text::grouped;

/// Some of a file's bytes.
#[derive(Default)]
pub(crate) struct Share<'s> {
    pub(crate) name: String,
    pub(crate) bytes: u64,
    /// Blocks, instances or objects, as the breakdown has it.
    pub(crate) count: u64,
    pub(crate) subject: Subject<'s>,
    /// Set for instances and their sources.
    pub(crate) overrides: Option<u64>,
    pub(crate) parts: Vec<Share<'s>>,
}

#[derive(Default)]
pub(crate) enum Subject<'s> {
    /// A class, a script, or siblings of one name.
    #[default]
    Group,
    /// What the other parts leave of the whole.
    Rest,
    /// The blocks that belong to no object, such as settings and embedded meshes.
    Outside,
    Source(&'s Prefab),
    /// An object or an instance.
    Object(Node<'s>),
    Block {
        id: ObjectId,
        class: String,
        line: u64,
        owner: Option<Node<'s>>,
    },
}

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
    census: Census<'s>,
}

impl<'s> Stats<'s> {
    /// The most rows or examples that can be asked for is `keep`. The scene must be collapsed,
    /// and its input must be one that can be read again.
    pub(crate) fn new(scene: &'s Scene, keep: usize, progress: &Progress) -> Result<Self> {
        Ok(Self { scene, census: Census::take(scene, keep, progress)? })
    }

    /// The size of the file, and how many blocks, objects, instances and overrides it has.
    pub(crate) fn totals(&self) -> [(&'static str, u64); 5] {
        let Census { bytes, objects, sources, .. } = &self.census;
        [
            ("bytes", *bytes),
            ("blocks", self.scene.tree.blocks.numbering.total().into()),
            ("objects", *objects),
            ("instances", sources.values().map(|(_, tally)| tally.count).sum()),
            ("overrides", sources.values().map(|(_, tally)| tally.overrides).sum()),
        ]
    }

    /// The whole file.
    pub(crate) fn by_class(&self, limits: Limits) -> Share<'s> {
        let classes = self.census.classes.iter();
        let mut parts = self.groups(classes.map(|class| (&*class.name, &class.tally)), limits);
        parts.extend(self.header());
        Share::of_largest(parts, limits.rows)
    }

    /// The blocks of scripts.
    pub(crate) fn by_script(&self, limits: Limits) -> Share<'s> {
        let scripts = self.census.scripts.iter().map(|(name, tally)| (*name, tally));
        Share::of_largest(self.groups(scripts, limits), limits.rows)
    }

    /// The instances, with their stripped blocks and the components that they add.
    pub(crate) fn by_prefab(&self, limits: Limits) -> Share<'s> {
        let sources = self.census.sources.values().map(|&(source, ref tally)| {
            let name = match (source.path(), source.guid()) {
                (Some(path), _) => path.into(),
                (None, Some(guid)) => format!("missing prefab {guid}"),
                (None, None) => "missing prefab".into(),
            };
            let instances = tally.largest.sorted().take(limits.examples);
            let instances = instances.filter_map(|block| self.instance(block)).collect();
            let (subject, overrides) = (Subject::Source(source), Some(tally.overrides));
            Share { subject, overrides, ..Share::of_tally(name, tally, instances) }
        });
        Share::of_largest(sources.collect(), limits.rows)
    }

    /// The whole file.
    pub(crate) fn by_subtree(&self, limits: Limits) -> Share<'s> {
        let mut whole = subtrees::largest(self.scene, &self.census.owned, limits.subtrees);
        let classes = self.census.classes.iter().filter(|class| class.loose.count > 0);
        let mut loose = self.groups(classes.map(|class| (&*class.name, &class.loose)), limits);
        loose.extend(self.header());
        let loose = Share::of_largest(loose, limits.rows);
        let name = "(not in the hierarchy)".into();
        let loose = Share { name, count: 0, subject: Subject::Outside, ..loose };
        if loose.bytes > 0 {
            let is_before = |part: &Share<'_>| part.bytes > loose.bytes && !part.is_rest();
            whole.bytes += loose.bytes;
            whole.parts.insert(whole.parts.partition_point(is_before), loose);
        }
        whole
    }

    pub(crate) fn largest_blocks(&self, limits: Limits) -> Vec<Share<'s>> {
        self.blocks(&self.census.largest, limits.rows)
    }

    pub(crate) fn most_overrides(&self, limits: Limits) -> Vec<Share<'s>> {
        let blocks = self.census.most_overridden.sorted().take(limits.rows);
        blocks.filter_map(|block| self.instance(block)).collect()
    }

    /// What comes before the first block.
    fn header(&self) -> Option<Share<'s>> {
        let bytes = self.scene.tree.blocks.bytes(0).start;
        (bytes > 0).then(|| Share { name: "(file header)".into(), bytes, ..Share::default() })
    }

    fn groups<'t>(
        &self,
        tallies: impl Iterator<Item = (&'t str, &'t Tally)>,
        limits: Limits,
    ) -> Vec<Share<'s>> {
        let share = |(name, tally): (&str, &Tally)| {
            Share::of_tally(name.into(), tally, self.blocks(&tally.largest, limits.examples))
        };
        tallies.map(share).collect()
    }

    fn blocks(&self, leaders: &Leaders, count: usize) -> Vec<Share<'s>> {
        let tree = &self.scene.tree;
        let share = |block| {
            let (owner, bytes) = (tree.node_of_block(block), tree.blocks.bytes(block));
            let class = self.census.class_name(self.scene, block).into();
            let (id, line) = (tree.blocks.id(block).into(), tree.blocks.line(block));
            let name = owner.map(|owner| owner.name().into()).or_else(|| self.name_in(block));
            let subject = Subject::Block { id, class, line, owner };
            let (name, bytes) = (name.unwrap_or_default(), bytes.end - bytes.start);
            Share { name, bytes, count: 1, subject, ..Share::default() }
        };
        leaders.sorted().take(count).map(share).collect()
    }

    /// The `m_Name` of a block that belongs to no object, such as an embedded mesh.
    fn name_in(&self, block: u32) -> Option<String> {
        let bytes = self.scene.tree.blocks.bytes(block);
        let head = bytes.start..bytes.end.min(bytes.start + crate::input::HEAD as u64);
        let head = self.scene.input.read(head).ok()?;
        let (block, _) = crate::yaml::Splitter::whole(&head).next()?;
        Some(block.field("m_Name")?.as_str().ok()?.into())
    }

    fn instance(&self, block: u32) -> Option<Share<'s>> {
        let node = self.scene.tree.node_of_block(block)?;
        Some(Share {
            name: node.name().into(),
            bytes: self.census.owned.of(node),
            count: 1,
            subject: Subject::Object(node),
            overrides: Some(self.census.overrides(block)),
            parts: Vec::new(),
        })
    }
}

impl<'s> Share<'s> {
    pub(crate) fn is_rest(&self) -> bool {
        matches!(self.subject, Subject::Rest)
    }

    pub(crate) fn is_outside(&self) -> bool {
        matches!(self.subject, Subject::Outside)
    }

    fn rest(name: String, bytes: u64, count: u64) -> Self {
        Self { name, bytes, count, subject: Subject::Rest, ..Self::default() }
    }

    fn more(items: u64, bytes: u64, count: u64) -> Self {
        Self::rest(format!("{} more", grouped(items)), bytes, count)
    }

    /// The bytes and the count of several shares.
    fn sum(shares: &[Self]) -> (u64, u64) {
        shares
            .iter()
            .fold((0, 0), |(bytes, count), share| (bytes + share.bytes, count + share.count))
    }

    fn of_tally(name: String, tally: &Tally, mut parts: Vec<Self>) -> Self {
        let (bytes, count) = Self::sum(&parts);
        if count > 0 && count < tally.count {
            parts.push(Self::more(tally.count - count, tally.bytes - bytes, tally.count - count));
        }
        Self { name, bytes: tally.bytes, count: tally.count, parts, ..Self::default() }
    }

    /// The sum of `parts`, of which the largest few are kept.
    fn of_largest(mut parts: Vec<Self>, keep: usize) -> Self {
        parts.sort_by(|a, b| (Reverse(a.bytes), &a.name).cmp(&(Reverse(b.bytes), &b.name)));
        let (bytes, count) = Self::sum(&parts);
        let cut = parts.split_off(keep.min(parts.len()));
        if !cut.is_empty() {
            let (bytes, count) = Self::sum(&cut);
            let overrides = cut.iter().map(|share| share.overrides).sum();
            parts.push(Self { overrides, ..Self::more(cut.len() as u64, bytes, count) });
        }
        Self { bytes, count, parts, ..Self::default() }
    }
}
