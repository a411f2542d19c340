//! `PyNode` and `PyComponent`.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::handle::Handle;
use super::records;
use super::walk::{PyNodes, PyWalk};
use crate::base::Json;
use crate::hierarchy::{Component, Node};

type Triple = (f32, f32, f32);

/// A GameObject or a prefab instance.
#[pyclass(name = "Node", frozen, eq, hash, module = "sceneskim")]
#[derive(PartialEq, Hash)]
pub(super) struct PyNode(pub(super) Handle);

#[pymethods]
impl PyNode {
    /// `gameObject`, or `prefabInstance` for an instance that is not expanded.
    #[getter]
    fn kind(&self) -> &'static str {
        self.0.get().kind().as_str()
    }

    /// The ID, which is unique within the scene: `400`, or `400/77` inside an instance.
    #[getter]
    fn id(&self) -> String {
        self.0.get().id().to_string()
    }

    /// The name, after overrides.
    #[getter]
    fn name(&self) -> &str {
        self.0.get().name()
    }

    /// The names from the root down, as `Scene.at_path` takes them.
    #[getter]
    fn path(&self) -> String {
        self.0.get().path()
    }

    /// The line of the object's block, or of its instance's.
    #[getter]
    fn line(&self) -> u64 {
        self.0.get().line()
    }

    /// The object's own flag, whatever those of its ancestors.
    #[getter]
    fn active(&self) -> bool {
        self.0.get().is_active()
    }

    /// Whether the object and all its ancestors are active, if that can be known.
    #[getter]
    fn active_in_hierarchy(&self) -> Option<bool> {
        self.0.get().is_active_in_hierarchy()
    }

    /// The node whose children this is among.
    #[getter]
    fn parent(&self) -> Option<Self> {
        self.0.get().parent().map(|parent| Self(Handle::new(&self.0.loaded, parent)))
    }

    /// The children, in Unity's order.
    #[getter]
    fn children(&self) -> PyNodes {
        PyNodes::children(self.0.clone())
    }

    /// The position among the parent's children, the roots or the orphans.
    #[getter]
    fn sibling_index(&self) -> usize {
        self.0.get().sibling_index()
    }

    /// For a child of a collapsed instance, the sibling positions from that one's root down.
    #[getter]
    fn deep_sibling_index(&self) -> Option<Vec<u32>> {
        self.0.get().deep_sibling_index()
    }

    /// The components, in Unity's order.
    #[getter]
    fn components(&self) -> Vec<PyComponent> {
        let count = self.0.get().components().count();
        (0..count).map(|index| PyComponent { node: self.0.clone(), index }).collect()
    }

    /// The `guid` and `path` of the source, if this is an instance or the root of one.
    #[getter]
    fn prefab<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let prefab = self.0.get().prefab();
        prefab.map(|prefab| records::value(py, |json| Json::prefab(json, prefab))).transpose()
    }

    /// The layer's number. This needs `details`.
    #[getter]
    fn layer(&self) -> Option<u32> {
        self.0.get().layer()
    }

    /// The tag. This needs `details`.
    #[getter]
    fn tag(&self) -> Option<&str> {
        self.0.get().tag()
    }

    /// The local position. This needs `details`.
    #[getter]
    fn position(&self) -> Option<Triple> {
        self.0.get().position().map(Into::into)
    }

    /// The local rotation, as a quaternion `(x, y, z, w)`. This needs `details`.
    #[getter]
    fn rotation(&self) -> Option<(f32, f32, f32, f32)> {
        self.0.get().rotation().map(Into::into)
    }

    /// The local scale. This needs `details`.
    #[getter]
    fn scale(&self) -> Option<Triple> {
        self.0.get().scale().map(Into::into)
    }

    /// The position in the scene. This needs `details`.
    #[getter]
    fn world_position(&self) -> Option<Triple> {
        self.0.get().world_position().map(Into::into)
    }

    /// The first component whose class or script file has this name, or `None`.
    fn component(&self, name: &str) -> Option<PyComponent> {
        let components = || self.0.get().components();
        let by_file = || components().position(|found| found.names().any(|own| own == name));
        let index = components().position(|found| found.name() == name).or_else(by_file)?;
        Some(PyComponent { node: self.0.clone(), index })
    }

    /// The GameObject's own fields, with all overrides applied.
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.0.fields(py, |reader, node| reader.object(node))
    }

    /// This node and everything below it, parents first.
    fn walk(&self) -> PyWalk {
        PyWalk::from(self.0.clone())
    }

    /// This node as `sceneskim hierarchy` prints it, with all or `depth` levels below it.
    #[pyo3(signature = (*, depth = None))]
    fn to_dict<'py>(&self, py: Python<'py>, depth: Option<usize>) -> PyResult<Bound<'py, PyDict>> {
        Ok(self.0.loaded.dicts(py, Some(self.0.clone()), depth)?.swap_remove(0))
    }

    fn __repr__(&self) -> String {
        format!("<Node {:?} &{}>", self.name(), self.id())
    }
}

/// A component of a node.
#[pyclass(name = "Component", frozen, eq, hash, module = "sceneskim")]
#[derive(PartialEq, Hash)]
pub(super) struct PyComponent {
    node: Handle,
    index: usize,
}

impl PyComponent {
    fn get(&self) -> Component<'_> {
        self.on(self.node.get())
    }

    fn on<'s>(&self, node: Node<'s>) -> Component<'s> {
        node.components().nth(self.index).expect("the index is from this node")
    }
}

#[pymethods]
impl PyComponent {
    /// The ID, which is unique within the scene.
    #[getter]
    fn id(&self) -> String {
        self.get().id().to_string()
    }

    /// The name of the class or of the script.
    #[getter]
    fn name(&self) -> &str {
        self.get().name()
    }

    /// The namespace of a script's class, if it has one and that is known.
    #[getter]
    fn namespace(&self) -> Option<&str> {
        self.get().namespace()
    }

    /// Unity's number for the class: 114 for any script.
    #[getter]
    fn class_id(&self) -> u32 {
        self.get().class_id()
    }

    /// For a script, the guid of its file or assembly.
    #[getter]
    fn script_guid(&self) -> Option<String> {
        self.get().script_guid().map(|guid| guid.to_string())
    }

    /// `m_Enabled`, and true for a class without it. This needs `details`.
    #[getter]
    fn enabled(&self) -> Option<bool> {
        self.get().is_enabled()
    }

    /// The node that lists this component.
    #[getter]
    fn node(&self) -> PyNode {
        PyNode(self.node.clone())
    }

    /// The fields, with all overrides applied.
    fn fields<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        self.node.fields(py, |reader, node| reader.component(self.on(node)))
    }

    fn __repr__(&self) -> String {
        format!("<Component {} &{}>", self.name(), self.id())
    }
}
