//! The files of one revision, under the paths that a checkout would give them.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use gix_hash::ObjectId;
use gix_object::tree::EntryKind as Mode;

use super::command::path_of;
use super::repository::Repository;
use super::tree::{Forest, GitEntry, GitFolder};
use crate::base::{Error, Result};
use crate::files::input::Input;
use crate::files::lfs;
use crate::files::map::MayMap;
use crate::files::paths::absolute;
use crate::files::store::{Disk, EntryKind, Store};

/// As many links as Linux follows for one path.
const MOST_LINKS: usize = 40;

#[derive(Clone)]
pub(crate) struct Revision {
    pub(super) forest: Arc<Forest>,
    pub(super) tree: ObjectId,
    root: Arc<GitFolder>,
    /// As the user gave it.
    name: String,
}

/// What a path leads to.
enum GitPlace<'r> {
    Folder(&'r GitFolder),
    File(&'r Repository, &'r GitEntry),
    /// What a checkout leaves alone: all outside the repository, and Unity's cache of packages.
    Disk,
}

impl Revision {
    /// The revision `name` of the repository that holds `place`.
    pub(crate) fn open(place: &Path, name: &str) -> Result<Self> {
        let forest = Forest::new(Repository::meant_for(place)?);
        Self::of_tree(&forest, forest.repository.tree_of(name)?, name)
    }

    /// Another revision of the same repository.
    pub(crate) fn sibling(&self, name: &str) -> Result<Self> {
        Self::of_tree(&self.forest, self.repository().tree_of(name)?, name)
    }

    pub(super) fn of_tree(forest: &Arc<Forest>, tree: ObjectId, name: &str) -> Result<Self> {
        let root = forest.folder(&forest.repository, tree);
        let root = root.map_err(|error| Error::from(error).in_file(forest.repository.top()))?;
        Ok(Self { forest: forest.clone(), tree, root, name: name.into() })
    }

    pub(crate) fn repository(&self) -> &Repository {
        &self.forest.repository
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// That of its tree, which names it too.
    #[cfg(feature = "python")]
    pub(crate) fn hash(&self) -> String {
        self.tree.to_string()
    }

    /// The hash of a file's content, as git has it.
    #[cfg(feature = "cli")]
    pub(crate) fn blob_at(&self, file: &Path) -> Option<ObjectId> {
        if let (GitPlace::File(_, entry), _) = self.find(file).ok()? {
            Some(entry.id)
        } else {
            None
        }
    }

    /// Follows a path and the links in it. Also returns where those have led.
    fn find<'p>(&self, path: &'p Path) -> io::Result<(GitPlace<'_>, Cow<'p, Path>)> {
        let is_plain = path.is_absolute()
            && !path.as_os_str().as_encoded_bytes().windows(2).any(|it| it == b"..");
        let mut path = if is_plain { Cow::Borrowed(path) } else { absolute(path).into() };
        for _ in 0..MOST_LINKS {
            match self.descend(&path)? {
                Ok(place) => return Ok((place, path)),
                Err(linked) => path = linked.into(),
            }
        }
        Err(io::ErrorKind::NotFound.into())
    }

    /// The inner error is the path after the first link.
    fn descend(&self, path: &Path) -> io::Result<Result<GitPlace<'_>, PathBuf>> {
        let Some(inner) = self.repository().within(path) else { return Ok(Ok(GitPlace::Disk)) };
        let (mut folder, mut names) = (&*self.root, inner.components());
        while let Some(name) = names.next() {
            let (name, rest) = (name.as_os_str().as_encoded_bytes(), names.as_path());
            let (Some(entry), Some(repository)) = (folder.entry(name), &folder.repository) else {
                let is_cache = name == b"Library" && folder.entry(b"ProjectSettings").is_some();
                return if is_cache { Ok(Ok(GitPlace::Disk)) } else { Err(self.absent()) };
            };
            let here = || path.ancestors().nth(rest.iter().count()).unwrap_or(path).to_owned();
            match self.forest.below((folder, entry), here)? {
                Some(below) => folder = below,
                None if entry.mode == Mode::Link => {
                    let mut linked = here();
                    linked.pop();
                    for part in
                        path_of(&repository.objects.read(&entry.id)?).join(rest).components()
                    {
                        if part == Component::ParentDir {
                            _ = linked.pop()
                        } else {
                            linked.push(part)
                        }
                    }
                    return Ok(Err(linked));
                }
                None if rest.as_os_str().is_empty() => {
                    return Ok(Ok(GitPlace::File(repository, entry)));
                }
                None => return Err(self.absent()),
            }
        }
        Ok(Ok(GitPlace::Folder(folder)))
    }

    fn absent(&self) -> io::Error {
        io::Error::new(io::ErrorKind::NotFound, format!("`{}` has no such file", self.name))
    }
}

