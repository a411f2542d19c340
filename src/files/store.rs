//! Where a project's files are kept. Everything above reads them through a [`Store`].

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::panic::RefUnwindSafe;
use std::path::{Component, Path, PathBuf};

use foldhash::HashMap;

use super::input::Input;
use super::map::MayMap;
use super::paths::{IGNORES_CASE, canonical, is_same_file_name};
use crate::base::{Error, ErrorKind, Result};

/// A tree of files that can be listed and read.
pub(crate) trait Store: Send + Sync + RefUnwindSafe {
    /// The entries of a folder, in any order. Links are not followed.
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, EntryKind)>>;

    /// What is at `path`, and its size. Links are followed, so only a broken one is a link.
    fn stat(&self, path: &Path) -> io::Result<(EntryKind, u64)>;

    /// The same without the size, which may cost more.
    fn kind(&self, path: &Path) -> Option<EntryKind> {
        Some(self.stat(path).ok()?.0)
    }

    /// The one name of what is at `path`, whichever links lead there.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf>;

    /// Opens a file. With `may_map`, it may be mapped.
    fn open(&self, file: &Path, may_map: Option<MayMap>) -> Result<Input>;

    /// Reads the start of a file in one step, and returns how many bytes that gave. The
    /// buffer has the same size each time.
    fn read_start(&self, file: &Path, buffer: &mut [u8]) -> io::Result<usize>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EntryKind {
    File,
    Folder,
    Link,
    /// A pipe or a device.
    Special,
}

impl dyn Store + '_ {
    pub(crate) fn has_file(&self, path: &Path) -> bool {
        self.kind(path) == Some(EntryKind::File)
    }

    pub(crate) fn has_folder(&self, path: &Path) -> bool {
        self.kind(path) == Some(EntryKind::Folder)
    }

    pub(crate) fn has(&self, path: &Path) -> bool {
        self.kind(path).is_some_and(|kind| kind != EntryKind::Link)
    }

    /// Opens a file that the user has not named. A pipe in its place would wait for a writer.
    pub(crate) fn open_regular(&self, file: &Path) -> Result<Input> {
        if matches!(self.kind(file), Some(EntryKind::Folder | EntryKind::Special)) {
            let error = Error::new(ErrorKind::Foreign, "it is not a regular file");
            return Err(error.with_remedy("restore it from version control").in_file(file));
        }
        self.open(file, None)
    }

    /// All of a small file.
    pub(crate) fn read(&self, file: &Path) -> Result<Vec<u8>> {
        self.open_regular(file)?.copy(0..u64::MAX)
    }

    /// A path that was typed, with each name as it is stored: composed or decomposed, and where the
    /// system ignores case, in its own.
    pub(crate) fn respelt(&self, path: &Path) -> PathBuf {
        self.respeller()(path)
    }

    /// The same for many paths, where each folder is listed once.
    pub(super) fn respeller(&self) -> impl FnMut(&Path) -> PathBuf {
        let mut listed = HashMap::<PathBuf, BTreeSet<OsString>>::default();
        move |path| {
            if path.as_os_str().is_ascii() && !IGNORES_CASE {
                return path.into();
            }
            let stored = path.components().fold(PathBuf::new(), |folder, part| {
                let Component::Normal(name) = part else { return folder.join(part) };
                let names = listed.entry(folder.clone()).or_insert_with(|| {
                    let entries = self.list(&Path::new(".").join(&folder));
                    entries.into_iter().flatten().map(|(own, _)| own).collect()
                });
                let is_it = |own: &&OsString| is_same_file_name(name, own);
                let own = names.get(name).or_else(|| names.iter().find(is_it));
                folder.join(own.map_or(name, OsString::as_os_str))
            });
            if stored == path { path.into() } else { stored }
        }
    }
}

/// The file system.
pub(crate) struct Disk;

impl Store for Disk {
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, EntryKind)>> {
        let typed = |entry: fs::DirEntry| Ok((entry.file_name(), entry.file_type()?.into()));
        fs::read_dir(folder)?.map(|entry| typed(entry?)).collect()
    }

    fn stat(&self, path: &Path) -> io::Result<(EntryKind, u64)> {
        // In this order, only a link costs a second call.
        let found = match fs::symlink_metadata(path) {
            Ok(found) => found,
            Err(error) => {
                // If the archive is damaged, opening the file will say so.
                let packed = Input::packed(path, |_, place| Ok(place.end - place.start));
                return packed.unwrap_or(Some(0)).map(|len| (EntryKind::File, len)).ok_or(error);
            }
        };
        let found = if found.is_symlink() { fs::metadata(path) } else { Ok(found) };
        Ok(found.map_or((EntryKind::Link, 0), |found| (found.file_type().into(), found.len())))
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        canonical(path)
    }

    fn open(&self, file: &Path, may_map: Option<MayMap>) -> Result<Input> {
        Input::open_with(file, may_map)
    }

    fn read_start(&self, file: &Path, buffer: &mut [u8]) -> io::Result<usize> {
        File::open(file)?.read(buffer)
    }
}

impl From<fs::FileType> for EntryKind {
    fn from(kind: fs::FileType) -> Self {
        match kind {
            _ if kind.is_file() => Self::File,
            _ if kind.is_dir() => Self::Folder,
            _ if kind.is_symlink() => Self::Link,
            _ => Self::Special,
        }
    }
}
