//! Running an export.

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use super::folder::OutputFolder;
use super::job::ExportJob;
use super::plan::{ExportPlan, Shard};
use super::schema::Format;
use super::summary::{Fault, Summary};
use super::{assets, documents, tables};
use crate::analysis::bounds::Meshes;
use crate::base::parallel::lock;
use crate::base::{Error, ErrorKind, Result};
use crate::files::driver::{self, Emit, Event};
use crate::scene::Loader;

/// An export, ready to run. Its [`Loader`] decides on the project, the revision, expansion, details
/// and progress.
#[derive(Clone, Debug)]
pub struct Export(ExportJob);

impl Export {
    /// An export to Parquet.
    pub fn new(loader: Loader) -> Self {
        let (format, extras) = Default::default();
        Self(ExportJob { loader, format, extras, meshes: Arc::new(Meshes::counting()) })
    }

    /// Chooses what to write.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self(ExportJob { format, ..self.0 })
    }

    /// Adds the effective values that a pattern names to the table `fields`, and expands instances.
    /// It is a component and a path, and both take wildcards.
    ///
    /// ```
    /// use sceneskim::{Loader, export::Export};
    ///
    /// let out = tempfile::tempdir()?;
    /// let export = Export::new(Loader::new()).fields("Light.m_Color")?.fields("*.m_Enabled")?;
    /// export.run(["testdata/sample"], &out)?;
    /// assert!(out.path().join("fields").is_dir());
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn fields(mut self, pattern: &str) -> Result<Self> {
        self.0.extras.fields.push(pattern.parse()?);
        Ok(self)
    }

    /// Adds the tables `assets` and `edges`, which cover all of each project.
    #[must_use]
    pub fn assets(mut self, assets: bool) -> Self {
        self.0.extras.assets = assets;
        self
    }

    /// Adds the table `meshes` for all of each project, gives components the counts of their meshes,
    /// and expands instances.
    #[must_use]
    pub fn meshes(mut self, meshes: bool) -> Self {
        self.0.extras.meshes = meshes;
        self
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
        // Files may have changed since an earlier run.
        let export = Self(ExportJob { meshes: Arc::new(Meshes::counting()), ..self.0.clone() });
        export.run_plan(&self.plan(&paths, None)?, out.as_ref())
    }

    pub(crate) fn plan(&self, paths: &[PathBuf], shard_bytes: Option<u64>) -> Result<ExportPlan> {
        let ExportJob { loader, format, extras, .. } = &self.0;
        if let Some(table) = extras.tables().next().filter(|_| *format == Format::Json) {
            let error =
                Error::new(ErrorKind::Usage, format!("the table `{table}` is not for JSON"));
            return Err(error.with_remedy("export it as Parquet"));
        }
        let mut plan = ExportPlan::new(paths, loader, shard_bytes)?;
        if extras.assets || extras.meshes {
            plan.add_surveys();
        }
        Ok(plan)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn watched(&self, progress: &crate::base::Progress) -> Self {
        Self(ExportJob {
            loader: self.0.loader.clone().progress(progress.clone()),
            ..self.0.clone()
        })
    }

    /// The patterns that no run has found a field for.
    #[cfg(feature = "cli")]
    pub(crate) fn unmatched(&self) -> impl Iterator<Item = &str> {
        self.0.extras.fields.iter().filter_map(|pattern| pattern.unmatched())
    }

    #[cfg(feature = "python")]
    pub(crate) fn job(&self) -> &ExportJob {
        &self.0
    }

    /// Writes a shard into the stage. Doing so again, even at the same time, changes nothing.
    pub(crate) fn write_shard(&self, shard: &Shard, stage: &Path) -> Result<Vec<Fault>> {
        let written = match (&shard.survey, self.0.format) {
            (Some(root), _) => assets::write(&self.0, shard, root, stage).map(|()| Vec::new()),
            (None, Format::Parquet) => tables::write(&self.0, shard, stage),
            (None, Format::Json) => documents::write(&self.0.loader, shard, stage),
        };
        written.map_err(|error| match error.kind() {
            ErrorKind::Cancelled => error,
            _ => error.in_file(stage.ancestors().nth(2).unwrap_or(stage)),
        })
    }

    pub(crate) fn run_plan(&self, plan: &ExportPlan, out: &Path) -> Result<Summary> {
        let folder = OutputFolder::claim(out, &self.0)?;
        let faults = self.write_shards(plan, folder.stage())?;
        self.0.loader.progress.check()?;
        folder.publish(plan, &self.0)?;
        let files = plan.shards.iter().map(|shard| shard.items.len() as u64).sum();
        Ok(Summary { files, bytes: plan.bytes(), faults })
    }

    fn write_shards(&self, plan: &ExportPlan, stage: &Path) -> Result<Vec<Fault>> {
        let (users, mut faults) = (ProjectUsers::of(plan), Vec::new());
        let work = |(): &mut (), shard, _: Emit<'_, Infallible>| {
            self.write_shard(shard, stage).inspect(|_| users.leave(shard, &self.0.loader))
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
        plan.shards
            .iter()
            .flat_map(Shard::projects)
            .for_each(|root| *counts.entry(root).or_default() += 1);
        // A lone project is kept for whatever the caller does next with its loader.
        if counts.len() == 1 {
            counts.clear();
        }
        Self(Mutex::new(counts))
    }

    fn leave(&self, shard: &Shard, loader: &Loader) {
        for root in shard.projects() {
            let left = lock(&self.0).get_mut(root).map(|left| {
                *left -= 1;
                *left
            });
            if left == Some(0) {
                loader.forget(root);
            }
        }
    }
}
