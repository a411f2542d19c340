//! The one scan that sees every byte.
//!
//! It takes a page at a time, with no branch on the text, and keeps one bit for each *stop*: a
//! newline that no space follows, or an odd byte. Finding the end of a block is then a few
//! operations on those bits.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x64, u64x8};

use super::lanes::{lanes, window};
use super::marks::{PathFilter, REACH};
use super::plain::{LAST_ODD, Stop};
use crate::base::sys;

/// Small enough to be in the fastest cache still when its blocks are read.
const PAGE: usize = 64 * WORDS;
const WORDS: usize = 64;

/// How far ahead the scan loads.
const PREFETCH_DISTANCE: usize = 2048;

/// Finds the stops of a text, from the first to the last.
pub(crate) struct Scanner<'a> {
    level: Level,
    text: &'a [u8],
    /// The part of the text that the masks describe, with one bit for each byte.
    start: usize,
    end: usize,
    stops: [u64; WORDS],
    newlines: [u64; WORDS],
    /// One bit for each word of `stops` that is not zero.
    filled: u64,
    /// The newlines before each word, and before `end`.
    counts: [usize; WORDS],
    total: usize,
    /// Set while pages are also searched for overrides. That costs little, since the scan waits for
    /// memory, and a second look would not.
    filter: Option<PathFilter>,
    page_marks: [u64; WORDS],
    /// The colons of those, as far as `marked`.
    pub(crate) marks: Vec<usize>,
    marked: usize,
}

impl<'a> Scanner<'a> {
    /// Newlines are counted from `from` on.
    pub(crate) fn new(level: Level, text: &'a [u8], from: usize) -> Self {
        let (stops, newlines, counts, filled, total) = ([0; _], [0; _], [0; _], 0, 0);
        let (start, end, filter, marks, marked) = (from, from, None, Vec::new(), from);
        Self {
            level,
            text,
            start,
            end,
            stops,
            newlines,
            filled,
            counts,
            total,
            filter,
            page_marks: [0; _],
            marks,
            marked,
        }
    }

