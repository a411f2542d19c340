//! Lines and their indentation, which alone decide where a value ends.

use super::simd::line_end;
use crate::unity::{Fault, SyntaxError};

/// A line that holds something.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// The position of its first character after the indentation.
    pub(super) start: usize,
    pub(super) indent: usize,
    /// How many blank lines lie between it and the line before.
    pub(super) blanks: usize,
}

impl Line {
    /// The position just after the newline before this line.
    pub(super) fn margin(self) -> usize {
        self.start - self.indent
    }
}

/// The next indented line after the one that holds `at`.
///
/// Unindented and tab-indented lines are passed over. They are closing quotes, or damage that
/// the splitter has reported, and the fields around them are still worth reading.
#[inline(always)]
pub(super) fn next_line(text: &[u8], mut at: usize) -> Option<Line> {
    let mut blanks = 0;
    loop {
        let margin = line_end(text, at) + 1;
        let indent = count_spaces(text, margin);
        at = margin + indent;
        match *text.get(at)? {
            b'\n' | b'\r' | b'\t' if ends_line(text, at) => blanks += 1,
            b'\t' => {}
            _ if indent == 0 => {}
            _ => return Some(Line { start: at, indent, blanks }),
        }
    }
}

/// [`next_line`], if only white space is left on the line from `at` on.
#[inline(always)]
pub(super) fn line_below(text: &[u8], at: usize) -> Option<Option<Line>> {
    let margin = match text.get(at..)? {
        [b'\n', ..] => at + 1,
        [b'\r', b'\n', ..] => at + 2,
        _ => return unusual_line_below(text, at),
    };
    let indent = count_spaces(text, margin);
    match text.get(margin + indent) {
        Some(b'!'..) if indent > 0 => {
            Some(Some(Line { start: margin + indent, indent, blanks: 0 }))
        }
        _ => unusual_line_below(text, at),
    }
}

#[inline(never)]
fn unusual_line_below(text: &[u8], at: usize) -> Option<Option<Line>> {
    ends_line(text, at).then(|| next_line(text, at))
}

#[inline(always)]
pub(super) fn count_spaces(text: &[u8], from: usize) -> usize {
    let mut at = from;
    while let Some(word) = text.get(at..).and_then(<[u8]>::first_chunk) {
        match u64::from_le_bytes(*word) ^ u64::from_le_bytes([b' '; 8]) {
            0 => at += 8,
            other => return at - from + other.trailing_zeros() as usize / 8,
        }
    }
    at - from + text.iter().skip(at).take_while(|&&byte| byte == b' ').count()
}

/// The first position from `at` on that is no space, tab or CR.
#[inline(always)]
pub(super) fn skip_blanks(text: &[u8], mut at: usize) -> usize {
    while matches!(text.get(at), Some(b' ' | b'\t' | b'\r')) {
        at += 1;
    }
    at
}

/// Whether only white space is left on the line from `at` on.
#[inline(always)]
pub(super) fn ends_line(text: &[u8], at: usize) -> bool {
    matches!(text.get(skip_blanks(text, at)), None | Some(b'\n'))
}

/// Whether `at` holds white space or lies at the end.
#[inline(always)]
pub(super) fn is_gap(text: &[u8], at: usize) -> bool {
    matches!(text.get(at), None | Some(b' ' | b'\n' | b'\r' | b'\t'))
}

/// Whether a sequence item starts at `at`.
#[inline(always)]
pub(super) fn is_dash(text: &[u8], at: usize) -> bool {
    text.get(at) == Some(&b'-') && is_gap(text, at + 1)
}

/// Fails if a value that ends at `at` has anything after it in `text`.
pub(super) fn expect_end(text: &[u8], at: usize) -> Result<(), SyntaxError> {
    if !ends_line(text, at) {
        return Err(Fault::TrailingText.at(at));
    }
    let Some(Line { start, .. }) = next_line(text, at) else { return Ok(()) };
    Err(if is_dash(text, start) { Fault::StrayItem } else { Fault::BadIndent }.at(start))
}

/// Whether the byte may be part of a key that needs no quotes.
#[inline(always)]
pub(super) fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
