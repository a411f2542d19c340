//! One version of the file: its hierarchy, and the way back to its text.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64;

use crate::error::Result;
use crate::fields::Link;
use crate::hierarchy::{Component, Found, Node, NodeKind, ObjectId};
use crate::id::FileId;
use crate::input::{self, Input};
use crate::load::{Loader, NAMELESS, Scene};
use crate::pass::{Pass, Reached};
use crate::scene::Role;
use crate::yaml::{Block, Splitter};

pub(super) const PREAMBLE: &str = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";

pub(super) struct Side {
    /// Empty for a file that does not exist.
    pub(super) scene: Scene,
    pub(super) exists: bool,
    /// The text that is in no block: the preamble, and whatever follows a broken header.
    pub(super) stray: Vec<Range<u64>>,
}

/// A block that was read again.
pub(super) struct Text {
    bytes: Vec<u8>,
    pub(super) line: u64,
    is_sound: bool,
}

impl Side {
    /// Loads a version, and hashes each of its blocks.
    pub(super) fn load(loader: &Loader, input: Option<Input>) -> Result<(Self, Vec<u64>)> {
        let exists = input.is_some();
        let input = input.unwrap_or_else(|| Input::from_bytes(NAMELESS, PREAMBLE));
        let scene = loader.load(input.spooled()?)?;
        let total = scene.tree.blocks.numbering.total() as usize;
        let (mut hashes, mut stray, mut end) = (Vec::with_capacity(total), Vec::new(), 0);
        let visit = |scratch: &mut Vec<u8>, found: &mut Vec<_>, reached: Reached<'_>| {
            let bytes = reached.block.bytes();
            found.push((hash(bytes, scratch), reached.offset..reached.offset + bytes.len() as u64));
            Ok(())
        };
        Pass::new(&loader.progress).run(&scene.input, visit, |batch| {
            for (hash, range) in batch.output {
                hashes.push(hash);
                stray.extend((end < range.start).then_some(end..range.start));
                end = range.end;
            }
            Ok(())
        })?;
        stray.push(end..u64::MAX);
        if hashes.len() != total {
            return Err(input::changed(scene.path()));
        }
        Ok((Self { scene, exists, stray }, hashes))
    }

    pub(super) fn id(&self, block: u32) -> FileId {
        self.scene.tree.blocks.id(block)
    }

    pub(super) fn role(&self, block: u32) -> Role {
        self.scene.tree.blocks.get(block).1.role()
    }

    pub(super) fn text(&self, block: u32) -> Result<Text> {
        let blocks = &self.scene.tree.blocks;
        let mut bytes = self.scene.input.copy(blocks.bytes(block))?;
        let mut splitter = Splitter::whole(&bytes);
        let found = splitter.next().filter(|(found, _)| found.id() == blocks.id(block));
        let (found, _) = found.ok_or_else(|| input::changed(self.scene.path()))?;
        let (len, is_sound) = (found.bytes().len(), splitter.damage.is_empty());
        bytes.truncate(len);
        Ok(Text { bytes, line: blocks.line(block), is_sound })
    }

    /// The object, instance or component that a block is, if the hierarchy shows it.
    pub(super) fn shown(&self, block: u32) -> Option<Found<'_>> {
        let is_it = |found: &Found<'_>| {
            found.component.map_or(Some(found.node.block()), Component::block) == Some(block)
        };
        self.scene.tree.find(self.id(block).into()).filter(is_it)
    }

    /// The node or component that bears this very ID.
    pub(super) fn find(&self, id: ObjectId) -> Option<Found<'_>> {
        self.scene.tree.find(id).filter(|found| found.id() == id)
    }

    pub(super) fn node(&self, id: impl Into<ObjectId>) -> Option<Node<'_>> {
        self.find(id.into()).filter(|found| found.component.is_none()).map(|found| found.node)
    }

    /// A link that goes past any stripped block, whose own ID means nothing.
    pub(super) fn resolved(&self, link: Link) -> Link {
        let Link::Object(id) = link else { return link };
        let is_exact = |found: &Found<'_>| found.node.kind() == NodeKind::GameObject;
        let found = self.scene.tree.find(id).filter(is_exact);
        Link::Object(found.map_or(id, Found::id))
    }
}

impl Text {
    pub(super) fn block(&self) -> Block<'_> {
        Splitter::whole(&self.bytes).next().expect("the text was split before").0
    }

    /// The block, unless it has damage that a parser would pass over.
    pub(super) fn sound(&self) -> Option<Block<'_>> {
        self.is_sound.then(|| self.block())
    }

    pub(super) fn bytes(&self) -> &[u8] {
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
