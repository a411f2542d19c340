//! What a checkout has in place of a file that Git LFS has not fetched.

use crate::base::{Error, ErrorKind};

pub(super) const POINTER: &[u8] = b"version https://git-lfs";

pub(super) fn only_a_pointer() -> Error {
    Error::new(ErrorKind::LfsPointer, "this is a Git LFS pointer, not the file itself")
        .with_remedy("run `git lfs pull`")
}
