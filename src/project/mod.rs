//! A project's files by guid. Nothing is listed or read until a guid is asked for, and then only
//! the `.meta` files that could answer.

mod folders;
mod guids;
mod layers;
mod listing;
pub(crate) mod meta;
mod named;
mod packages;
mod scripts;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub(crate) use self::folders::{absolute, relative, root_of};
use self::guids::{Guids, Meta};
use self::listing::{Folder, Kind};
pub(crate) use self::packages::Gap;
use self::packages::Packages;
pub(crate) use self::scripts::{SOURCE_CLASS, is_editor_script, is_package_script};
use crate::error::{Error, ErrorKind, Result};
use crate::id::Guid;
use crate::input::Input;
use crate::parallel::Lazy;

/// The folder whose `.meta` files resolve guids.
pub(crate) struct Project {
    /// Absolute. `None` for a stream that belongs nowhere, which has no assets.
    root: Option<PathBuf>,
    folders: Lazy<Vec<Folder>>,
    guids: [Lazy<Guids>; Kind::ALL.len()],
    packages: OnceLock<Packages>,
    layers: Lazy<Vec<String>>,
}

/// A file or folder that has a `.meta` file. It may itself be absent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Asset {
    /// Relative to the project, with `/`.
    pub(crate) path: String,
    pub(crate) file: PathBuf,
}

/// Why a guid may not name the asset that is found for it. Paths are relative to the project.
pub(crate) enum Doubt {
    /// The `.meta` file in which a merge has left it beside another.
    Conflict(String),
    /// The asset that is found, and another with the same guid.
    Shared([String; 2]),
}

impl Project {
    pub(crate) fn new(root: Option<PathBuf>) -> Self {
        Self {
            root,
            folders: Lazy::default(),
            guids: Default::default(),
            packages: OnceLock::new(),
            layers: Lazy::default(),
        }
    }

    pub(crate) fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// The way from the project to `file`, with `/`.
    pub(crate) fn relative(&self, file: &Path) -> String {
        match &self.root {
            Some(root) => relative(root, &absolute(file)),
            None => file.to_string_lossy().into_owned(),
        }
    }

    /// The folders whose files are the user's own: all but the cache of downloaded packages.
    pub(crate) fn own_folders(&self) -> Vec<PathBuf> {
        let Some(root) = self.root() else { return Vec::new() };
        let all = folders::tops(root).into_iter().chain([root.join("ProjectSettings")]);
        all.filter(|top| top.is_dir() && !top.starts_with(root.join("Library"))).collect()
    }

    /// The asset with this guid, of any kind.
    pub(crate) fn asset(&self, guid: Guid) -> Option<Asset> {
        self.find(guid, &Kind::ALL)
    }

    /// Whether [`Self::asset`] would find one.
    pub(crate) fn has(&self, guid: Guid) -> bool {
        !guid.is_builtin()
            && Kind::ALL.iter().any(|&kind| self.guids(kind).metas.contains_key(&guid))
    }

    pub(crate) fn doubt(&self, guid: Guid) -> Option<Doubt> {
        let meta = |&(folder, at): &Meta| self.folders()[folder].meta(at);
        let asset = |found| self.relative(&meta(found).with_extension(""));
        Kind::ALL.iter().find_map(|&kind| {
            let Guids { metas, copies, conflicts } = self.guids(kind);
            let shared =
                || copies.get(&guid).map(|copy| Doubt::Shared([&metas[&guid], copy].map(asset)));
            conflicts
                .get(&guid)
                .map(|found| Doubt::Conflict(self.relative(&meta(found))))
                .or_else(shared)
        })
    }

    pub(crate) fn packages(&self) -> &Packages {
        self.packages.get_or_init(|| Packages::of(self.root()))
    }

    /// The asset with this guid, among those that can have instances.
    pub(crate) fn source(&self, guid: Guid) -> Option<Asset> {
        self.find(guid, &[Kind::Source, Kind::Other])
    }

    /// Does the scanning that [`Self::source`] would, so that threads need not each do it.
    pub(crate) fn prepare_source(&self, guid: Guid) {
        if !guid.is_builtin() && !self.guids(Kind::Source).metas.contains_key(&guid) {
            self.guids(Kind::Other);
        }
    }

    /// The same for [`Self::script_name`].
    pub(crate) fn prepare_scripts(&self) {
        self.guids(Kind::Script);
    }

    /// The same for [`Self::asset`].
    pub(crate) fn prepare_assets(&self) {
        Kind::ALL.into_iter().for_each(|kind| _ = self.guids(kind));
    }

    fn find(&self, guid: Guid, kinds: &[Kind]) -> Option<Asset> {
        self.file_of(guid, kinds).map(|file| Asset { path: self.relative(&file), file })
    }

    fn file_of(&self, guid: Guid, kinds: &[Kind]) -> Option<PathBuf> {
        let mut kinds = kinds.iter().filter(|_| !guid.is_builtin());
        let (folder, at) = kinds.find_map(|&kind| self.guids(kind).metas.get(&guid).copied())?;
        Some(self.folders()[folder].meta(at).with_extension(""))
    }

    fn folders(&self) -> &[Folder] {
        let list = || self.root().map(|root| listing::list(folders::tops(root)));
        self.folders.get(|| list().unwrap_or_default())
    }

    fn guids(&self, kind: Kind) -> &Guids {
        self.guids[kind as usize].get(|| Guids::read(self.folders(), kind))
    }
}

impl Asset {
    pub(crate) fn open(&self) -> Result<Input> {
        // Opening a named pipe would wait for a writer.
        if self.file.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(Error::new(ErrorKind::Foreign, "it is not a regular file"));
        }
        Input::open(&self.file)
    }

    /// What to tell the user when reading the asset has failed.
    pub(crate) fn unreadable(&self, error: &Error) -> String {
        let line = error.line().map(|line| format!(":{line}")).unwrap_or_default();
        let reason = match error.io_error().map(std::io::Error::kind) {
            Some(std::io::ErrorKind::NotFound) => {
                "only its .meta file is there; fetch the file".into()
            }
            _ => error.reason(),
        };
        format!("cannot read {}{line}: {reason}", self.path)
    }

    pub(crate) fn stem(&self) -> String {
        self.file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn has_extension(&self, wanted: &str) -> bool {
        self.file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    }
}
