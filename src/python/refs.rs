//! `refs`, `needs` and `stats`, each through the view that its command prints.

use std::io::Write;
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::errors::{Caller, warn};
use super::records;
use super::scene::PyLoader;
use crate::analysis::refs::RefOptions;
use crate::analysis::stats::Breakdown;
use crate::base::{Error, Result};
use crate::output::listing::{ListFormat, Listing, OutputBuffer};
use crate::output::{refs as view, stats as stats_view};

#[pyfunction]
pub(super) fn refs<'py>(
    py: Python<'py>,
    loader: &PyLoader,
    asset: PathBuf,
    paths: Vec<PathBuf>,
    transitive: bool,
) -> PyResult<Bound<'py, PyList>> {
    let options =
        paths.into_iter().fold(RefOptions::new().transitive(transitive), RefOptions::within);
    let loader = loader.0.clone();
    let (uses, faults) = records::collect(py, move |progress, out| {
        listed(out, |buffer, faults| {
            loader.progress(progress.clone()).uses_of(asset, &options, |found| {
                found.map(|place| view::user(buffer, &place)).or_else(|error| note(error, faults))
            })
        })
    })?;
    warn(py, &faults, Caller::Package).map(|()| uses)
}

#[pyfunction]
pub(super) fn needs<'py>(
    py: Python<'py>,
    loader: &PyLoader,
    path: PathBuf,
    transitive: bool,
) -> PyResult<Bound<'py, PyList>> {
    let (loader, options) = (loader.0.clone(), RefOptions::new().transitive(transitive));
    let (needs, faults) = records::collect(py, move |progress, out| {
        let input = loader.input(path)?;
        listed(out, |buffer, faults| {
            loader.progress(progress.clone()).needs_of(input, &options, |found| {
                found.map(|need| view::needs(buffer, &[need])).or_else(|error| note(error, faults))
            })
        })
    })?;
    warn(py, &faults, Caller::Package).map(|()| needs)
}

/// Writes the records of `search`, and returns its faults.
fn listed(
    out: &mut (dyn Write + Send),
    search: impl FnOnce(&mut OutputBuffer, &mut Vec<String>) -> Result<()>,
) -> Result<Vec<String>> {
    let (mut buffer, mut faults) = (OutputBuffer::new(ListFormat::Ndjson), Vec::new());
    search(&mut buffer, &mut faults)?;
    Listing::open(ListFormat::Ndjson, out, (), "")?.write(&mut buffer).map(|()| faults)
}

/// A file that the system keeps from us may well have a use, so that ends the search.
fn note(error: Error, faults: &mut Vec<String>) -> Result<()> {
    faults.push(error.to_string());
    if error.is_obstacle() { Err(error) } else { Ok(()) }
}

#[pyfunction]
pub(super) fn stats<'py>(
    py: Python<'py>,
    loader: &PyLoader,
    path: PathBuf,
    top: usize,
) -> PyResult<Bound<'py, PyAny>> {
    let loader = loader.0.clone();
    let (documents, ()) = records::collect(py, move |progress, out| {
        let input = loader.input(path)?.spooled()?;
        let scene = loader.progress(progress.clone()).load(input)?;
        let breakdown = Breakdown::new(&scene, top, progress)?;
        let written = stats_view::write(&breakdown, top, ListFormat::Json, out);
        scene.input.check_unchanged().and(written)
    })?;
    documents.get_item(0)
}
