//! The game's strings.

use crate::base::{Cursor, ErrorKind, Result};

/// The most UTF-16 units in a name. Many objects can share one, and each prints it.
const LONGEST_STRING: usize = 4096;

/// A count of UTF-16 units, then each unit encoded as UTF-8 by itself, surrogates too.
pub(super) fn string(from: &mut Cursor<'_>, what: &str) -> Result<String> {
    let (start, len) = (*from, from.size(what)?);
    if len > LONGEST_STRING {
        let cause = format!("{what} has {len} characters, over the limit of {LONGEST_STRING}");
        return Err(start.error(ErrorKind::Limit, cause));
    }
    let units = (0..len).map(|_| utf16_unit(from, what)).collect::<Result<Vec<u16>>>()?;
    // Half a surrogate pair is legal in C#, and has no other spelling in Rust.
    Ok(String::from_utf16_lossy(&units))
}

fn utf16_unit(from: &mut Cursor<'_>, what: &str) -> Result<u16> {
    let low = |byte: u8, bits: u32| u16::from(byte) & ((1 << bits) - 1);
    let (len, unit) = match *from.rest() {
        [a @ ..0x80, ..] => (1, a.into()),
        [a @ 0xc0..0xe0, b @ 0x80..0xc0, ..] => (2, low(a, 5) << 6 | low(b, 6)),
        [a @ 0xe0..0xf0, b @ 0x80..0xc0, c @ 0x80..0xc0, ..] => {
            (3, low(a, 4) << 12 | low(b, 6) << 6 | low(c, 6))
        }
        _ => return Err(from.malformed(format!("{what} is cut short, or is not text"))),
    };
    from.take(len, what).map(|_| unit)
}
