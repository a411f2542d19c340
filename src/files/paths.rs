//! Paths in one spelling, so that they can be compared.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf, Prefix};

pub(super) use dunce::canonicalize as canonical;

use crate::base::text::{composed, is_same_name};

/// Whether users here type names in any case, as the system's usual file systems allow.
pub(super) const IGNORES_CASE: bool = cfg!(any(windows, target_os = "macos"));

/// `path` from the root of the file system, with `..` resolved. Links are followed only where a
/// `..` leaves them, so that a file reached through a link stays in the project that links it.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    let mut plain = PathBuf::new();
    let whole = std::path::absolute(path);
    for part in dunce::simplified(whole.as_deref().unwrap_or(path)).components() {
        match part {
            Component::Prefix(drive) if matches!(drive.kind(), Prefix::Disk(_)) => {
                plain.push(drive.as_os_str().to_ascii_uppercase())
            }
            Component::ParentDir => {
                if plain.is_symlink() {
                    plain = canonical(&plain).unwrap_or(plain);
                }
                plain.pop();
            }
            _ => plain.push(part),
        }
    }
    plain
}

/// The way from `root` to `file`, both absolute.
pub(crate) fn relative(root: &Path, file: &Path) -> String {
    let shared = root.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return slashed(file);
    }
    let up = root.components().skip(shared).map(|_| "..".into());
    let down = file.components().skip(shared).map(|part| part.as_os_str().to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}

/// Whether two names are canonically equivalent, in any case if the system ignores that.
pub(crate) fn is_same_file_name(a: &OsStr, b: &OsStr) -> bool {
    let is_same = |(a, b): (&str, &str)| match IGNORES_CASE {
        true => composed(a).to_lowercase() == composed(b).to_lowercase(),
        false => is_same_name(a, b),
    };
    a == b || a.to_str().zip(b.to_str()).is_some_and(is_same)
}

/// A path with `/` between its names, as outputs have it on every system.
pub(crate) fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

/// The name of a stream that stands for no file.
pub(crate) const NAMELESS: &str = "<stdin>";
