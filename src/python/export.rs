//! An export, whole or in the steps that a cluster takes: plan, write each shard, publish.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::jobs;
use super::scene::PyLoader;
use crate::base::parallel::lock;
use crate::files::absolute;
use crate::output::export::plan::{ExportPlan, PlannedFile, Shard};
use crate::output::export::{Export, Fault, Format, OutputFolder};

/// The path, whether it failed, and why.
type PlainFault = (PathBuf, bool, String);
/// The path, size, project and document of a [`PlannedFile`].
type PlainItem = (PathBuf, u64, PathBuf, String);
/// A [`Shard`] that can be pickled: its number, base, items and survey.
type PlainShard = (usize, PathBuf, Vec<PlainItem>, Option<PathBuf>);

#[pyclass(name = "Export", frozen, module = "sceneskim._native")]
pub(super) struct PyExport(Export);

#[pymethods]
impl PyExport {
    #[new]
    fn new(
        loader: &PyLoader,
        format: &str,
        fields: Vec<String>,
        assets: bool,
        meshes: bool,
    ) -> PyResult<Self> {
        let export = Export::new(loader.0.clone()).format(parse_format(format)?);
        let export = export.assets(assets).meshes(meshes);
        Ok(Self(fields.iter().try_fold(export, |export, pattern| export.fields(pattern))?))
    }

    /// Exports in this process. Returns the number of files, their bytes and the faults.
    fn run(
        &self,
        py: Python<'_>,
        paths: Vec<PathBuf>,
        out: PathBuf,
    ) -> PyResult<(u64, u64, Vec<PlainFault>)> {
        let export = self.0.clone();
        let summary = jobs::run(py, move |progress| export.watched(progress).run(paths, out))?;
        Ok((summary.files, summary.bytes, plain(summary.faults)))
    }

    /// Plans the shards that others write, and claims the output folder.
    fn start(
        &self,
        py: Python<'_>,
        paths: Vec<PathBuf>,
        out: PathBuf,
        shard_bytes: Option<u64>,
    ) -> PyResult<PyRun> {
        let export = self.0.clone();
        jobs::run(py, move |_| {
            let plan = Arc::new(export.plan(&paths, shard_bytes)?);
            let folder = OutputFolder::claim(&out, export.job())?;
            let stage = folder.stage().to_owned();
            Ok(PyRun { plan, export, stage, folder: Mutex::new(Some(folder)) })
        })
    }

    /// Writes one shard of a [`PyRun`]. Doing so again, even at the same time, changes nothing.
    fn write_shard(
        &self,
        py: Python<'_>,
        shard: PlainShard,
        stage: PathBuf,
    ) -> PyResult<Vec<PlainFault>> {
        let (export, (number, base, items, survey)) = (self.0.clone(), shard);
        let item = |(path, size, project, document): PlainItem| PlannedFile {
            may_map: None,
            path,
            size,
            project: project.into(),
            document,
        };
        let (items, survey) = (items.into_iter().map(item).collect(), survey.map(Into::into));
        let shard = Shard { number, base: base.into(), items, survey };
        jobs::run(py, move |progress| export.watched(progress).write_shard(&shard, &stage))
            .map(plain)
    }
}

/// An export whose shards others write. It has the output folder to itself until it is closed.
#[pyclass(name = "Run", frozen, module = "sceneskim._native")]
pub(super) struct PyRun {
    plan: Arc<ExportPlan>,
    export: Export,
    folder: Mutex<Option<OutputFolder>>,
    #[pyo3(get)]
    stage: PathBuf,
}

#[pymethods]
impl PyRun {
    /// The paths are absolute, since a worker has a working directory of its own.
    fn shards(&self) -> Vec<PlainShard> {
        let item = |item: &PlannedFile| {
            (absolute(&item.path), item.size, item.project.to_path_buf(), item.document.clone())
        };
        let shard = |Shard { number, base, items, survey }: &Shard| {
            let survey = survey.as_deref().map(Into::into);
            (*number, base.to_path_buf(), items.iter().map(item).collect(), survey)
        };
        self.plan.shards.iter().map(shard).collect()
    }

    /// The repository and the hash of the revision's tree, which stays the same if a branch moves.
    fn revision(&self) -> Option<(PathBuf, String)> {
        let revision = self.export.job().loader.revision.as_ref()?;
        Some((revision.repository().top().into(), revision.hash()))
    }

    fn publish(&self, py: Python<'_>) -> PyResult<()> {
        let folder = lock(&self.folder).take();
        let folder = folder.ok_or_else(|| PyValueError::new_err("the run is closed"))?;
        let (plan, export) = (self.plan.clone(), self.export.clone());
        jobs::run(py, move |_| folder.publish(&plan, export.job()))
    }

    /// Removes what is not published.
    fn close(&self, py: Python<'_>) {
        py.detach(|| drop(lock(&self.folder).take()));
    }
}

fn plain(faults: Vec<Fault>) -> Vec<PlainFault> {
    faults.into_iter().map(|fault| (fault.path, fault.failed, fault.reason)).collect()
}

fn parse_format(name: &str) -> PyResult<Format> {
    match name {
        "parquet" => Ok(Format::Parquet),
        "json" => Ok(Format::Json),
        _ => Err(PyValueError::new_err(format!("the format is parquet or json, not {name:?}"))),
    }
}
