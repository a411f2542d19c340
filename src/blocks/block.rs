//! One serialized object, in whichever encoding.

use std::borrow::Cow;

use xxhash_rust::xxh3::xxh3_64;

use super::value::Value;
use crate::base::text::LineCounter;
use crate::unity::{FileId, Visitor};
use crate::yaml;

#[derive(Clone, Copy)]
pub(crate) struct Block<'a>(pub(super) yaml::Block<'a>);

impl<'a> From<yaml::Block<'a>> for Block<'a> {
    #[inline(always)]
    fn from(block: yaml::Block<'a>) -> Self {
        Self(block)
    }
}

impl<'a> Block<'a> {
    #[inline]
    pub(crate) fn id(self) -> FileId {
        self.0.id()
    }

    #[inline]
    pub(crate) fn class_id(self) -> u32 {
        self.0.class_id()
    }

    /// The name of the class ID, or [`Self::type_name`] if the ID is unknown.
    pub(crate) fn class_name(self) -> &'a str {
        self.0.class_name()
    }

    /// The name that the file gives the class.
    pub(crate) fn type_name(self) -> &'a str {
        self.0.type_name()
    }

    #[inline]
    pub(crate) fn is_stripped(self) -> bool {
        self.0.is_stripped()
    }

    /// The mapping of all fields.
    #[inline]
    pub(crate) fn fields(self) -> Value<'a> {
        self.0.fields().into()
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
        self.0.traverse(visitor);
    }

    /// The block as it is stored.
    #[inline]
    pub(crate) fn bytes(self) -> &'a [u8] {
        self.0.bytes()
    }

    /// A hash that is blind to line endings, so that a checkout on Windows costs no parsing.
    pub(crate) fn hash(self, scratch: &mut Vec<u8>) -> u64 {
        let (text, mut start) = (self.bytes().trim_ascii_end(), 0);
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
        self.0.offset()
    }

    /// A counter that gives the lines of offsets within the block, which starts on `first`.
    pub(crate) fn lines(self, first: u64) -> LineCounter<'a> {
        self.0.lines(first)
    }

    /// The problem of a block that may have been cut off within its last value.
    #[cfg(any(feature = "cli", feature = "internals"))]
    pub(crate) fn open_end(self, line: u64) -> Option<crate::unity::Problem> {
        // Only the last block can lack its newline. A closed bracket shows that the value is whole.
        let is_closed = matches!(self.bytes().last(), Some(b'\n' | b'}' | b']'));
        (!is_closed).then(|| {
            self.0.problem(line, crate::unity::Cause::OpenEnd, self.offset() + self.bytes().len())
        })
    }
}
