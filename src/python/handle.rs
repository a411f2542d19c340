//! Scenes and nodes without lifetimes, which Python can hold for as long as it likes.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::{jobs, records};
use crate::base::parallel::lock;
use crate::base::{Json, Result};
use crate::fields::{FieldReader, Fields};
use crate::hierarchy::{Node, NodeKey};
use crate::output::hierarchy::{HierarchyOptions, write};
use crate::scene::Scene;
use crate::unity::ObjectId;

type SharedReader<'s> = Mutex<FieldReader<'s>>;

self_cell::self_cell!(
    /// A scene with one reader of fields, whose cache spares a walk most of its parsing.
    pub(super) struct Loaded {
        owner: Scene,
        #[not_covariant]
        dependent: SharedReader,
    }
);

impl Loaded {
    pub(super) fn share(scene: Scene) -> Arc<Self> {
        Arc::new(Self::new(scene, |scene| Mutex::new(scene.field_reader())))
    }

    pub(super) fn scene(&self) -> &Scene {
        self.borrow_owner()
    }

    /// The subtree of `root` as dicts, or else those of all roots and orphans.
    pub(super) fn dicts<'py>(
        self: &Arc<Self>,
        py: Python<'py>,
        root: Option<Handle>,
        depth: Option<usize>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let loaded = self.clone();
        let (nodes, ()) = records::collect(py, move |_, out| {
            let root = root.as_ref().map(Handle::get);
            write(
                loaded.scene(),
                HierarchyOptions { flat: true, root, depth, ..HierarchyOptions::default() },
                out,
            )
        })?;
        records::nest(&nodes)
    }
}

/// A node, which keeps its scene alive.
#[derive(Clone)]
pub(super) struct Handle {
    pub(super) loaded: Arc<Loaded>,
    key: NodeKey,
}

impl Handle {
    pub(super) fn new(loaded: &Arc<Loaded>, node: Node<'_>) -> Self {
        Self { loaded: loaded.clone(), key: node.key() }
    }

    pub(super) fn get(&self) -> Node<'_> {
        self.loaded.scene().node_of_key(self.key)
    }

    /// What `read` finds for this node, in the form of `sceneskim inspect`.
    pub(super) fn fields<'py>(
        &self,
        py: Python<'py>,
        read: impl for<'s> FnOnce(&mut FieldReader<'s>, Node<'s>) -> Result<Fields> + Send,
    ) -> PyResult<Bound<'py, PyAny>> {
        let json = jobs::run_briefly(py, || {
            let fields = self.loaded.with_dependent(|scene, reader| {
                read(&mut lock(reader), scene.node_of_key(self.key))
            });
            let (scene, mut json) = (self.loaded.scene(), Json::default());

            json.field(scene, &fields?.root);
            Ok(json)
        })?;
        records::parse(py, json.as_bytes())
    }
}

impl PartialEq for Handle {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.loaded, &other.loaded) && self.key == other.key
    }
}

impl Hash for Handle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

/// An ID from a `str` or an `int`.
pub(super) fn parse_id(id: &Bound<'_, PyAny>) -> PyResult<ObjectId> {
    Ok(id.str()?.to_cow()?.parse()?)
}
