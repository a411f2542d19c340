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
/// A [`Shard`] that can be pickled: its number, base and items.
type PlainShard = (usize, PathBuf, Vec<PlainItem>);

/// Exports in this process. Returns the number of files, their bytes and the faults.
#[pyfunction]
pub(super) fn export(
    py: Python<'_>,
    loader: &PyLoader,
    paths: Vec<PathBuf>,
    out: PathBuf,
    format: &str,
) -> PyResult<(u64, u64, Vec<PlainFault>)> {
    let (loader, format) = (loader.0.clone(), parse_format(format)?);
    let summary = jobs::run(py, move |progress| {
        Export::new(loader.progress(progress.clone())).format(format).run(paths, out)
    })?;
    Ok((summary.files, summary.bytes, plain(summary.faults)))
}

/// An export whose shards others write. It has the output folder to itself until it is closed.
#[pyclass(name = "Run", frozen, module = "sceneskim._native")]
pub(super) struct PyRun {
    plan: Arc<ExportPlan>,
    format: Format,
    folder: Mutex<Option<OutputFolder>>,
    #[pyo3(get)]
    stage: PathBuf,
}

#[pymethods]
impl PyRun {
    #[new]
    fn new(
        py: Python<'_>,
        loader: &PyLoader,
        paths: Vec<PathBuf>,
        out: PathBuf,
        format: &str,
        shard_bytes: Option<u64>,
    ) -> PyResult<Self> {
        let (loader, format) = (loader.0.clone(), parse_format(format)?);
        jobs::run(py, move |_| {
            let plan = Arc::new(ExportPlan::new(&paths, &loader, shard_bytes)?);
            let folder = OutputFolder::claim(&out)?;
            let stage = folder.stage().to_owned();
            Ok(Self { plan, format, stage, folder: Mutex::new(Some(folder)) })
        })
    }

    /// The paths are absolute, since a worker has a working directory of its own.
    fn shards(&self) -> Vec<PlainShard> {
        let item = |item: &PlannedFile| {
            (absolute(&item.path), item.size, item.project.to_path_buf(), item.document.clone())
        };
        let shard = |shard: &Shard| {
            (shard.number, shard.base.to_path_buf(), shard.items.iter().map(item).collect())
        };
        self.plan.shards.iter().map(shard).collect()
    }

    fn publish(&self, py: Python<'_>) -> PyResult<()> {
        let folder = lock(&self.folder).take();
        let folder = folder.ok_or_else(|| PyValueError::new_err("the run is closed"))?;
        let (plan, format) = (self.plan.clone(), self.format);
        jobs::run(py, move |_| folder.publish(&plan, format))
    }

    /// Removes what is not published.
    fn close(&self, py: Python<'_>) {
        py.detach(|| drop(lock(&self.folder).take()));
    }
}

/// Writes one shard of a [`PyRun`]. Doing so again, even at the same time, changes nothing.
#[pyfunction]
pub(super) fn write_shard(
    py: Python<'_>,
    loader: &PyLoader,
    shard: PlainShard,
    stage: PathBuf,
    format: &str,
) -> PyResult<Vec<PlainFault>> {
    let (loader, format, (number, base, items)) = (loader.0.clone(), parse_format(format)?, shard);
    let item = |(path, size, project, document): PlainItem| PlannedFile {
        may_map: None,
        path,
        size,
        project: project.into(),
        document,
    };
    let shard = Shard { number, base: base.into(), items: items.into_iter().map(item).collect() };
    let faults = jobs::run(py, move |progress| {
        Export::new(loader.progress(progress.clone())).format(format).write_shard(&shard, &stage)
    });
    faults.map(plain)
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
