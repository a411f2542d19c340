//! Splitting a chunk into blocks. The same pass counts lines and notices damage that needs no
//! parsing to see, so that skipping a body never hides a conflict marker.

use fearless_simd::{Simd, dispatch};

use super::block::{Block, HEADER, Header};
use super::chunks::{Chunk, SHORT_LINE};
use super::lines::{ends_line, skip_blanks};
use super::quick::Quick;
use super::simd::{BEST, PathFilter, Scanner, line_end, window};
use crate::files::HEAD;
use crate::files::without_bom;
use crate::unity::{Cause, Fault, FileId, Problem, class};

/// Yields the blocks whose headers a chunk owns, each with the newlines before it in the chunk.
pub(crate) struct Splitter<'a> {
    text: &'a [u8],
    owned: usize,
    /// The start of the next header, or `owned`.
    at: usize,
    /// The newlines before `at`. Once the blocks are exhausted, those of the whole chunk.
    pub(crate) newlines: usize,
    /// One for each kind of fault in a block. Lines and offsets count from the chunk's start.
    pub(crate) damage: Vec<Problem>,
    /// The block of the last sound header.
    block: FileId,
    /// How much of `damage` belongs to earlier blocks.
    settled: usize,
    /// Over the text that the chunk owns.
    scanner: Scanner<'a>,
    /// If set, the overrides of each prefab instance are marked.
    pub(crate) filter: Option<PathFilter>,
}

impl<'a> Splitter<'a> {
    pub(crate) fn new(chunk: Chunk<'a>) -> Self {
        Self::starting_at(0, chunk)
    }

    /// Splits a chunk of `bytes`, and counts positions from the start of those.
    pub(super) fn within(bytes: &'a [u8], chunk: Chunk<'a>) -> Self {
        let start = chunk.offset as usize;
        Self::starting_at(start, Chunk { bytes, owned: start + chunk.owned, ..chunk })
    }

    fn starting_at(start: usize, chunk: Chunk<'a>) -> Self {
        let Chunk { bytes: text, owned, .. } = chunk;
        let start =
            if chunk.offset == 0 { owned - without_bom(&text[..owned]).len() } else { start };
        let scanner = Scanner::new(*BEST, &text[..owned], start);
        let (damage, block) = (Vec::new(), FileId::NULL);
        let mut splitter = Self {
            text,
            owned,
            at: 0,
            newlines: 0,
            damage,
            block,
            settled: 0,
            scanner,
            filter: None,
        };
        let rest = if chunk.starts_line { splitter.line(start, owned) } else { Ok(start) };
        splitter.at = rest.map_or_else(|end| end, |from| splitter.body(from, owned));
        if chunk.offset == 0 && splitter.damage.is_empty() {
            splitter.judge_preamble(start);
        }
        splitter
    }

    /// Fields before the first header are those of a block that has lost its own.
    fn judge_preamble(&mut self, mut at: usize) {
        for (number, line) in self.text[at..self.at].split(|&byte| byte == b'\n').enumerate() {
            if !matches!(line.trim_ascii(), [] | [b'%' | b'#', ..]) {
                let cause = Cause::Text(Fault::BrokenHeader);
                return self.damage.push(Problem::new(cause, self.block, number as u64, at as u64));
            }
            at += line.len() + 1;
        }
    }

    /// Splits bytes that are all there is.
    pub(crate) fn whole(bytes: &'a [u8]) -> Self {
        Self::new(Chunk::whole(bytes))
    }

