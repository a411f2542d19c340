//! Cutting an input into chunks for parallel work.
//!
//! Cuts depend on the bytes alone, so files and streams give the same chunks. Chunk `n` starts
//! at the first header after `n` times the chunk size. If none comes within [`HEAD`] bytes, the
//! cut falls inside the long block there, whose body is then scanned by several threads.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use crate::base::parallel::{BufferPool, in_order, lock};
use crate::base::{Result, sys};
use crate::files::{
    Access, CHUNK_SIZE, ChunkPlan, FileKind, HEAD, Input, Residency, StreamReader, without_bom,
};

/// A cut inside a block never divides a line shorter than this.
pub(crate) const SHORT_LINE: usize = 256;
const LOOKAHEAD: usize = HEAD + 2 * SHORT_LINE;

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

impl Input {
    /// Runs `work` on the chunks of a Unity YAML file in parallel, and hands the results to
    /// `sink` in order. Neither may use rayon.
    pub(crate) fn for_each_chunk<State: Default, Output: Send>(
        &self,
        plan: ChunkPlan<'_>,
        work: impl Fn(&mut State, Chunk<'_>) -> Result<Output> + Sync,
        sink: impl FnMut(Output) -> Result<()> + Send,
    ) -> Result<()> {
        let work = |state: &mut State, bytes: &[u8], cut: Cut| {
            plan.progress.check()?;
            let chunk = cut.chunk(bytes);
            if cut.base == 0 && cut.start == 0 {
                FileKind::of(bytes).expect_yaml().map_err(|error| error.in_file(self.path()))?;
            }
            let output = work(state, chunk);
            plan.progress.advance(chunk.owned as u64);
            output
        };
        let numbers = 0..self.size().unwrap_or(0).div_ceil(plan.chunk_size as u64).max(1);
        let outcome = match self.access() {
            Access::Stream(reader) => {
                let pool = BufferPool::default();
                let chunks = StreamChunks::new(self, reader, plan, &pool);
                let work = |state: &mut State, next: Result<StreamChunk>| {
                    let StreamChunk { buffer, window, cut } = next?;
                    let output = work(state, &buffer[window], cut);
                    pool.give(buffer);
                    output
                };
                in_order(chunks, plan.ahead, work, sink)
            }
            Access::Positioned(size) => {
                let work = |(buffer, state): &mut (Vec<u8>, State), number| {
                    let base = plan.base(number);
                    let mut window = FileWindow { input: self, size, base, buffer, len: 0 };
                    let cut = plan.cut(&mut window, number)?;
                    work(state, &window.buffer[..window.len], cut)
                };
                in_order(numbers, plan.ahead, work, sink)
            }
            Access::Memory(bytes) => {
                let work = |state: &mut State, number| {
                    let mut rest = &bytes[plan.base(number) as usize..];
                    let cut = plan.cut(&mut rest, number)?;
                    work(state, rest, cut)
                };
                in_order(numbers, plan.ahead, work, sink)
            }
            Access::Mapped(map) => {
                let window = |number| {
                    let base = plan.base(number) as usize;
                    base..base + 1 + plan.chunk_size + LOOKAHEAD
                };
                let residency = Residency::new(map, numbers.clone().map(window));
                let work = |state: &mut State, number| {
                    residency.read(window(number), || {
                        let base = window(number).start;
                        match plan.cut(&mut &map[base..], number) {
                            Ok(cut) => (work(state, &map[base..], cut), base + cut.end),
                            Err(error) => (Err(error), base),
                        }
                    })
                };
                in_order(numbers, plan.ahead, work, sink)
            }
        };
        // A file that changed explains any other failure.
        self.check_unchanged().and(outcome)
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
struct Cut {
    base: u64,
    start: usize,
    owned_end: usize,
    end: usize,
    ends_input: bool,
}

impl Cut {
    fn chunk(self, window: &[u8]) -> Chunk<'_> {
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
trait Window {
    /// At least the first `len` bytes, or all that there are.
    fn first(&mut self, len: usize) -> Result<&[u8]>;
}

impl ChunkPlan<'_> {
    /// Where the window of a chunk starts: one byte early, to see the newline before a header.
    fn base(&self, number: u64) -> u64 {
        (number * self.chunk_size as u64).saturating_sub(1)
    }

    fn cut(&self, window: &mut impl Window, number: u64) -> Result<Cut> {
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

struct FileWindow<'a> {
    input: &'a Input,
    size: u64,
    base: u64,
    buffer: &'a mut Vec<u8>,
    len: usize,
}

impl Window for FileWindow<'_> {
    fn first(&mut self, len: usize) -> Result<&[u8]> {
        let len = (self.size - self.base).min(len as u64) as usize;
        if len > self.len {
            grow(self.buffer, len).map_err(|error| self.input.blame(error))?;
            self.input.fill(self.base + self.len as u64, &mut self.buffer[self.len..len])?;
            self.len = len;
        }
        Ok(&self.buffer[..self.len])
    }
}

struct StreamChunk {
    buffer: Vec<u8>,
    window: Range<usize>,
    cut: Cut,
}

/// Reads a stream through a sliding window, and gives each chunk a buffer of its own.
struct StreamChunks<'a> {
    input: &'a Input,
    reader: &'a StreamReader,
    plan: ChunkPlan<'a>,
    pool: &'a BufferPool<Vec<u8>>,
    buffer: Vec<u8>,
    /// The part of `buffer` that holds the window.
    held: Range<usize>,
    exhausted: bool,
    next: Option<u64>,
}

impl<'a> StreamChunks<'a> {
    fn new(
        input: &'a Input,
        reader: &'a StreamReader,
        plan: ChunkPlan<'a>,
        pool: &'a BufferPool<Vec<u8>>,
    ) -> Self {
        let (buffer, held) = (Vec::new(), 0..0);
        Self { input, reader, plan, pool, buffer, held, exhausted: false, next: Some(0) }
    }

    fn read_up_to(&mut self, len: usize) -> io::Result<()> {
        if self.held.start > self.held.len() {
            self.buffer.copy_within(self.held.clone(), 0);
            self.held = 0..self.held.len();
        }
        let end = self.held.start + len;
        grow(&mut self.buffer, end)?;
        while self.held.end < end && !self.exhausted {
            match lock(self.reader).read(&mut self.buffer[self.held.end..end]) {
                Ok(read) => (self.held.end, self.exhausted) = (self.held.end + read, read == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Parts chunk `number` from what follows it, by copying the shorter of the two.
    fn split_off(&mut self, number: u64, cut: Cut) -> io::Result<StreamChunk> {
        let Range { start, end } = self.held;
        let step = (self.plan.base(number + 1) - cut.base) as usize;
        self.next = (start + step + 1 < end).then_some(number + 1);
        let (own, rest) = (start..end.min(start + cut.end.max(HEAD)), end.min(start + step)..end);
        let copies_rest = rest.len() < own.len();
        let (copied, mut buffer) = (if copies_rest { &rest } else { &own }, self.pool.take());
        grow(&mut buffer, copied.len())?;
        buffer[..copied.len()].copy_from_slice(&self.buffer[copied.clone()]);
        if copies_rest {
            self.held = 0..rest.len();
            return Ok(StreamChunk {
                buffer: std::mem::replace(&mut self.buffer, buffer),
                window: own,
                cut,
            });
        }
        self.held = rest;
        Ok(StreamChunk { buffer, window: 0..own.len(), cut })
    }
}

impl Window for StreamChunks<'_> {
    fn first(&mut self, len: usize) -> Result<&[u8]> {
        if self.held.len() < len && !self.exhausted {
            self.read_up_to(len).map_err(|error| self.input.blame(error))?;
        }
        Ok(&self.buffer[self.held.clone()])
    }
}

impl Iterator for StreamChunks<'_> {
    type Item = Result<StreamChunk>;

    fn next(&mut self) -> Option<Self::Item> {
        let (number, plan) = (self.next.take()?, self.plan);
        let cut = plan.cut(self, number);
        let split = |cut| self.split_off(number, cut).map_err(|error| self.input.blame(error));
        Some(cut.and_then(split))
    }
}

/// Lengthens a buffer. A block too large for memory is an error, not an abort.
fn grow(buffer: &mut Vec<u8>, len: usize) -> io::Result<()> {
    if buffer.len() < len {
        sys::fallible(|| buffer.try_reserve(len - buffer.len()))?;
        buffer.resize(len, 0);
    }
    Ok(())
}
