//! Reading `.meta` files, also after an editor has saved them in its own way.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::files::kind::BOM;
use crate::unity::Guid;

/// The largest `.meta` file that is read. Those of long animations reach a few megabytes.
const MAX_SIZE: u64 = 256 << 20;

/// The `.meta` file of an asset.
pub(crate) fn of(asset: &Path) -> PathBuf {
    let mut path = asset.components().as_path().as_os_str().to_owned();
    path.push(".meta");
    path.into()
}

/// The whole file, as UTF-8.
pub(crate) fn read(meta: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(meta)?.take(MAX_SIZE).read_to_end(&mut bytes)?;
    Ok(decode(&bytes).into_owned())
}

/// The guid in a `.meta` file.
pub(crate) fn guid(meta: &Path) -> io::Result<Option<Guid>> {
    guids(meta).map(|[first, _]| first)
}

/// The guid, and a second one if a merge has left it. Unity puts the guid on the second line, so
/// one short read finds them.
pub(super) fn guids(meta: &Path) -> io::Result<[Option<Guid>; 2]> {
    let mut start = [0; 256];
    let len = File::open(meta)?.read(&mut start)?;
    match guids_in(&start[..len]) {
        [None, _] => Ok(guids_in(&read(meta)?)),
        found => Ok(found),
    }
}

#[cfg(any(test, feature = "internals"))]
pub(crate) fn guid_in(bytes: &[u8]) -> Option<Guid> {
    guids_in(bytes)[0]
}

fn guids_in(bytes: &[u8]) -> [Option<Guid>; 2] {
    let text = decode(bytes);
    let lines = text.split(|&byte| byte == b'\n' || byte == b'\r');
    let mut values = lines.filter_map(|line| line.strip_prefix(b"guid:"));
    let mut next = || match values.next()?.trim_ascii() {
        [b'"', hex @ .., b'"'] | [b'\'', hex @ .., b'\''] | hex => Guid::from_hex(hex),
    };
    let first = next();
    [first, next().filter(|&second| Some(second) != first)]
}

fn decode(bytes: &[u8]) -> Cow<'_, [u8]> {
    let (units, unit): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xff, 0xfe, units @ ..] | units @ [1..=0x7f, 0, ..] => (units, u16::from_le_bytes),
        [0xfe, 0xff, units @ ..] | units @ [0, 1..=0x7f, ..] => (units, u16::from_be_bytes),
        _ => return Cow::Borrowed(bytes.strip_prefix(BOM).unwrap_or(bytes)),
    };
    let units: Vec<u16> = units.as_chunks().0.iter().copied().map(unit).collect();
    Cow::Owned(String::from_utf16_lossy(&units).into_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_guid_survives_any_editor() {
        let hex = "0123456789abcdef0123456789abcdef";
        let text = format!("\u{feff}fileFormatVersion: 2\r\n\r\nguid: {hex} \r\n  guid: 1\r\n");
        for text in [&text, &text[3..]] {
            let wide = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
            for bytes in [text.as_bytes().to_vec(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)]
            {
                assert_eq!(guid_in(&bytes), hex.parse().ok());
            }
        }
        assert_eq!(guid_in(b"fileFormatVersion: 2\nguid: 0123\n"), None);
    }
}
