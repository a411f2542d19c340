//! Reading a tree: nodes, components, paths and walks.

mod clash;
mod component;
mod edits;
mod flatten;
mod lookup;
mod node;
mod path;
mod path_tails;
mod prefetch;
mod provenance;
mod tables;
mod walk;
mod world;

pub use self::component::{ActiveOverride, Component, RemovedComponent};
pub(crate) use self::lookup::Found;
pub use self::node::{Children, Node, NodeKind};
pub(crate) use self::path::push_segment;
pub(crate) use self::path_tails::PathTails;
pub(crate) use self::provenance::{
    FieldOrigin, OverrideLevel, OwningFile, Provenance, SourceObjectKey,
};
pub(crate) use self::walk::Trail;
pub use self::walk::{Visit, Walk};
pub(crate) use self::world::World;
