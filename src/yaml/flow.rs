//! Flow collections: `{x: 0, y: 1}` and `[]`.

use super::lines::expect_end;
use super::scalar::closing_quote;
use crate::unity::{Fault, MAX_DEPTH, SyntaxError};

/// The position of the comma or closing bracket that ends the flow value at `from`, or the end.
pub(super) fn value_end(text: &[u8], from: usize) -> Result<usize, SyntaxError> {
    let (mut at, mut depth) = (from, 0);
    // A quote opens a string only where a value or a key starts.
    let mut at_start = true;
    while let Some(&byte) = text.get(at) {
        match byte {
            b',' | b'}' | b']' if depth == 0 => return Ok(at),
            b'{' | b'[' if depth == MAX_DEPTH => return Err(Fault::TooDeep.at(at)),
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth -= 1,
            b'\'' | b'"' if at_start => at = closing_quote(text, at)?,
            _ => {}
        }
        at_start =
            matches!(byte, b'{' | b'[' | b',' | b':') || at_start && byte.is_ascii_whitespace();
        at += 1;
    }
    if depth == 0 { Ok(at) } else { Err(Fault::UnclosedBracket.at(from)) }
}

/// Walks the members of a flow collection whose text ends where the collection should.
#[derive(Clone, Debug)]
pub(super) struct FlowMembers<'a> {
    pub(super) text: &'a [u8],
    open: usize,
    next: Option<usize>,
}

impl<'a> FlowMembers<'a> {
    pub(super) fn new(text: &'a [u8], open: usize) -> Self {
        Self { text, open, next: Some(open + 1) }
    }
}

impl Iterator for FlowMembers<'_> {
    /// Where a member starts and ends.
    type Item = Result<(usize, usize), SyntaxError>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = self.text;
        let start = text.len() - text[self.next.take()?..].trim_ascii_start().len();
        let end = match value_end(text, start) {
            Ok(end) => end,
            Err(error) => return Some(Err(error)),
        };
        match (text[self.open], text.get(end)) {
            (_, Some(b',')) => self.next = Some(end + 1),
            (b'{', Some(b'}')) | (b'[', Some(b']')) => {
                if let Err(error) = expect_end(text, end + 1) {
                    return Some(Err(error));
                }
                if start == end {
                    return None;
                }
            }
            _ => return Some(Err(Fault::UnclosedBracket.at(self.open))),
        }
        Some(Ok((start, end)))
    }
}
