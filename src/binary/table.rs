//! The table of objects. It stays in the file if it is in the order of the objects' bytes, as that
//! of any scene is.

use std::ops::Range;

use rayon::prelude::*;

use super::schema::FileSchema;
use crate::base::Result;
use crate::files::Input;
use crate::unity::FileId;

/// The most entries that are read at once, and so the most objects of a chunk.
const PIECE: usize = 1 << 14;

/// The most padding between two objects.
const PADDING: u64 = 16;

#[derive(Clone, Copy)]
pub(super) struct TableEntry {
    pub(super) id: FileId,
    /// In the file.
    pub(super) start: u64,
    pub(super) size: u32,
    pub(super) type_number: i32,
    /// Before format 16.
    pub(super) class_id: u16,
    pub(super) is_stripped: bool,
    /// Whether its bytes are not its own, or not there. It then has none.
    pub(super) is_misplaced: bool,
}

impl TableEntry {
    pub(super) fn end(&self) -> u64 {
        self.start.saturating_add(self.size.into())
    }
}

/// Objects are numbered in the order of their bytes, and none overlap.
pub(super) struct ObjectTable {
    format: u32,
    has_wide_ids: bool,
    /// Where the first entry is, and the first object may be.
    first: u64,
    data: u64,
    pub(super) len: usize,
    /// All entries, if the file has them in another order.
    sorted: Option<Vec<TableEntry>>,
}

/// Consecutive objects, and the bytes from the start of the first to that of the last.
pub(super) struct ObjectRun {
    pub(super) objects: Range<usize>,
    pub(super) starts: Range<u64>,
}

impl ObjectTable {
    /// A table of `len` entries, whose count ends at `after_count`.
    pub(super) fn new(schema: &FileSchema, after_count: u64, len: usize, data: u64) -> Self {
        let FileSchema { format, has_wide_ids, .. } = *schema;
        let first = after_count.next_multiple_of(if format >= 14 && len > 0 { 4 } else { 1 });
        Self { format, has_wide_ids, first, data, len, sorted: None }
    }

    /// The size of an entry, and the distance between two.
    fn entry_size(&self) -> (u64, u64) {
        match self.format {
            _ if !self.has_wide_ids => (20, 20),
            15 => (25, 28),
            16 => (23, 24),
            17..22 => (20, 20),
            _ => (24, 24),
        }
    }

    /// Where the entries with these numbers lie.
    pub(super) fn bytes_of(&self, numbers: Range<usize>) -> Range<u64> {
        let (size, stride) = self.entry_size();
        let start = self.first + numbers.start as u64 * stride;
        start..start + (numbers.len() as u64 * stride).saturating_sub(stride - size)
    }

    #[inline(always)]
    fn entry(&self, bytes: &[u8]) -> TableEntry {
        let word = |at: usize| u32::from_le_bytes(bytes[at..].as_chunks().0[0]);
        let long = |at: usize| u64::from_le_bytes(bytes[at..].as_chunks().0[0]);
        let (id, at) =
            if self.has_wide_ids { (long(0) as i64, 8) } else { ((word(0) as i32).into(), 4) };
        let (start, at) =
            if self.format >= 22 { (long(at), at + 8) } else { (word(at).into(), at + 4) };
        TableEntry {
            id: FileId(id),
            start: self.data.saturating_add(start),
            size: word(at),
            type_number: word(at + 4) as i32,
            class_id: if self.format < 16 { word(at + 8) as u16 } else { 0 },
            is_stripped: matches!(self.format, 15 | 16)
                && bytes[self.entry_size().0 as usize - 1] != 0,
            is_misplaced: false,
        }
    }

    /// Replaces `entries` by those with these numbers.
    pub(super) fn read(
        &self,
        input: &Input,
        numbers: Range<usize>,
        entries: &mut Vec<TableEntry>,
    ) -> Result<()> {
        entries.clear();
        match &self.sorted {
            Some(all) => entries.extend_from_slice(&all[numbers]),
            None => {
                let bytes = input.copy(self.bytes_of(numbers))?;
                let stored = bytes.chunks(self.entry_size().1 as usize);
                entries.extend(stored.map(|entry| self.entry(entry)));
            }
        }
        Ok(())
    }

    fn pieces(&self) -> impl IndexedParallelIterator<Item = Range<usize>> + use<> {
        let len = self.len;
        (0..len.div_ceil(PIECE))
            .into_par_iter()
            .map(move |at| at * PIECE..len.min((at + 1) * PIECE))
    }

    /// Puts the table in order, and cuts it into runs whose objects start within `chunk_size`
    /// bytes of each other.
    pub(super) fn arrange(&mut self, input: &Input, chunk_size: usize) -> Result<Vec<ObjectRun>> {
        let file_len = input.size().unwrap_or(0);
        let cut = |entries: &mut Vec<TableEntry>, piece: Range<usize>| {
            // With the entry after it, which must not overlap the last.
            self.read(input, piece.start..self.len.min(piece.end + 1), entries)?;
            let is_in_order = entries.is_sorted_by(|a, b| a.end() <= b.start)
                && entries.last().is_none_or(|last| last.end() <= file_len);
            let (mut rest, mut next, mut runs) = (&entries[..piece.len()], piece.start, Vec::new());
            while let Some(first) = rest.first().filter(|_| is_in_order) {
                let len = rest.partition_point(|it| it.start - first.start < chunk_size as u64);
                runs.push(ObjectRun {
                    objects: next..next + len,
                    starts: first.start..rest[len - 1].start,
                });
                (rest, next) = (&rest[len..], next + len);
            }
            Ok(is_in_order.then_some(runs))
        };
        let runs: Option<Vec<_>> = match self.len {
            // Most files are one piece, and should not wake the pool.
            ..=PIECE => cut(&mut Vec::new(), 0..self.len)?.map(|runs| vec![runs]),
            _ => self.pieces().map_init(Vec::new, cut).collect::<Result<_>>()?,
        };
        if let Some(runs) = runs {
            return Ok(runs.into_iter().flatten().collect());
        }
        let mut all = Vec::new();
        self.read(input, 0..self.len, &mut all)?;
        settle(&mut all, file_len);
        self.sorted = Some(all);
        self.arrange(input, chunk_size)
    }
}

/// Sorts the entries, and takes their bytes from those that cannot have them.
fn settle(entries: &mut [TableEntry], file_len: u64) {
    entries.sort_by_key(|entry| (entry.start, entry.size));
    let mut last = None::<usize>;
    for at in 0..entries.len() {
        entries[at].is_misplaced = entries[at].end() > file_len;
        if let Some(last) = last.filter(|&last| entries[last].end() > entries[at].start)
            && !entries[at].is_misplaced
        {
            // If the last reaches just to the next, it is this one that does not belong here.
            let next = entries.get(at + 1).map_or(file_len, |next| next.start);
            let fits = matches!(next.checked_sub(entries[last].end()), Some(..PADDING));
            entries[if fits { at } else { last }].is_misplaced = true;
        }
        last = if entries[at].is_misplaced { last } else { Some(at) };
    }
    let mut end = entries.first().map_or(0, |first| first.start.min(file_len));
    for entry in entries {
        if entry.is_misplaced {
            (entry.start, entry.size) = (end, 0);
        }
        end = entry.end();
    }
}
