//! `check`, `find`, `diff` and `verify`, each through the view that its command prints.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::errors::{Caller, damage, warn};
use super::project::PyConfig;
use super::records;
use super::scene::PyLoader;
use super::source::PathOrBytes;
use crate::analysis::check::{Baseline, Checker, Level};
use crate::analysis::find::{Query, SearchScope, UNREAD_SOURCES};
use crate::base::{Error, ErrorKind};
use crate::files::AssetType;
use crate::output::check::{FindingFormat, FindingWriter};
use crate::output::listing::{ListFormat, Listing, OutputBuffer};

#[pyfunction]
pub(super) fn check<'py>(
    py: Python<'py>,
    loader: &PyLoader,
    paths: Vec<PathBuf>,
    levels: Vec<(String, String)>,
    baseline: Option<PathBuf>,
    since: Option<&str>,
    config: &PyConfig,
) -> PyResult<Bound<'py, PyList>> {
    let checker = since.into_iter().fold(Checker::new().config(config.0.clone()), Checker::since);
    let (loader, mut checker) = (loader.0.clone(), checker);
    for (code, level) in levels {
        checker = checker.level(code.parse()?, parse_level(&level)?);
    }
    let (findings, ()) = records::collect(py, move |progress, out| {
        let baseline = baseline.map(Baseline::open).transpose()?;
        let checker = baseline.into_iter().fold(checker, Checker::baseline);
        let checker = checker.loader(loader.progress(progress.clone()));
        let mut report = FindingWriter::start(out, FindingFormat::Ndjson)?;
        // An empty list would pass for a sound project.
        if checker.run(&paths, |finding| report.add(&finding))?.is_empty() {
            let error = Error::new(ErrorKind::NotFound, "found no Unity files to check");
            return Err(paths.iter().fold(error.with_remedy("check the path"), Error::in_file));
        }
        Ok(())
    })?;
    Ok(findings)
}

fn parse_level(name: &str) -> PyResult<Level> {
    let unknown =
        |_| PyValueError::new_err(format!("a level is allow, warn or deny, not {name:?}"));
    name.parse().map_err(unknown)
}

#[pyclass(name = "Query", frozen, module = "sceneskim._native")]
pub(super) struct PyQuery(pub(super) Query);

#[pymethods]
impl PyQuery {
    #[new]
    fn new(
        names: Vec<String>,
        components: Vec<String>,
        conditions: Vec<String>,
        prefab: Option<PathBuf>,
        tag: Option<&str>,
        layer: Option<&str>,
        active: Option<bool>,
    ) -> PyResult<Self> {
        let query = names.iter().map(String::as_str).fold(Query::new(), Query::name);
        let query = components.iter().map(String::as_str).fold(query, Query::component);
        let query = prefab.into_iter().fold(query, Query::prefab);
        let query = tag.into_iter().fold(query, Query::tag);
        let query = layer.into_iter().fold(query, Query::layer);
        let query = active.into_iter().fold(query, Query::active);
        Ok(Self(conditions.iter().map(String::as_str).try_fold(query, Query::condition)?))
    }

    fn is_a(&self, classes: Vec<String>) -> Self {
        Self(classes.iter().map(String::as_str).fold(self.0.clone(), Query::is_a))
    }

    fn at_path(&self, path: Option<&str>) -> Self {
        Self(path.into_iter().fold(self.0.clone(), Query::object))
    }

    fn assets(&self, assets: bool) -> Self {
        Self(self.0.clone().assets(assets))
    }
}

#[pyfunction]
pub(super) fn find<'py>(
    py: Python<'py>,
    loader: &PyLoader,
    paths: Vec<PathBuf>,
    query: &PyQuery,
) -> PyResult<Bound<'py, PyList>> {
    let (loader, query) = (loader.0.clone(), query.0.clone());
    let (matches, faults) = records::collect(py, move |progress, out| {
        let selection = loader.select(&paths, Some(AssetType::has_hierarchy))?;
        let selection = SearchScope::new(selection, &paths).expect_files(&loader, &query)?;
        let (loader, mut faults) = (loader.progress(progress.clone()), Vec::new());
        let notes = crate::output::find::write(
            loader,
            &selection,
            &query,
            ListFormat::Ndjson,
            out,
            |outcome| match outcome {
                Ok((path, file)) => {
                    faults.extend(damage(path, &file.errors));
                    if file.has_unread_sources {
                        faults.push(format!("{}: {UNREAD_SOURCES}", path.display()));
                    }
                }
                Err(error) => faults.push(error.to_string()),
            },
        )?;
        faults.extend(notes.doubt);
        Ok(faults)
    })?;
    warn(py, &faults, Caller::Package).map(|()| matches)
}

#[pyfunction]
pub(super) fn diff<'py>(
    py: Python<'py>,
    loader: &PyLoader,
    old: Option<PathOrBytes>,
    new: Option<PathOrBytes>,
    upgrades: bool,
) -> PyResult<Bound<'py, PyList>> {
    let loader = loader.0.clone();
    let (changes, faults) = records::collect(py, move |progress, out| {
        let [old, new] = [old, new].map(|side| side.map(PathOrBytes::open).transpose());
        let diff = loader.progress(progress.clone()).diff(old?, new?)?.with_upgrades(upgrades);
        let mut buffer = OutputBuffer::new(ListFormat::Ndjson);
        diff.for_each(|change| {
            buffer.change(&change, None);
            Ok(())
        })?;
        Listing::open(ListFormat::Ndjson, out, (), "")?.write(&mut buffer)?;
        let scenes = diff.old_scene().into_iter().chain(diff.new_scene());
        Ok(scenes.flat_map(|scene| damage(scene.path(), scene.diagnostics())).collect::<Vec<_>>())
    })?;
    warn(py, &faults, Caller::Package).map(|()| changes)
}

#[pyfunction]
pub(super) fn verify<'py>(
    py: Python<'py>,
    loader: &PyLoader,
    build: PathBuf,
) -> PyResult<Bound<'py, PyList>> {
    let loader = loader.0.clone();
    let (scenes, faults) = records::collect(py, move |progress, out| {
        let scenes = loader.progress(progress.clone()).verify(build)?;
        crate::output::verify::write(&scenes, 0, ListFormat::Ndjson, out)?;
        let faults = scenes.iter().flat_map(|it| damage(it.file.as_ref(), &it.diagnostics));
        Ok(faults.collect::<Vec<_>>())
    })?;
    warn(py, &faults, Caller::Package).map(|()| scenes)
}
