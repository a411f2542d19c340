//! From the lines of a JSON view to Python's dicts and lists.

use std::io::Write;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString};

use super::jobs;
use crate::base::{Json, Progress, Result, Watched};

/// How many bytes are parsed before other threads and signal handlers get a turn.
const BATCH: usize = 256 << 10;

/// Runs a view as a job. Returns the lines that it wrote, parsed, and its result.
pub(super) fn collect<'py, T: Send + 'static>(
    py: Python<'py>,
    view: impl FnOnce(&Progress, &mut (dyn Write + Send)) -> Result<T> + Send + 'static,
) -> PyResult<(Bound<'py, PyList>, T)> {
    let (text, result) = jobs::run(py, |progress| {
        let mut text = Vec::new();
        let result = view(progress, &mut Watched(&mut text, progress))?;
        Ok((text, result))
    })?;
    Ok((parse_lines(py, &text)?, result))
}

pub(super) fn parse_lines<'py>(py: Python<'py>, mut text: &[u8]) -> PyResult<Bound<'py, PyList>> {
    let records = PyList::empty(py);
    while !text.is_empty() {
        let end = text.get(BATCH..).and_then(|rest| memchr::memchr(b'\n', rest));
        let batch;
        (batch, text) = text.split_at(end.map_or(text.len(), |end| BATCH + end + 1));
        // As one array, so that the records share their keys.
        let array = py.detach(|| {
            let lines = batch.trim_ascii_end().iter();
            let items = lines.map(|&byte| if byte == b'\n' { b',' } else { byte });
            [b'['].into_iter().chain(items).chain([b']']).collect::<Vec<_>>()
        });
        records.call_method1("extend", (parse(py, &array)?,))?;
        py.check_signals()?;
    }
    Ok(records)
}

/// The one value that `write` appends.
pub(super) fn value<'py>(
    py: Python<'py>,
    write: impl FnOnce(&mut Json) -> &mut Json,
) -> PyResult<Bound<'py, PyAny>> {
    parse(py, write(&mut Json::default()).as_bytes())
}

pub(super) fn parse<'py>(py: Python<'py>, json: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (PyBytes::new(py, json),))
}

/// Hangs flat nodes under their parents, and returns the top ones. Python's own parser would
/// refuse the nested form of a deep chain.
pub(super) fn nest<'py>(nodes: &Bound<'py, PyList>) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let py = nodes.py();
    let [parent, depth, index, children] =
        ["parent", "depth", "siblingIndex", "children"].map(|key| PyString::intern(py, key));
    let (mut tops, mut lineage) = (Vec::new(), Vec::<Bound<'py, PyList>>::new());
    for (number, node) in nodes.iter().enumerate() {
        lineage.truncate(node.get_item(&depth)?.extract()?);
        [&parent, &depth, &index].into_iter().try_for_each(|key| node.del_item(key))?;
        let below = PyList::empty(py);
        node.set_item(&children, &below)?;
        match lineage.last() {
            Some(siblings) => siblings.append(node)?,
            None => tops.push(node.cast_into()?),
        }
        lineage.push(below);
        if number % 4096 == 4095 {
            py.detach(|| ());
            py.check_signals()?;
        }
    }
    Ok(tops)
}
