//! Geometry records, for `sceneskim.geometry`.

use std::io::Write;
use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyList;

use super::errors::{Caller, damage, warn};
use super::jobs;
use super::records;
use super::scene::PyLoader;
use super::source::PathOrBytes;
use crate::base::Result;
use crate::files::Input;
use crate::geometry::{Layout, json_to_array};
use crate::output::geometry::{write_derived, write_placed, write_records};
use crate::output::listing::OutputFormat;

#[pyfunction]
pub(super) fn read_geometry(
    py: Python<'_>,
    source: PathOrBytes,
    layout: Option<usize>,
) -> PyResult<Bound<'_, PyList>> {
    let wrong = || PyValueError::new_err("the layout is 64 or 72");
    let layout = layout.map(|size| Layout::from_size(size).ok_or_else(wrong)).transpose()?;
    list(py, source, move |bytes, out| write_records(bytes, layout, OutputFormat::Ndjson, out))
}

#[pyfunction]
pub(super) fn placed_geometry(py: Python<'_>, source: PathOrBytes) -> PyResult<Bound<'_, PyList>> {
    list(py, source, |bytes, out| write_placed(bytes, OutputFormat::Ndjson, out))
}

#[pyfunction]
pub(super) fn derive_geometry<'py>(
    py: Python<'py>,
    loader: &PyLoader,
    path: PathBuf,
) -> PyResult<Bound<'py, PyAny>> {
    let (loader, file) = (loader.0.clone(), path.clone());
    let (lines, diagnostics) = records::collect(py, move |progress, out| {
        let record = loader.progress(progress.clone()).derive_geometry(file)?;
        write_derived(std::slice::from_ref(&record), OutputFormat::Ndjson, out)
            .map(|()| record.diagnostics)
    })?;
    warn(py, &damage(&path, &diagnostics), Caller::Package)?;
    lines.get_item(0)
}

#[pyfunction]
pub(super) fn write_geometry(py: Python<'_>, json: PyBackedBytes) -> PyResult<Vec<u8>> {
    jobs::run(py, move |_| {
        let mut array = Vec::new();
        json_to_array(&json, &mut array).map(|()| array)
    })
}

fn list(
    py: Python<'_>,
    source: PathOrBytes,
    view: impl FnOnce(&[u8], &mut (dyn Write + Send)) -> Result<()> + Send + 'static,
) -> PyResult<Bound<'_, PyList>> {
    let listed = records::collect(py, |_, out| match source {
        PathOrBytes::Bytes(bytes) => view(&bytes, out),
        PathOrBytes::Path(path) => {
            let input = Input::open(&path)?;
            let bytes = input.bytes()?;
            input.check_unchanged()?;
            view(&bytes, out).map_err(|error| error.in_file(path))
        }
    });
    Ok(listed?.0)
}
