//! One serialized object, in whichever encoding.

use std::borrow::Cow;

use xxhash_rust::xxh3::xxh3_64;

use super::value::{Stored, Value, either};
use crate::base::text::LineCounter;
use crate::unity::{Cause, Collection, FileId, Problem, SyntaxError, Visitor, class};
use crate::{binary, yaml};

/// A binary object in it has been checked, and has no fields if it is damaged.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a>(pub(super) Stored<yaml::Block<'a>, binary::Object<'a>>);

impl<'a> From<yaml::Block<'a>> for Block<'a> {
    #[inline(always)]
    fn from(block: yaml::Block<'a>) -> Self {
        Self(Stored::Text(block))
    }
}

impl<'a> Block<'a> {
    #[inline]
    pub(crate) fn id(self) -> FileId {
        either!(self.0, id())
    }

    #[inline]
    pub(crate) fn class_id(self) -> u32 {
        either!(self.0, class_id())
    }

    /// The name of the class ID, or [`Self::type_name`] if the ID is unknown.
    #[inline]
    pub(crate) fn class_name(self) -> &'a str {
        class::name(self.class_id()).unwrap_or_else(|| self.type_name())
    }

    /// The name that the file gives the class.
    pub(crate) fn type_name(self) -> &'a str {
        either!(self.0, type_name())
    }

    #[inline]
    pub(crate) fn is_stripped(self) -> bool {
        either!(self.0, is_stripped())
    }

    /// The mapping of all fields.
    #[inline]
    pub(crate) fn fields(self) -> Value<'a> {
        match self.0 {
            Stored::Text(block) => block.fields().into(),
            Stored::Binary(object) => object.fields().into(),
        }
    }

    /// A top-level field.
    pub(crate) fn field(self, key: &str) -> Option<Value<'a>> {
        self.fields().get(key)
    }

    /// Its own `m_Name`, unless that is empty.
    pub(crate) fn name(self) -> Option<Cow<'a, str>> {
        self.field("m_Name")?.as_str().ok().filter(|name| !name.is_empty())
    }

    /// Shows the visitor all fields, in one pass.
    #[inline]
    pub(crate) fn traverse(self, visitor: &mut impl Visitor<'a, Value = Value<'a>>) {
        match self.0 {
            Stored::Text(block) => block.traverse(visitor),
            Stored::Binary(object) => {
                object.fields().traverse_members(Collection::Mapping, visitor)
            }
        }
    }

    /// The block as it is stored.
    #[inline]
    pub(crate) fn bytes(self) -> &'a [u8] {
        either!(self.0, bytes())
    }

    /// The same if it is stored as text, for searches that save parsing.
    #[inline]
    pub(crate) fn stored_text(self) -> Option<&'a [u8]> {
        if let Stored::Text(block) = self.0 { Some(block.bytes()) } else { None }
    }

    /// The block as lines, to be shown.
    pub(crate) fn text(self) -> Cow<'a, [u8]> {
        match self.0 {
            Stored::Text(block) => block.bytes().into(),
            Stored::Binary(object) => object.text().into_bytes().into(),
        }
    }

    /// A hash that is blind to line endings, so that a checkout on Windows costs no parsing.
    pub(crate) fn hash(self, scratch: &mut Vec<u8>) -> u64 {
        let (text, mut start) = match self.0 {
            Stored::Text(block) => (block.bytes().trim_ascii_end(), 0),
            Stored::Binary(object) => return object.hash(),
        };
        scratch.clear();
        for at in memchr::memchr_iter(b'\r', text).filter(|&at| text[at + 1] == b'\n') {
            scratch.extend_from_slice(&text[start..at]);
            start = at + 1;
        }
        if start == 0 {
            return xxh3_64(text);
        }
        scratch.extend_from_slice(&text[start..]);
        xxh3_64(scratch)
    }

    /// Where it starts in the bytes that were read with it.
    #[inline]
    pub(crate) fn offset(self) -> usize {
        if let Stored::Text(block) = self.0 { block.offset() } else { 0 }
    }

    /// A counter that gives the lines of offsets within the block, which starts on `first`.
    pub(crate) fn lines(self, first: u64) -> LineCounter<'a> {
        match self.0 {
            Stored::Text(block) => block.lines(first),
            Stored::Binary(_) => LineCounter::starting(&[], 0, first),
        }
    }

    /// A fault of the block, which starts on `line`.
    pub(crate) fn problem(self, line: u64, SyntaxError { at, fault }: SyntaxError) -> Problem {
        match self.0 {
            Stored::Text(block) => block.problem(line, Cause::Text(fault), at),
            Stored::Binary(object) => {
                Problem::new(Cause::Text(fault), object.id(), line, at as u64)
            }
        }
    }

    /// The problem of a block that may have been cut off within its last value.
    #[cfg(any(feature = "cli", feature = "internals"))]
    pub(crate) fn open_end(self, line: u64) -> Option<Problem> {
        let Stored::Text(block) = self.0 else { return None };
        // Only the last block can lack its newline. A closed bracket shows that the value is whole.
        let is_closed = matches!(block.bytes().last(), Some(b'\n' | b'}' | b']'));
        (!is_closed)
            .then(|| block.problem(line, Cause::OpenEnd, block.offset() + block.bytes().len()))
    }
}
