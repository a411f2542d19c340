//! Listing a tree of folders, a level at a time and in parallel.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use foldhash::HashSet;
use rayon::prelude::*;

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
/// listed once, so a loop of links ends. Hidden folders and Unity's caches are left out.
pub(crate) fn folders<T: Send>(
    tops: &[PathBuf],
    pick: impl Fn(OsString) -> Option<T> + Sync,
) -> Vec<ListedFolder<T>> {
    let start = |(top, path): (usize, &PathBuf)| {
        Some(QueuedFolder { top, path: path.clone(), real: fs::canonicalize(path).ok()? })
    };
    let mut level: Vec<_> = tops.iter().enumerate().filter_map(start).collect();
    let (mut seen, mut links, mut listed) = (HashSet::default(), Vec::new(), Vec::new());
    while !level.is_empty() {
        level.retain(|folder| seen.insert(folder.real.clone()));
        let read = level.par_drain(..).map(|folder| {
            let mut below = Subfolders::default();
            let files = read(&folder, &pick, &mut below);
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
    folder: &QueuedFolder,
    pick: impl Fn(OsString) -> Option<T>,
    below: &mut Subfolders,
) -> io::Result<Vec<T>> {
    let typed = |entry: fs::DirEntry| Ok((entry.file_name(), entry.file_type()?));
    let mut entries: Vec<_> =
        fs::read_dir(&folder.path)?.map(|entry| typed(entry?)).collect::<io::Result<_>>()?;
    entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    let mut files = Vec::new();
    for (name, kind) in entries {
        // Opening a named pipe would hang, so only regular files are picked, and broken links,
        // which fail when they are opened.
        let target = match kind.is_symlink() {
            true => fs::metadata(folder.path.join(&name)).map(|found| found.file_type()).ok(),
            false => Some(kind),
        };
        if target.is_none_or(|target| target.is_file()) {
            files.extend(pick(name));
        } else if target.is_some_and(|target| target.is_dir()) && !is_skipped(&folder.path, &name) {
            let (top, path) = (folder.top, folder.path.join(&name));
            match kind.is_symlink() {
                true => below.links.extend(fs::canonicalize(&path).map(|real| QueuedFolder {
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

fn is_skipped(parent: &Path, name: &OsString) -> bool {
    let is_cache = || {
        (name == "Library" || name == "Temp")
            && parent.join("Assets").is_dir()
            && parent.join("ProjectSettings").is_dir()
    };
    name.as_encoded_bytes().starts_with(b".") || is_cache()
}
