//! From the name of a type to the files that declare it.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use rayon::prelude::*;

use crate::project::declarations::{CodeFile, DeclaredType, csharp, name_table, names_in};
use crate::project::listing::AssetGroup;
use crate::project::project::Project;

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
        let stem_of = |file: &Path| file.file_stem().map(|stem| stem.to_string_lossy().into());
        let by_stem =
            self.code.by_stem.get(|| name_table(self.code_files().iter().map(|it| stem_of(it))));
        self.types_among(by_stem.get(stem), name)
    }

    /// All types of the project that are called `name`. The first call searches every file for
    /// what it may declare, with rayon. Only those that may have the name are parsed.
    pub(super) fn types_anywhere(&self, name: &str) -> Vec<FoundType> {
        let by_name = self.code.by_name.get(|| {
            let names = self.code_files().par_iter().map(|file| names_in(self.store(), file));
            name_table(names.collect::<Vec<_>>())
        });
        self.types_among(by_name.get(name), name)
    }

    fn types_among(&self, files: Option<&Vec<usize>>, name: &str) -> Vec<FoundType> {
        let read = |&at: &usize| self.code.file(self.store(), &self.code_files()[at]);
        files.into_iter().flatten().flat_map(|at| FoundType::all_in(&read(at), name)).collect()
    }

    fn code_files(&self) -> &[PathBuf] {
        self.code.paths.get(|| {
            let metas = self
                .folders()
                .iter()
                .flat_map(|folder| folder.of_kind(AssetGroup::Script).map(|at| folder.meta(at)));
            metas.map(|meta| meta.with_extension("")).collect()
        })
    }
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
