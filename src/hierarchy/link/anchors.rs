//! From the ID of a transform, an instance or a stripped block straight to its node.
//!
//! Nearly all links that lead far away lead to these, which are a third of the blocks. So they
//! have an index of their own, and most files need no other.

use crate::base::{ChunkStarts, IdIndex, InFile, Ix, IxRange, sys};
use crate::records::{Anchor, AnchorIx, ChunkRecords, LinkRecords};
use crate::unity::FileId;

/// How many IDs are looked up together. They lie anywhere in the file, so a batch goes through
/// each step as one, and its cache misses overlap.
const BATCH: usize = 64;

/// The index, which all threads fill at once.
pub(super) struct AnchorIndex {
    /// For each [`AnchorKind`], one array for each chunk.
    starts: ChunkStarts<Anchor>,
    chunks: usize,
    index: IdIndex,
}

/// In the order in which their arrays are made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AnchorKind {
    Transform,
    Instance,
    Stripped,
}

impl AnchorIndex {
    pub(super) fn new(records: &[ChunkRecords], links: &[LinkRecords]) -> Self {
        let transforms = links.iter().map(|links| links.transforms.len());
        let instances = records.iter().map(|records| records.instances.len());
        let stripped = records.iter().map(|records| records.stripped.len());
        let starts = ChunkStarts::within_total(transforms.chain(instances).chain(stripped));
        Self { index: IdIndex::sparse(starts.total() as u32), chunks: records.len(), starts }
    }

    pub(super) fn numbers(&self, kind: AnchorKind, chunk: usize) -> IxRange<InFile<Anchor>> {
        self.starts.of_chunk(kind as usize * self.chunks + chunk)
    }

    /// Adds those anchors of an array that have a node. No ID can come twice, since a duplicate
    /// has none.
    pub(super) fn add(&self, kind: AnchorKind, chunk: usize, anchors: &[Anchor]) {
        const AHEAD: usize = 16;
        anchors.iter().take(AHEAD).for_each(|anchor| self.index.prefetch(anchor.id.0));
        for (at, (anchor, number)) in anchors.iter().zip(self.numbers(kind, chunk)).enumerate() {
            anchors.get(at + AHEAD).inspect(|later| self.index.prefetch(later.id.0));
            if anchor.owner().is_some() && !anchor.id.is_null() {
                self.index.insert_new(anchor.id.0, AnchorIx::pack(number));
            }
        }
    }
}

/// An anchor that was found.
pub(super) type AnchorPlace<'a> = (AnchorIx, &'a Anchor);

/// The index, with the arrays that have been added to it.
#[derive(Clone, Copy)]
pub(super) struct Anchors<'a> {
    pub(super) index: &'a AnchorIndex,
    pub(super) arrays: &'a [&'a [Anchor]],
}

impl<'a> Anchors<'a> {
    /// The anchor, and the number of its array. That of a transform is its chunk.
    #[inline(always)]
    pub(super) fn get(self, number: AnchorIx) -> (usize, &'a Anchor) {
        let (array, at) = self.index.starts.locate(number);
        (array, &self.arrays[array][at])
    }

    pub(super) fn of_transform(self, chunk: usize, at: Ix<Anchor>) -> AnchorPlace<'a> {
        (self.index.starts.number(chunk, at), &self.arrays[chunk][at])
    }

    /// The anchor of the record `at` of a chunk.
    pub(super) fn of_record(self, kind: AnchorKind, chunk: usize, at: usize) -> &'a Anchor {
        &self.arrays[kind as usize * self.index.chunks + chunk][at]
    }

    /// The inverse of [`Self::of_record`].
    #[inline(always)]
    pub(super) fn record(self, number: AnchorIx) -> (AnchorKind, usize, usize) {
        let ((array, at), chunks) = (self.index.starts.locate(number), self.index.chunks);
        match array {
            _ if array < chunks => (AnchorKind::Transform, array, at.at()),
            _ if array < 2 * chunks => (AnchorKind::Instance, array - chunks, at.at()),
            _ => (AnchorKind::Stripped, array - 2 * chunks, at.at()),
        }
    }

    /// [`Self::find`] for any number of IDs.
    #[inline(always)]
    pub(super) fn find_each<T>(
        self,
        items: &[T],
        id: impl Fn(&T) -> FileId,
        mut each: impl FnMut(&T, Option<AnchorPlace<'a>>),
    ) {
        for batch in items.chunks(BATCH) {
            let found = self.find(batch.iter().map(&id));
            batch.iter().zip(found).for_each(|(item, found)| each(item, found));
        }
    }

    /// Looks up at most a [`BATCH`] of IDs. What it does not find is rare, and may still be the
    /// ID of any block.
    #[inline(always)]
    fn find(self, ids: impl Iterator<Item = FileId> + Clone) -> [Option<AnchorPlace<'a>>; BATCH] {
        let (index, mut found) = (&self.index.index, [None; BATCH]);
        ids.clone().for_each(|id| index.prefetch(id.0));
        for (id, found) in ids.clone().zip(&mut found) {
            let guess = index.guess(id.0).and_then(Ix::unpack);
            *found = guess.map(|number| (number, self.get(number).1));
            found.inspect(|&(_, anchor)| sys::prefetch(anchor));
        }
        for (id, found) in ids.zip(&mut found) {
            found.take_if(|(_, anchor)| anchor.id != id);
        }
        found
    }
}
