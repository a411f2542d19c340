//! Iterating over mappings and sequences, and jumping to a key.

use std::borrow::Cow;
use std::fmt;

use super::flow::FlowMembers;
use super::lines::{is_dash, is_gap, is_word, skip_blanks};
use super::scalar;
use super::simd::line_end;
use super::value::{Value, ValuePlace};
use crate::unity::{Fault, SyntaxError};

/// The keys and values of a mapping. After a fault it goes on with the next entry, if it can.
#[derive(Clone)]
pub struct Entries<'a>(MemberCursor<'a>);

/// The items of a sequence. After a fault it goes on with the next item, if it can.
#[derive(Clone)]
pub struct Items<'a>(MemberCursor<'a>);

#[derive(Clone)]
enum MemberCursor<'a> {
    Block(BlockMembers<'a>),
    Flow(FlowMembers<'a>),
}

/// The members of a block collection, which start in one column.
#[derive(Clone, Default)]
struct BlockMembers<'a> {
    text: &'a [u8],
    /// The start and the column of the next line that is not part of an earlier member.
    next: Option<(usize, usize)>,
    column: usize,
    /// Lines indented less than this belong to an outer collection.
    floor: usize,
}

impl<'a> BlockMembers<'a> {
    /// Takes the value that starts at `at`, and moves on to the line after it.
    #[inline(always)]
    fn take(&mut self, at: usize, place: ValuePlace) -> Value<'a> {
        let value = Value { text: self.text, at, floor: self.column + 1, place };
        let after = value.line_after();
        self.next = after.map(|line| (line.start, line.indent));
        value.before(after)
    }

    fn reject(&mut self, error: SyntaxError, start: usize) -> SyntaxError {
        self.take(start, ValuePlace::AfterDash);
        error
    }
}

impl<'a> Entries<'a> {
    pub(super) fn none() -> Self {
        Self(MemberCursor::Block(BlockMembers::default()))
    }

    pub(super) fn block(text: &'a [u8], start: usize, column: usize, floor: usize) -> Self {
        Self(MemberCursor::Block(BlockMembers { text, next: Some((start, column)), column, floor }))
    }

    pub(super) fn flow(text: &'a [u8], open: usize) -> Self {
        Self(MemberCursor::Flow(FlowMembers::new(text, open)))
    }
}

impl<'a> Iterator for Entries<'a> {
    type Item = Result<(Cow<'a, str>, Value<'a>), SyntaxError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match &mut self.0 {
            MemberCursor::Flow(members) => members.next()?.and_then(|(start, end)| {
                let text = &members.text[..end];
                let (key, at) = split_key(text, start)?;
                Ok((key, Value { text, at, floor: 0, place: ValuePlace::InFlow }))
            }),
            MemberCursor::Block(rows) => {
                let (start, column) = rows.next.filter(|&(_, column)| column >= rows.floor)?;
                if column != rows.column || is_dash(rows.text, start) {
                    return Some(Err(rows.reject(Fault::BadIndent.at(start), start)));
                }
                match split_key(rows.text, start) {
                    Ok((key, at)) => Ok((key, rows.take(at, ValuePlace::AfterKey))),
                    Err(error) => Err(rows.reject(error, start)),
                }
            }
        })
    }
}

impl<'a> Items<'a> {
    pub(super) fn none() -> Self {
        Self(MemberCursor::Block(BlockMembers::default()))
    }

    pub(super) fn block(text: &'a [u8], start: usize, column: usize, floor: usize) -> Self {
        Self(MemberCursor::Block(BlockMembers { text, next: Some((start, column)), column, floor }))
    }

    pub(super) fn flow(text: &'a [u8], open: usize) -> Self {
        Self(MemberCursor::Flow(FlowMembers::new(text, open)))
    }
}

impl<'a> Iterator for Items<'a> {
    type Item = Result<Value<'a>, SyntaxError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match &mut self.0 {
            MemberCursor::Flow(members) => members.next()?.map(|(at, end)| Value {
                text: &members.text[..end],
                at,
                floor: 0,
                place: ValuePlace::InFlow,
            }),
            MemberCursor::Block(rows) => match rows.next? {
                (start, column) if column == rows.column && is_dash(rows.text, start) => {
                    Ok(rows.take(start + 1, ValuePlace::AfterDash))
                }
                (_, column) if column < rows.floor => return None,
                (start, _) => Err(rows.reject(Fault::BadIndent.at(start), start)),
            },
        })
    }
}

impl fmt::Debug for Entries<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl fmt::Debug for Items<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// The key at `start`, and the position after its colon.
#[inline]
pub(super) fn split_key(text: &[u8], start: usize) -> Result<(Cow<'_, str>, usize), SyntaxError> {
    let no_key = Fault::NoKey.at(start);
    // Most keys are short words, which end before a vector search would have started.
    let end = start + text[start..].iter().take(64).take_while(|&&byte| is_word(byte)).count();
    if text.get(end) == Some(&b':') && is_gap(text, end + 1) {
        return Ok((scalar::text_of(&text[start..end]), end + 1));
    }
    let line = &text[..line_end(text, start)];
    if let Some(b'\'' | b'"') = line.get(start) {
        let close = scalar::closing_quote(line, start)?;
        let colon = skip_blanks(line, close + 1);
        if line.get(colon) != Some(&b':') {
            return Err(no_key);
        }
        return Ok((scalar::quoted(line, start, close)?, colon + 1));
    }
    let colon = start + scalar::key_colon(&line[start..]).ok_or(no_key)?;
    Ok((scalar::text_of(line[start..colon].trim_ascii_end()), colon + 1))
}
