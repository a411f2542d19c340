//! The twins of the vector searches, on memchr and iterators.

use memchr::{memchr, memchr_iter, memrchr, memrchr_iter};

/// Bytes at or below this, read as signed, are NUL, tab, other low controls or not ASCII.
pub(super) const LAST_ODD: i8 = b'\t' as i8;

/// A newline that no space follows, an odd byte, or the end of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stop {
    pub(crate) at: usize,
    /// The newlines before `at`.
    pub(crate) newlines: usize,
}

/// The first stop at or after `from`, with the newlines from there on.
#[cfg(any(test, feature = "internals"))]
pub(crate) fn next_stop(text: &[u8], from: usize) -> Stop {
    let rest = &text[from..];
    let line = memchr_iter(b'\n', rest).find(|&at| rest.get(at + 1) != Some(&b' '));
    let line = line.unwrap_or(rest.len());
    let len = rest[..line].iter().position(|&byte| byte as i8 <= LAST_ODD).unwrap_or(line);
    Stop { at: from + len, newlines: memchr_iter(b'\n', &rest[..len]).count() }
}

pub(crate) fn newline_before_colon(text: &[u8], from: usize, distance: usize) -> Option<usize> {
    let mut newlines = memchr_iter(b'\n', text.get(from..)?).map(|at| from + at);
    newlines.find(|at| text.get(at + distance) == Some(&b':'))
}

pub(crate) fn last_newline(text: &[u8], end: usize) -> Option<usize> {
    memrchr(b'\n', &text[..end])
}

pub(crate) fn last_newline_before_colon(text: &[u8], end: usize, distance: usize) -> Option<usize> {
    memrchr_iter(b'\n', &text[..end]).find(|at| text.get(at + distance) == Some(&b':'))
}

pub(crate) fn clean_end(text: &[u8], from: usize) -> usize {
    let is_clean = |byte: &&u8| matches!(byte, b' '..0x80) && !b"\"\\:".contains(byte);
    from + text.iter().skip(from).take_while(is_clean).count()
}

pub(crate) fn token_end(text: &[u8], from: usize) -> usize {
    let in_token = |byte: &&u8| matches!(byte, b'-'..0x80) && !b":[\\]{|}".contains(byte);
    from + text.iter().skip(from).take_while(in_token).count()
}

pub(crate) fn line_end(text: &[u8], from: usize) -> usize {
    text.get(from..).and_then(|rest| memchr(b'\n', rest)).map_or(text.len(), |at| from + at)
}
