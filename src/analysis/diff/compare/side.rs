//! One version of the file: its hierarchy, and the way back to its text.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::doubt::SourceDoubt;
use crate::base::Result;
use crate::blocks::{BlockScan, ScannedBlock};
use crate::fields::Link;
use crate::files::{Input, NAMELESS, changed};
use crate::hierarchy::{Component, Found, Node, NodeKind};
use crate::scene::{BlockIx, Loader, Scene};
use crate::unity::{FileId, ObjectId};

const PREAMBLE: &str = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

pub(crate) struct Side {
    /// Empty for a file that does not exist.
    pub(crate) scene: Scene,
    pub(crate) exists: bool,
    /// The text that is in no block: the preamble, and whatever follows a broken header.
    pub(crate) stray: Vec<Range<u64>>,
    pub(crate) twins: Twins,
    pub(crate) doubt: SourceDoubt,
}

/// What one version knows of the objects and components that have other IDs in the other.
#[derive(Default)]
pub(crate) struct Twins {
    /// From the other version's ID to its own.
    pub(super) ids: HashMap<ObjectId, ObjectId>,
    /// Its own objects and instances that have a twin, or hold one.
    pub(super) holders: HashSet<FileId>,
    /// Its own objects that the other version has inside a source that cannot be read.
    pub(super) unseen: HashSet<ObjectId>,
}

impl Side {
    /// Loads a version, which is enough to name what is in it.
    pub(crate) fn new(loader: &Loader, input: Option<Input>) -> Result<Self> {
        let exists = input.is_some();
        let input = input.unwrap_or_else(|| Input::from_bytes(NAMELESS, PREAMBLE));
        let scene = loader.load(input.spooled()?)?;
        scene.prepare_few_lookups();
        let (stray, twins, doubt) = Default::default();
        Ok(Self { scene, exists, stray, twins, doubt })
    }

    /// Loads a version, and hashes each of its blocks.
    pub(crate) fn load(loader: &Loader, input: Option<Input>) -> Result<(Self, Vec<u64>)> {
        let side = Self::new(loader, input)?;
        let (scene, total) = (&side.scene, side.scene.blocks().len());
        let (mut hashes, mut stray, mut end) = (Vec::with_capacity(total), Vec::new(), 0);
        let visit = |scratch: &mut Vec<u8>, found: &mut Vec<_>, scanned: ScannedBlock<'_>| {
            let ScannedBlock { block, offset, .. } = scanned;
            found.push((block.hash(scratch), offset..offset + block.bytes().len() as u64));
            Ok(())
        };
        BlockScan::new(&loader.progress).run(&scene.input, visit, |batch| {
            for (hash, range) in batch.output {
                hashes.push(hash);
                stray.extend((end < range.start).then_some(end..range.start));
                end = range.end;
            }
            Ok(())
        })?;
        stray.push(end..u64::MAX);
        stray.retain(|_| !scene.is_binary());
        if hashes.len() != total {
            return Err(changed(scene.path()));
        }
        Ok((Self { stray, ..side }, hashes))
    }

    /// The object, instance or component that a block is, if the hierarchy shows it.
    pub(crate) fn shown(&self, block: BlockIx) -> Option<Found<'_>> {
        let is_it = |found: &Found<'_>| {
            found.component.map_or(Some(found.node.block()), Component::block) == Some(block)
        };
        self.scene.find_id(self.scene.id_of(block).into()).filter(is_it)
    }

    /// The node or component that bears this very ID.
    pub(crate) fn find(&self, id: ObjectId) -> Option<Found<'_>> {
        self.scene.find_id(id).filter(|found| found.id() == id)
    }

    pub(crate) fn node(&self, id: impl Into<ObjectId>) -> Option<Node<'_>> {
        self.find(id.into()).filter(|found| found.component.is_none()).map(|found| found.node)
    }

    /// Its own ID for an object or a component of the other version.
    pub(crate) fn own_id(&self, id: ObjectId) -> ObjectId {
        self.twins.ids.get(&id).copied().unwrap_or(id)
    }

    /// Its own version of an object of the other.
    pub(crate) fn twin(&self, node: Node<'_>) -> Option<Node<'_>> {
        self.node(self.own_id(node.id()))
    }

    /// Whether one of its objects, or anything inside an instance, has another ID in the other version.
    pub(crate) fn holds_twins(&self, top: Node<'_>) -> bool {
        self.twins.holders.contains(&top.id().file_id)
    }

    /// Whether the other version has one of its objects inside a source that cannot be read.
    pub(crate) fn is_unseen(&self, node: Node<'_>) -> bool {
        self.twins.unseen.contains(&node.id())
    }

    /// Whether a link of the `old` version leads to the same thing as one of its own.
    pub(crate) fn is_same_link(&self, own: Link, (old, link): (&Self, Link)) -> bool {
        self.resolved(own)
            == match old.resolved(link) {
                Link::Object(id) => Link::Object(self.own_id(id)),
                other => other,
            }
    }

    /// A link that goes past any stripped block, whose own ID means nothing.
    fn resolved(&self, link: Link) -> Link {
        let Link::Object(id) = link else { return link };
        let is_exact = |found: &Found<'_>| found.node.kind() == NodeKind::GameObject;
        let found = self.scene.find_id(id).filter(is_exact);
        Link::Object(found.map_or(id, Found::id))
    }
}
