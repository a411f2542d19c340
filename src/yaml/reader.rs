//! Reading chunks into buffers: those of a file in any order, and those of a stream in turn.

use std::io::{self, Read};
use std::ops::Range;

use super::chunks::{Chunk, Cut, Window};
use crate::base::parallel::lock;
use crate::base::{Result, sys};
use crate::files::{Access, ChunkPlan, FileKind, HEAD, Input, StreamReader};

/// A chunk with a buffer of its own.
pub(crate) struct OwnedChunk {
    pub(crate) buffer: Vec<u8>,
    pub(super) window: Range<usize>,
    pub(super) cut: Cut,
}

impl OwnedChunk {
    pub(crate) fn chunk(&self) -> Chunk<'_> {
        self.cut.chunk(&self.buffer[self.window.clone()])
    }
}

/// Reads the chunks of any input in turn.
#[derive(Default)]
pub(crate) struct ChunkReader {
    next: u64,
    is_done: bool,
    /// What has been read of a stream is the part `held` of this.
    buffer: Vec<u8>,
    held: Range<usize>,
    exhausted: bool,
}

impl ChunkReader {
    /// Every call must name the same input and plan. `spare` is a buffer to use.
    pub(crate) fn next(
        &mut self,
        input: &Input,
        plan: ChunkPlan<'_>,
        mut spare: Vec<u8>,
    ) -> Result<Option<OwnedChunk>> {
        if std::mem::replace(&mut self.is_done, true) {
            return Ok(None);
        }
        let number = self.next;
        self.next += 1;
        let chunk = if let Access::Stream(reader) = input.access() {
            let cut = plan.cut(&mut StreamWindow { input, reader, chunks: self }, number)?;
            let step = (plan.base(number + 1) - cut.base) as usize;
            self.split_off(step, cut, spare).map_err(|error| input.blame(error))?
        } else {
            let (len, cut) = read_chunk(input, plan, number, &mut spare)?;
            self.is_done = self.next == plan.count(input.size().unwrap_or(0));
            OwnedChunk { buffer: spare, window: 0..len, cut }
        };
        expect_yaml(input, &chunk.buffer[chunk.window.clone()], chunk.cut).map(|()| Some(chunk))
    }

    fn read_up_to(&mut self, reader: &StreamReader, len: usize) -> io::Result<()> {
        if self.held.start > self.held.len() {
            self.buffer.copy_within(self.held.clone(), 0);
            self.held = 0..self.held.len();
        }
        let end = self.held.start + len;
        grow(&mut self.buffer, end)?;
        while self.held.end < end && !self.exhausted {
            match lock(reader).read(&mut self.buffer[self.held.end..end]) {
                Ok(read) => (self.held.end, self.exhausted) = (self.held.end + read, read == 0),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Parts a chunk from the window `step` bytes on, by copying the shorter of the two.
    fn split_off(&mut self, step: usize, cut: Cut, mut buffer: Vec<u8>) -> io::Result<OwnedChunk> {
        let Range { start, end } = self.held;
        let (own, rest) = (start..end.min(start + cut.end.max(HEAD)), end.min(start + step)..end);
        let copies_rest = rest.len() < own.len();
        let copied = if copies_rest { &rest } else { &own };
        grow(&mut buffer, copied.len())?;
        buffer[..copied.len()].copy_from_slice(&self.buffer[copied.clone()]);
        self.is_done = start + step + 1 >= end;
        if copies_rest {
            self.held = 0..rest.len();
            let buffer = std::mem::replace(&mut self.buffer, buffer);
            return Ok(OwnedChunk { buffer, window: own, cut });
        }
        self.held = rest;
        Ok(OwnedChunk { buffer, window: 0..own.len(), cut })
    }
}

/// Fails if `window` starts the input, and that is no Unity YAML.
pub(super) fn expect_yaml(input: &Input, window: &[u8], cut: Cut) -> Result<()> {
    let kind = (cut.base == 0 && cut.start == 0).then(|| FileKind::of(window));
    kind.map_or(Ok(()), FileKind::expect_yaml).map_err(|error| error.in_file(input.path()))
}

/// Reads the window of a chunk of anything but a stream, and returns its length.
pub(super) fn read_chunk(
    input: &Input,
    plan: ChunkPlan<'_>,
    number: u64,
    buffer: &mut Vec<u8>,
) -> Result<(usize, Cut)> {
    let (size, base) = (input.size().unwrap_or(0), plan.base(number));
    let mut window = FileWindow { input, size, base, buffer, len: 0 };
    plan.cut(&mut window, number).map(|cut| (window.len, cut))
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

struct StreamWindow<'a> {
    input: &'a Input,
    reader: &'a StreamReader,
    chunks: &'a mut ChunkReader,
}

impl Window for StreamWindow<'_> {
    fn first(&mut self, len: usize) -> Result<&[u8]> {
        let Self { input, reader, chunks } = self;
        if chunks.held.len() < len && !chunks.exhausted {
            chunks.read_up_to(reader, len).map_err(|error| input.blame(error))?;
        }
        Ok(&chunks.buffer[chunks.held.clone()])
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
