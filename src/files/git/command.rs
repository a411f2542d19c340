//! Running git, so that it neither writes nor fetches.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use gix_object::bstr::ByteSlice;

use crate::base::{Error, ErrorKind, Result};

/// What git prints when it is run in `folder`. If it fails, its first line is the cause.
pub(super) fn git(
    folder: &Path,
    args: impl IntoIterator<Item = impl AsRef<OsStr>>,
) -> Result<Vec<u8>> {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).arg("--literal-pathspecs").args(args).stdin(Stdio::null());
    command.envs([("GIT_OPTIONAL_LOCKS", "0"), ("GIT_NO_LAZY_FETCH", "1")]);
    // A hook or a diff driver gets these, which are meant for another folder.
    for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        command.env_remove(name);
    }
    let output = command.output().map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Error::new(ErrorKind::NotFound, "revisions need git")
            .with_remedy("install it, and put it on the PATH"),
        _ => Error::from(error).in_file("git"),
    })?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let said = String::from_utf8_lossy(&output.stderr);
    let cause = said.lines().next().unwrap_or_default().trim_start_matches("fatal: ");
    Err(Error::new(ErrorKind::Usage, format!("git says: {cause}")))
}

/// A path or a name as git stores it.
pub(super) fn path_of(bytes: &[u8]) -> PathBuf {
    bytes.to_path_lossy().into()
}
