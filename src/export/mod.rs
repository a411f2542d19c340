//! Many files at once, into Parquet tables or JSON documents. `docs/export.md` has the schema.
//!
//! ```
//! use sceneskim::{Loader, export::Export};
//!
//! let out = tempfile::tempdir()?;
//! let summary = Export::new(Loader::new().expand(true)).run(["testdata/sample"], &out)?;
//! assert_eq!((summary.files, summary.faults.len()), (4, 0));
//! assert!(out.path().join("objects").is_dir());
//! # Ok::<(), sceneskim::Error>(())
//! ```

// A run is planned as shards. Each is written into a hidden stage, by this process or by another
// on the same storage, and only when all are there do they replace the earlier export.
mod documents;
mod folder;
mod names;
mod objects;
mod parquet;
pub(crate) mod plan;
mod references;
mod rows;
mod schema;
pub(crate) mod shard;
mod stage;
mod tables;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use foldhash::HashMap;

pub(crate) use self::folder::Folder;
use self::plan::{Plan, Shard};
use crate::error::Result;
use crate::load::Loader;
use crate::parallel::{in_order_on_own_threads, lock};

/// The version of the tables' schema. Columns are added without a new one.
pub const SCHEMA_VERSION: u32 = 1;

/// What an [`Export`] writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The tables `files`, `objects`, `components`, `references` and `diagnostics`.
    #[default]
    Parquet,
    /// Each file's `hierarchy` document, and a list of the files.
    Json,
}

/// An export, ready to run. Its [`Loader`] decides on the project, expansion, details and progress.
#[derive(Clone, Debug)]
pub struct Export {
    loader: Loader,
    format: Format,
}

/// What an export wrote.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many files there were, the faulty ones included.
    pub files: u64,
    /// Their size together.
    pub bytes: u64,
    /// The files that are damaged or could not be read, in the order of the `files` table.
    pub faults: Vec<Fault>,
}

/// A file that is damaged or could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The path that it was found by.
    pub path: PathBuf,
    /// Whether nothing of it was exported. Otherwise, what could be read was.
    pub failed: bool,
    /// The cause and the remedy: the `error` of its row in `files`.
    pub reason: String,
}

impl Export {
    /// An export to Parquet.
    pub fn new(loader: Loader) -> Self {
        Self { loader, format: Format::default() }
    }

    /// Chooses what to write.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Exports the files, folders and globs of `paths`, and replaces any earlier export in `out`.
    ///
    /// A file that cannot be read does not fail the run, but shows in [`Summary::faults`].
    pub fn run(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        out: impl AsRef<Path>,
    ) -> Result<Summary> {
        let paths: Vec<_> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        self.run_plan(&Plan::new(&paths, &self.loader, None)?, out.as_ref())
    }

    pub(crate) fn run_plan(&self, plan: &Plan, out: &Path) -> Result<Summary> {
        let folder = Folder::claim(out)?;
        let faults = self.write_shards(plan, folder.stage())?;
        self.loader.watcher().check()?;
        folder.publish(plan, self.format)?;
        let files = plan.shards.iter().map(|shard| shard.items.len() as u64).sum();
        Ok(Summary { files, bytes: plan.bytes(), faults })
    }

    fn write_shards(&self, plan: &Plan, stage: &Path) -> Result<Vec<Fault>> {
        // A large file spreads over all cores by itself, and takes memory to match. So those go
        // one after another, from the start, while other threads take the small files.
        let (large, small): (Vec<_>, Vec<_>) =
            plan.shards.iter().partition(|shard| shard.is_large());
        let lanes = [&large[..]].into_iter().chain(small.chunks(1));
        let users = Users::of(plan);
        let work = |_: &mut (), lane: &[&Shard]| {
            let write = |shard: &&Shard| {
                let faults = self.write_shard(shard, stage)?;
                users.leave(shard, &self.loader);
                Ok((shard.number, faults))
            };
            lane.iter().map(write).collect::<Result<Vec<_>>>()
        };
        let mut done = Vec::new();
        in_order_on_own_threads(lanes, usize::MAX, work, |lane| {
            done.extend(lane);
            Ok(())
        })?;
        done.sort_by_key(|&(number, _)| number);
        Ok(done.into_iter().flat_map(|(_, faults)| faults).collect())
    }
}

/// How many files of each project are still to do, so that a finished one's prefabs can be freed.
struct Users<'p>(Mutex<HashMap<&'p Path, usize>>);

impl<'p> Users<'p> {
    fn of(plan: &'p Plan) -> Self {
        let mut counts = HashMap::default();
        plan.items().for_each(|item| *counts.entry(&*item.project).or_default() += 1);
        // A lone project is kept for whatever the caller does next with its loader.
        if counts.len() == 1 {
            counts.clear();
        }
        Self(Mutex::new(counts))
    }

    fn leave(&self, shard: &Shard, loader: &Loader) {
        for item in &shard.items {
            let left = lock(&self.0).get_mut(&*item.project).map(|left| {
                *left -= 1;
                *left
            });
            if left == Some(0) {
                loader.forget(&item.project);
            }
        }
    }
}
