//! From an ID to its block, while a file is linked.

use foldhash::HashMap;
use rayon::prelude::*;

use crate::base::{ChunkStarts, IdIndex};
use crate::records::{BlockEntry, BlockTable, ChunkRecords, InstanceRecord, Role};
use crate::unity::{Cause, FileId, Problem};

/// Indexes every block. Of blocks with one ID, all but the first are reported and ignored.
pub(crate) fn index_blocks(blocks: &mut BlockTable, problems: &mut Vec<Problem>) -> IdIndex {
    const AHEAD: usize = 16;
    let (index, read) = (IdIndex::new(blocks.numbering.total()), &*blocks);
    let losers = read.chunks.par_iter().enumerate().flat_map_iter(|(chunk, records)| {
        let (index, entries, first) = (&index, &*records.entries, read.numbering.start(chunk));
        entries.iter().enumerate().filter_map(move |(at, entry)| {
            if let Some(later) = entries.get(at + AHEAD) {
                index.prefetch(later.id.0);
            }
            index.insert(entry.id.0, first + at as u32, |block| read.id(block).0)
        })
    });
    for block in losers.collect::<Vec<_>>() {
        problems.push(blocks.problem(block, Cause::DuplicateId(blocks.id(block))));
        let (chunk, at) = blocks.numbering.locate(block);
        blocks.chunks[chunk].entries[at].ignore();
    }
    index
}

/// A block that was found.
#[derive(Clone, Copy)]
pub(crate) struct BlockPlace {
    pub(crate) block: u32,
    pub(crate) chunk: usize,
    pub(crate) entry: BlockEntry,
}

impl BlockPlace {
    #[inline(always)]
    pub(crate) fn role(self) -> Role {
        self.entry.role()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct BlockLookup<'a> {
    pub(crate) blocks: &'a BlockTable,
    pub(crate) nodes: &'a ChunkStarts,
    pub(crate) index: &'a IdIndex,
}

impl<'a> BlockLookup<'a> {
    #[inline(always)]
    pub(crate) fn place(self, block: u32) -> BlockPlace {
        let (chunk, entry) = self.blocks.get(block);
        BlockPlace { block, chunk, entry }
    }

    pub(crate) fn find(self, id: FileId) -> Option<BlockPlace> {
        let block = self.index.get(id.0, |block| self.blocks.id(block).0);
        block.filter(|_| !id.is_null()).map(|block| self.place(block))
    }

    /// [`Self::find`] for a batch, with the loads of each step started before any is awaited.
    pub(crate) fn find_all<const N: usize>(
        self,
        ids: &[FileId],
        places: &mut [Option<BlockPlace>; N],
    ) {
        ids.iter().for_each(|id| self.index.prefetch(id.0));
        let mut guesses = [None; N];
        for (id, guess) in ids.iter().zip(&mut guesses) {
            *guess = self
                .index
                .guess(id.0)
                .filter(|_| !id.is_null())
                .inspect(|&at| self.blocks.prefetch(at));
        }
        for ((&id, guess), found) in ids.iter().zip(guesses).zip(places) {
            *found = guess.and_then(|block| match self.place(block) {
                place if place.entry.id == id && place.role() != Role::Other => Some(place),
                _ => self.find(id),
            });
        }
    }

    /// The first block of each ID whose GameObject is ignored as a duplicate.
    #[cold]
    pub(crate) fn ignored_objects(self, kept: &[ChunkRecords]) -> HashMap<FileId, u32> {
        let mut ignored = HashMap::default();
        for (chunk, kept) in kept.iter().enumerate() {
            let near = self.near(chunk);
            for (at, node) in (0..).zip(kept.nodes.iter()) {
                let is_object = || kept.instances.binary_search_by_key(&at, |of| of.node).is_err();
                if !near.is_alive(node.block()) && is_object() {
                    ignored.entry(node.id()).or_insert(near.first + node.block());
                }
            }
        }
        ignored
    }

    /// The node, if the block is a GameObject.
    #[inline(always)]
    pub(crate) fn object(self, place: BlockPlace) -> Option<u32> {
        let Role::Object(record) = place.role() else { return None };
        Some(self.nodes.start(place.chunk) + record)
    }

    /// The node and its records, if the block is an instance.
    pub(crate) fn instance(
        self,
        kept: &'a [ChunkRecords],
        place: BlockPlace,
    ) -> Option<(u32, &'a ChunkRecords, &'a InstanceRecord)> {
        let Role::Instance(record) = place.role() else { return None };
        let (kept, instance) = (&kept[place.chunk], &kept[place.chunk].instances[record as usize]);
        Some((self.nodes.start(place.chunk) + instance.node, kept, instance))
    }

    #[inline(always)]
    pub(crate) fn near(self, chunk: usize) -> ChunkLookup<'a> {
        let (entries, first) =
            (&self.blocks.chunks[chunk].entries, self.blocks.numbering.start(chunk));
        ChunkLookup { finder: self, chunk, entries, first }
    }
}

/// A finder for links that start in one chunk. Its blocks are counted from the chunk's first.
#[derive(Clone, Copy)]
pub(crate) struct ChunkLookup<'a> {
    finder: BlockLookup<'a>,
    chunk: usize,
    entries: &'a [BlockEntry],
    pub(crate) first: u32,
}

impl ChunkLookup<'_> {
    #[inline(always)]
    pub(crate) fn find(self, id: FileId, from: u32) -> Option<BlockPlace> {
        self.nearby(id, from).or_else(|| self.finder.find(id))
    }

    /// In a scene, an object and its components get consecutive IDs and are written in order,
    /// so the difference of two IDs is usually the distance of their blocks.
    #[inline(always)]
    pub(crate) fn nearby(self, id: FileId, from: u32) -> Option<BlockPlace> {
        let at = i64::from(from).wrapping_add(id.0.wrapping_sub(self.id(from).0));
        let entry = *self.entries.get(usize::try_from(at).ok()?)?;
        let fits = entry.id == id && entry.role() != Role::Other && !id.is_null();
        fits.then(|| BlockPlace { block: self.first + at as u32, chunk: self.chunk, entry })
    }

    #[inline(always)]
    pub(crate) fn id(self, block: u32) -> FileId {
        self.entries[block as usize].id
    }

    /// Whether a block that has a record is not a duplicate.
    #[inline(always)]
    pub(crate) fn is_alive(self, block: u32) -> bool {
        self.role(block) != Role::Other
    }

    #[inline(always)]
    pub(crate) fn role(self, block: u32) -> Role {
        self.entries[block as usize].role()
    }

    pub(crate) fn problem(self, block: u32, cause: Cause) -> Problem {
        self.finder.blocks.problem(self.first + block, cause)
    }
}
