//! Going back to a block of a file that was read before.

use std::ops::Range;
use std::sync::Arc;

use super::block::Block;
use super::skimmed::Skimmer;
use super::value::{KeyedValue, Parsed, Stored};
use crate::base::{Error, Result};
use crate::binary::{OwnedObject, SerializedFile};
use crate::files::{Input, Stamp, changed};
use crate::unity::{FileId, Problem, SyntaxError, line};
use crate::yaml::OwnedText;

/// Where a block was when its file was read.
pub(crate) struct BlockAddress {
    pub(crate) id: FileId,
    pub(crate) bytes: Range<u64>,
    pub(crate) line: u64,
    /// That of the file, at the time.
    pub(crate) stamp: Option<Stamp>,
    /// The tables of a binary file, and the block's number in them.
    pub(crate) binary: Option<(Arc<SerializedFile>, usize)>,
}

/// A block that was read again.
pub(crate) struct OwnedBlock {
    stored: Stored<OwnedText, OwnedObject>,
    pub(crate) line: u64,
}

impl BlockAddress {
    /// Only the start of a text block, where Unity puts its name. The rest may be gigabytes.
    pub(crate) fn head(mut self) -> Self {
        self.bytes.end = self.bytes.end.min(self.bytes.start + crate::files::HEAD as u64);
        self
    }
}

/// Reads the block at `address`. Fails unless `input` was opened on the very file that the
/// address is from; [`Input::check_unchanged`] tells whether it has been written to since.
pub(crate) fn fetch(input: &Input, address: BlockAddress) -> Result<OwnedBlock> {
    let BlockAddress { id, bytes, line, stamp, binary } = address;
    let stored = match binary {
        _ if input.stamp() != stamp => None,
        Some((file, number)) => Some(Stored::Binary(file.fetch(input, number)?)),
        None => OwnedText::new(input.copy(bytes)?).map(Stored::Text),
    };
    let owned = stored.map(|stored| OwnedBlock { stored, line });
    owned.filter(|owned| owned.block().id() == id).ok_or_else(|| changed(input.path()))
}

impl OwnedBlock {
    pub(crate) fn block(&self) -> Block<'_> {
        match &self.stored {
            Stored::Text(text) => text.block().into(),
            Stored::Binary(owned) => Block(Stored::Binary(owned.object())),
        }
    }

    /// The fault that has cost a binary object its fields.
    fn misfit(&self) -> Option<SyntaxError> {
        if let Stored::Binary(owned) = &self.stored { owned.fault } else { None }
    }

    /// The block, unless it has damage that a parser would pass over.
    pub(crate) fn sound(&self) -> Option<Block<'_>> {
        let is_sound = match &self.stored {
            Stored::Text(text) => text.is_sound,
            Stored::Binary(owned) => owned.fault.is_none(),
        };
        is_sound.then(|| self.block())
    }

    /// The top-level entries whose keys are among the sorted `keys`, in the order written.
    pub(crate) fn entries_among(&self, keys: &[&str]) -> Parsed<Vec<KeyedValue<'_>>> {
        let Stored::Text(text) = &self.stored else {
            let is_wanted = |(key, _): &KeyedValue<'_>| keys.binary_search(&&**key).is_ok();
            let entries = self.block().fields().entries()?;
            return entries.filter(|entry| entry.as_ref().map_or(true, is_wanted)).collect();
        };
        Ok(text.entries_among(keys)?.into_iter().map(|(key, value)| (key, value.into())).collect())
    }

    /// The first fault that only parsing shows, unless the block has damage that any pass sees.
    pub(crate) fn problem(&self, skimmer: &mut Skimmer) -> Option<Problem> {
        let error = self.misfit().or_else(|| skimmer.validate(self.sound()?).err())?;
        Some(self.block().problem(self.line, error))
    }

    /// Runs `read` on the block, and gives its fault a place.
    pub(crate) fn parse<'s, T>(&'s self, read: impl FnOnce(Block<'s>) -> Parsed<T>) -> Result<T> {
        let outcome = self.misfit().map_or_else(|| read(self.block()), Err);
        outcome.map_err(|error| match line::shown(self.line) {
            Some(first) => {
                Error::from(error).at_line(self.block().lines(first).line_of(error.offset()))
            }
            None => Error::from(&self.block().problem(self.line, error)),
        })
    }
}
