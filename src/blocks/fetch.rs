//! Going back to a block of a file that was read before.

use std::ops::Range;

use super::block::Block;
use super::skimmed::Skimmer;
use super::value::{KeyedValue, Parsed};
use crate::base::{Error, Result};
use crate::files::{Input, Stamp, changed};
use crate::unity::{Cause, FileId, Problem, SyntaxError};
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

    /// The top-level entries whose keys are among the sorted `keys`, in the order written.
    pub(crate) fn entries_among(&self, keys: &[&str]) -> Parsed<Vec<KeyedValue<'_>>> {
        let entries = self.text.entries_among(keys)?.into_iter();
        Ok(entries.map(|(key, value)| (key, value.into())).collect())
    }

    /// The first fault that only parsing shows, unless the block has damage that any pass sees.
    pub(crate) fn problem(&self, skimmer: &mut Skimmer) -> Option<Problem> {
        let block = self.sound()?;
        let SyntaxError { at, fault } = skimmer.validate(block).err()?;
        Some(block.0.problem(self.line, Cause::Text(fault), at))
    }

    /// Runs `read` on the block, and gives its fault a line.
    pub(crate) fn parse<'s, T>(&'s self, read: impl FnOnce(Block<'s>) -> Parsed<T>) -> Result<T> {
        let line = |error: SyntaxError| self.block().lines(self.line).line_of(error.offset());
        read(self.block()).map_err(|error| Error::from(error).at_line(line(error)))
    }
}
