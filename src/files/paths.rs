//! Paths in one spelling, so that they can be compared.

use std::fs;
use std::path::{Component, Path, PathBuf};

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

/// The name of a stream that stands for no file.
pub(crate) const NAMELESS: &str = "<stdin>";
