//! `Project`, `Config`, and the questions about a whole project: `unused` and `why`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::errors::{Caller, warn};
use super::scene::PyLoader;
use super::{jobs, records};
use crate::analysis::config::Config;
use crate::base::Error;
use crate::output::listing::ListFormat;
use crate::project::Project;
use crate::scene::Loader;

/// The assets of the Unity project that holds `path`, by their guids. With `rev`, they are those of
/// a git revision. Nothing is read until it is asked for, and then only once.
#[pyclass(name = "Project", frozen, module = "sceneskim")]
pub(super) struct PyProject(Arc<Project>);

#[pymethods]
impl PyProject {
    #[new]
    #[pyo3(signature = (path = None, *, rev = None))]
    fn new(py: Python<'_>, path: Option<PathBuf>, rev: Option<String>) -> PyResult<Self> {
        let path = path.unwrap_or_else(|| ".".into());
        jobs::run(py, move |_| {
            let loader = rev.iter().try_fold(Loader::new(), |it, rev| it.revision(&path, rev))?;
            loader.store.stat(&path).map_err(|error| Error::from(error).in_file(&path))?;
            loader.project_of(&path).map(Self)
        })
    }

    /// The folder that holds `Assets`.
    #[getter]
    fn root(&self) -> &Path {
        self.0.root().unwrap_or(Path::new(""))
    }

    /// The names of the layers, by number. Unused ones are empty.
    #[getter]
    fn layers(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        jobs::run_briefly(py, || Ok(self.0.layers().to_vec()))
    }

    /// The guid of an asset, which is a path or a file name that only it has.
    fn guid_of(&self, py: Python<'_>, asset: PathBuf) -> PyResult<String> {
        jobs::run_briefly(py, || Ok(self.0.guid_of(asset)?.to_string()))
    }

    /// The path of the asset with this guid, from the project, or `None`.
    fn path_of(&self, py: Python<'_>, guid: &str) -> PyResult<Option<String>> {
        jobs::run_briefly(py, || Ok(self.0.asset(guid.parse()?).map(|asset| asset.path)))
    }

    fn __repr__(&self) -> String {
        format!("<Project {:?}>", self.root())
    }
}

/// The settings of `check`, `unused` and `why`: those of `file`, or of each project's
/// `sceneskim.toml` unless `isolated`, and then the further ones that are given here.
#[pyclass(name = "Config", frozen, module = "sceneskim")]
pub(super) struct PyConfig(pub(super) Config);

#[pymethods]
impl PyConfig {
    #[new]
    #[pyo3(signature = (file = None, *, isolated = false, exclude = None, roots = None, per_path_levels = None))]
    fn new(
        file: Option<PathBuf>,
        isolated: bool,
        exclude: Option<Vec<String>>,
        roots: Option<Vec<String>>,
        per_path_levels: Option<Vec<(String, String, String)>>,
    ) -> PyResult<Self> {
        let config = match file {
            Some(file) => Config::open(file)?,
            None if isolated => Config::isolated(),
            None => Config::new(),
        };
        let config = exclude.iter().flatten().try_fold(config, |it, glob| it.exclude(glob))?;
        let config = roots.iter().flatten().try_fold(config, |it, glob| it.root(glob))?;
        let add = |config: Config, (glob, code, level): &(String, String, String)| {
            config.level_in(glob, code.parse()?, level.parse()?)
        };
        Ok(Self(per_path_levels.iter().flatten().try_fold(config, add)?))
    }
}

#[pyfunction]
pub(super) fn unused<'py>(
    py: Python<'py>,
    loader: &PyLoader,
    paths: Vec<PathBuf>,
    config: &PyConfig,
) -> PyResult<Bound<'py, PyList>> {
    let (loader, config) = (loader.0.clone(), config.0.clone());
    let (assets, notes) = records::collect(py, move |progress, out| {
        let unused = loader.progress(progress.clone()).unused(&paths, &config)?;
        crate::output::unused::write(&unused.assets, ListFormat::Ndjson, out)?;
        Ok(unused.notes)
    })?;
    warn(py, &notes, Caller::Package).map(|()| assets)
}

#[pyfunction]
pub(super) fn why<'py>(
    py: Python<'py>,
    loader: &PyLoader,
    asset: PathBuf,
    config: &PyConfig,
) -> PyResult<Bound<'py, PyList>> {
    let (loader, config) = (loader.0.clone(), config.0.clone());
    let (chain, ()) = records::collect(py, move |progress, out| {
        let chain = loader.progress(progress.clone()).why(asset, &config)?;
        crate::output::unused::write_chain(chain.as_ref(), ListFormat::Ndjson, out)
    })?;
    Ok(chain)
}
