//! From a line number back to the text of that line.

use super::block::Block;
use super::fetch::BlockAddress;
use crate::base::{Result, text};
use crate::files::{Input, without_bom};
use crate::unity::line;

/// How many bytes of a line are shown.
const SHOWN: usize = 200;
const WINDOW: u64 = 16 << 10;

/// What is shown of the line that `text` starts with.
pub(crate) fn excerpt(text: &[u8]) -> String {
    let text = without_bom(text);
    let start = &text[..text.len().min(SHOWN + 4)];
    let line = &start[..memchr::memchr(b'\n', start).unwrap_or(start.len())];
    text::clipped(String::from_utf8_lossy(line).trim_end(), SHOWN).into_owned()
}

impl Block<'_> {
    /// What is shown of the line that has `offset`. A binary block has none.
    pub(crate) fn excerpt(self, offset: usize) -> String {
        let Some(bytes) = self.stored_text() else { return String::new() };
        let before = offset - self.offset();
        excerpt(&bytes[memchr::memrchr(b'\n', &bytes[..before]).map_or(0, |end| end + 1)..])
    }
}

/// A cursor over the lines of a file. Asked for them in order, it reads no byte many times.
pub(crate) struct Excerpts<'a> {
    input: &'a Input,
    line: u64,
    /// Where `line` starts.
    offset: u64,
    window: Vec<u8>,
    window_start: u64,
}

impl<'a> Excerpts<'a> {
    pub(crate) fn new(input: &'a Input) -> Self {
        Self { input, line: 1, offset: 0, window: Vec::new(), window_start: 0 }
    }

    /// The text of `line`. `above` is the nearest block that does not start below it.
    pub(crate) fn of_line(&mut self, line: u64, above: Option<BlockAddress>) -> Result<String> {
        if line::shown(line).is_none() {
            return Ok(String::new());
        }
        let header = above.map_or((1, 0), |block| (block.line, block.bytes.start));
        if !(header.0..=line).contains(&self.line) {
            (self.line, self.offset) = header;
        }
        while self.line < line {
            let ahead = self.ahead()?;
            let (len, newlines) = match memchr::memchr(b'\n', ahead) {
                _ if ahead.is_empty() => return Ok(String::new()),
                Some(at) => (at + 1, 1),
                None => (ahead.len(), 0),
            };
            (self.line, self.offset) = (self.line + newlines, self.offset + len as u64);
        }
        self.ahead().map(excerpt)
    }

    /// The bytes from the cursor on: more than are shown, unless the file ends first.
    fn ahead(&mut self) -> Result<&[u8]> {
        let end = (self.offset + 2 * SHOWN as u64).min(self.input.size().unwrap_or(0));
        if self.offset < self.window_start || self.window_start + (self.window.len() as u64) < end {
            self.window = self.input.copy(self.offset..self.offset + WINDOW)?;
            self.window_start = self.offset;
        }
        Ok(self.window.get((self.offset - self.window_start) as usize..).unwrap_or_default())
    }
}
