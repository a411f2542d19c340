//! `PyLoader` and `PyScene`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::handle::{Handle, Loaded, parse_id};
use super::node::PyNode;
use super::walk::{PyNodes, PyWalk};
use super::{jobs, records};
use crate::files::Input;
use crate::output::{DiagnosticRecord, SCHEMA_VERSION};
use crate::scene::Loader;

/// Loads scenes and prefabs. It scans each project once and resolves each prefab once, so keep
/// one for a batch. It does not notice later changes to a project.
#[pyclass(name = "Loader", frozen, module = "sceneskim")]
pub(super) struct PyLoader(pub(super) Loader);

#[pymethods]
impl PyLoader {
    #[new]
    #[pyo3(signature = (*, expand = false, details = false, project = None, max_objects = None))]
    fn new(
        expand: bool,
        details: bool,
        project: Option<PathBuf>,
        max_objects: Option<u64>,
    ) -> Self {
        let loader = Loader::new().expand(expand).details(details);
        let loader = max_objects.into_iter().fold(loader, Loader::max_objects);
        Self(project.into_iter().fold(loader, Loader::project))
    }

    /// A loader that reads every file as the git revision `name` has it, without a checkout.
    /// `repository` is any path in the working tree.
    fn revision(&self, py: Python<'_>, repository: PathBuf, name: &str) -> PyResult<Self> {
        Ok(Self(py.detach(|| self.0.clone().revision(repository, name))?))
    }

    /// Loads a scene or prefab. With `data`, those bytes stand for the file at `path`.
    #[pyo3(signature = (path, *, data = None))]
    fn load(&self, py: Python<'_>, path: PathBuf, data: Option<&[u8]>) -> PyResult<PyScene> {
        let (loader, data) = (self.0.clone(), data.map(<[u8]>::to_vec));
        jobs::run(py, move |progress| {
            let input = match data {
                Some(data) => Input::from_bytes(path, data),
                None => loader.input(&path)?.spooled()?,
            };
            Ok(PyScene(Loaded::share(loader.progress(progress.clone()).load(input)?)))
        })
    }
}

/// The hierarchy of a scene or prefab. Its nodes become Python objects only when they are reached.
#[pyclass(name = "Scene", frozen, module = "sceneskim")]
pub(super) struct PyScene(pub(super) Arc<Loaded>);

#[pymethods]
impl PyScene {
    /// The path that the file was loaded by.
    #[getter]
    fn file(&self) -> &Path {
        self.0.scene().path()
    }

    /// The top-level nodes, in Unity's order.
    #[getter]
    fn roots(&self) -> PyNodes {
        PyNodes::roots(self.0.clone())
    }

    /// The tops of the subtrees that no root reaches.
    #[getter]
    fn orphans(&self) -> PyNodes {
        PyNodes::orphans(self.0.clone())
    }

    /// What was wrong with the file and its sources.
    #[getter]
    fn diagnostics<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        records::value(py, |json| json.value(&DiagnosticRecord::all(self.0.scene().diagnostics())))
    }

    /// Whether the hierarchy is only what could be read of a damaged file.
    #[getter]
    fn damaged(&self) -> bool {
        self.0.scene().is_damaged()
    }

    /// Every node, parents first: the roots' subtrees, and then the orphans'.
    fn walk(&self) -> PyWalk {
        PyWalk::over([self.roots(), self.orphans()])
    }

    /// The node at a path such as `Street/Lamp`. Raises `KeyError` if there is none.
    fn at_path(&self, path: &str) -> PyResult<PyNode> {
        let found = self.0.scene().require_path(path);
        let found = found.map_err(|error| PyKeyError::new_err(error.to_string()))?;
        Ok(PyNode(Handle::new(&self.0, found)))
    }

    /// The node that has this ID, or a component with it. Raises `KeyError` if there is none.
    fn node(&self, py: Python<'_>, id: &Bound<'_, PyAny>) -> PyResult<PyNode> {
        let id = parse_id(id)?;
        // The first search builds an index.
        let found = py.detach(|| self.0.scene().node(id).map(|node| Handle::new(&self.0, node)));
        found.map(PyNode).ok_or_else(|| PyKeyError::new_err(id.to_string()))
    }

    /// The document that `sceneskim hierarchy` prints, as dicts and lists.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let mut roots = Loaded::dicts(&self.0, py, None, None)?;
        let orphans = roots.split_off(self.0.scene().roots().len());
        let document = PyDict::new(py);
        document.set_item("schemaVersion", SCHEMA_VERSION)?;
        document.set_item("roots", roots)?;
        document.set_item("orphans", orphans)?;
        document.set_item("diagnostics", self.diagnostics(py)?)?;
        Ok(document)
    }

    fn __repr__(&self) -> String {
        format!("<Scene {:?}>", self.file())
    }
}
