//! Going back to a block of a file that was read before.

use std::ops::Range;

use super::block::Block;
use super::value::Parsed;
use crate::base::{Error, Result};
use crate::files::{Input, Stamp, changed};
use crate::unity::{FileId, SyntaxError};
use crate::yaml::OwnedText;

/// Where a block was when its file was read.
pub(crate) struct BlockAddress {
    pub(crate) id: FileId,
    pub(crate) bytes: Range<u64>,
    pub(crate) line: u64,
    /// That of the file, at the time.
    pub(crate) stamp: Option<Stamp>,
}

/// A block that was read again.
pub(crate) struct OwnedBlock {
    text: OwnedText,
    pub(crate) line: u64,
}

#[cfg(feature = "cli")]
impl BlockAddress {
    /// Only the start of the block, where Unity puts its name. The rest may be gigabytes.
    pub(crate) fn head(mut self) -> Self {
        self.bytes.end = self.bytes.end.min(self.bytes.start + crate::yaml::HEAD as u64);
        self
    }
}

/// Reads the block at `address`. Fails unless `input` was opened on the very file that the
/// address is from; [`Input::check_unchanged`] tells whether it has been written to since.
pub(crate) fn fetch(input: &Input, address: BlockAddress) -> Result<OwnedBlock> {
    let BlockAddress { id, bytes, line, stamp } = address;
    let bytes = (input.stamp() == stamp).then(|| input.copy(bytes)).transpose()?;
    let text = bytes.and_then(OwnedText::new).filter(|text| text.block().id() == id);
    Ok(OwnedBlock { text: text.ok_or_else(|| changed(input.path()))?, line })
}

impl OwnedBlock {
    pub(crate) fn block(&self) -> Block<'_> {
        self.text.block().into()
    }

    /// The block, unless it has damage that a parser would pass over.
    pub(crate) fn sound(&self) -> Option<Block<'_>> {
        self.text.is_sound.then(|| self.block())
    }

    /// Runs `read` on the block, and gives its fault a line.
    pub(crate) fn parse<T>(&self, read: impl FnOnce(Block<'_>) -> Parsed<T>) -> Result<T> {
        let line = |error: SyntaxError| self.block().lines(self.line).line_of(error.offset());
        read(self.block()).map_err(|error| Error::from(error).at_line(line(error)))
    }
}
