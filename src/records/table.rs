//! Where each block of a file lies, and what it is.

use std::ops::Range;
use std::sync::Arc;

use super::record::{BlockEntry, BlockIx, ClassIx, nearby};
use crate::base::{ChunkStarts, IdIndex, Ix, Slab, sys};
use crate::binary::SerializedFile;
use crate::blocks::BlockAddress;
use crate::files::Stamp;
use crate::unity::{Cause, FileId, Problem};

/// Every block of a file, numbered in file order.
pub(crate) struct BlockTable {
    pub(crate) chunks: Vec<BlockChunk>,
    pub(crate) starts: ChunkStarts<BlockEntry>,
    /// If the IDs ascend through the file, the first of each chunk that has any, and that chunk.
    first_ids: Option<Vec<(FileId, usize)>>,
    len: u64,
    /// That of the file that all this was read from.
    stamp: Option<Stamp>,
    binary: Option<Arc<SerializedFile>>,
}

pub(crate) struct BlockChunk {
    pub(crate) entries: Slab<BlockEntry>,
    /// From the chunk's own class indexes to those of the file.
    pub(crate) classes: Slab<ClassIx>,
    /// Whether each ID is greater than the one before.
    pub(super) ascends: bool,
    pub(super) offset: u64,
    pub(super) first_line: u64,
}

impl BlockTable {
    pub(super) fn new(
        chunks: Vec<BlockChunk>,
        starts: ChunkStarts<BlockEntry>,
        len: u64,
        stamp: Option<Stamp>,
        binary: Option<Arc<SerializedFile>>,
    ) -> Self {
        let filled = || chunks.iter().enumerate().filter(|(_, chunk)| !chunk.entries.is_empty());
        let ends =
            filled().map(|(_, chunk)| [0, chunk.entries.len() - 1].map(|at| chunk.entries[at].id));
        let ascends =
            chunks.iter().all(|chunk| chunk.ascends) && ends.is_sorted_by(|a, b| a[1] < b[0]);
        let first_ids =
            ascends.then(|| filled().map(|(at, chunk)| (chunk.entries[0].id, at)).collect());
        Self { chunks, starts, first_ids, len, stamp, binary }
    }

    pub(crate) fn is_binary(&self) -> bool {
        self.binary.is_some()
    }

    /// Whether the file is of a player build.
    pub(crate) fn is_built(&self) -> bool {
        self.binary.as_ref().is_some_and(|file| file.is_built())
    }

    /// Whether the IDs ascend, as in nearly every scene. Then none repeats.
    pub(crate) fn ascends(&self) -> bool {
        self.first_ids.is_some()
    }

    /// Finds a block without an index, in a file that [ascends](Self::ascends).
    pub(crate) fn search(&self, id: FileId) -> Option<BlockIx> {
        let first_ids = self.first_ids.as_ref()?;
        let (_, chunk) =
            first_ids[first_ids.partition_point(|&(first, _)| first <= id).checked_sub(1)?];
        let at = self.chunks[chunk].entries.binary_search_by_key(&id, |entry| entry.id).ok()?;
        Some(self.starts.number(chunk, Ix::new(at)))
    }

    /// Finds a block that follows `from` or belongs to the same object, in a file that
    /// [ascends](Self::ascends). Unlike an index, this stays in the cache.
    #[inline]
    pub(crate) fn near(&self, id: FileId, from: BlockIx) -> Option<BlockIx> {
        let (chunk, at) = self.starts.locate(from);
        let entries = &self.chunks[chunk].entries;
        let next = || entries.get(at.at() + 1).filter(|next| next.id == id).map(|_| at.plus(1));
        let found = nearby(entries, id, at).or_else(next).filter(|_| self.ascends())?;
        Some(self.starts.number(chunk, found))
    }

    /// Adds the blocks of a chunk to `index`, and tells `lose` of each whose ID an earlier one has.
    pub(crate) fn index_chunk(&self, chunk: usize, index: &IdIndex, mut lose: impl FnMut(BlockIx)) {
        const AHEAD: usize = 16;
        let entries = &*self.chunks[chunk].entries;
        for (at, (entry, block)) in entries.iter().zip(self.starts.of_chunk(chunk)).enumerate() {
            entries.get(at + AHEAD).inspect(|later| index.prefetch(later.id.0));
            if let Some(loser) = index.insert(entry.id.0, BlockIx::pack(block), self.ids()) {
                lose(Ix::new(loser as usize));
            }
        }
    }

    /// Starts loading the entries of the few blocks that follow a GameObject.
    #[inline(always)]
    pub(crate) fn prefetch_after(&self, object: BlockIx) {
        let (chunk, at) = self.starts.locate(object);
        let entry = self.chunks[chunk].entries.as_ptr().wrapping_add(at.at());
        [1, 5].into_iter().for_each(|steps| sys::prefetch(entry.wrapping_add(steps)));
    }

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

    /// The ID at each position, as an [`IdIndex`] asks for it.
    #[inline(always)]
    pub(crate) fn ids(&self) -> impl Fn(u32) -> i64 + Copy {
        |position| self.id(Ix::new(position as usize)).0
    }

    /// The line of a block's header.
    pub(crate) fn line(&self, block: BlockIx) -> u64 {
        let (chunk, entry) = self.get(block);
        self.chunks[chunk].first_line + entry.line()
    }

    /// Where a block lies in the file.
    pub(crate) fn bytes(&self, block: BlockIx) -> Range<u64> {
        self.start(block)..self.start(block.plus(1))
    }

    #[inline]
    pub(crate) fn start(&self, block: BlockIx) -> u64 {
        let found = (block.at() < self.starts.total()).then(|| self.get(block));
        found.map_or(self.len, |(chunk, entry)| self.chunks[chunk].offset + entry.offset())
    }

    /// The class, if the block is a component.
    #[inline(always)]
    pub(crate) fn class(&self, chunk: usize, entry: BlockEntry) -> Option<ClassIx> {
        entry.class(&self.chunks[chunk].classes)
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
            binary: self.binary.clone().map(|file| (file, block.at())),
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
