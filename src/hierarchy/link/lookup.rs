//! From an ID to its block, while a file is linked.

use foldhash::HashMap;
use rayon::prelude::*;

use crate::base::{ChunkStarts, IdIndex, Ix, IxRange};
use crate::records::{
    BlockEntry, BlockIx, BlockTable, ChunkRecords, InstanceRecord, NodeIx, NodeRecord, Role,
};
use crate::unity::{Cause, FileId, Problem};

/// Indexes every block. Of blocks with one ID, all but the first are reported and ignored.
pub(crate) fn index_blocks(blocks: &mut BlockTable, problems: &mut Vec<Problem>) -> IdIndex {
    const AHEAD: usize = 16;
    let (index, read) = (IdIndex::new(blocks.starts.total() as u32), &*blocks);
    let losers = read.chunks.par_iter().enumerate().flat_map_iter(|(chunk, records)| {
        let (index, entries) = (&index, &*records.entries);
        entries.iter().zip(read.starts.of_chunk(chunk)).enumerate().filter_map(
            move |(at, (entry, block))| {
                if let Some(later) = entries.get(at + AHEAD) {
                    index.prefetch(later.id.0);
                }
                Ix::unpack(index.insert(entry.id.0, BlockIx::pack(block), read.ids())?)
            },
        )
    });
    for block in losers.collect::<Vec<_>>() {
        problems.push(blocks.problem(block, Cause::DuplicateId(blocks.id(block))));
        let (chunk, at) = blocks.starts.locate(block);
        blocks.chunks[chunk].entries[at].ignore();
    }
    index
}

/// A block that was found.
#[derive(Clone, Copy)]
pub(crate) struct BlockPlace {
    pub(crate) block: BlockIx,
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
    pub(crate) nodes: &'a ChunkStarts<NodeRecord>,
    pub(crate) index: &'a IdIndex,
}

impl<'a> BlockLookup<'a> {
    #[inline(always)]
    pub(crate) fn place(self, block: BlockIx) -> BlockPlace {
        let (chunk, entry) = self.blocks.get(block);
        BlockPlace { block, chunk, entry }
    }

    pub(crate) fn find(self, id: FileId) -> Option<BlockPlace> {
        let block = self.index.get(id.0, self.blocks.ids()).and_then(Ix::unpack);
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
                .and_then(Ix::unpack)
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
    pub(crate) fn ignored_objects(self, records: &[ChunkRecords]) -> HashMap<FileId, BlockIx> {
        let mut ignored = HashMap::default();
        for (chunk, records) in records.iter().enumerate() {
            let local = self.in_chunk(chunk);
            for (at, node) in IxRange::of(&records.nodes).zip(records.nodes.iter()) {
                let is_object =
                    || records.instances.binary_search_by_key(&at, |of| of.node).is_err();
                if !local.is_alive(node.block()) && is_object() {
                    ignored.entry(node.id()).or_insert(local.in_file(node.block()));
                }
            }
        }
        ignored
    }

    /// The node, if the block is a GameObject.
    #[inline(always)]
    pub(crate) fn object(self, place: BlockPlace) -> Option<NodeIx> {
        let Role::Object(record) = place.role() else { return None };
        Some(self.nodes.number(place.chunk, record))
    }

    /// The node and its records, if the block is an instance.
    pub(crate) fn instance(
        self,
        records: &'a [ChunkRecords],
        place: BlockPlace,
    ) -> Option<(NodeIx, &'a ChunkRecords, &'a InstanceRecord)> {
        let Role::Instance(record) = place.role() else { return None };
        let (records, instance) = (&records[place.chunk], &records[place.chunk].instances[record]);
        Some((self.nodes.number(place.chunk, instance.node), records, instance))
    }

    #[inline(always)]
    pub(crate) fn in_chunk(self, chunk: usize) -> ChunkLookup<'a> {
        let (entries, first) =
            (&self.blocks.chunks[chunk].entries, self.blocks.starts.number(chunk, Ix::FIRST));
        ChunkLookup { lookup: self, chunk, entries, first }
    }
}

/// Follows links that start in one chunk. Its blocks are counted from the chunk's first.
#[derive(Clone, Copy)]
pub(crate) struct ChunkLookup<'a> {
    lookup: BlockLookup<'a>,
    chunk: usize,
    entries: &'a [BlockEntry],
    first: BlockIx,
}

impl ChunkLookup<'_> {
    #[inline(always)]
    pub(crate) fn in_file(self, block: Ix<BlockEntry>) -> BlockIx {
        self.first.plus(block.at())
    }

    #[inline(always)]
    pub(crate) fn find(self, id: FileId, from: Ix<BlockEntry>) -> Option<BlockPlace> {
        self.nearby(id, from).or_else(|| self.lookup.find(id))
    }

    /// In a scene, an object and its components get consecutive IDs and are written in order,
    /// so the difference of two IDs is usually the distance of their blocks.
    #[inline(always)]
    pub(crate) fn nearby(self, id: FileId, from: Ix<BlockEntry>) -> Option<BlockPlace> {
        let at = (from.at() as i64).wrapping_add(id.0.wrapping_sub(self.id(from).0));
        let entry = *self.entries.get(usize::try_from(at).ok()?)?;
        let fits = entry.id == id && entry.role() != Role::Other && !id.is_null();
        fits.then(|| BlockPlace { block: self.first.plus(at as usize), chunk: self.chunk, entry })
    }

    #[inline(always)]
    pub(crate) fn id(self, block: Ix<BlockEntry>) -> FileId {
        self.entries[block].id
    }

    /// Whether a block that has a record is not a duplicate.
    #[inline(always)]
    pub(crate) fn is_alive(self, block: Ix<BlockEntry>) -> bool {
        self.role(block) != Role::Other
    }

    #[inline(always)]
    pub(crate) fn role(self, block: Ix<BlockEntry>) -> Role {
        self.entries[block].role()
    }

    pub(crate) fn problem(self, block: Ix<BlockEntry>, cause: Cause) -> Problem {
        self.lookup.blocks.problem(self.in_file(block), cause)
    }
}
