//! Paths in one spelling, so that they can be compared.

use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::base::text::is_same_name;

/// `path` from the root of the file system, with `..` resolved. Links are followed only where a
/// `..` leaves them, so that a file reached through a link stays in the project that links it.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    let path = if path.as_os_str().is_empty() { Path::new(".") } else { path };
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        match part {
            Component::ParentDir => {
                if plain.is_symlink() {
                    plain = fs::canonicalize(&plain).unwrap_or(plain);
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
        return file.to_string_lossy().replace('\\', "/");
    }
    let up = root.components().skip(shared).map(|_| "..".into());
    let down = file.components().skip(shared).map(|part| part.as_os_str().to_string_lossy());
    up.chain(down).collect::<Vec<_>>().join("/")
}

/// Whether two names are canonically equivalent.
pub(crate) fn is_same_file_name(a: &OsStr, b: &OsStr) -> bool {
    a == b || a.to_str().zip(b.to_str()).is_some_and(|(a, b)| is_same_name(a, b))
}

/// The name of a stream that stands for no file.
pub(crate) const NAMELESS: &str = "<stdin>";
