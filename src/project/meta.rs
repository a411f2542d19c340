//! Reading `.meta` files, also after an editor has saved them in its own way.

use std::path::{Path, PathBuf};

use crate::base::{Error, Result};
use crate::files::{FileKind, Store, decode};
use crate::unity::Guid;

/// The largest `.meta` file that is read. Those of long animations reach a few megabytes.
const MAX_SIZE: u64 = 256 << 20;

/// The `.meta` file of an asset.
pub(crate) fn of(asset: &Path) -> PathBuf {
    let mut path = asset.components().as_path().as_os_str().to_owned();
    path.push(".meta");
    path.into()
}

/// The asset of a `.meta` file, if the path is one.
pub(crate) fn asset_of(meta: &Path) -> Option<PathBuf> {
    meta.as_os_str().as_encoded_bytes().ends_with(b".meta").then(|| meta.with_extension(""))
}

/// The asset that a path is about, be it that of the asset or of its `.meta` file.
pub(crate) fn subject_of(path: &Path) -> PathBuf {
    asset_of(path).unwrap_or_else(|| path.into())
}

/// [`read`] for one that a listing has shown to be a file. It fails for a pointer of Git LFS.
pub(crate) fn read_listed(store: &dyn Store, meta: &Path) -> Result<Vec<u8>> {
    let bytes = store.open(meta, None)?.copy(0..MAX_SIZE)?;
    if !bytes.starts_with(b"fileFormatVersion") {
        FileKind::of(&bytes).expect_content().map_err(|error| error.in_file(meta))?;
        return Ok(decode(&bytes).0.into_owned());
    }
    Ok(bytes)
}

/// The whole file, as UTF-8.
pub(crate) fn read(store: &dyn Store, meta: &Path) -> Result<Vec<u8>> {
    Ok(decode(&store.open_regular(meta)?.copy(0..MAX_SIZE)?).0.into_owned())
}

/// The same, or nothing if the asset has none. Only an obstacle is an error.
pub(crate) fn read_of(store: &dyn Store, asset: &Path) -> Result<Vec<u8>> {
    read(store, &of(asset))
        .or_else(|error| if error.is_obstacle() { Err(error) } else { Ok(Vec::new()) })
}

/// What a `.meta` file says of its guid.
#[derive(Default)]
pub(crate) struct MetaGuids {
    pub(crate) first: Option<Guid>,
    /// Another, if a merge has left it.
    pub(crate) second: Option<Guid>,
    /// Whether it is in Tuanjie's base64, from which the guid that references use does not follow.
    pub(crate) is_opaque: bool,
}

/// The guid of an asset, if its `.meta` file tells.
pub(crate) fn guid_of(store: &dyn Store, asset: &Path) -> Option<Guid> {
    let meta = of(asset);
    store.has_file(&meta).then(|| guids(store, &meta).ok()?.first)?
}

/// Unity puts the guid on the second line, so one short read finds it.
pub(super) fn guids(store: &dyn Store, meta: &Path) -> Result<MetaGuids> {
    let mut start = [0; 256];
    let len =
        store.read_start(meta, &mut start).map_err(|error| Error::from(error).in_file(meta))?;
    match guids_in(&start[..len]) {
        MetaGuids { first: None, is_opaque: false, .. } => Ok(guids_in(&read(store, meta)?)),
        found => Ok(found),
    }
}

#[cfg(any(test, feature = "internals"))]
pub(crate) fn guid_in(bytes: &[u8]) -> Option<Guid> {
    guids_in(bytes).first
}

pub(crate) fn guids_in(bytes: &[u8]) -> MetaGuids {
    let (text, _) = decode(bytes);
    let lines = text.split(|&byte| byte == b'\n' || byte == b'\r');
    let mut values = lines.filter_map(|line| match line.strip_prefix(b"guid:")?.trim_ascii() {
        [b'"', value @ .., b'"'] | [b'\'', value @ .., b'\''] | value => Some(value),
    });
    let value = values.next().unwrap_or_default();
    let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
    let first = Guid::from_hex(value);
    MetaGuids {
        first,
        second: values.next().and_then(Guid::from_hex).filter(|&second| Some(second) != first),
        is_opaque: value.len() >= 44 && value.iter().all(is_base64),
    }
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
