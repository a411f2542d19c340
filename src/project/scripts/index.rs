//! From the name of a type to the files that declare it.

use std::ops::Deref;
use std::panic::resume_unwind;
use std::sync::{Arc, LazyLock, Mutex};
use std::thread;

use xxhash_rust::xxh3::xxh3_64;

use crate::base::parallel::lock;
use crate::project::declarations::{CodeFile, DeclaredType, FilesByName, csharp, names_in};
use crate::project::guids::{Meta, metas_of};
use crate::project::listing::AssetGroup;
use crate::project::project::Project;

/// Fewer files than this are searched sooner than a thread starts.
const FILES_PER_THREAD: usize = 32;

/// The types of the engine and of Unity's packages, which no checkout has.
static UNITY_TYPES: LazyLock<Arc<CodeFile>> = LazyLock::new(|| {
    let text = concat!(include_str!("unity-types.cs"), include_str!("builtin-layouts.cs"));
    Arc::new(CodeFile::new(None, csharp::declarations(text)))
});

/// A declaration, and the file that it is in.
#[derive(Clone)]
pub(super) struct FoundType {
    pub(super) file: Arc<CodeFile>,
    at: usize,
}

impl Deref for FoundType {
    type Target = DeclaredType;

    fn deref(&self) -> &DeclaredType {
        &self.file.declarations.types[self.at]
    }
}

impl FoundType {
    /// Those of a file that have this [last name](crate::project::declarations::last_name).
    pub(super) fn all_in(file: &Arc<CodeFile>, name: &str) -> Vec<Self> {
        file.types_named(name).iter().map(|&at| Self { file: file.clone(), at }).collect()
    }

    pub(super) fn of_unity(name: &str) -> Vec<Self> {
        Self::all_in(&UNITY_TYPES, name)
    }

    /// Whether it only stands for a type of Unity's, which may differ between versions.
    pub(super) fn is_stand_in(&self) -> bool {
        self.file.path.is_none()
    }
}

impl Project {
    /// The types called `name` in the files called `stem`, which is where most types are.
    pub(super) fn types_in_files_named(&self, stem: &str, name: &str) -> Vec<FoundType> {
        let by_stem = self.code.by_stem.get(|| {
            let hash = |(folder, at): Meta| xxh3_64(self.folders()[folder].asset_stem(at));
            sorted(self.code_files().map(|meta| (hash(meta), meta)).collect())
        });
        self.types_among(by_stem, stem, name)
    }

    /// All types of the project that are called `name`. The first call searches every file for
    /// what it may declare. Only those that may have the name are parsed.
    pub(super) fn types_anywhere(&self, name: &str) -> Vec<FoundType> {
        self.types_among(self.files_by_name(), name, name)
    }

    /// The search has threads of its own, since a check asks where rayon cannot run.
    fn files_by_name(&self) -> &FilesByName {
        let files = self.code_files();
        self.code.by_name.get_or_init(|| {
            let files = Mutex::new(Vec::from_iter(files));
            let search = || {
                let names = std::iter::from_fn(|| lock(&files).pop()).flat_map(|meta| {
                    let names = names_in(self.store(), &self.file_at(meta)).into_iter();
                    names.map(move |name| (xxh3_64(name.as_bytes()), meta))
                });
                Vec::from_iter(names)
            };
            let count = rayon::current_num_threads().min(lock(&files).len() / FILES_PER_THREAD);
            thread::scope(|scope| {
                // If the system has no thread to spare, the others do its share.
                let spawn = |_| thread::Builder::new().spawn_scoped(scope, search).ok();
                let (others, mut all) = (Vec::from_iter((1..count).filter_map(spawn)), search());
                for other in others {
                    all.extend(other.join().unwrap_or_else(|panic| resume_unwind(panic)));
                }
                sorted(all)
            })
        })
    }

    fn types_among(&self, files: &FilesByName, key: &str, name: &str) -> Vec<FoundType> {
        let hash = xxh3_64(key.as_bytes());
        let files = files[files.partition_point(|&(own, _)| own < hash)..].iter();
        let files = files.take_while(|&&(own, _)| own == hash);
        let read = |meta| self.code.file(self.store(), &self.file_at(meta));
        files.flat_map(|&(_, meta)| FoundType::all_in(&read(meta), name)).collect()
    }

    fn code_files(&self) -> impl Iterator<Item = Meta> {
        metas_of(self.folders(), AssetGroup::Script)
    }
}

fn sorted(mut files: FilesByName) -> FilesByName {
    files.sort_unstable();
    files.dedup();
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stand_ins_are_all_understood() {
        let types = &UNITY_TYPES.declarations.types;
        assert!(types.len() > 500 && types.iter().all(|found| found.is_whole));
    }
}
