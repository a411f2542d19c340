//! A block that has been read by itself, and keeps its text.

use super::block::{Block, Header};
use super::split::Splitter;

pub(crate) struct OwnedText {
    text: Vec<u8>,
    header: Header,
    type_line: (usize, usize),
    /// Whether it is free of the damage that a parser would pass over.
    pub(crate) is_sound: bool,
}

impl OwnedText {
    /// The first block of `text`, if it has one.
    pub(crate) fn new(mut text: Vec<u8>) -> Option<Self> {
        let mut splitter = Splitter::whole(&text);
        let (Block { text: own, header, type_line }, _) = splitter.next()?;
        let is_sound = splitter.damage.is_empty();
        text.truncate(own.len());
        Some(Self { text, header, type_line, is_sound })
    }

    pub(crate) fn block(&self) -> Block<'_> {
        Block { text: &self.text, header: self.header, type_line: self.type_line }
    }
}
