//! `calls`, through the view that its command prints.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyList;

use super::errors::{Caller, damage, warn};
use super::records;
use super::scene::PyLoader;
use crate::analysis::calls::CallEvent;
use crate::output::calls::write;
use crate::output::listing::ListFormat;
use crate::scene::Loader;

#[pyfunction]
pub(super) fn calls<'py>(
    py: Python<'py>,
    loader: &PyLoader,
    paths: Vec<PathBuf>,
    method: Option<String>,
) -> PyResult<Bound<'py, PyList>> {
    let loader = loader.0.clone();
    let (calls, faults) = records::collect(py, move |progress, out| {
        let (loader, selection) = loader.select_callers(&paths, Loader::select)?;
        let (loader, mut faults) = (loader.progress(progress.clone()), Vec::new());
        let notice = |event: CallEvent<'_>| match event {
            CallEvent::Calls(_) => {}
            CallEvent::Damaged(path, errors) => faults.extend(damage(path, &errors)),
            CallEvent::Failed(error) => faults.push(error.to_string()),
            CallEvent::Unread(source) => faults.push(source.error.to_string()),
        };
        write(&loader, &selection, method.as_deref(), ListFormat::Ndjson, out, notice)?;
        Ok(faults)
    })?;
    warn(py, &faults, Caller::Package).map(|()| calls)
}
