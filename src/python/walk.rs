//! `PyNodes` and `PyWalk`, which hand out nodes one at a time. Python cannot keep the library's
//! iterators, which borrow the scene, so these keep positions.

use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PySlice;

use super::handle::{Handle, Loaded};
use super::node::PyNode;
use crate::hierarchy::Children;

/// Siblings, as a read-only sequence.
#[pyclass(name = "Nodes", frozen, sequence, module = "sceneskim")]
pub(super) struct PyNodes(SiblingsOf);

#[derive(Clone)]
enum SiblingsOf {
    Roots(Arc<Loaded>),
    Orphans(Arc<Loaded>),
    Children(Handle),
}

impl PyNodes {
    pub(super) fn roots(loaded: Arc<Loaded>) -> Self {
        Self(SiblingsOf::Roots(loaded))
    }

    pub(super) fn orphans(loaded: Arc<Loaded>) -> Self {
        Self(SiblingsOf::Orphans(loaded))
    }

    pub(super) fn children(parent: Handle) -> Self {
        Self(SiblingsOf::Children(parent))
    }

    fn all(&self) -> (&Arc<Loaded>, Children<'_>) {
        match &self.0 {
            SiblingsOf::Roots(loaded) => (loaded, loaded.scene().roots()),
            SiblingsOf::Orphans(loaded) => (loaded, loaded.scene().orphans()),
            SiblingsOf::Children(parent) => (&parent.loaded, parent.get().children()),
        }
    }

    fn get(&self, index: usize) -> Option<PyNode> {
        let (loaded, mut nodes) = self.all();
        nodes.nth(index).map(|node| PyNode(Handle::new(loaded, node)))
    }
}

#[pymethods]
impl PyNodes {
    fn __len__(&self) -> usize {
        self.all().1.len()
    }

    fn __iter__(&self) -> PyWalk {
        PyWalk { first: None, levels: vec![(Self(self.0.clone()), 0)], descends: false }
    }

    fn __getitem__(&self, index: &Bound<'_, PyAny>) -> PyResult<Py<PyAny>> {
        let (py, len) = (index.py(), self.__len__().cast_signed());
        if let Ok(slice) = index.cast::<PySlice>() {
            let span = slice.indices(len)?;
            let places = (0..span.slicelength.cast_signed()).map(|n| span.start + n * span.step);
            let nodes = places.filter_map(|at| self.get(at.cast_unsigned()));
            return nodes.collect::<Vec<_>>().into_py_any(py);
        }
        let index: isize = index.extract()?;
        let index = usize::try_from(if index < 0 { index + len } else { index }).ok();
        let node = index.and_then(|index| self.get(index));
        node.ok_or_else(|| PyIndexError::new_err("node index out of range"))?.into_py_any(py)
    }

    fn __repr__(&self) -> String {
        format!("<Nodes, {} of them>", self.__len__())
    }
}

/// An iterator over nodes, parents first.
#[pyclass(name = "Walk", module = "sceneskim")]
pub(super) struct PyWalk {
    first: Option<PyNode>,
    /// Innermost last, each with the position of its next node.
    levels: Vec<(PyNodes, usize)>,
    descends: bool,
}

impl PyWalk {
    pub(super) fn over(tops: [PyNodes; 2]) -> Self {
        Self {
            first: None,
            levels: tops.into_iter().rev().map(|nodes| (nodes, 0)).collect(),
            descends: true,
        }
    }

    fn advance(&mut self) -> Option<PyNode> {
        loop {
            let (nodes, next) = self.levels.last_mut()?;
            if let Some(node) = nodes.get(*next) {
                *next += 1;
                return Some(node);
            }
            self.levels.pop();
        }
    }
}

impl From<Handle> for PyWalk {
    fn from(top: Handle) -> Self {
        Self { first: Some(PyNode(top)), levels: Vec::new(), descends: true }
    }
}

#[pymethods]
impl PyWalk {
    fn __iter__(walk: PyRef<'_, Self>) -> PyRef<'_, Self> {
        walk
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<PyNode>> {
        // `list(walk)` runs no bytecode, between which Python would look for itself.
        py.check_signals()?;
        let Some(node) = self.first.take().or_else(|| self.advance()) else { return Ok(None) };
        self.levels.extend(self.descends.then(|| (PyNodes::children(node.0.clone()), 0)));
        Ok(Some(node))
    }
}
