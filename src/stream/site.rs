//! Where a block is, so that a fault in it can name its file and its line.

use std::path::Path;

use crate::base::Error;
use crate::blocks;
use crate::unity::{SyntaxError, line};

#[derive(Clone, Copy)]
pub(super) struct BlockSite<'a> {
    pub(super) block: blocks::Block<'a>,
    pub(super) file: &'a Path,
    /// Where the block starts in the file.
    pub(super) offset: u64,
    pub(super) line: Option<u64>,
}

impl BlockSite<'_> {
    pub(super) fn fault(&self, error: SyntaxError) -> Error {
        self.blame(error.into(), error.offset())
    }

    /// Places an error at `at`, which is counted as the offset of a value is.
    #[cold]
    pub(super) fn blame(&self, error: Error, at: usize) -> Error {
        let line = self.line.map_or(0, |first| self.block.lines(first).line_of(at));
        let cause = line::located(line, Some(self.block.id()), error.wording().0.into());
        let offset = self.offset + at.saturating_sub(self.block.offset()) as u64;
        error.with_cause(cause).at_line(line).at_offset(offset).in_file(self.file)
    }
}
