//! One file's records, with the templates of its sources, become a tree.
//!
//! [`Linked`] needs only the file. [`Tree::new`] then lays each instance over its source's
//! [`Template`]. A prefab's expanded tree is in turn the template for files further out.

mod arrange;
mod children;
mod component;
mod family;
mod finder;
mod flatten;
mod instance;
mod layout;
mod leftovers;
mod link;
mod lookup;
mod node;
mod object_id;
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

pub use self::children::Children;
pub use self::component::{ActiveOverride, Component, RemovedComponent};
pub use self::family::Orphan;
#[cfg(feature = "internals")]
pub(crate) use self::finder::index;
pub(crate) use self::link::Linked;
pub(crate) use self::lookup::Found;
pub use self::node::{Node, NodeKind};
pub use self::object_id::ObjectId;
pub(crate) use self::provenance::{Base, Home, Layer, Original, Provenance};
pub use self::source::Prefab;
pub(crate) use self::source::{Content, Sources};
pub(crate) use self::template::{Class, KnownId, ModelNode, Target, Template};
pub(crate) use self::tree::{Tree, View};
pub(crate) use self::walk::Trail;
pub use self::walk::{Visit, Walk};
pub(crate) use self::world::World;
