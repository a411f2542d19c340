//! A model's nodes as its file has them, whatever the format.

use crate::error::Result;
use crate::geometry::Bounds;
use crate::scene::Placement;

const MAX_NODES: usize = 1 << 20;

/// Parents come before their children. The first node is the file itself.
pub(super) struct Outline {
    pub(super) nodes: Vec<Node>,
    /// Whether a single top-level node may take the place of the root.
    pub(super) may_collapse: bool,
}

pub(super) struct Node {
    pub(super) name: String,
    pub(super) children: Vec<usize>,
    pub(super) placement: Placement,
    pub(super) role: Role,
    pub(super) visible: bool,
    /// The box around its mesh, if that was measured.
    pub(super) mesh: Option<Bounds>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Empty,
    Bone,
    Mesh,
    SkinnedMesh,
    Camera,
    Light,
}

impl Outline {
    pub(super) fn new(may_collapse: bool) -> Self {
        Self { nodes: vec![Node::new(String::new(), Role::Empty)], may_collapse }
    }

    /// Adds `node` as the last child of `parent`, and returns its index.
    pub(super) fn add(&mut self, parent: usize, node: Node) -> Result<usize> {
        let at = self.nodes.len();
        if at > MAX_NODES {
            return Err(super::too_large(&format!("has more than {MAX_NODES} nodes")));
        }
        self.nodes[parent].children.push(at);
        self.nodes.push(node);
        Ok(at)
    }
}

impl Node {
    /// A visible node at its parent's origin.
    pub(super) fn new(name: String, role: Role) -> Self {
        let placement = Placement::new([0.0; 3], [0.0, 0.0, 0.0, 1.0], [1.0; 3]);
        Self { name, children: Vec::new(), placement, role, visible: true, mesh: None }
    }
}

/// Takes a point from a file's right-handed space and units to Unity's left-handed metres.
pub(super) fn to_unity([x, y, z]: [f64; 3], scale: f64) -> [f32; 3] {
    [-x, y, z].map(|axis| single(axis * scale))
}

/// Adding zero turns the -0 that mirroring leaves into 0.
pub(super) fn single(number: f64) -> f32 {
    number as f32 + 0.0
}
