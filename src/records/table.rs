//! Where each block of a file lies, and what it is.

use std::ops::Range;

use super::record::{BlockEntry, BlockIx, ClassIx, Role};
use crate::base::{ChunkStarts, Ix, Slab, sys};
use crate::blocks::BlockAddress;
use crate::files::Stamp;
use crate::unity::{Cause, FileId, Problem};

/// Every block of a file, numbered in file order.
pub(crate) struct BlockTable {
    pub(crate) chunks: Vec<BlockChunk>,
    pub(crate) starts: ChunkStarts<BlockEntry>,
    pub(super) len: u64,
    /// That of the file that all this was read from.
    pub(super) stamp: Option<Stamp>,
}

pub(crate) struct BlockChunk {
    pub(crate) entries: Slab<BlockEntry>,
    /// From the chunk's own class indexes to those of the file.
    pub(crate) classes: Slab<ClassIx>,
    pub(super) offset: u64,
    pub(super) first_line: u64,
}

impl BlockTable {
    /// The chunk that holds a block, and its entry.
    #[inline(always)]
    pub(crate) fn get(&self, block: BlockIx) -> (usize, BlockEntry) {
        let (chunk, at) = self.starts.locate(block);
        (chunk, self.chunks[chunk].entries[at])
    }

    #[inline(always)]
    pub(crate) fn id(&self, block: BlockIx) -> FileId {
        self.get(block).1.id
    }

    /// The ID at each position, as an [`IdIndex`](crate::base::IdIndex) asks for it.
    #[inline(always)]
    pub(crate) fn ids(&self) -> impl Fn(u32) -> i64 + Copy {
        |position| self.id(Ix::new(position as usize)).0
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, block: BlockIx) {
        let (chunk, at) = self.starts.locate(block);
        sys::prefetch(self.chunks[chunk].entries.as_ptr().wrapping_add(at.at()));
    }

    /// The line of a block's header.
    pub(crate) fn line(&self, block: BlockIx) -> u64 {
        let (chunk, entry) = self.get(block);
        self.chunks[chunk].first_line + entry.line()
    }

    /// Where a block lies in the file.
    pub(crate) fn bytes(&self, block: BlockIx) -> Range<u64> {
        let start = |block: BlockIx| {
            let found = (block.at() < self.starts.total()).then(|| self.get(block));
            found.map_or(self.len, |(chunk, entry)| self.chunks[chunk].offset + entry.offset())
        };
        start(block)..start(block.plus(1))
    }

    /// The class, if the block is a component.
    #[inline(always)]
    pub(crate) fn class(&self, chunk: usize, entry: BlockEntry) -> Option<ClassIx> {
        match entry.role() {
            Role::Transform { rect, .. } => Some(Ix::new(rect.into())),
            Role::Component { class, .. } => Some(self.chunks[chunk].classes[class.at()]),
            _ => None,
        }
    }

    pub(crate) fn problem(&self, block: BlockIx, cause: Cause) -> Problem {
        Problem::new(cause, self.id(block), self.line(block), self.bytes(block).start)
    }

    pub(crate) fn address(&self, block: BlockIx) -> BlockAddress {
        BlockAddress {
            id: self.id(block),
            bytes: self.bytes(block),
            line: self.line(block),
            stamp: self.stamp,
        }
    }

    /// The last block whose header is not below `line`.
    pub(crate) fn at_line(&self, line: u64) -> Option<BlockIx> {
        let (mut low, mut high) = (0, self.starts.total());
        while low < high {
            let middle = low + (high - low) / 2;
            if self.line(Ix::new(middle)) <= line { low = middle + 1 } else { high = middle }
        }
        low.checked_sub(1).map(Ix::new)
    }
}