/// A file's bytes, or else where Git LFS has them.
fn content(repository: &Repository, entry: &GitEntry) -> io::Result<Result<Vec<u8>, PathBuf>> {
    let bytes = repository.objects.read(&entry.id)?;
    Ok(lfs::fetched(&bytes, &repository.lfs).map_or(Ok(bytes), Err))
}

impl Store for Revision {
    fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, EntryKind)>> {
        let typed = |entry: &GitEntry| {
            let kind = match entry.mode {
                Mode::Tree | Mode::Commit => EntryKind::Folder,
                Mode::Link => EntryKind::Link,
                Mode::Blob | Mode::BlobExecutable => EntryKind::File,
            };
            (path_of(&entry.name).into(), kind)
        };
        match self.find(folder)? {
            (GitPlace::Folder(folder), _) => Ok(folder.entries.iter().map(typed).collect()),
            (GitPlace::File(..), _) => Err(io::ErrorKind::NotADirectory.into()),
            (GitPlace::Disk, path) => Disk.list(&path),
        }
    }

    fn stat(&self, path: &Path) -> io::Result<(EntryKind, u64)> {
        let (repository, entry) = match self.find(path)? {
            (GitPlace::Folder(_), _) => return Ok((EntryKind::Folder, 0)),
            (GitPlace::File(repository, entry), _) => (repository, entry),
            (GitPlace::Disk, path) => return Disk.stat(&path),
        };
        // If the content is lacking, opening the file will say so.
        let size = repository.objects.size(&entry.id).unwrap_or(0);
        match lfs::POINTER_SIZES.contains(&size).then(|| content(repository, entry)) {
            Some(Ok(Err(fetched))) => Disk.stat(&fetched),
            _ => Ok((EntryKind::File, size)),
        }
    }

    fn kind(&self, path: &Path) -> Option<EntryKind> {
        match self.find(path).ok()? {
            (GitPlace::Folder(_), _) => Some(EntryKind::Folder),
            (GitPlace::File(..), _) => Some(EntryKind::File),
            (GitPlace::Disk, path) => Disk.kind(&path),
        }
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        match self.find(path)? {
            (GitPlace::Disk, path) => Disk.resolve(&path),
            (_, path) => Ok(path.components().collect()),
        }
    }

    fn open(&self, file: &Path, may_map: Option<MayMap>) -> Result<Input> {
        let blame = |error: io::Error| Error::from(error).in_file(file);
        let on_disk = match self.find(file).map_err(blame)? {
            (GitPlace::Folder(_), _) => return Err(blame(io::ErrorKind::IsADirectory.into())),
            (GitPlace::File(repository, entry), _) => {
                match content(repository, entry).map_err(blame)? {
                    Ok(bytes) => return Ok(Input::from_bytes(file, bytes)),
                    Err(fetched) => fetched,
                }
            }
            (GitPlace::Disk, path) => path.into(),
        };
        Ok(Disk.open(&on_disk, may_map)?.named(file))
    }

    fn read_start(&self, file: &Path, buffer: &mut [u8]) -> io::Result<usize> {
        let (repository, entry) = match self.find(file)? {
            (GitPlace::Folder(_), _) => return Err(io::ErrorKind::IsADirectory.into()),
            (GitPlace::File(repository, entry), _) => (repository, entry),
            (GitPlace::Disk, path) => return Disk.read_start(&path, buffer),
        };
        if let Some(start) = entry.start.get() {
            return io::Read::read(&mut &start[..], buffer);
        }
        let len = match content(repository, entry)? {
            Ok(bytes) => io::Read::read(&mut &bytes[..], buffer)?,
            Err(fetched) => Disk.read_start(&fetched, buffer)?,
        };
        entry.start.get_or_init(|| buffer[..len].into());
        Ok(len)
    }
}
