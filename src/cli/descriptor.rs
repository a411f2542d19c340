//! The files that the process has open, and how many it may have.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::path::Path;

/// The open file that a name such as `/dev/stdout` or `/dev/fd/3` stands for. Opened by that name,
/// it would be written from its start; and followed as a link, it would be replaced.
#[cfg(unix)]
pub(super) fn named_by(path: &Path) -> Option<io::Result<File>> {
    use std::fs;
    use std::os::fd::FromRawFd;

    /// As many as Linux follows.
    const MOST_LINKS: usize = 40;
    let descriptors = fs::canonicalize("/dev/fd").ok()?;
    let follow = |link: &std::path::PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let mut names = std::iter::successors(std::path::absolute(path).ok(), follow).take(MOST_LINKS);
    let number: libc::c_int = names.find_map(|name| {
        let number = name.file_name()?.to_str()?.parse().ok()?;
        (fs::canonicalize(name.parent()?).ok()? == descriptors).then_some(number)
    })?;
    // SAFETY: the call fails if nothing is open under that number, and else the copy is ours alone.
    Some(match unsafe { libc::fcntl(number, libc::F_DUPFD_CLOEXEC, 0) } {
        ..0 => Err(io::Error::last_os_error()),
        // SAFETY: as above.
        copy => Ok(unsafe { File::from_raw_fd(copy) }),
    })
}

/// The device that a name such as `NUL` or `\\.\pipe\out` stands for.
#[cfg(not(unix))]
pub(super) fn named_by(path: &Path) -> Option<io::Result<File>> {
    use std::path::{Component, Prefix};

    let whole = std::path::absolute(path).ok()?;
    let Component::Prefix(start) = whole.components().next()? else { return None };
    // `\\.\C:\` starts the path of a file.
    matches!(start.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
        .then(|| File::options().write(true).open(path))
}

/// How many files may be open at once.
pub(super) fn limit() -> usize {
    #[cfg(unix)]
    // SAFETY: the call only returns a number.
    let limit = unsafe { libc::sysconf(libc::_SC_OPEN_MAX) };
    #[cfg(not(unix))]
    let limit = -1;
    limit.try_into().unwrap_or(usize::MAX)
}
