//! A model's nodes as its file has them, whatever the format.

use super::remap::MaterialName;
use super::size::MeshSize;
use crate::base::text::{clipped, printable};
use crate::base::{Error, ErrorKind, Result};
use crate::geometry::Bounds;
use crate::unity::Placement;

const MAX_NODES: usize = 1 << 20;
/// A cause may quote a name of any length.
const MAX_CAUSE_BYTES: usize = 200;

pub(super) const EXPORT_AS_FBX: &str = "export it as FBX, or unpack the instance in Unity";

/// Parents come before their children. The first node is the file itself.
pub(super) struct Outline {
    pub(super) nodes: Vec<OutlineNode>,
    /// Whether a single top-level node may take the place of the root.
    pub(super) may_collapse: bool,
}

pub(super) struct OutlineNode {
    pub(super) name: String,
    pub(super) children: Vec<usize>,
    pub(super) placement: Placement,
    pub(super) role: NodeRole,
    pub(super) visible: bool,
    /// The box around its mesh, if that was measured.
    pub(super) mesh: Option<Bounds>,
    /// That of its mesh, if it was counted.
    pub(super) size: Option<MeshSize>,
    /// How many materials the faces of its mesh have, if they were counted.
    pub(super) submeshes: Option<usize>,
    /// Those of the submeshes in their order, or none if the format's reader does not tell.
    pub(super) materials: Vec<MaterialName>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NodeRole {
    Empty,
    Bone,
    Mesh,
    SkinnedMesh,
    Camera,
    Light,
}

impl Outline {
    pub(super) fn new(may_collapse: bool) -> Self {
        Self { nodes: vec![OutlineNode::new(String::new(), NodeRole::Empty)], may_collapse }
    }

    /// Adds `node` as the last child of `parent`, and returns its index.
    pub(super) fn add(&mut self, parent: usize, node: OutlineNode) -> Result<usize> {
        let at = self.nodes.len();
        if at > MAX_NODES {
            return Err(too_large(&format!("has more than {MAX_NODES} nodes")));
        }
        self.nodes[parent].children.push(at);
        self.nodes.push(node);
        Ok(at)
    }
}

impl OutlineNode {
    /// A visible node at its parent's origin.
    pub(super) fn new(name: String, role: NodeRole) -> Self {
        let placement = Placement::new([0.0; 3], [0.0, 0.0, 0.0, 1.0], [1.0; 3]);
        let (children, mesh, size, submeshes, materials) = Default::default();
        Self { name, children, placement, role, visible: true, mesh, size, submeshes, materials }
    }
}

/// The name that a node of the file gives its object.
pub(super) fn node_name(written: &str) -> String {
    written.replace(char::is_control, "_")
}

/// How much of a model to read. Vertices are most of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    Nodes,
    /// Also how many submeshes each mesh has.
    Submeshes,
    /// Also the box around each mesh.
    Meshes,
    /// Also its vertices and triangles.
    #[cfg_attr(not(feature = "export"), allow(dead_code, reason = "only an export counts"))]
    Sizes,
}

impl Detail {
    pub(super) fn has_boxes(self) -> bool {
        matches!(self, Self::Meshes | Self::Sizes)
    }
}

pub(super) fn too_large(how: &str) -> Error {
    Error::new(ErrorKind::Limit, format!("the model {how}"))
        .with_remedy("split it, or unpack the instance in Unity")
}

/// The file is sound, but any tree made of it would be a guess.
pub(super) fn unconfirmed(what: &str) -> Error {
    let what = printable(&clipped(what, MAX_CAUSE_BYTES)).into_owned();
    Error::new(ErrorKind::Foreign, format!("{what}, and what Unity makes of that is not confirmed"))
        .with_remedy(EXPORT_AS_FBX)
}

pub(super) fn damaged(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Malformed, cause)
        .with_remedy("restore it from version control, or export it again")
}
