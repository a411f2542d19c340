//! Reading `.meta` files, also after an editor has saved them in its own way.

use std::path::{Path, PathBuf};

use crate::base::{Error, Result};
use crate::files::{Store, decode};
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
pub(crate) fn read(store: &dyn Store, meta: &Path) -> Result<Vec<u8>> {
    Ok(decode(&store.open_regular(meta)?.copy(0..MAX_SIZE)?).0.into_owned())
}

/// The guid of an asset, if its `.meta` file tells.
pub(crate) fn guid_of(store: &dyn Store, asset: &Path) -> Option<Guid> {
    let meta = of(asset);
    store.has_file(&meta).then(|| guids(store, &meta).ok()?[0])?
}

/// The guid, and a second one if a merge has left it. Unity puts the guid on the second line, so
/// one short read finds them.
pub(super) fn guids(store: &dyn Store, meta: &Path) -> Result<[Option<Guid>; 2]> {
    let mut start = [0; 256];
    let len =
        store.read_start(meta, &mut start).map_err(|error| Error::from(error).in_file(meta))?;
    match guids_in(&start[..len]) {
        [None, _] => Ok(guids_in(&read(store, meta)?)),
        found => Ok(found),
    }
}

#[cfg(any(test, feature = "internals"))]
pub(crate) fn guid_in(bytes: &[u8]) -> Option<Guid> {
    guids_in(bytes)[0]
}

fn guids_in(bytes: &[u8]) -> [Option<Guid>; 2] {
    let (text, _) = decode(bytes);
    let lines = text.split(|&byte| byte == b'\n' || byte == b'\r');
    let mut values = lines.filter_map(|line| line.strip_prefix(b"guid:"));
    let mut next = || match values.next()?.trim_ascii() {
        [b'"', hex @ .., b'"'] | [b'\'', hex @ .., b'\''] | hex => Guid::from_hex(hex),
    };
    let first = next();
    [first, next().filter(|&second| Some(second) != first)]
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
