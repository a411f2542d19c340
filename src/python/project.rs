//! `Config`, and the questions about a whole project: `unused` and `why`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::errors::{Caller, warn};
use super::records;
use super::scene::PyLoader;
use crate::analysis::config::Config;
use crate::output::listing::ListFormat;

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
