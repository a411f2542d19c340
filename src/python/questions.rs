//! `check`, `find` and `diff`, each through the view that its command prints.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::errors::{Caller, damage, warn};
use super::records;
use super::scene::Loader;
use super::source::Source;
use crate::batch::{self, Job};
use crate::check::{Baseline, Checker, Level};
use crate::error::{Error, ErrorKind};
use crate::input::Input;
use crate::query::{Report, Search};
use crate::view;
use crate::view::listing::{Form, Listing, Page};

#[pyfunction]
pub(super) fn check<'py>(
    py: Python<'py>,
    loader: &Loader,
    paths: Vec<PathBuf>,
    levels: Vec<(String, String)>,
    baseline: Option<PathBuf>,
) -> PyResult<Bound<'py, PyList>> {
    let (loader, mut checker) = (loader.0.clone(), Checker::new());
    for (code, level) in levels {
        checker = checker.level(code.parse()?, parse_level(&level)?);
    }
    let (findings, ()) = records::collect(py, move |progress, out| {
        let baseline = baseline.map(Baseline::open).transpose()?.unwrap_or_default();
        let checker = checker.baseline(baseline).loader(loader.progress(progress.clone()));
        let mut report = view::check::Report::start(out, view::check::Format::Ndjson)?;
        // An empty list would pass for a sound project.
        if checker.run(&paths, |finding| report.add(&finding))?.files == 0 {
            let error = Error::new(ErrorKind::NotFound, "found no Unity files to check");
            return Err(paths.iter().fold(error.with_remedy("check the path"), Error::in_file));
        }
        Ok(())
    })?;
    Ok(findings)
}

fn parse_level(name: &str) -> PyResult<Level> {
    match name {
        "allow" => Ok(Level::Allow),
        "warn" => Ok(Level::Warn),
        "deny" => Ok(Level::Deny),
        _ => Err(PyValueError::new_err(format!("a level is allow, warn or deny, not {name:?}"))),
    }
}

#[pyclass(frozen, module = "sceneskim._native")]
pub(super) struct Query(crate::Query);

#[pymethods]
impl Query {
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
        use crate::Query;
        let query = names.iter().map(String::as_str).fold(Query::new(), Query::name);
        let query = components.iter().map(String::as_str).fold(query, Query::component);
        let query = prefab.into_iter().fold(query, Query::prefab);
        let query = tag.into_iter().fold(query, Query::tag);
        let query = layer.into_iter().fold(query, Query::layer);
        let query = active.into_iter().fold(query, Query::active);
        Ok(Self(conditions.iter().map(String::as_str).try_fold(query, Query::condition)?))
    }
}

#[pyfunction]
pub(super) fn find<'py>(
    py: Python<'py>,
    loader: &Loader,
    paths: Vec<PathBuf>,
    query: &Query,
) -> PyResult<Bound<'py, PyList>> {
    let (loader, query) = (loader.0.clone().details(true), query.0.clone());
    let (matches, faults) = records::collect(py, move |progress, out| {
        let (jobs, loader) = (batch::scenes(&paths)?, loader.progress(progress.clone()));
        let search = Search::new(&query, &*loader.project_of(&jobs[0].path)?)?;
        let (mut listing, mut faults) = (Listing::open(Form::Ndjson, out, |_| (), "")?, Vec::new());
        let (open, page) = (|job: &Job| Input::open(&job.path), || Page::new(Form::Ndjson));
        search.in_files(loader, &jobs, open, page, view::find::hit, |report| {
            match report {
                Report::Hits(mut page) => listing.write(&mut page)?,
                Report::Searched(scene) => {
                    faults.extend(damage(scene.path(), scene.diagnostics()));
                    if scene.sources().iter().any(|source| source.is_unreadable()) {
                        let what = "instances of unreadable prefabs were not looked into";
                        faults.push(format!("{}: {what}", scene.path().display()));
                    }
                }
                Report::Failed(error)
                    if jobs.len() == 1 && error.kind() != ErrorKind::Malformed =>
                {
                    return Err(error);
                }
                Report::Failed(error) => faults.push(error.to_string()),
            }
            progress.check()
        })?;
        Ok(faults)
    })?;
    warn(py, &faults, Caller::Package).map(|()| matches)
}

#[pyfunction]
pub(super) fn diff<'py>(
    py: Python<'py>,
    loader: &Loader,
    old: Option<Source>,
    new: Option<Source>,
) -> PyResult<Bound<'py, PyList>> {
    let loader = loader.0.clone();
    let (changes, faults) = records::collect(py, move |progress, out| {
        let [old, new] = [old, new].map(|side| side.map(Source::open).transpose());
        let diff = loader.progress(progress.clone()).diff(old?, new?)?;
        let mut page = Page::new(Form::Ndjson);
        diff.for_each(|change| {
            page.change(&change, None);
            Ok(())
        })?;
        Listing::open(Form::Ndjson, out, |_| (), "")?.write(&mut page)?;
        let scenes = diff.old_scene().into_iter().chain(diff.new_scene());
        Ok(scenes.flat_map(|scene| damage(scene.path(), scene.diagnostics())).collect::<Vec<_>>())
    })?;
    warn(py, &faults, Caller::Package).map(|()| changes)
}
