//! One file's records, with the templates of its sources, become a tree.
//!
//! [`Linked`] needs only the file. [`Tree::new`] then lays each instance over its source's
//! [`Template`]. A prefab's expanded tree is in turn the template for files further out.

mod component;
mod family;
mod finder;
mod flatten;
mod layout;
mod leftovers;
mod link;
mod lookup;
mod node;
mod order;
mod overlay;
mod parents;
mod path;
mod provenance;
mod rework;
mod source;
mod template;
mod tree;
mod walk;
mod world;

pub use self::component::{ActiveOverride, Component, RemovedComponent};
#[cfg(feature = "internals")]
pub(crate) use self::finder::index;
pub(crate) use self::link::Linked;
pub(crate) use self::lookup::Found;
pub use self::node::{Children, Node, NodeKind, ObjectId};
pub(crate) use self::provenance::{Base, Home, Layer, Original, Provenance};
pub use self::source::Prefab;
pub(crate) use self::source::{Content, Sources};
pub(crate) use self::template::{Class, KnownId, ModelNode, Target, Template};
pub use self::tree::Orphan;
pub(crate) use self::tree::{Tree, View};
pub(crate) use self::walk::Trail;
pub use self::walk::{Visit, Walk};
pub(crate) use self::world::World;
