//! One version of the file: its hierarchy, and the way back to its text.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use crate::base::Result;
use crate::blocks::{BlockScan, ScannedBlock};
use crate::fields::Link;
use crate::files::{Input, NAMELESS, changed};
use crate::hierarchy::{Component, Found, Node, NodeKind};
use crate::records::Role;
use crate::scene::{Loader, Scene};
use crate::unity::{FileId, ObjectId};
use crate::yaml::{Block, Splitter};

pub(crate) const PREAMBLE: &str = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

pub(crate) struct Side {
    /// Empty for a file that does not exist.
    pub(crate) scene: Scene,
    pub(crate) exists: bool,
    /// The text that is in no block: the preamble, and whatever follows a broken header.
    pub(crate) stray: Vec<Range<u64>>,
}

/// A block that was read again.
pub(crate) struct Text {
    bytes: Vec<u8>,
    pub(crate) line: u64,
    is_sound: bool,
}

impl Side {
    /// Loads a version, and hashes each of its blocks.
    pub(crate) fn load(loader: &Loader, input: Option<Input>) -> Result<(Self, Vec<u64>)> {
        let exists = input.is_some();
        let input = input.unwrap_or_else(|| Input::from_bytes(NAMELESS, PREAMBLE));
        let scene = loader.load(input.spooled()?)?;
        let total = scene.tree.blocks.numbering.total() as usize;
        let (mut hashes, mut stray, mut end) = (Vec::with_capacity(total), Vec::new(), 0);
        let visit = |scratch: &mut Vec<u8>, found: &mut Vec<_>, reached: ScannedBlock<'_>| {
            let bytes = reached.block.bytes();
            found.push((hash(bytes, scratch), reached.offset..reached.offset + bytes.len() as u64));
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
        if hashes.len() != total {
            return Err(changed(scene.path()));
        }
        Ok((Self { scene, exists, stray }, hashes))
    }

    pub(crate) fn id(&self, block: u32) -> FileId {
        self.scene.tree.blocks.id(block)
    }

    pub(crate) fn role(&self, block: u32) -> Role {
        self.scene.tree.blocks.get(block).1.role()
    }

    pub(crate) fn text(&self, block: u32) -> Result<Text> {
        let blocks = &self.scene.tree.blocks;
        let mut bytes = self.scene.input.copy(blocks.bytes(block))?;
        let mut splitter = Splitter::whole(&bytes);
        let found = splitter.next().filter(|(found, _)| found.id() == blocks.id(block));
        let (found, _) = found.ok_or_else(|| changed(self.scene.path()))?;
        let (len, is_sound) = (found.bytes().len(), splitter.damage.is_empty());
        bytes.truncate(len);
        Ok(Text { bytes, line: blocks.line(block), is_sound })
    }

    /// The object, instance or component that a block is, if the hierarchy shows it.
    pub(crate) fn shown(&self, block: u32) -> Option<Found<'_>> {
        let is_it = |found: &Found<'_>| {
            found.component.map_or(Some(found.node.block()), Component::block) == Some(block)
        };
        self.scene.tree.find(self.id(block).into()).filter(is_it)
    }

    /// The node or component that bears this very ID.
    pub(crate) fn find(&self, id: ObjectId) -> Option<Found<'_>> {
        self.scene.tree.find(id).filter(|found| found.id() == id)
    }

    pub(crate) fn node(&self, id: impl Into<ObjectId>) -> Option<Node<'_>> {
        self.find(id.into()).filter(|found| found.component.is_none()).map(|found| found.node)
    }

    /// A link that goes past any stripped block, whose own ID means nothing.
    pub(crate) fn resolved(&self, link: Link) -> Link {
        let Link::Object(id) = link else { return link };
        let is_exact = |found: &Found<'_>| found.node.kind() == NodeKind::GameObject;
        let found = self.scene.tree.find(id).filter(is_exact);
        Link::Object(found.map_or(id, Found::id))
    }
}

impl Text {
    pub(crate) fn block(&self) -> Block<'_> {
        Splitter::whole(&self.bytes).next().expect("the text was split before").0
    }

    /// The block, unless it has damage that a parser would pass over.
    pub(crate) fn sound(&self) -> Option<Block<'_>> {
        self.is_sound.then(|| self.block())
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// A hash that is blind to line endings, so that a checkout on Windows costs no parsing.
fn hash(block: &[u8], scratch: &mut Vec<u8>) -> u64 {
    let (block, mut start) = (block.trim_ascii_end(), 0);
    scratch.clear();
    for at in memchr::memchr_iter(b'\r', block).filter(|&at| block[at + 1] == b'\n') {
        scratch.extend_from_slice(&block[start..at]);
        start = at + 1;
    }
    if start == 0 {
        return xxh3_64(block);
    }
    scratch.extend_from_slice(&block[start..]);
    xxh3_64(scratch)
}
