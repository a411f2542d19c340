//! Running an export.

use std::convert::Infallible;
use std::path::Path;
use std::sync::Mutex;

use foldhash::HashMap;

use super::folder::OutputFolder;
use super::plan::{ExportPlan, Shard};
use super::schema::Format;
use super::summary::{Fault, Summary};
use super::{documents, tables};
use crate::base::parallel::lock;
use crate::base::{ErrorKind, Result};
use crate::files::driver::{self, Emit, Event};
use crate::scene::Loader;

impl Export {
    /// Writes a shard into the stage. Doing so again, even at the same time, changes nothing.
    pub(crate) fn write_shard(&self, shard: &Shard, stage: &Path) -> Result<Vec<Fault>> {
        let write = match self.format {
            Format::Parquet => tables::write,
            Format::Json => documents::write,
        };
        write(&self.loader, shard, stage).map_err(|error| match error.kind() {
            ErrorKind::Cancelled => error,
            _ => error.in_file(stage.ancestors().nth(2).unwrap_or(stage)),
        })
    }
}

/// An export, ready to run. Its [`Loader`] decides on the project, expansion, details and progress.
#[derive(Clone, Debug)]
pub struct Export {
    loader: Loader,
    format: Format,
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
        self.run_plan(&ExportPlan::new(&paths, &self.loader, None)?, out.as_ref())
    }

    pub(crate) fn run_plan(&self, plan: &ExportPlan, out: &Path) -> Result<Summary> {
        let folder = OutputFolder::claim(out)?;
        let faults = self.write_shards(plan, folder.stage())?;
        self.loader.progress.check()?;
        folder.publish(plan, self.format)?;
        let files = plan.shards.iter().map(|shard| shard.items.len() as u64).sum();
        Ok(Summary { files, bytes: plan.bytes(), faults })
    }

    fn write_shards(&self, plan: &ExportPlan, stage: &Path) -> Result<Vec<Fault>> {
        let (users, mut faults) = (ProjectUsers::of(plan), Vec::new());
        let work = |(): &mut (), shard, _: Emit<'_, Infallible>| {
            self.write_shard(shard, stage).inspect(|_| users.leave(shard, &self.loader))
        };
        driver::run(&plan.shards, Shard::is_large, work, |Event::Done(_, found)| {
            found.map(|found| faults.extend(found))
        })?;
        Ok(faults)
    }
}

/// How many files of each project are still to do, so that a finished one's prefabs can be freed.
struct ProjectUsers<'p>(Mutex<HashMap<&'p Path, usize>>);

impl<'p> ProjectUsers<'p> {
    fn of(plan: &'p ExportPlan) -> Self {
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
