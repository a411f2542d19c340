//! From an ID to its block, while a file is linked.

use foldhash::HashMap;
use rayon::prelude::*;

use crate::diagnostic::{Cause, Problem};
use crate::id::FileId;
use crate::index::IdIndex;
use crate::scene::{Blocks, Entry, InstanceRecord, Kept, Role};
use crate::span::Numbering;

/// Indexes every block. Of blocks with one ID, all but the first are reported and ignored.
pub(crate) fn index(blocks: &mut Blocks, problems: &mut Vec<Problem>) -> IdIndex {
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
pub(super) struct Place {
    pub(super) block: u32,
    pub(super) chunk: usize,
    pub(super) entry: Entry,
}

impl Place {
    #[inline(always)]
    pub(super) fn role(self) -> Role {
        self.entry.role()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Finder<'a> {
    pub(super) blocks: &'a Blocks,
    pub(super) nodes: &'a Numbering,
    pub(super) index: &'a IdIndex,
}

impl<'a> Finder<'a> {
    #[inline(always)]
    pub(super) fn place(self, block: u32) -> Place {
        let (chunk, entry) = self.blocks.get(block);
        Place { block, chunk, entry }
    }

    pub(super) fn find(self, id: FileId) -> Option<Place> {
        let block = self.index.get(id.0, |block| self.blocks.id(block).0);
        block.filter(|_| !id.is_null()).map(|block| self.place(block))
    }

    /// [`Self::find`] for a batch, with the loads of each step started before any is awaited.
    pub(super) fn find_all<const N: usize>(self, ids: &[FileId], places: &mut [Option<Place>; N]) {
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
    pub(super) fn ignored_objects(self, kept: &[Kept]) -> HashMap<FileId, u32> {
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
    pub(super) fn object(self, place: Place) -> Option<u32> {
        let Role::Object(record) = place.role() else { return None };
        Some(self.nodes.start(place.chunk) + record)
    }

    /// The node and its records, if the block is an instance.
    pub(super) fn instance(
        self,
        kept: &'a [Kept],
        place: Place,
    ) -> Option<(u32, &'a Kept, &'a InstanceRecord)> {
        let Role::Instance(record) = place.role() else { return None };
        let (kept, instance) = (&kept[place.chunk], &kept[place.chunk].instances[record as usize]);
        Some((self.nodes.start(place.chunk) + instance.node, kept, instance))
    }

    #[inline(always)]
    pub(super) fn near(self, chunk: usize) -> Near<'a> {
        let (entries, first) =
            (&self.blocks.chunks[chunk].entries, self.blocks.numbering.start(chunk));
        Near { finder: self, chunk, entries, first }
    }
}

/// A finder for links that start in one chunk. Its blocks are counted from the chunk's first.
#[derive(Clone, Copy)]
pub(super) struct Near<'a> {
    finder: Finder<'a>,
    chunk: usize,
    entries: &'a [Entry],
    pub(super) first: u32,
}

impl Near<'_> {
    #[inline(always)]
    pub(super) fn find(self, id: FileId, from: u32) -> Option<Place> {
        self.nearby(id, from).or_else(|| self.finder.find(id))
    }

    /// In a scene, an object and its components get consecutive IDs and are written in order,
    /// so the difference of two IDs is usually the distance of their blocks.
    #[inline(always)]
    pub(super) fn nearby(self, id: FileId, from: u32) -> Option<Place> {
        let at = i64::from(from).wrapping_add(id.0.wrapping_sub(self.id(from).0));
        let entry = *self.entries.get(usize::try_from(at).ok()?)?;
        let fits = entry.id == id && entry.role() != Role::Other && !id.is_null();
        fits.then(|| Place { block: self.first + at as u32, chunk: self.chunk, entry })
    }

    #[inline(always)]
    pub(super) fn id(self, block: u32) -> FileId {
        self.entries[block as usize].id
    }

    /// Whether a block that has a record is not a duplicate.
    #[inline(always)]
    pub(super) fn is_alive(self, block: u32) -> bool {
        self.role(block) != Role::Other
    }

    #[inline(always)]
    pub(super) fn role(self, block: u32) -> Role {
        self.entries[block as usize].role()
    }

    pub(super) fn problem(self, block: u32, cause: Cause) -> Problem {
        self.finder.blocks.problem(self.first + block, cause)
    }
}
