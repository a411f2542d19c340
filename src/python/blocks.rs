//! `blocks`: `sceneskim dump` as an iterator.

use std::io::{self, Write};
use std::path::PathBuf;
use std::vec;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::errors::{Caller, damage, warn};
use super::handle::parse_id;
use super::jobs::{self, BackgroundJob};
use super::records;
use crate::base::Result;
use crate::blocks::BlockScan;
use crate::output::dump::{Filter, write};
use crate::scene::Loader;
use crate::unity::Diagnostic;

enum DumpEvent {
    Lines(Vec<u8>),
    End(Result<Vec<Diagnostic>>),
}

/// Sends on each write, which the view makes of whole lines.
struct Sender<'a>(&'a (dyn Fn(DumpEvent) -> bool + Sync));

impl Write for Sender<'_> {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        let heard = self.0(DumpEvent::Lines(lines.to_vec()));
        heard.then_some(lines.len()).ok_or_else(|| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The blocks of any of Unity's files, in file order, as `sceneskim dump` prints them. `rev` is a git
/// revision to read in place of the working tree.
#[pyfunction]
#[pyo3(signature = (path, *, id = None, class_name = None, rev = None))]
pub(super) fn blocks(
    py: Python<'_>,
    path: PathBuf,
    id: Option<&Bound<'_, PyAny>>,
    class_name: Option<String>,
    rev: Option<String>,
) -> PyResult<PyBlocks> {
    let id = id.map(parse_id).transpose()?;
    if let Some(id) = id.filter(|id| id.in_source.is_some()) {
        let cause = format!("{id} is inside an instance, and has no block; use Scene.node");
        return Err(PyValueError::new_err(cause));
    }
    let input = jobs::run(py, move |_| {
        rev.iter().try_fold(Loader::new(), |loader, rev| loader.revision(&path, rev))?.input(&path)
    })?;
    let path = input.path().to_owned();
    let job = BackgroundJob::start(move |progress, send| {
        let filter = Filter { id: id.map(|id| id.file_id), class: class_name.as_deref() };
        // Its threads wait for the caller's loop, whose body may need the shared ones.
        let dump = || write(&input, filter, BlockScan::new(progress), &mut Sender(send));
        send(DumpEvent::End(jobs::on_own_pool(dump).map(|(_, diagnostics)| diagnostics)));
    })?;
    Ok(PyBlocks { path, job: Some(job), ready: vec::IntoIter::default() })
}

/// An iterator over blocks. It reads a little ahead, and stops reading when it is dropped.
#[pyclass(name = "Blocks", module = "sceneskim")]
pub(super) struct PyBlocks {
    path: PathBuf,
    job: Option<BackgroundJob<DumpEvent>>,
    ready: vec::IntoIter<Py<PyAny>>,
}

#[pymethods]
impl PyBlocks {
    fn __iter__(blocks: PyRef<'_, Self>) -> PyRef<'_, Self> {
        blocks
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        while self.ready.len() == 0 {
            // As with a generator, any exception ends the iteration.
            let Some(job) = self.job.take() else { break };
            match job.receive(py)? {
                DumpEvent::Lines(lines) => {
                    self.ready = records::parse_lines(py, &lines)?.extract::<Vec<_>>()?.into_iter();
                    self.job = Some(job);
                }
                DumpEvent::End(diagnostics) => {
                    warn(py, &damage(&self.path, &diagnostics?), Caller::User)?
                }
            }
        }
        Ok(self.ready.next())
    }
}
