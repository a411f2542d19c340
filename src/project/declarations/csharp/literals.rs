//! Where comments, strings and characters end. Each function takes the offset of the first byte.

use memchr::{memchr, memchr2, memmem};

pub(super) fn line_end(text: &[u8], at: usize) -> usize {
    memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |len| at + len)
}

/// `None` if no comment starts here.
pub(super) fn comment_end(text: &[u8], at: usize) -> Option<usize> {
    match &text[at..] {
        [b'/', b'/', ..] => Some(line_end(text, at)),
        [b'/', b'*', rest @ ..] => {
            Some(memmem::find(rest, b"*/").map_or(text.len(), |len| at + len + 4))
        }
        _ => None,
    }
}

/// A quote that opens no character, as in prose that `#if` leaves out, ends at once.
pub(super) fn character_end(text: &[u8], at: usize) -> usize {
    let inside = &text[at + 1..];
    let len = match inside {
        [] | [b'\n' | b'\r', ..] | [b'\\', b'\n' | b'\r', ..] => 0,
        [b'\\', _, code @ ..] => 2 + code.iter().take_while(|it| it.is_ascii_hexdigit()).count(),
        [0..0x80, ..] => 1,
        _ => inside.iter().take_while(|byte| !byte.is_ascii()).count(),
    };
    if inside.get(len) == Some(&b'\'') { at + len + 2 } else { at + 1 }
}

/// How a string was opened.
#[derive(Clone, Copy)]
struct Opening {
    /// Three or more for a raw string.
    quotes: usize,
    dollars: usize,
    is_verbatim: bool,
}

/// What interrupts the text of a string, or the code in one of its holes.
enum Boundary {
    /// The string or the hole ends.
    Close,
    Hole,
    Nested(Opening),
}

/// `None` if no string starts here. One that must not span lines ends with its line.
pub(super) fn string_end(text: &[u8], mut at: usize) -> Option<usize> {
    let mut string = opening(text, &mut at)?;
    // The strings whose holes are open, each with the number of brackets open in the hole.
    let mut around = Vec::new();
    loop {
        match string.pass_text(text, &mut at) {
            Boundary::Hole => around.push((string, 0)),
            _ if around.is_empty() => return Some(at.min(text.len())),
            _ => {}
        }
        string = match pass_code(text, &mut at, &mut around.last_mut()?.1) {
            Boundary::Nested(inner) => inner,
            _ => around.pop()?.0,
        };
    }
}

fn run(text: &[u8], at: usize, byte: u8) -> usize {
    text[at..].iter().take_while(|&&next| next == byte).count()
}

/// Passes the prefix and the quotes, if a string starts here.
fn opening(text: &[u8], at: &mut usize) -> Option<Opening> {
    const LONGEST_PREFIX: usize = 16;
    let is_prefix = |byte: &&u8| matches!(byte, b'$' | b'@');
    let prefix =
        &text[*at..][..text[*at..].iter().take(LONGEST_PREFIX).take_while(is_prefix).count()];
    (text.get(*at + prefix.len()) == Some(&b'"')).then_some(())?;
    let is_verbatim = prefix.contains(&b'@');
    let quotes = if is_verbatim { 1 } else { run(text, *at + prefix.len(), b'"') };
    let quotes = if quotes < 3 { 1 } else { quotes };
    *at += prefix.len() + quotes;
    Some(Opening { quotes, dollars: prefix.len() - usize::from(is_verbatim), is_verbatim })
}

impl Opening {
    fn pass_text(self, text: &[u8], at: &mut usize) -> Boundary {
        let (is_raw, is_regular) = (self.quotes > 1, self.quotes == 1 && !self.is_verbatim);
        while let Some(&byte) = text.get(*at) {
            match byte {
                b'\n' | b'\r' if is_regular => break,
                // In Shift JIS, GBK and Big5, a character's second byte may be that of `\`.
                b'\\' if is_regular && !text[..*at].ends_with("\u{fffd}".as_bytes()) => {
                    *at += if matches!(text.get(*at + 1), Some(b'"' | b'\\')) { 2 } else { 1 };
                }
                b'"' => {
                    let len = if is_regular { 1 } else { run(text, *at, byte) };
                    *at += len;
                    if if is_raw { len >= self.quotes } else { len % 2 == 1 } {
                        break;
                    }
                }
                b'{' if self.dollars > 0 => {
                    let len = run(text, *at, byte);
                    *at += len;
                    if if is_raw { len >= self.dollars } else { len % 2 == 1 } {
                        return Boundary::Hole;
                    }
                }
                _ => *at += 1,
            }
        }
        Boundary::Close
    }
}

fn pass_code(text: &[u8], at: &mut usize, brackets: &mut usize) -> Boundary {
    while let Some(&byte) = text.get(*at) {
        if let Some(inner) = opening(text, at) {
            return Boundary::Nested(inner);
        }
        *at = match byte {
            b'\'' => character_end(text, *at),
            b':' if text.get(*at + 1) == Some(&b':') => *at + 2,
            // A format follows, which is text.
            b':' if *brackets == 0 => {
                memchr(b'}', &text[*at..]).map_or(text.len(), |len| *at + len)
            }
            _ => comment_end(text, *at).unwrap_or(*at + 1),
        };
        match byte {
            b'}' if *brackets == 0 => break,
            b'(' | b'[' | b'{' => *brackets += 1,
            b')' | b']' | b'}' => *brackets = brackets.saturating_sub(1),
            _ => {}
        }
    }
    Boundary::Close
}
