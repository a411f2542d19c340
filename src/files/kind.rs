//! Telling Unity's text from the other things that bear its file extensions.

use crate::base::{Error, ErrorKind, Result};
use crate::yaml::HEAD;

pub(crate) const BOM: &[u8] = b"\xef\xbb\xbf";

/// Fails with cause and remedy unless `start`, the first bytes of a file, look like Unity YAML.
pub(crate) fn expect_unity_yaml(start: &[u8]) -> Result<()> {
    let start = &start[..start.len().min(HEAD)];
    let text = start.strip_prefix(BOM).unwrap_or(start).trim_ascii_start();
    let has = |needle: &[u8]| memchr::memmem::find(text, needle).is_some();
    let foreign = |cause, remedy| Err(Error::new(ErrorKind::Foreign, cause).with_remedy(remedy));
    expect_content(text)?;
    if text.is_empty() {
        foreign("the file is empty", "restore it from version control, or save it again in Unity")
    } else if text.starts_with(b"\xff\xfe")
        || text.starts_with(b"\xfe\xff")
        || has(b"%\0Y\0A\0M\0L")
    {
        foreign("the file is UTF-16, which Unity does not read", "save it as UTF-8")
    } else if is_binary_asset(start) {
        Err(Error::new(ErrorKind::Binary, "Unity wrote this file in its binary format").with_remedy(
            "set Project Settings > Editor > Asset Serialization to Force Text, and save it again",
        ))
    } else if has(b"\r--- !u!") && !has(b"\n--- !u!") {
        foreign("its lines end in a lone CR", "convert the line endings to LF or CRLF")
    } else if text.starts_with(b"--- !u!") || has(b"\n--- !u!") || has(b"\n%TAG !u!") {
        Ok(())
    } else if text.starts_with(b"fileFormatVersion:") {
        foreign("this is a .meta file, which holds no objects", "name the asset beside it")
    } else if text.contains(&0) {
        foreign("this is binary data, not Unity YAML", "name a .unity, .prefab or .asset text file")
    } else {
        foreign(
            "this is not Unity YAML: no `--- !u!` header",
            "name a .unity, .prefab or .asset file",
        )
    }
}

/// Fails if a file of any format is a Git LFS pointer.
pub(crate) fn expect_content(start: &[u8]) -> Result<()> {
    if start.starts_with(b"version https://git-lfs") {
        let cause = "this is a Git LFS pointer, not the file itself";
        return Err(Error::new(ErrorKind::LfsPointer, cause).with_remedy("run `git lfs pull`"));
    }
    Ok(())
}

/// A serialized file has no magic number, but its third big-endian word is a small version.
fn is_binary_asset(start: &[u8]) -> bool {
    matches!(start.get(8..12), Some([0, 0, 0, 5..=40]))
}
