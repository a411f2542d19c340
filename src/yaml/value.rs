//! The lazy cursor: a place in the text where a value starts.

use std::borrow::Cow;
use std::fmt;

use super::collection::{Entries, Items, split_key};
use super::lines::{Line, ends_line, expect_end, is_dash, next_line, skip_blanks};
use super::scalar;
use crate::unity::property_path::{PathStep, follow};
use crate::unity::{Fault, MAX_DEPTH, SyntaxError};

/// A field's value, not yet parsed.
///
/// The format carries no types: `m_Name: 007` is a string, and a boolean is `0` or `1`. The
/// caller says what it expects, through the `as_` methods.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    /// From the start of the chunk, so that positions mean the same everywhere. It may run on
    /// past the value, whose end is then found from the indentation.
    pub(super) text: &'a [u8],
    /// Just after the colon or dash that introduces the value.
    pub(super) at: usize,
    /// The least indentation of the value's further lines.
    pub(super) floor: usize,
    pub(super) place: ValuePlace,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ValuePlace {
    AfterKey,
    AfterDash,
    InFlow,
}

/// What a [`Value`] turned out to be.
#[derive(Clone, Debug)]
pub enum Shape<'a> {
    /// A string, decoded but otherwise as written.
    Scalar(Cow<'a, str>),
    /// Keys and values. A key may repeat.
    Mapping(Entries<'a>),
    /// A list.
    Sequence(Items<'a>),
}

impl<'a> Value<'a> {
    /// Looks at the start of the value to see what it is. A scalar is decoded.
    pub fn shape(self) -> Result<Shape<'a>, SyntaxError> {
        let Self { text, floor, .. } = self;
        if self.place == ValuePlace::InFlow {
            return self.inline(text.len() - text[self.at..].trim_ascii_start().len());
        }
        let (start, column) = match self.first_line() {
            None => return Ok(Shape::Scalar(Cow::Borrowed(""))),
            Some((start, None)) => return self.inline(start),
            Some((start, Some(column))) => (start, column),
        };
        if is_dash(text, start) {
            Ok(Shape::Sequence(Items::block(text, start, column, floor)))
        } else if !matches!(text[start], b'{' | b'[') && split_key(text, start).is_ok() {
            Ok(Shape::Mapping(Entries::block(text, start, column, floor)))
        } else {
            self.inline(start)
        }
    }

    /// Where the content starts, and its column if a block collection could start there.
    #[inline(always)]
    pub(super) fn first_line(self) -> Option<(usize, Option<usize>)> {
        let start = skip_blanks(self.text, self.at);
        if !ends_line(self.text, start) {
            let column = self.floor + start - self.at;
            return Some((start, (self.place == ValuePlace::AfterDash).then_some(column)));
        }
        let line = next_line(self.text, start).filter(|&line| self.starts_on(line))?;
        Some((line.start, Some(line.indent)))
    }

    #[inline]
    pub(crate) fn may_be_block_collection(self) -> bool {
        let first = (self.place != ValuePlace::InFlow).then(|| self.first_line()).flatten();
        first.is_some_and(|(start, column)| column.is_some() && !b"{[".contains(&self.text[start]))
    }

    /// Whether the value starts on `line`, the one below its key or dash.
    #[inline(always)]
    pub(super) fn starts_on(self, line: Line) -> bool {
        line.indent >= self.floor || self.is_outdented_item(line)
    }

    /// Unity puts a list's dashes in the column of its key.
    #[inline(always)]
    fn is_outdented_item(self, line: Line) -> bool {
        self.place == ValuePlace::AfterKey
            && line.indent + 1 == self.floor
            && is_dash(self.text, line.start)
    }

    /// The first line after the value.
    #[inline(always)]
    pub(super) fn line_after(self) -> Option<Line> {
        let mut line = next_line(self.text, self.at)?;
        // Items after `[]` count as its fault, or whoever jumps to the key would miss them.
        let is_list = self.is_outdented_item(line)
            && (ends_line(self.text, self.at) || self.text[self.at..].starts_with(b" []"));
        while line.indent >= self.floor || is_list && self.is_outdented_item(line) {
            line = next_line(self.text, line.start)?;
        }
        Some(line)
    }

    /// The same value, with its text cut off before `line`.
    #[inline(always)]
    pub(super) fn before(self, line: Option<Line>) -> Self {
        Self { text: &self.text[..line.map_or(self.text.len(), Line::margin)], ..self }
    }

    pub(super) fn bounded(self) -> Self {
        if self.place == ValuePlace::InFlow { self } else { self.before(self.line_after()) }
    }

    fn inline(self, start: usize) -> Result<Shape<'a>, SyntaxError> {
        Ok(match self.text.get(start) {
            Some(b'{') => Shape::Mapping(Entries::flow(self.bounded().text, start)),
            Some(b'[') => Shape::Sequence(Items::flow(self.bounded().text, start)),
            Some(b'\'' | b'"') => {
                let text = self.bounded().text;
                let close = scalar::closing_quote(text, start)?;
                expect_end(text, close + 1)?;
                Shape::Scalar(scalar::quoted(text, start, close)?)
            }
            _ if self.place == ValuePlace::InFlow => {
                Shape::Scalar(scalar::plain_in_flow(&self.text[start..]))
            }
            _ => Shape::Scalar(scalar::plain(self.text, start, self.floor)?),
        })
    }

    /// The keys and values of a mapping, in the order written. An empty value has none.
    pub fn entries(self) -> Result<Entries<'a>, SyntaxError> {
        match self.shape()? {
            Shape::Mapping(entries) => Ok(entries),
            Shape::Scalar(text) if text.is_empty() => Ok(Entries::none()),
            _ => Err(Fault::NotMapping.at(self.at)),
        }
    }

    /// The items of a sequence. An empty value has none.
    pub fn items(self) -> Result<Items<'a>, SyntaxError> {
        match self.shape()? {
            Shape::Sequence(items) => Ok(items),
            Shape::Scalar(text) if text.is_empty() => Ok(Items::none()),
            _ => Err(Fault::NotSequence.at(self.at)),
        }
    }

    /// The value of the first entry with this key, if this is a mapping that has one.
    pub fn get(self, key: &str) -> Option<Self> {
        let mut entries = self.entries().ok()?.flatten();
        entries.find_map(|(name, value)| (name == key).then_some(value))
    }

    /// Follows a path such as `m_LocalPosition.x` or `m_Materials[0].guid`. Unity's own spelling
    /// of an item, `m_Materials.Array.data[0]`, works too.
    pub fn field(self, path: &str) -> Option<Self> {
        follow(self, path, Self::step)
    }

    pub(super) fn step(self, step: PathStep<'_>) -> Option<Self> {
        match step {
            PathStep::Key(key) => self.get(key),
            PathStep::Index(index) => self.items().ok()?.nth(index.try_into().ok()?)?.ok(),
        }
    }

    /// Parses the whole value, and returns the first fault in it.
    pub fn validate(self) -> Result<(), SyntaxError> {
        self.validate_below(0)
    }

    fn validate_below(self, depth: usize) -> Result<(), SyntaxError> {
        match self.shape_at(depth)? {
            Shape::Scalar(_) => Ok(()),
            Shape::Mapping(mut all) => all.try_for_each(|entry| entry?.1.validate_below(depth + 1)),
            Shape::Sequence(mut all) => all.try_for_each(|item| item?.validate_below(depth + 1)),
        }
    }

    /// [`Self::shape`] for callers that recurse, `depth` levels down.
    pub(crate) fn shape_at(self, depth: usize) -> Result<Shape<'a>, SyntaxError> {
        if depth > MAX_DEPTH { Err(Fault::TooDeep.at(self.at)) } else { self.shape() }
    }

    /// The value's text as written, line breaks and all.
    pub fn raw(self) -> &'a [u8] {
        self.bounded().text[self.at..].trim_ascii()
    }

    /// Where the value starts, in the bytes that the document was made from.
    pub fn offset(self) -> usize {
        self.at
    }
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Value").field(&scalar::text_of(self.raw())).finish()
    }
}
