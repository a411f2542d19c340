//! Decoding the three styles of scalar.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter, memchr2};

use super::lines::{count_spaces, is_gap, next_line};
use super::simd::line_end;
use crate::unity::{Fault, SyntaxError};

/// Borrows valid UTF-8. The splitter reports any other, so here it is only replaced.
#[inline]
pub(super) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    std::str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// The first colon of `line` that ends a plain key.
#[inline]
pub(super) fn key_colon(line: &[u8]) -> Option<usize> {
    memchr_iter(b':', line).find(|&at| is_gap(line, at + 1))
}

/// Whether a line break was lost within a plain value. Unity quotes any text with `: ` in it. A
/// colon at the end is a key's only after the indentation of the line that it was on.
#[inline]
pub(super) fn has_second_field(value: &[u8]) -> bool {
    let value = value.trim_ascii_end();
    key_colon(value).is_some_and(|colon| {
        let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let gap = value[..colon].iter().rposition(|byte| !is_in_word(byte));
        colon + 1 < value.len() || gap.is_some_and(|gap| value[..=gap].ends_with(b"  "))
    })
}

/// Decodes the plain scalar at `at`, which continues on lines indented to `floor` or more.
#[inline]
pub(super) fn plain(text: &[u8], at: usize, floor: usize) -> Result<Cow<'_, str>, SyntaxError> {
    let mut end = line_end(text, at);
    if has_second_field(&text[at..end]) {
        return Err(Fault::JoinedFields.at(at));
    }
    let mut last = &text[at..end];
    let mut scalar = text_of(last.trim_ascii_end());
    while let Some(line) = next_line(text, end).filter(|line| line.indent >= floor) {
        end = line_end(text, line.start);
        let more = text[line.start..end].trim_ascii_end();
        // This is a field that has slipped.
        if key_colon(more).is_some_and(|colon| colon + 1 < more.len()) {
            return Err(Fault::BadIndent.at(line.start));
        }
        fold(scalar.to_mut(), last, line.blanks);
        scalar.to_mut().push_str(&text_of(more));
        last = &text[line.start..end];
    }
    Ok(scalar)
}

/// Decodes a plain scalar between the commas of a flow collection.
pub(super) fn plain_in_flow(bytes: &[u8]) -> Cow<'_, str> {
    let scalar = text_of(bytes.trim_ascii());
    if !scalar.contains('\n') {
        return scalar;
    }
    let (mut joined, mut last) = (String::new(), None);
    for line in scalar.lines().filter(|line| !line.trim_ascii().is_empty()) {
        if let Some(last) = last.replace(line) {
            fold(&mut joined, last.as_bytes(), 0);
        }
        joined.push_str(line.trim_ascii());
    }
    Cow::Owned(joined)
}

/// Appends the end of `line`, whose trimmed text is there already. Its line break is a space,
/// unless blank lines follow it: then each of those is a newline.
///
/// Unity wraps at the last space of a run and leaves the others on the line, so unlike in YAML
/// they are text.
fn fold(scalar: &mut String, line: &[u8], blanks: usize) {
    scalar.extend(std::iter::repeat_n(' ', count_spaces(line, line.trim_ascii_end().len())));
    match blanks {
        0 => scalar.push(' '),
        _ => scalar.extend(std::iter::repeat_n('\n', blanks)),
    }
}

/// The position of the quote that closes the one at `open`.
pub(super) fn closing_quote(text: &[u8], open: usize) -> Result<usize, SyntaxError> {
    let (quote, mut at) = (text[open], open + 1);
    loop {
        let rest = text.get(at..).unwrap_or_default();
        let found = if quote == b'"' { memchr2(b'"', b'\\', rest) } else { memchr(b'\'', rest) };
        at += found.ok_or(Fault::UnclosedQuote.at(open))?;
        if text[at] != b'\\' && (quote == b'"' || text.get(at + 1) != Some(&b'\'')) {
            return Ok(at);
        }
        at += 2;
    }
}

/// Decodes the text between the quotes at `open` and `close`.
pub(super) fn quoted(text: &[u8], open: usize, close: usize) -> Result<Cow<'_, str>, SyntaxError> {
    let escape = if text[open] == b'"' { b'\\' } else { b'\'' };
    let (text, mut at) = (&text[..close], open + 1);
    let mut scalar = String::new();
    while let Some(len) = memchr2(escape, b'\n', &text[at..]) {
        let (run, found) = (&text[at..at + len], at + len);
        if text[found] == b'\n' {
            scalar.push_str(&text_of(run.trim_ascii_end()));
            let blanks;
            (at, blanks) = skip_break(text, found);
            fold(&mut scalar, run, blanks);
            continue;
        }
        scalar.push_str(&text_of(run));
        at = match escape {
            b'\\' => unescape(text, found, &mut scalar).ok_or(Fault::BadEscape.at(found))?,
            _ => {
                scalar.push('\'');
                found + 2
            }
        };
    }
    let last = text_of(&text[at..]);
    Ok(if scalar.is_empty() { last } else { Cow::Owned(scalar + &last) })
}

/// Passes a line break and the white space after it. Returns the position and the blank lines.
fn skip_break(text: &[u8], at: usize) -> (usize, usize) {
    let gap = &text[at..text.len() - text[at..].trim_ascii_start().len()];
    (at + gap.len(), memchr_iter(b'\n', gap).count().saturating_sub(1))
}

/// Appends what the escape at `at` stands for, and returns the position after it.
fn unescape(text: &[u8], at: usize, scalar: &mut String) -> Option<usize> {
    let hex = |at: usize, len: usize| {
        let mut digits = text.get(at..at + len)?.iter();
        digits.try_fold(0u32, |code, &digit| Some(code << 4 | char::from(digit).to_digit(16)?))
    };
    let (code, len) = match *text.get(at + 1)? {
        b'x' => (hex(at + 2, 2)?, 4),
        b'U' => (hex(at + 2, 8)?, 10),
        b'u' => {
            let paired = text[at..].get(6..8) == Some(b"\\u");
            match (hex(at + 2, 4)?, hex(at + 8, 4).filter(|_| paired)) {
                (high @ 0xd800..0xdc00, Some(low @ 0xdc00..0xe000)) => {
                    (0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00), 12)
                }
                (unit, _) => (unit, 6),
            }
        }
        b'\r' | b'\n' => {
            let (next, blanks) = skip_break(text, at + 1);
            scalar.extend(std::iter::repeat_n('\n', blanks));
            return Some(next);
        }
        letter => (short_escape(letter)?.into(), 2),
    };
    scalar.push(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER));
    Some(at + len)
}

fn short_escape(letter: u8) -> Option<char> {
    Some(match letter {
        b'0' => '\0',
        b'a' => '\x07',
        b'b' => '\x08',
        b't' | b'\t' => '\t',
        b'n' => '\n',
        b'v' => '\x0b',
        b'f' => '\x0c',
        b'r' => '\r',
        b'e' => '\x1b',
        b'N' => '\u{85}',
        b'_' => '\u{a0}',
        b'L' => '\u{2028}',
        b'P' => '\u{2029}',
        b' ' | b'"' | b'\'' | b'/' | b'\\' => letter.into(),
        _ => return None,
    })
}
