//! `merge`, `set` and `retarget`, each through the view that its command prints.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use super::errors::{Caller, warn};
use super::questions::PyQuery;
use super::scene::PyLoader;
use super::source::PathOrBytes;
use super::{jobs, records};
use crate::base::Result;
use crate::edit::{Choice, Edit, Merger};
use crate::output::edit;
use crate::output::listing::{ListFormat, Listing, OutputBuffer};
use crate::scene::Loader;

/// The text unless it went to a file, the conflicts, the cleared references and the faults.
type MergeOutcome<'py> =
    (Option<Bound<'py, PyBytes>>, Bound<'py, PyList>, Bound<'py, PyList>, Vec<String>);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct MergeOptions {
    output: Option<PathBuf>,
    path: Option<PathBuf>,
    prefer: Option<String>,
    choices: Vec<(usize, String)>,
    discard: Vec<String>,
}

#[pyfunction]
pub(super) fn merge<'py>(
    py: Python<'py>,
    loader: &PyLoader,
    versions: (PathOrBytes, PathOrBytes, PathOrBytes),
    options: MergeOptions,
) -> PyResult<MergeOutcome<'py>> {
    let (loader, MergeOptions { output, path, prefer, choices, discard }) =
        (loader.0.clone(), options);
    let (text, [conflicts, cleared], merged) = jobs::run(py, move |progress| {
        let merger =
            path.iter().fold(Merger::new().loader(loader.progress(progress.clone())), Merger::path);
        let merger = discard
            .iter()
            .try_fold(merger, |merger, rule| rule.parse().map(|it| merger.discard(it)))?;
        let choices = choices
            .iter()
            .map(|(number, side)| Ok((*number, side.parse()?)))
            .collect::<Result<Vec<_>>>()?;
        let mut merge = merger.open(versions.0.open()?, versions.1.open()?, versions.2.open()?)?;
        prefer
            .map(|it| it.parse::<Choice>())
            .transpose()?
            .into_iter()
            .for_each(|side| merge.prefer(side));
        let (merged, mut text) = (merge.resolve_given(&choices, |_| Ok(None))?, Vec::new());
        output.as_ref().map_or_else(|| merged.write(&mut text), |file| merged.save(file))?;
        let conflicts = lines(|buffer| merged.conflicts.iter().for_each(|it| buffer.conflict(it)))?;
        let cleared = lines(|buffer| merged.cleared.iter().for_each(|it| buffer.change(it, None)))?;
        Ok((output.is_none().then_some(text), [conflicts, cleared], merged))
    })?;
    let [faults, inherited] = [&merged.faults, &merged.inherited].map(|all| {
        Vec::from_iter(all.iter().map(|it| format!("{}:{}: {}", it.file, it.line, it.message)))
    });
    warn(py, &inherited, Caller::Package)?;
    let [conflicts, cleared] = [conflicts, cleared].map(|json| records::parse_lines(py, &json));
    Ok((text.map(|text| PyBytes::new(py, &text)), conflicts?, cleared?, faults))
}

fn lines(records: impl FnOnce(&mut OutputBuffer)) -> Result<Vec<u8>> {
    let (mut buffer, mut json) = (OutputBuffer::new(ListFormat::Ndjson), Vec::new());
    records(&mut buffer);
    Listing::open(ListFormat::Ndjson, &mut json, (), "")?.write(&mut buffer).map(|()| json)
}

#[pyfunction]
pub(super) fn set<'py>(
    py: Python<'py>,
    loader: &PyLoader,
    paths: Vec<PathBuf>,
    query: &PyQuery,
    values: Vec<String>,
    dry_run: bool,
) -> PyResult<Bound<'py, PyList>> {
    let query = query.0.clone();
    apply(py, loader, dry_run, move |loader| loader.set(&paths, &query, &values))
}

#[pyfunction]
pub(super) fn retarget<'py>(
    py: Python<'py>,
    loader: &PyLoader,
    old: PathBuf,
    new: PathBuf,
    paths: Vec<PathBuf>,
    dry_run: bool,
) -> PyResult<Bound<'py, PyList>> {
    apply(py, loader, dry_run, move |loader| loader.retarget(old, new, &paths))
}

fn apply<'py>(
    py: Python<'py>,
    loader: &PyLoader,
    dry_run: bool,
    plan: impl FnOnce(Loader) -> Result<Edit> + Send + 'static,
) -> PyResult<Bound<'py, PyList>> {
    let loader = loader.0.clone();
    let (changes, warnings) = records::collect(py, move |progress, out| {
        let edit = plan(loader.progress(progress.clone()))?;
        let warnings = Vec::from_iter(edit.warnings.iter().map(ToString::to_string));
        edit::apply_and_write(edit, dry_run, ListFormat::Ndjson, out).map(|()| warnings)
    })?;
    warn(py, &warnings, Caller::Package).map(|()| changes)
}
