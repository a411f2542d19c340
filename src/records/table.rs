//! Where each block of a file lies, and what it is.

use std::ops::Range;

use super::chunk::{BlockEntry, Role};
use crate::base::{ChunkStarts, Slab, sys};
use crate::unity::{Cause, FileId, Problem};

/// Every block of a file, numbered in file order.
pub(crate) struct BlockTable {
    pub(crate) chunks: Vec<BlockChunk>,
    pub(crate) numbering: ChunkStarts,
    pub(super) len: u64,
}

pub(crate) struct BlockChunk {
    pub(crate) entries: Slab<BlockEntry>,
    /// From the chunk's own class indexes to those of [`FileRecords::classes`].
    pub(crate) classes: Slab<u32>,
    pub(super) offset: u64,
    pub(super) first_line: u64,
}

impl BlockTable {
    /// The chunk that holds a block, and its entry.
    #[inline(always)]
    pub(crate) fn get(&self, block: u32) -> (usize, BlockEntry) {
        let (chunk, at) = self.numbering.locate(block);
        (chunk, self.chunks[chunk].entries[at])
    }

    #[inline(always)]
    pub(crate) fn id(&self, block: u32) -> FileId {
        self.get(block).1.id
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, block: u32) {
        let (chunk, at) = self.numbering.locate(block);
        sys::prefetch(self.chunks[chunk].entries.as_ptr().wrapping_add(at));
    }

    /// The line of a block's header.
    pub(crate) fn line(&self, block: u32) -> u64 {
        let (chunk, entry) = self.get(block);
        self.chunks[chunk].first_line + entry.line()
    }

    /// Where a block lies in the file.
    pub(crate) fn bytes(&self, block: u32) -> Range<u64> {
        let start = |block: u32| {
            let found = (block < self.numbering.total()).then(|| self.get(block));
            found.map_or(self.len, |(chunk, entry)| self.chunks[chunk].offset + entry.offset())
        };
        start(block)..start(block + 1)
    }

    /// The index into [`FileRecords::classes`], if the block is a component.
    #[inline(always)]
    pub(crate) fn class(&self, chunk: usize, entry: BlockEntry) -> Option<u32> {
        match entry.role() {
            Role::Transform { rect, .. } => Some(rect.into()),
            Role::Component { class, .. } => Some(self.chunks[chunk].classes[class as usize]),
            _ => None,
        }
    }

    pub(crate) fn problem(&self, block: u32, cause: Cause) -> Problem {
        Problem::new(cause, self.line(block), self.id(block))
    }
}