    #[inline(always)]
    pub(crate) fn text(&self) -> &'a [u8] {
        self.text
    }

    /// Has [`Self::marks`] start at `from`, and go on with the scan until [`Self::stop_marking`].
    #[inline(never)]
    pub(crate) fn start_marking(&mut self, filter: PathFilter, from: usize) {
        self.marks.drain(..self.marks.partition_point(|&colon| colon <= from));
        let (mut at, text) = (from.max(self.marked), self.text);
        // The rest of this page was scanned without.
        dispatch!(self.level, simd => while at < self.end {
            let marks = match window::<{ 64 + REACH }>(text, at) {
                Some(bytes) => filter.marks(simd, bytes, 0),
                None => last_marks(filter, &text[at..]),
            };
            push_marks(&mut self.marks, at, marks & !u64::MAX.unbounded_shl((self.end - at) as u32));
            at += 64;
        });
        (self.filter, self.marked) = (Some(filter), self.end.max(from));
    }

    #[inline(always)]
    pub(crate) fn stop_marking(&mut self) {
        self.filter = None;
    }

    /// The first stop at or after `from`, or the end. `from` must not precede the last stop.
    #[inline(always)]
    pub(crate) fn next_stop(&mut self, mut from: usize) -> Stop {
        loop {
            if from < self.end {
                let (word, bit) = ((from - self.start) / 64 % WORDS, (from - self.start) % 64);
                let own = self.stops[word] >> bit << bit;
                let later = self.filled >> word >> 1;
                if own != 0 {
                    return self.first_of(word, own);
                } else if later != 0 {
                    let word = (word + 1 + later.trailing_zeros() as usize) % WORDS;
                    return self.first_of(word, self.stops[word]);
                }
            }
            if self.end == self.text.len() {
                return Stop { at: self.end, newlines: self.total };
            }
            self.turn_page();
            from = from.max(self.start);
        }
    }

    #[inline(always)]
    fn first_of(&self, word: usize, stops: u64) -> Stop {
        let before = self.newlines[word] & !stops & (stops - 1);
        Stop {
            at: self.start + 64 * word + stops.trailing_zeros() as usize,
            newlines: self.counts[word] + before.count_ones() as usize,
        }
    }

    /// Scans on to the next page that has a stop, or to the end.
    #[inline(never)]
    fn turn_page(&mut self) {
        dispatch!(self.level, simd => loop {
            self.start = self.end;
            // Only the first page is off the cache lines, which it ends on.
            let skew = (self.text.as_ptr().addr() + self.start) % 64;
            match window(self.text, self.start).filter(|_| skew == 0) {
                Some(page) => self.scan(simd, page, PAGE),
                None => {
                    // The filling is no stop, no space and no mark.
                    let (mut page, rest) = ([b'.'; _], &self.text[self.start..]);
                    let copied = rest.len().min(page.len());
                    page[..copied].copy_from_slice(&rest[..copied]);
                    self.scan(simd, &page, rest.len().min(PAGE - skew));
                }
            }
            if self.filled != 0 || self.end == self.text.len() {
                break;
            }
        })
    }

    /// Describes the first `len` bytes of `page`, which are at least one.
    #[inline(always)]
    fn scan<S: Simd>(&mut self, simd: S, page: &[u8; PAGE + REACH], len: usize) {
        match self.filter {
            Some(_) => self.scan_with::<true, S>(simd, page, len),
            None => self.scan_with::<false, S>(simd, page, len),
        }
    }

    /// The constant keeps the test of the filter out of the loop.
    #[inline(always)]
    fn scan_with<const MARKS: bool, S: Simd>(
        &mut self,
        simd: S,
        page: &[u8; PAGE + REACH],
        len: usize,
    ) {
        let (words, mut total, mut least) =
            (len.div_ceil(64), self.total, i8x64::splat(simd, i8::MAX));
        let (ahead, filter) = (self.text.as_ptr().wrapping_add(self.start), self.filter);
        for word in 0..words.min(WORDS) {
            sys::prefetch(ahead.wrapping_add(PREFETCH_DISTANCE + 64 * word));
            let here = lanes(simd, page, 64 * word);
            let newlines = here.simd_eq(b'\n' as i8);
            let stops = newlines & lanes(simd, page, 64 * word + 1).simd_ne(b' ' as i8);
            (self.stops[word], self.newlines[word]) = (stops.to_bitmask(), newlines.to_bitmask());
            self.counts[word] = total;
            total += self.newlines[word].count_ones() as usize;
            least = least.min(here);
            if MARKS && let Some(filter) = &filter {
                self.page_marks[word] = filter.marks(simd, page, 64 * word);
            }
        }
        // Unity writes no odd bytes, so one test a page is enough for them.
        if least.simd_le(LAST_ODD).any_true() {
            for word in 0..words.min(WORDS) {
                self.stops[word] |= lanes(simd, page, 64 * word).simd_le(LAST_ODD).to_bitmask();
            }
        }
        if len < PAGE {
            let (last, beyond) = (words - 1, u64::MAX << ((len - 1) % 64) << 1);
            total -= (self.newlines[last] & beyond).count_ones() as usize;
            for masks in [&mut self.stops, &mut self.page_marks] {
                masks[last] &= !beyond;
                masks[words..].fill(0);
            }
        }
        (self.end, self.total, self.filled) = (self.start + len, total, filled(simd, &self.stops));
        if MARKS {
            let mut filled = filled(simd, &self.page_marks);
            while filled != 0 {
                let word = filled.trailing_zeros() as usize;
                push_marks(&mut self.marks, self.start + 64 * word, self.page_marks[word]);
                filled &= filled - 1;
            }
            self.marked = self.end;
        }
    }
}

/// One bit for each word that is not zero.
#[inline(always)]
fn filled<S: Simd>(simd: S, words: &[u64; WORDS]) -> u64 {
    let mut filled = 0;
    for at in (0..WORDS).step_by(8) {
        filled |= u64x8::from_slice(simd, &words[at..at + 8]).simd_ne(0).to_bitmask() << at;
    }
    filled
}

#[inline(always)]
fn push_marks(colons: &mut Vec<usize>, at: usize, mut marks: u64) {
    while marks != 0 {
        colons.push(at + marks.trailing_zeros() as usize + 1);
        marks &= marks - 1;
    }
}

/// [`PathFilter::marks`] where the text is too short for a vector.
#[cold]
fn last_marks(filter: PathFilter, rest: &[u8]) -> u64 {
    (0..rest.len().min(64))
        .fold(0, |marks, at| marks | u64::from(filter.is_marked(&rest[at..])) << at)
}
