//! The folders of a revision, each read when it is first reached.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use foldhash::HashMap;
use gix_hash::ObjectId;
use gix_object::TreeRefIter;
use gix_object::tree::EntryKind as Mode;

use super::repository::Repository;
use crate::base::parallel::lock;

/// A repository, and the folders that have been read of it. Two revisions share nearly all of
/// theirs, and with them what is known of the files.
pub(super) struct Forest {
    pub(super) repository: Arc<Repository>,
    folders: Mutex<HashMap<ObjectId, Arc<GitFolder>>>,
}

#[derive(Default)]
pub(super) struct GitFolder {
    /// Sorted by name.
    pub(super) entries: Box<[GitEntry]>,
    /// The repository that has the entries. An empty folder needs none.
    pub(super) repository: Option<Arc<Repository>>,
}

pub(super) struct GitEntry {
    pub(super) name: Box<[u8]>,
    pub(super) mode: Mode,
    pub(super) id: ObjectId,
    below: OnceLock<Arc<GitFolder>>,
    /// The first bytes of a file, once they have been asked for.
    pub(super) start: OnceLock<Box<[u8]>>,
}

impl Forest {
    pub(super) fn new(repository: Arc<Repository>) -> Arc<Self> {
        Arc::new(Self { repository, folders: Mutex::default() })
    }

    pub(super) fn folder(
        &self,
        repository: &Arc<Repository>,
        id: ObjectId,
    ) -> io::Result<Arc<GitFolder>> {
        if let Some(known) = lock(&self.folders).get(&id) {
            return Ok(known.clone());
        }
        let (bytes, mut entries) = (repository.objects.read(&id)?, Vec::new());
        for entry in TreeRefIter::from_bytes(&bytes, repository.objects.hash()) {
            let entry = entry.map_err(|error| io::Error::other(error.to_string()))?;
            let (name, (below, start)) = (entry.filename.to_vec().into(), Default::default());
            entries.push(GitEntry {
                name,
                mode: entry.mode.kind(),
                id: entry.oid.into(),
                below,
                start,
            });
        }
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        let folder = GitFolder { entries: entries.into(), repository: Some(repository.clone()) };
        Ok(lock(&self.folders).entry(id).or_insert(Arc::new(folder)).clone())
    }

    /// What is in `entry` of `parent`, if it is a folder. `place` says where a submodule would be
    /// checked out; one that is not there is empty, as in a fresh clone.
    pub(super) fn below<'f>(
        &self,
        (parent, entry): (&GitFolder, &'f GitEntry),
        place: impl FnOnce() -> PathBuf,
    ) -> io::Result<Option<&'f GitFolder>> {
        let Some(repository) = parent.repository.as_ref().filter(|_| entry.is_folder()) else {
            return Ok(None);
        };
        if let Some(known) = entry.below.get() {
            return Ok(Some(known));
        }
        let folder = match entry.mode {
            Mode::Tree => self.folder(repository, entry.id)?,
            _ => self.submodule(&place(), entry.id)?,
        };
        Ok(Some(entry.below.get_or_init(|| folder)))
    }

    fn submodule(&self, place: &Path, commit: ObjectId) -> io::Result<Arc<GitFolder>> {
        if !place.join(".git").exists() {
            return Ok(Arc::default());
        }
        let failed = |error: crate::base::Error| io::Error::other(error.reason());
        let repository = Repository::above(place).map_err(failed)?;
        self.folder(&repository, repository.tree_of(&commit.to_string()).map_err(failed)?)
    }
}

impl GitFolder {
    pub(super) fn entry(&self, name: &[u8]) -> Option<&GitEntry> {
        self.entries
            .binary_search_by(|entry| (*entry.name).cmp(name))
            .ok()
            .map(|at| &self.entries[at])
    }
}

impl GitEntry {
    pub(super) fn is_folder(&self) -> bool {
        matches!(self.mode, Mode::Tree | Mode::Commit)
    }
}
