//! A block that has been read by itself, and keeps its text.

use std::borrow::Cow;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::block::{Block, Header};
use super::split::Splitter;
use super::value::{Value, ValuePlace};
use crate::unity::SyntaxError;

/// A block of up to this many bytes is searched anew for each key.
const SHORT: usize = 4096;

/// For each top-level key, the values that it has: without their text, and where that ends.
type KeyIndex = HashMap<String, Vec<(usize, usize, ValuePlace, usize)>>;

pub(crate) struct OwnedText {
    text: Vec<u8>,
    header: Header,
    type_line: (usize, usize),
    /// Whether it is free of the damage that a parser would pass over.
    pub(crate) is_sound: bool,
    keys: OnceLock<Result<KeyIndex, SyntaxError>>,
}

impl OwnedText {
    /// The first block of `text`, if it has one.
    pub(crate) fn new(mut text: Vec<u8>) -> Option<Self> {
        let mut splitter = Splitter::whole(&text);
        let (Block { text: own, header, type_line }, _) = splitter.next()?;
        let is_sound = splitter.damage.is_empty();
        text.truncate(own.len());
        Some(Self { text, header, type_line, is_sound, keys: OnceLock::new() })
    }

    pub(crate) fn block(&self) -> Block<'_> {
        Block { text: &self.text, header: self.header, type_line: self.type_line }
    }

    /// The top-level entries whose keys are among the sorted `keys`, in the order written. Only
    /// the first call reads past the others, however long they are.
    pub(crate) fn entries_among<'s>(
        &'s self,
        keys: &[&str],
    ) -> Result<Vec<(Cow<'s, str>, Value<'s>)>, SyntaxError> {
        if self.text.len() <= SHORT {
            let mut entries = self.block().fields().entries()?.collect::<Result<Vec<_>, _>>()?;
            entries.retain(|(key, _)| keys.binary_search(&&**key).is_ok());
            return Ok(entries);
        }
        let (index, mut found) = (self.keys.get_or_init(|| self.index()).as_ref(), Vec::new());
        let index = index.map_err(|&error| error)?;
        for (key, values) in keys.iter().filter_map(|&key| index.get_key_value(key)) {
            found.extend(values.iter().map(|&(at, floor, place, end)| {
                (Cow::from(key), Value { text: &self.text[..end], at, floor, place })
            }));
        }
        found.sort_by_key(|(_, value)| value.at);
        Ok(found)
    }

    fn index(&self) -> Result<KeyIndex, SyntaxError> {
        let mut index = KeyIndex::default();
        for entry in self.block().fields().entries()? {
            let (key, Value { text, at, floor, place }) = entry?;
            index.entry(key.into()).or_default().push((at, floor, place, text.len()));
        }
        Ok(index)
    }
}
