//! Listing a tree of folders, a level at a time and in parallel.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use rayon::prelude::*;

use super::store::{EntryKind, Store};

/// One folder, with what was picked of its files in the order of their names.
pub(crate) struct ListedFolder<T> {
    /// Which of the tops it is below.
    pub(crate) top: usize,
    pub(crate) path: PathBuf,
    pub(crate) files: io::Result<Vec<T>>,
}

struct QueuedFolder {
    top: usize,
    path: PathBuf,
    /// The same, with links resolved.
    real: PathBuf,
}

/// Every folder below `tops`, by top and then by path. Links are followed, but each folder is
/// listed once, so a loop of links ends. What Unity [ignores](is_hidden) is left out, and so are
/// its caches.
pub(crate) fn folders<T: Send>(
    store: &dyn Store,
    tops: &[PathBuf],
    pick: impl Fn(OsString) -> Option<T> + Sync,
) -> Vec<ListedFolder<T>> {
    let start = |(top, path): (usize, &PathBuf)| {
        Some(QueuedFolder { top, path: path.clone(), real: store.resolve(path).ok()? })
    };
    let mut level: Vec<_> = tops.iter().enumerate().filter_map(start).collect();
    let (mut seen, mut links, mut listed) = (HashSet::default(), Vec::new(), Vec::new());
    while !level.is_empty() {
        level.retain(|folder| seen.insert(folder.real.clone()));
        let read = level.par_drain(..).map(|folder| {
            let mut below = Subfolders::default();
            let files = read(store, &folder, &pick, &mut below);
            (ListedFolder { top: folder.top, path: folder.path, files }, below)
        });
        for (folder, mut below) in read.collect::<Vec<_>>() {
            listed.push(folder);
            level.append(&mut below.folders);
            links.append(&mut below.links);
        }
        // Links wait until the end, so that a folder goes by its own name if it has one here.
        if level.is_empty() {
            level.append(&mut links);
        }
    }
    listed.sort_by(|a, b| (a.top, &a.path).cmp(&(b.top, &b.path)));
    listed
}

#[derive(Default)]
struct Subfolders {
    folders: Vec<QueuedFolder>,
    links: Vec<QueuedFolder>,
}

fn read<T>(
    store: &dyn Store,
    folder: &QueuedFolder,
    pick: impl Fn(OsString) -> Option<T>,
    below: &mut Subfolders,
) -> io::Result<Vec<T>> {
    let mut entries = store.list(&folder.path)?;
    entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    let mut files = Vec::new();
    for (name, kind) in entries.into_iter().filter(|(name, _)| !is_hidden(name)) {
        // Opening a named pipe would hang, so only regular files are picked, and broken links,
        // which fail when they are opened.
        let is_link = kind == EntryKind::Link;
        let target =
            if is_link { store.kind(&folder.path.join(&name)).unwrap_or(kind) } else { kind };
        if matches!(target, EntryKind::File | EntryKind::Link) {
            files.extend((!is_temporary(&name)).then(|| pick(name)).flatten());
        } else if target == EntryKind::Folder && !is_cache(store, &folder.path, &name) {
            let (top, path) = (folder.top, folder.path.join(&name));
            match is_link {
                true => below.links.extend(store.resolve(&path).map(|real| QueuedFolder {
                    top,
                    path,
                    real,
                })),
                false => {
                    below.folders.push(QueuedFolder { top, path, real: folder.real.join(&name) })
                }
            }
        }
    }
    Ok(files)
}

/// Whether Unity ignores a file or folder of this name.
pub(crate) fn is_hidden(name: &OsStr) -> bool {
    matches!(name.as_encoded_bytes(), [b'.', ..] | [.., b'~']) || name.eq_ignore_ascii_case("cvs")
}

/// Unity ignores these files too.
fn is_temporary(name: &OsStr) -> bool {
    name.as_encoded_bytes().last_chunk::<4>().is_some_and(|end| end.eq_ignore_ascii_case(b".tmp"))
}

fn is_cache(store: &dyn Store, parent: &Path, name: &OsStr) -> bool {
    (name == "Library" || name == "Temp") && is_unity_project(store, parent)
}

pub(crate) fn is_unity_project(store: &dyn Store, root: &Path) -> bool {
    store.has_folder(&root.join("Assets")) && store.has_folder(&root.join("ProjectSettings"))
}
