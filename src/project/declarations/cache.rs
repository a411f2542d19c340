//! Reading each file of code once.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};

use super::assembly::Assembly;
use super::csharp;
use super::declared::{ClassName, Declarations, SOURCE_CLASS};
use crate::base::parallel::{Lazy, LazyMap};
use crate::files::{FileKind, Store};
use crate::unity::{FileId, Guid, Reference};

/// The largest C# file that is read. Generated ones reach a few megabytes.
const LARGEST_SOURCE: u64 = 8 << 20;

/// What has been read of a project's code. A file that cannot be read declares nothing.
#[derive(Default)]
pub(crate) struct CodeCache {
    classes: LazyMap<PathBuf, HashMap<FileId, ClassName>>,
    files: LazyMap<PathBuf, Arc<CodeFile>>,
    /// The files of code by their names, without the extension.
    pub(crate) by_stem: Lazy<FilesByName>,
    /// The same by the [names](names_in) of the types that they may declare.
    pub(crate) by_name: OnceLock<FilesByName>,
    /// By the script and the full name of a class. `None` if they are not all known.
    pub(crate) members: LazyMap<(Reference, String), Option<Arc<MemberNames>>>,
    /// For the assets that listeners call.
    pub(crate) objects: LazyMap<Guid, ObjectClasses>,
}

/// Those of a class and its bases.
#[derive(Default)]
pub(crate) struct MemberNames {
    pub(crate) methods: HashSet<String>,
    /// The present and the former names of those that may be saved.
    pub(crate) fields: HashSet<String>,
}

/// The class of a saved object.
#[derive(Clone)]
pub(crate) struct ObjectClass {
    pub(crate) name: ClassName,
    /// Null for a built-in class.
    pub(crate) script: Reference,
}

pub(crate) type ObjectClasses = HashMap<FileId, ObjectClass>;

/// Sorted hashes of names, each with a file: its folder, and its place in that.
pub(crate) type FilesByName = Vec<(u64, (usize, usize))>;

pub(crate) struct CodeFile {
    /// `None` for the types that are built in.
    pub(crate) path: Option<PathBuf>,
    pub(crate) declarations: Declarations,
    by_name: HashMap<String, Vec<usize>>,
}

impl CodeFile {
    pub(crate) fn new(path: Option<PathBuf>, declarations: Declarations) -> Self {
        let mut by_name = HashMap::<_, Vec<_>>::default();
        for (at, name) in declarations.names().enumerate() {
            by_name.entry(name.into()).or_default().push(at);
        }
        Self { path, declarations, by_name }
    }

    /// The positions of the types that have this last name.
    pub(crate) fn types_named(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }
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

    /// All that a file declares. It does not use rayon.
    pub(crate) fn file(&self, store: &dyn Store, file: &Path) -> Arc<CodeFile> {
        let read = || {
            let found = match is_assembly(file) {
                true => assembly(store, file).and_then(|assembly| assembly.declarations()),
                false => source(store, file, csharp::declarations),
            };
            Arc::new(CodeFile::new(Some(file.into()), found.unwrap_or_default()))
        };
        self.files.with(file.into(), read, Arc::clone)
    }
}

/// The last names of the types that a file may declare, found without parsing it.
pub(crate) fn names_in(store: &dyn Store, file: &Path) -> Vec<String> {
    let names = match is_assembly(file) {
        true => assembly(store, file).map(|assembly| assembly.names()),
        false => source(store, file, csharp::possible_names),
    };
    names.unwrap_or_default()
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
    FileKind::of(&bytes[..bytes.len().min(64)]).expect_content().ok()?;
    Some(csharp::with_text(&bytes, read))
}
