//! Finding each touched asset again in the other revision.

use std::collections::{BTreeSet, VecDeque};
use std::hash::Hash;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use rayon::prelude::*;

use super::range::RevisionRange;
use crate::files::relative;
use crate::project::meta;
use crate::unity::Guid;

/// A file as one revision has it.
pub(super) struct FileVersion {
    /// Absolute, as is the root of its project.
    pub(super) file: PathBuf,
    pub(super) root: PathBuf,
    /// The way from the one to the other.
    pub(super) name: String,
    pub(super) guid: Option<Guid>,
}

/// The old version and the new, of which at least one exists.
pub(super) type FilePair = [Option<FileVersion>; 2];

/// The assets that the touched paths belong to, in order of path. Apart from them come those that
/// are a file in neither revision, such as a folder with a `.meta` file.
pub(super) fn pairs(range: &RevisionRange) -> (Vec<FilePair>, Vec<PathBuf>) {
    let asset = |path: &PathBuf| meta::subject_of(path);
    let assets = Vec::from_iter(range.touched.iter().map(asset).collect::<BTreeSet<_>>());
    let found: Vec<FilePair> =
        assets.par_iter().map(|file| [0, 1].map(|end| version(range, end, file))).collect();
    let (mut pairs, mut fileless, mut open) = (Vec::new(), Vec::new(), [Vec::new(), Vec::new()]);
    for (asset, pair) in assets.into_iter().zip(found) {
        match pair {
            [None, None] => fileless.push(asset),
            [Some(old), Some(new)] if old.guid == new.guid => pairs.push([Some(old), Some(new)]),
            pair => open.iter_mut().zip(pair).for_each(|(open, version)| open.extend(version)),
        }
    }
    // Copies of a project share their guids, and the settings of one that moves have none.
    join(&mut open, &mut pairs, |it| Some((it.guid?, it.root.clone())));
    join(&mut open, &mut pairs, |it| it.guid);
    join(&mut open, &mut pairs, |it| Some(it.file.clone()));
    join(&mut open, &mut pairs, |it| it.guid.is_none().then(|| it.name.clone()));
    let [deleted, added] = open;
    pairs.extend(deleted.into_iter().map(|old| [Some(old), None]));
    pairs.extend(added.into_iter().map(|new| [None, Some(new)]));
    pairs.sort_by_cached_key(|pair| pair.iter().flatten().last().map(|it| it.file.clone()));
    (pairs, fileless)
}

fn version(range: &RevisionRange, end: usize, file: &Path) -> Option<FileVersion> {
    let store = &*range.ends[end].loader.store;
    let root = store.has_file(file).then(|| range.root_of(end, file))?;
    let (name, guid) = (relative(&root, file), meta::guid_of(store, file));
    Some(FileVersion { file: file.into(), root, name, guid })
}

/// Takes the versions that share a `key` out of `open`, and pairs them.
fn join<K: Eq + Hash>(
    [old, new]: &mut [Vec<FileVersion>; 2],
    pairs: &mut Vec<FilePair>,
    key: impl Fn(&FileVersion) -> Option<K>,
) {
    let mut waiting = HashMap::<_, VecDeque<_>>::default();
    for (at, key) in old.iter().enumerate().filter_map(|(at, it)| Some((at, key(it)?))) {
        waiting.entry(key).or_default().push_back(at);
    }
    let mut before: Vec<_> = old.drain(..).map(Some).collect();
    for version in std::mem::take(new) {
        match key(&version).and_then(|key| waiting.get_mut(&key)?.pop_front()) {
            Some(at) => pairs.push([before[at].take(), Some(version)]),
            None => new.push(version),
        }
    }
    old.extend(before.into_iter().flatten());
}
