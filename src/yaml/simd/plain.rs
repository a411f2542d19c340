//! The twins of the vector searches, on memchr and iterators.

use memchr::{memchr, memchr_iter, memrchr, memrchr_iter};

use super::stop::{LAST_ODD, LAST_ODD_START, Marks, Stop};

pub(crate) fn skim(text: &[u8], from: usize, marks: Option<&mut Marks>) -> Stop {
    let rest = &text[from..];
    let line = memchr_iter(b'\n', rest).find(|&at| rest.get(at + 1) != Some(&b' '));
    let line = line.unwrap_or(rest.len());
    let len = rest[..line].iter().position(|&byte| byte as i8 <= LAST_ODD).unwrap_or(line);
    if let Some(Marks { initials, found }) = marks {
        let wanted = |at: usize, initials: [u8; 3]| {
            rest.get(at + 5).is_some_and(|letter| initials.contains(letter))
                || rest.get(at + 3).is_some_and(|&start| start as i8 <= LAST_ODD_START)
        };
        let keys = memchr_iter(b'h', &rest[..len]).filter(|&at| rest.get(at + 1) == Some(&b':'));
        let keys = keys.filter(|&at| initials.is_none_or(|initials| wanted(at, initials)));
        found.extend(keys.map(|at| from + at + 1));
    }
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
    let is_clean = |byte: &&u8| matches!(byte, b' '..0x80) && !b"\"\\".contains(byte);
    from + text.iter().skip(from).take_while(is_clean).count()
}

pub(crate) fn token_end(text: &[u8], from: usize) -> usize {
    let in_token = |byte: &&u8| matches!(byte, b'-'..0x80) && !b":[\\]{|}".contains(byte);
    from + text.iter().skip(from).take_while(in_token).count()
}

pub(crate) fn line_end(text: &[u8], from: usize) -> usize {
    text.get(from..).and_then(|rest| memchr(b'\n', rest)).map_or(text.len(), |at| from + at)
}
