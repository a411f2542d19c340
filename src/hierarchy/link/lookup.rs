//! From an ID to its block, while a file is linked.

use foldhash::HashMap;
use rayon::prelude::*;

use crate::base::parallel::Threads;
use crate::base::{ChunkStarts, IdIndex, Ix, IxRange};
use crate::records::{
    BlockEntry, BlockIx, BlockTable, ChunkRecords, InstanceRecord, NodeIx, NodeRecord, Role, nearby,
};
use crate::unity::{Cause, FileId, Problem};

/// Indexes every block. Of blocks with one ID, all but the first are reported and ignored.
pub(crate) fn index_blocks(blocks: &mut BlockTable, problems: &mut Vec<Problem>) -> IdIndex {
    let index = IdIndex::new(blocks.starts.total() as u32, Threads::All);
    let losers = (0..blocks.chunks.len()).into_par_iter().flat_map_iter(|chunk| {
        let mut losers = Vec::new();
        blocks.index_chunk(chunk, &index, |loser| losers.push(loser));
        losers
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
    /// A file whose IDs ascend can do without.
    pub(crate) index: Option<&'a IdIndex>,
}

impl<'a> BlockLookup<'a> {
    #[inline(always)]
    pub(crate) fn place(self, block: BlockIx) -> BlockPlace {
        let (chunk, entry) = self.blocks.get(block);
        BlockPlace { block, chunk, entry }
    }

    pub(crate) fn find(self, id: FileId) -> Option<BlockPlace> {
        let block = match self.index {
            Some(index) => index.get(id.0, self.blocks.ids()).and_then(Ix::unpack),
            None => self.blocks.search(id),
        };
        block.filter(|_| !id.is_null()).map(|block| self.place(block))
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

    #[inline(always)]
    pub(crate) fn nearby(self, id: FileId, from: Ix<BlockEntry>) -> Option<BlockPlace> {
        let at = nearby(self.entries, id, from).filter(|&at| self.is_alive(at) && !id.is_null())?;
        Some(self.place(at))
    }

    #[inline(always)]
    pub(crate) fn place(self, block: Ix<BlockEntry>) -> BlockPlace {
        BlockPlace { block: self.in_file(block), chunk: self.chunk, entry: self.entries[block] }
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
