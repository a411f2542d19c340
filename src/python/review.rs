//! `review`, through the document that `diff --rev` prints.

use std::path::PathBuf;

use pyo3::prelude::*;

use super::errors::{Caller, warn};
use super::scene::PyLoader;
use super::{jobs, records};
use crate::analysis::review::Reviewer;
use crate::output::listing::ListFormat;
use crate::output::review::write_json;

#[pyfunction]
pub(super) fn review<'py>(
    py: Python<'py>,
    loader: &PyLoader,
    revisions: String,
    paths: Vec<PathBuf>,
    upgrades: bool,
) -> PyResult<Bound<'py, PyAny>> {
    let (loader, reviewer) = (loader.0.clone(), Reviewer::new().with_upgrades(upgrades));
    let (json, faults) = jobs::run(py, move |progress| {
        let review = reviewer.loader(loader.progress(progress.clone())).run(&revisions, &paths)?;
        let mut json = Vec::new();
        write_json(&review, false, ListFormat::Json, &mut json)?;
        let faults = review.files.iter().flat_map(|file| &file.errors).chain(&review.warnings);
        Ok((json, faults.map(ToString::to_string).collect::<Vec<_>>()))
    })?;
    warn(py, &faults, Caller::Package).and_then(|()| records::parse(py, &json))
}