    /// Replaces `run` with what some calls of [`Iterator::next`], which is its twin, would give. Only
    /// the last of those may have added damage. A caller that did more between two blocks would pay
    /// for a dispatch each, and wait for the stores of the block.
    #[inline(never)]
    pub(crate) fn next_run(&mut self, run: &mut Vec<(Block<'a>, usize)>) {
        /// Few enough to be in the first cache still when they are read.
        const LONGEST: usize = 16;
        let known = self.damage.len();
        run.clear();
        dispatch!(*BEST, simd => {
            while run.len() < LONGEST && self.damage.len() == known {
                let Some(next) = self.next_if_usual(simd) else { break };
                run.push(next);
            }
        });
        if run.is_empty() {
            run.extend(self.next());
        }
    }

    /// [`Iterator::next`] for a loop that has dispatched. It gives `None`, and stays where it is,
    /// at anything but a header and a type line as Unity spells them.
    #[inline(always)]
    pub(crate) fn next_if_usual<S: Simd>(&mut self, simd: S) -> Option<(Block<'a>, usize)> {
        let (header, type_line) = Quick::head(simd, self.scanner.text(), self.at)?;
        let line = self.newlines;
        (self.settled, self.block) = (self.damage.len(), header.id);
        Some((self.finish_block(header, type_line), line))
    }

    #[inline(always)]
    fn finish_block(&mut self, header: Header, type_line: (usize, usize)) -> Block<'a> {
        let filter = self.filter.as_ref().filter(|_| header.class_id == class::PREFAB_INSTANCE);
        let is_marking = filter.is_some();
        if let Some(&filter) = filter {
            self.scanner.start_marking(filter, type_line.1);
        }
        // Nearly always, the first stop is the next header.
        let stop = self.scanner.next_stop(type_line.1);
        match window(self.scanner.text(), stop.at) {
            Some(b"\n--- !u!") => (self.at, self.newlines) = (stop.at + 1, stop.newlines + 1),
            _ => self.at = self.body(stop.at, self.owned),
        }
        let goes_on = self.at == self.owned && self.owned < self.text.len();
        let end = if goes_on { self.finish_beyond_chunk(is_marking) } else { self.at };
        self.scanner.stop_marking();
        Block { text: &self.text[..end], header, type_line }
    }

    /// The colons of the likely `propertyPath:` keys that [`Self::filter`] wants, if `block` is the
    /// last one handed out and an instance.
    #[inline(always)]
    pub(crate) fn marks(&self, block: Block<'_>) -> &[usize] {
        let marks = &self.scanner.marks;
        &marks[..marks.iter().rposition(|&colon| colon < block.text.len()).map_or(0, |at| at + 1)]
    }

    /// Scans from inside a line to the end of its block, or to `limit`.
    #[inline(never)]
    fn body(&mut self, mut at: usize, limit: usize) -> usize {
        let text = &self.text[..limit];
        loop {
            let stop = self.scanner.next_stop(at);
            self.newlines = stop.newlines;
            at = match text.get(stop.at) {
                None => return limit,
                Some(b'\n') => {
                    self.newlines += 1;
                    match self.line(stop.at + 1, limit) {
                        Ok(rest) => rest,
                        Err(end) => return end,
                    }
                }
                Some(_) => self.odd_bytes(text, stop.at),
            };
        }
    }

    /// Judges the line at `start`: `Ok` with where to scan on, or `Err` if the block ends there.
    #[inline(always)]
    fn line(&mut self, start: usize, limit: usize) -> Result<usize, usize> {
        if self.text[start..limit].starts_with(HEADER) {
            Err(start)
        } else {
            self.other_line(start, limit)
        }
    }

    #[cold]
    fn other_line(&mut self, start: usize, limit: usize) -> Result<usize, usize> {
        let text = &self.text[..limit];
        let starts = |prefix: &[u8]| text[start..].starts_with(prefix);
        let closes_quote = (starts(b"'") || starts(b"\"")) && ends_line(text, start + 1);
        if closes_quote || ends_line(text, start) || starts(b"%YAML") || starts(b"%TAG") {
            return Ok(start);
        }
        if [b"<<<<<<<", b"=======", b">>>>>>>", b"|||||||"].iter().any(|marker| starts(*marker)) {
            self.report(Fault::ConflictMarker, start);
        } else if starts(b"--")
            || starts(b"- !u!")
            || starts(b"!u!")
            || type_line(text, start).is_some()
        {
            return Err(start);
        } else if !matches!(text[start], b' ' | b'\t' | 0) {
            self.report(Fault::Unindented, start);
        }
        Ok(start)
    }

    /// Judges the odd byte at `at`, and returns where to scan on.
    #[cold]
    fn odd_bytes(&mut self, text: &[u8], at: usize) -> usize {
        let run = |same: fn(u8) -> bool| at + text[at..].iter().take_while(|&&b| same(b)).count();
        match text[at] {
            0 => {
                self.report(Fault::Nul, at);
                run(|byte| byte == 0)
            }
            b'\t' => {
                let before = text[..at].iter().rev().find(|&&byte| byte != b' ');
                if matches!(before, None | Some(b'\n')) && !ends_line(text, at) {
                    self.report(Fault::Tab, at);
                }
                skip_blanks(text, at)
            }
            1..0x80 => at + 1,
            0x80.. => {
                let end = run(|byte| !byte.is_ascii());
                if let Err(error) = std::str::from_utf8(&text[at..end]) {
                    self.report(Fault::InvalidUtf8, at + error.valid_up_to());
                }
                end
            }
        }
    }

