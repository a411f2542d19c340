//! One file's records, with the templates of its sources, become a tree.
//!
//! [`LinkedFile`] needs only the file. [`Tree::new`] then lays each instance over its source's
//! [`Template`]. A prefab's expanded tree is in turn the template for files further out.

mod link;
mod node;
mod prefab;
mod slot;
mod tree;

pub(crate) use self::link::LinkedFile;
pub use self::link::Orphan;
#[cfg(feature = "internals")]
pub(crate) use self::link::index_blocks;
pub use self::node::{
    ActiveOverride, Children, Component, Node, NodeKind, RemovedComponent, Visit, Walk,
};
pub(crate) use self::node::{
    FieldOrigin, Found, OverrideLevel, OwningFile, PathTails, Provenance, SourceObjectKey, Trail,
    World, push_segment,
};
pub use self::prefab::Prefab;
pub(crate) use self::prefab::{ComponentClass, PartIx, SourceKind, Target, Template};
pub(crate) use self::tree::{ResolvedSource, Sources, Tree, TreeOptions};
pub(crate) use crate::records::{OwnRecord, TreeOverride};

#[cfg(feature = "python")]
pub(crate) use self::prefab::NodeKey;
