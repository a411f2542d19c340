//! An edit as a list of splices into the original bytes, which are never held whole.

use std::ops::Range;

use crate::base::Result;

/// New bytes in the place of a range of old ones.
#[derive(Clone, Debug)]
pub(crate) struct Splice {
    pub(crate) range: Range<u64>,
    pub(crate) text: Vec<u8>,
}

impl Splice {
    pub(crate) fn new(range: Range<usize>, text: impl Into<Vec<u8>>) -> Self {
        Self { range: range.start as u64..range.end as u64, text: text.into() }
    }

    /// The shortest that turns `old`, which lies at `offset`, into `new`.
    pub(crate) fn between(offset: u64, old: &[u8], new: &[u8]) -> Self {
        let same = |(old, new): &(&u8, &u8)| old == new;
        let head = old.iter().zip(new).take_while(same).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(same).count();
        let range = offset + head as u64..offset + (old.len() - tail) as u64;
        Self { range, text: new[head..new.len() - tail].into() }
    }
}

/// Splices in order, each with where its text starts in the result.
pub(super) struct Spliced(Vec<(u64, Splice)>);

impl Spliced {
    /// No two may overlap. Those that insert at one place keep their order.
    pub(super) fn new(mut splices: Vec<Splice>) -> Self {
        splices.sort_by_key(|it| (it.range.start, it.range.end));
        let (mut old, mut new) = (0, 0);
        let placed = splices.into_iter().map(|splice| {
            let start = new + (splice.range.start - old);
            (old, new) = (splice.range.end, start + splice.text.len() as u64);
            (start, splice)
        });
        Self(placed.collect())
    }

    /// The size of the result, given that of the original.
    pub(super) fn size(&self, old: u64) -> u64 {
        self.0.last().map_or(old, |(at, it)| at + it.text.len() as u64 + (old - it.range.end))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Fills `buffer` from `offset` of the result. `read` does the same from the original.
    pub(super) fn fill(
        &self,
        mut offset: u64,
        mut buffer: &mut [u8],
        read: impl Fn(u64, &mut [u8]) -> Result<()>,
    ) -> Result<()> {
        let none = (0, Splice::new(0..0, []));
        while !buffer.is_empty() {
            let next = self.0.partition_point(|&(start, _)| start <= offset);
            let (start, Splice { range, text }) = self.0[..next].last().unwrap_or(&none);
            let (into, text_end) = (offset - start, start + text.len() as u64);
            let old_end = self.0.get(next).map_or(u64::MAX, |&(start, _)| start);
            let end = if offset < text_end { text_end } else { old_end };
            let part;
            (part, buffer) = buffer.split_at_mut((end - offset).min(buffer.len() as u64) as usize);
            match offset.checked_sub(text_end) {
                Some(past) => read(range.end + past, part)?,
                None => part.copy_from_slice(&text[into as usize..][..part.len()]),
            }
            offset += part.len() as u64;
        }
        Ok(())
    }
}

/// The result for a text that is in memory.
pub(crate) fn spliced(text: &[u8], splices: Vec<Splice>) -> Vec<u8> {
    let (mut result, mut at) = (Vec::with_capacity(text.len()), 0);
    for (_, Splice { range, text: new }) in Spliced::new(splices).0 {
        result.extend_from_slice(&text[at..range.start as usize]);
        result.extend(new);
        at = range.end as usize;
    }
    result.extend_from_slice(&text[at..]);
    result
}
