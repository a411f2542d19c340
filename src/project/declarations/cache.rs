//! Reading each file of code once.

use std::path::{Path, PathBuf};

use foldhash::HashMap;

use super::assembly::Assembly;
use super::csharp;
use super::declared::{ClassName, SOURCE_CLASS};
use crate::base::parallel::LazyMap;
use crate::files::Store;
use crate::unity::FileId;

/// The largest C# file that is read. Generated ones reach a few megabytes.
const LARGEST_SOURCE: u64 = 16 << 20;

/// What has been read of a project's code. A file that cannot be read declares nothing.
#[derive(Default)]
pub(crate) struct CodeCache {
    classes: LazyMap<PathBuf, HashMap<FileId, ClassName>>,
}

impl CodeCache {
    /// The class that has this ID in a file. It reads no members, and does not use rayon.
    pub(crate) fn class(&self, store: &dyn Store, file: &Path, id: FileId) -> Option<ClassName> {
        let read = || match is_assembly(file) {
            true => assembly(store, file).and_then(|it| it.classes()).unwrap_or_default(),
            false => {
                let stem = file.file_stem().unwrap_or_default().to_string_lossy();
                let class = source(store, file, |text| csharp::class_of_file(text, &stem));
                class.flatten().map(|class| (SOURCE_CLASS, class)).into_iter().collect()
            }
        };
        self.classes.with(file.into(), read, |classes| classes.get(&id).cloned())
    }
}

pub(crate) fn is_assembly(file: &Path) -> bool {
    has_extension(file, "dll")
}

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn assembly(store: &dyn Store, file: &Path) -> Option<Assembly> {
    Assembly::read(&store.open_regular(file).ok()?)
}

fn source<T>(store: &dyn Store, file: &Path, read: impl FnOnce(&str) -> T) -> Option<T> {
    let input = has_extension(file, "cs").then(|| store.open_regular(file).ok())??;
    let bytes = (input.size()? <= LARGEST_SOURCE).then(|| input.bytes().ok())??;
    Some(csharp::with_text(&bytes, read))
}
