//! Files that are nowhere on disk, for tests and fuzzing.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use foldhash::HashMap;

use super::input::Input;
use super::map::MayMap;
use super::store::{EntryKind, Store};
use crate::base::Result;
use crate::base::parallel::lock;

#[derive(Default)]
pub(crate) struct InMemory(Mutex<HashMap<PathBuf, MemoryEntry>>);

enum MemoryEntry {
    File(Vec<u8>),
    Folder(BTreeMap<OsString, EntryKind>),
}

impl InMemory {
    /// Makes or replaces a file, and makes the folders above it.
    pub(crate) fn write(&self, file: &Path, bytes: Vec<u8>) {
        let mut entries = lock(&self.0);
        if entries.insert(file.into(), MemoryEntry::File(bytes)).is_some() {
            return;
        }
        for (path, folder) in file.ancestors().zip(file.ancestors().skip(1)) {
            let kind = if path == file { EntryKind::File } else { EntryKind::Folder };
            let entry =
                entries.entry(folder.into()).or_insert(MemoryEntry::Folder(BTreeMap::new()));
            if let MemoryEntry::Folder(names) = entry {
                names.extend(path.file_name().map(|name| (name.into(), kind)));
            }
        }
    }

    fn with<T>(&self, path: &Path, read: impl FnOnce(&MemoryEntry) -> Option<T>) -> io::Result<T> {
        lock(&self.0).get(path).and_then(read).ok_or(io::ErrorKind::NotFound.into())
    }

    fn bytes(&self, file: &Path) -> io::Result<Vec<u8>> {
        self.with(file, |entry| {
            if let MemoryEntry::File(bytes) = entry { Some(bytes.clone()) } else { None }
        })
    }
}

impl Store for InMemory {
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, EntryKind)>> {
        self.with(folder, |entry| match entry {
            MemoryEntry::Folder(names) => Some(names.clone().into_iter().collect()),
            MemoryEntry::File(_) => None,
        })
    }

    fn stat(&self, path: &Path) -> io::Result<(EntryKind, u64)> {
        self.with(path, |entry| match entry {
            MemoryEntry::File(bytes) => Some((EntryKind::File, bytes.len() as u64)),
            MemoryEntry::Folder(_) => Some((EntryKind::Folder, 0)),
        })
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        self.stat(path).map(|_| path.into())
    }

    fn open(&self, file: &Path, _: Option<MayMap>) -> Result<Input> {
        Ok(Input::from_bytes(file, self.bytes(file)?))
    }

    fn read_start(&self, file: &Path, buffer: &mut [u8]) -> io::Result<usize> {
        io::Read::read(&mut &self.bytes(file)?[..], buffer)
    }
}
