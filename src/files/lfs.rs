//! What a checkout has in place of a file that Git LFS has not fetched.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::base::{Error, ErrorKind};

pub(super) const POINTER: &[u8] = b"version https://git-lfs";

/// What a pointer can have, by the specification.
pub(super) const POINTER_SIZES: Range<u64> = 100..1024;

/// The file in `objects` that these bytes stand for, if they are a pointer and it is there.
pub(super) fn fetched(bytes: &[u8], objects: &Path) -> Option<PathBuf> {
    let rest =
        bytes.strip_prefix(POINTER).filter(|_| POINTER_SIZES.contains(&(bytes.len() as u64)))?;
    let hash =
        str::from_utf8(rest).ok()?.lines().find_map(|line| line.strip_prefix("oid sha256:"))?;
    (hash.len() == 64 && hash.bytes().all(|digit| digit.is_ascii_hexdigit())).then_some(())?;
    Some(objects.join(&hash[..2]).join(&hash[2..4]).join(hash)).filter(|file| file.is_file())
}

pub(super) fn only_a_pointer() -> Error {
    Error::new(ErrorKind::LfsPointer, "this is a Git LFS pointer, not the file itself")
        .with_remedy("run `git lfs pull`, or for another revision `git lfs fetch origin REV`")
}
