//! From a range, as git spells it, to a loader for each of its ends.

use std::path::{Path, PathBuf};

use crate::base::{Error, Result};
use crate::files::{Disk, Revision, Store};
use crate::project::locate;
use crate::scene::Loader;

pub(super) struct RevisionRange {
    /// The old and the new.
    pub(super) ends: [RangeEnd; 2],
    base: Revision,
    /// The top of the repository.
    pub(super) top: PathBuf,
    /// The files that may differ. In the working tree, some only look so to git.
    pub(super) touched: Vec<PathBuf>,
    /// Why the files of some submodules are not among them.
    pub(super) unlisted: Vec<Error>,
}

pub(super) struct RangeEnd {
    pub(super) loader: Loader,
    /// What messages call the revision. The working tree has no name.
    pub(super) name: Option<String>,
}

fn or_head(name: &str) -> &str {
    if name.is_empty() { "HEAD" } else { name }
}

impl RevisionRange {
    /// Reads `A`, `A..B` or `A...B` in the repository that holds `place`.
    pub(super) fn open(loader: &Loader, place: &Path, range: &str) -> Result<Self> {
        let (old, new) = match (range.split_once("..."), range.split_once("..")) {
            (Some((_, new)), _) => (range, Some(or_head(new))),
            (_, Some((old, new))) => (or_head(old), Some(or_head(new))),
            _ => (range, None),
        };
        let old = Revision::open(place, old)?;
        let new = new.map(|name| old.sibling(name)).transpose()?.or(loader.revision.clone());
        let (touched, unlisted) = old.touched_paths(new.as_ref())?;
        let top = old.repository().top().to_owned();
        let end = |revision: Revision| {
            let name = match revision.name() {
                name if name.contains("...") => format!("the merge base of {name}"),
                name => name.into(),
            };
            RangeEnd { name: Some(name), loader: loader.reading(revision) }
        };
        let working_tree = || RangeEnd { loader: loader.reading(Disk), name: None };
        let ends = [end(old.clone()), new.map_or_else(working_tree, end)];
        Ok(Self { ends, base: old, top, touched, unlisted })
    }

    /// An absolute path in the spelling of the touched ones, unless it lies outside the repository.
    pub(super) fn inside(&self, path: &Path) -> Option<PathBuf> {
        let within = |path: &Path| Some(self.top.join(self.base.repository().within(path)?));
        within(path).or_else(|| within(&Disk.resolve(path).ok()?))
    }

    /// Whether git has compared the content of the files that it lists.
    pub(super) fn is_exact(&self) -> bool {
        self.ends[1].name.is_some()
    }

    /// The project of a file at one end. The repository stands in where there is none, as around
    /// a package.
    pub(super) fn root_of(&self, end: usize, file: &Path) -> PathBuf {
        let loader = &self.ends[end].loader;
        let found = || locate(&*loader.store, &[file], std::slice::from_ref(&self.top));
        loader.named_project().map(Path::to_owned).or_else(found).unwrap_or(self.top.clone())
    }
}
