//! Text as editors and shells on Windows save it.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// The text without a UTF-8 byte order mark.
pub(crate) fn without_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text)
}

/// The kind of UTF-16 that the bytes start with: a mark, or a run of ASCII without one.
pub(super) fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, 1..0x80, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, 0, 1..0x80, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// The text as UTF-8 without a mark, and whether it started as UTF-16 and then was not.
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, [u8]>, bool) {
    let Some(encoding) = utf16(bytes) else { return (without_bom(bytes).into(), false) };
    let (text, is_broken) = encoding.decode_with_bom_removal(bytes);
    (text.into_owned().into_bytes().into(), is_broken)
}
