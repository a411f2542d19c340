//! One serialized object: its header, its type line and its fields.

use std::fmt;

use super::lines::{ends_line, skip_blanks};
use super::number::integer;
use super::scalar;
use super::value::{Value, ValuePlace};
use crate::base::text::LineCounter;
use crate::unity::{Cause, FileId, Problem, class};

pub(super) const HEADER: &[u8] = b"--- !u!";

/// One object of a file, from its `--- !u!` header to the next.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    /// From the start of the chunk to the end of the block.
    pub(super) text: &'a [u8],
    pub(super) header: Header,
    /// Where the type name starts, and the position after its colon.
    pub(super) type_line: (usize, usize),
}

#[derive(Clone, Copy)]
pub(super) struct Header {
    pub(super) start: usize,
    pub(super) id: FileId,
    pub(super) class_id: u32,
    pub(super) stripped: bool,
}

impl Header {
    /// Parses the header line at `start`, and returns the position of its newline too.
    #[inline(always)]
    pub(super) fn parse(text: &[u8], start: usize) -> Option<(Self, usize)> {
        let (class_id, at) = integer(text, start + HEADER.len())?;
        text[at..].starts_with(b" &").then_some(())?;
        let (id, mut at) = integer(text, at + 2)?;
        let stripped = text[at..].starts_with(b" stripped");
        at = skip_blanks(text, at + if stripped { b" stripped".len() } else { 0 });
        let header = Self { start, id: FileId(id), class_id: class_id.try_into().ok()?, stripped };
        ends_line(text, at).then_some((header, at))
    }
}

impl<'a> Block<'a> {
    /// The ID that references within the file use.
    pub fn id(&self) -> FileId {
        self.header.id
    }

    /// Unity's number for the class: 1 for a GameObject, 114 for any script.
    pub fn class_id(&self) -> u32 {
        self.header.class_id
    }

    /// The name of the class ID, or the type line if the ID is unknown. The type line alone can
    /// mislead: a FlareLayer is written as `Behaviour`.
    pub fn class_name(&self) -> &'a str {
        class::name(self.class_id()).unwrap_or_else(|| self.type_name())
    }

    /// The name on the line after the header.
    pub fn type_name(&self) -> &'a str {
        let (start, end) = self.type_line;
        std::str::from_utf8(&self.text[start..end.saturating_sub(1).max(start)]).unwrap_or("")
    }

    #[inline(always)]
    pub(crate) fn has_type_name(&self, name: &str) -> bool {
        let (start, end) = self.type_line;
        self.text[start..end].strip_suffix(b":") == Some(name.as_bytes())
    }

    /// Whether the block only stands in for an object inside a prefab instance.
    pub fn is_stripped(&self) -> bool {
        self.header.stripped
    }

    /// The mapping of all fields.
    pub fn fields(&self) -> Value<'a> {
        Value { text: self.text, at: self.type_line.1, floor: 1, place: ValuePlace::AfterKey }
    }

    /// A field by its path; see [`Value::field`].
    pub fn field(&self, path: &str) -> Option<Value<'a>> {
        self.fields().field(path)
    }

    /// Where the header starts, in the bytes that the document was made from.
    pub fn offset(&self) -> usize {
        self.header.start
    }

    /// The block as written, header included.
    pub fn bytes(&self) -> &'a [u8] {
        &self.text[self.header.start..]
    }

    /// A counter of the block's lines, given that of its header.
    pub(crate) fn lines(&self, header: u64) -> LineCounter<'a> {
        LineCounter::starting(self.text, self.header.start, header)
    }

    /// A problem at the position `at`, or at its header if that comes later.
    pub(crate) fn problem(&self, header: u64, cause: Cause, at: usize) -> Problem {
        Problem::new(cause, self.id(), self.lines(header).line_of(at), at.max(self.offset()) as u64)
    }

    /// The block with no more than its first `len` bytes.
    #[inline(always)]
    pub(crate) fn head(self, len: usize) -> Self {
        let end = (self.header.start + len).clamp(self.type_line.1, self.text.len());
        Self { text: &self.text[..end], ..self }
    }
}

impl fmt::Debug for Block<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Block").field(&scalar::text_of(self.bytes())).finish()
    }
}

impl<'a> Value<'a> {
    /// The fields under the unindented key `name` of a headerless file, such as a `.meta` file.
    pub(crate) fn section(text: &'a [u8], name: &str) -> Option<Self> {
        let key = format!("\n{name}:");
        let at = memchr::memmem::find(text, key.as_bytes())? + key.len();
        Some(Self { text, at, floor: 1, place: ValuePlace::AfterKey })
    }
}
