//! The names of JSON documents, which follow those of their files but never collide or escape.

use std::path::{Component, Path, PathBuf};

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_128;

/// File systems allow 255 bytes, which leaves room for a number and `.json`.
const LONGEST: usize = 230;

/// The deepest folder that is, or holds, each of these absolute paths.
pub(super) fn common_folder(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> PathBuf {
    let mut paths = paths.into_iter();
    let mut common = paths.next().map(|first| first.as_ref().to_owned()).unwrap_or_default();
    paths.for_each(|path| while !path.as_ref().starts_with(&common) && common.pop() {});
    common
}

pub(super) struct DocumentNames {
    top: PathBuf,
    /// Whether each name given out is a folder's, by the hash of its lower case: the output may
    /// be on a file system that ignores case.
    taken: HashMap<u128, bool>,
}

impl DocumentNames {
    pub(super) fn below(top: PathBuf) -> Self {
        Self { top, taken: HashMap::default() }
    }

    /// A relative path with `/`, for the file at an absolute one.
    pub(super) fn of(&mut self, file: &Path) -> String {
        let parts = file.strip_prefix(&self.top).unwrap_or(file).components();
        let mut parts = parts.filter(|part| matches!(part, Component::Normal(_))).peekable();
        let mut path = String::new();
        while let Some(part) = parts.next() {
            let (name, is_folder) = (part.as_os_str().to_string_lossy(), parts.peek().is_some());
            let end = (0..=LONGEST.min(name.len())).rfind(|&end| name.is_char_boundary(end));
            path = self.claim(path + &name[..end.unwrap_or(0)], is_folder);
            path.extend(is_folder.then_some('/'));
        }
        path
    }

    fn claim(&mut self, stem: String, is_folder: bool) -> String {
        let ending = if is_folder { "" } else { ".json" };
        let (mut name, mut number) = (format!("{stem}{ending}"), 1);
        loop {
            let key = xxh3_128(name.to_lowercase().as_bytes());
            if self.taken.get(&key).is_none_or(|&was_folder| was_folder && is_folder) {
                self.taken.insert(key, is_folder);
                return name;
            }
            number += 1;
            name = format!("{stem}~{number}{ending}");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_would_collide_are_numbered() {
        let mut names = DocumentNames::below("/top".into());
        let mut of = |path: &str| names.of(Path::new(path));
        assert_eq!(of("/top/A/Main.unity"), "A/Main.unity.json");
        assert_eq!(of("/top/A/main.unity"), "A/main.unity~2.json");
        assert_eq!(of("/top/A/Main.unity.json/B.prefab"), "A/Main.unity.json~2/B.prefab.json");
        assert_eq!(of("/top/A/Main.unity.json/C.prefab"), "A/Main.unity.json~2/C.prefab.json");
        assert_eq!(of("/elsewhere/Main.unity"), "elsewhere/Main.unity.json");
        let long = "é".repeat(124);
        let (first, second) =
            (of(&format!("/top/{long}1.unity")), of(&format!("/top/{long}2.unity")));
        assert!(first != second && second.len() <= 255);
    }
}