    fn report(&mut self, fault: Fault, at: usize) {
        let cause = Cause::Text(fault);
        match self.damage[self.settled..].iter_mut().find(|damage| damage.cause == cause) {
            Some(damage) => damage.count += 1,
            None => {
                self.damage.push(Problem::new(cause, self.block, self.newlines as u64, at as u64))
            }
        }
    }

    /// Reports and skips text that has no sound header, up to the next line that starts like one.
    #[inline(always)]
    fn skip_headerless(&mut self) {
        while self.at < self.owned && !self.text[self.at..self.owned].starts_with(HEADER) {
            self.skip_broken_block();
        }
    }

    #[cold]
    fn skip_broken_block(&mut self) {
        self.report(Fault::BrokenHeader, self.at);
        let text = &self.text[..self.owned];
        let mut at = line_end(text, self.at);
        if type_line(text, self.at).is_none()
            && let Some((_, end)) = self.type_line_after(at)
        {
            at = end;
        }
        self.at = self.body(at, self.owned);
    }

    /// Finds the type line after the header that ends at `newline`, and counts the lines to it.
    #[inline(always)]
    fn type_line_after(&mut self, newline: usize) -> Option<(usize, usize)> {
        let text = &self.text[..self.owned];
        let (mut start, mut newlines) = (newline + 1, 1);
        while *text.get(start)? <= b' ' && ends_line(text, start) {
            (start, newlines) = (line_end(text, start) + 1, newlines + 1);
        }
        // Further down, it could lie in another chunk.
        let end = type_line(text, start).filter(|_| start - newline < HEAD - SHORT_LINE)?;
        self.newlines += newlines;
        Some((start, end))
    }

    /// Scans the part of the last block that later chunks own, and will count and report.
    #[cold]
    fn finish_beyond_chunk(&mut self, is_marking: bool) -> usize {
        let (newlines, reported) = (self.newlines, self.damage.len());
        self.settled = reported;
        let mut beyond = Scanner::new(*BEST, self.text, self.owned - 1);
        if let Some(filter) = self.filter.filter(|_| is_marking) {
            beyond.start_marking(filter, self.owned - 1);
        }
        let own = std::mem::replace(&mut self.scanner, beyond);
        let end = self.body(self.owned - 1, self.text.len());
        let beyond = std::mem::replace(&mut self.scanner, own);
        self.scanner.marks.extend(beyond.marks);
        self.newlines = newlines;
        self.damage.truncate(reported);
        end
    }
}

/// The position after the colon, if the line at `start` is a name and a colon. Like a header, it
/// must be short, or the answer would depend on where the chunks are cut.
#[inline(always)]
fn type_line(text: &[u8], start: usize) -> Option<usize> {
    let line = text.get(start..line_end(text, start)).filter(|line| line.len() < SHORT_LINE)?;
    let line = line.trim_ascii_end();
    let line = if line.ends_with(b"}") { line.strip_suffix(b" {}")? } else { line };
    (line.ends_with(b":") && line[0].is_ascii_alphabetic()).then_some(start + line.len())
}

impl<'a> Iterator for Splitter<'a> {
    type Item = (Block<'a>, usize);

    #[inline(never)]
    fn next(&mut self) -> Option<Self::Item> {
        let (header, newline) = loop {
            self.skip_headerless();
            if self.at >= self.owned {
                return None;
            }
            match Header::parse(&self.text[..self.owned], self.at) {
                Some((header, newline)) if newline - self.at < SHORT_LINE => {
                    break (header, newline);
                }
                _ => self.skip_broken_block(),
            }
        };
        let line = self.newlines;
        (self.settled, self.block) = (self.damage.len(), header.id);
        let type_line = self.type_line_after(newline).unwrap_or_else(|| {
            self.report(Fault::NoTypeLine, header.start);
            (newline, newline)
        });
        Some((self.finish_block(header, type_line), line))
    }
}
