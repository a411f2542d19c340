//! Cutting an input into chunks for parallel work.
//!
//! Cuts depend on the bytes alone, so files and streams give the same chunks. Chunk `n` starts
//! at the first header after `n` times the chunk size. If none comes within [`HEAD`] bytes, the
//! cut falls inside the long block there, whose body is then scanned by several threads.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use crate::base::Result;
use crate::files::{CHUNK_SIZE, ChunkPlan, HEAD, without_bom};

/// A cut inside a block never divides a line shorter than this.
pub(crate) const SHORT_LINE: usize = 256;
pub(super) const LOOKAHEAD: usize = HEAD + 2 * SHORT_LINE;

const HEADER: &[u8] = b"\n--- !u!";
static HEADERS: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new(HEADER));

/// One thread's share of an input.
#[derive(Clone, Copy)]
pub(crate) struct Chunk<'a> {
    pub(crate) bytes: &'a [u8],
    /// How many of `bytes` are this chunk's own. The rest completes its last block.
    pub(crate) owned: usize,
    /// Where `bytes` starts in the input.
    pub(crate) offset: u64,
    pub(crate) starts_line: bool,
    /// Whether `bytes` runs to the end of the input.
    pub(crate) ends_input: bool,
}

impl<'a> Chunk<'a> {
    /// Bytes that are all there is.
    pub(crate) fn whole(bytes: &'a [u8]) -> Self {
        Self { bytes, owned: bytes.len(), offset: 0, starts_line: true, ends_input: true }
    }
}

/// Chunk `number` of bytes in memory, without the rest of its last block.
pub(crate) fn chunk_of(bytes: &[u8], number: usize) -> Chunk<'_> {
    let start = if number == 0 { 0 } else { border(bytes, number * CHUNK_SIZE) };
    let end = border(bytes, (number + 1) * CHUNK_SIZE);
    Cut { base: 0, start, owned_end: end, end, ends_input: end == bytes.len() }.chunk(bytes)
}

/// Where a chunk lies in the bytes of its window.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub(super) base: u64,
    pub(super) start: usize,
    owned_end: usize,
    pub(super) end: usize,
    ends_input: bool,
}

impl Cut {
    pub(super) fn chunk(self, window: &[u8]) -> Chunk<'_> {
        Chunk {
            bytes: &window[self.start..self.end],
            owned: self.owned_end - self.start,
            offset: self.base + self.start as u64,
            starts_line: self.start == 0 || window[self.start - 1] == b'\n',
            ends_input: self.ends_input,
        }
    }
}

/// The input from some offset on.
pub(super) trait Window {
    /// At least the first `len` bytes, or all that there are.
    fn first(&mut self, len: usize) -> Result<&[u8]>;
}

impl ChunkPlan<'_> {
    /// How many chunks `size` bytes have.
    pub(super) fn count(&self, size: u64) -> u64 {
        size.div_ceil(self.chunk_size as u64).max(1)
    }

    /// Where the window of a chunk starts: one byte early, to see the newline before a header.
    pub(super) fn base(&self, number: u64) -> u64 {
        (number * self.chunk_size as u64).saturating_sub(1)
    }

    pub(super) fn cut(&self, window: &mut impl Window, number: u64) -> Result<Cut> {
        let base = self.base(number);
        let next = ((number + 1) * self.chunk_size as u64 - base) as usize;
        let bytes = window.first(next + LOOKAHEAD)?;
        let start = if number == 0 { 0 } else { border(bytes, 1) };
        let owned_end = border(bytes, next);
        let inside_block = owned_end < bytes.len() && !bytes[owned_end - 1..].starts_with(HEADER);
        let mut end = owned_end;
        if inside_block
            && last_head(&bytes[start..owned_end])
                .is_some_and(|(class_id, head)| (self.whole)(class_id, head))
        {
            end = self.next_header(window, owned_end - 1)?;
        }
        let ends_input = window.first(end + 1)?.len() == end;
        Ok(Cut { base, start, owned_end, end, ends_input })
    }

    fn next_header(&self, window: &mut impl Window, mut from: usize) -> Result<usize> {
        let mut step = HEAD;
        loop {
            self.progress.check()?;
            let bytes = window.first(from + step)?;
            let searched = &bytes[from..bytes.len().min(from + step)];
            match HEADERS.find(searched) {
                Some(at) => return Ok(from + at + 1),
                None if searched.len() < step => return Ok(bytes.len()),
                None => from += step - HEADER.len(),
            }
            step = CHUNK_SIZE.min(2 * step);
        }
    }
}

/// The cut that belongs to the fixed offset `nominal`.
fn border(bytes: &[u8], nominal: usize) -> usize {
    let within =
        |from: usize, len: usize| &bytes[from.min(bytes.len())..bytes.len().min(from + len)];
    if let Some(at) = HEADERS.find(within(nominal - 1, HEAD + HEADER.len())) {
        return nominal + at;
    }
    let far = nominal + HEAD;
    if let Some(at) = memchr::memchr(b'\n', within(far, SHORT_LINE)) {
        return far + at + 1;
    }
    if bytes.len() <= far + SHORT_LINE {
        return bytes.len();
    }
    let in_character = within(far + SHORT_LINE, 3).iter().take_while(|&byte| byte & 0xc0 == 0x80);
    far + SHORT_LINE + in_character.count()
}

/// The class ID and the head of the last block of `bytes`.
fn last_head(bytes: &[u8]) -> Option<(u32, &[u8])> {
    let bytes = without_bom(bytes);
    let header = |&bang: &usize| bytes[..=bang].ends_with(HEADER) || bytes[..=bang] == HEADER[1..];
    let (before, rest) = bytes.split_at(memchr::memrchr_iter(b'!', bytes).find(header)? + 1);
    let block = &bytes[before.len() - HEADER[1..].len()..];
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    Some((
        std::str::from_utf8(&rest[..digits]).ok()?.parse().ok()?,
        &block[..block.len().min(HEAD)],
    ))
}

impl Window for &[u8] {
    fn first(&mut self, _: usize) -> Result<&[u8]> {
        Ok(self)
    }
}
