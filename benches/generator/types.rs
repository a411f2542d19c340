//! What a project and its scene are planned as. The other files make these, and read them.

use super::names::Name;
use super::shape::{Class, Mix};

pub(super) struct Project {
    pub scripts: Vec<Script>,
    pub prefabs: Vec<Prefab>,
    /// Random digits for meshes to be cut from.
    pub hex: String,
    pub particles: String,
    pub crlf: bool,
}

pub(super) struct Script {
    pub guid: String,
    pub name: String,
    pub fields: String,
}

pub(super) struct Prefab {
    pub guid: String,
    pub plan: Plan,
    pub parts: Vec<Part>,
}

pub(super) struct Plan {
    pub mix: Mix,
    pub is_scene: bool,
    /// Parents come before their children.
    pub nodes: Vec<Node>,
    pub roots: Vec<u32>,
    /// The nodes as they lie in the file, which has nothing to do with the tree.
    pub file_order: Vec<u32>,
}

/// A GameObject with its components, or an instance with what belongs to it. As in a file that
/// Unity saved, these blocks are neighbours and have consecutive IDs.
pub(super) struct Node {
    pub id: i64,
    /// Decides the values that no answer depends on.
    pub seed: u64,
    pub name: Name,
    pub parent: Option<u32>,
    /// Where the parent is an instance, the object of its source that this hangs on.
    pub parent_part: u32,
    /// The position among the siblings, those from a source included.
    pub position: u32,
    pub children: Vec<u32>,
    /// The size of a mesh that lies next to this node, or zero.
    pub mesh_bytes: u32,
    pub body: Body,
}

pub(super) enum Body {
    /// The first component is the transform.
    Object {
        active: bool,
        components: Vec<Class>,
    },
    Instance(Box<Instance>),
}

/// Parts are numbered as in [`Prefab::parts`], so the root is part 0.
pub(super) struct Instance {
    pub source: usize,
    /// The overrides of `m_IsActive`, each of another part.
    pub toggles: Vec<(u32, bool)>,
    /// A part below the root that has another name.
    pub renamed: Option<(u32, Name)>,
    /// The ID in the source of a component that is removed.
    pub removed: Option<i64>,
    pub added: Option<(u32, Class)>,
    /// How many overrides it has that leave the hierarchy as it is.
    pub other_overrides: u32,
    /// Each part that has children from this file, and how many it has in all.
    pub hosts: Vec<Host>,
}

pub(super) struct Host {
    pub part: u32,
    pub children: u32,
}

/// An object of a loaded file.
pub(super) struct Part {
    /// Its ID as a file that instantiates this one sees it. So are those of the components.
    pub id: i64,
    pub name: Name,
    pub active: bool,
    pub components: Vec<(i64, Class)>,
    pub children: Vec<u32>,
}
