//! Where [geometry records](crate::geometry) meet scenes: deriving a prefab's record from its
//! meshes, and putting records on nodes.
//!
//! Both share one frame. A record describes a prefab as it stands at the origin, with the rotation
//! and scale of its root, because that is where a model's file turns it upright and into metres.

#[cfg(feature = "cli")]
mod attach;
mod derive;
mod finder;
mod meshes;

#[cfg(feature = "cli")]
pub(crate) use self::attach::{Catalogue, RecordKey, RecordMatch};
#[cfg(feature = "cli")]
pub(crate) use self::derive::derive_with;
pub use self::derive::{DerivedGeometry, UnknownPart};
#[cfg(feature = "export")]
pub(crate) use self::{
    finder::MeshFinder,
    meshes::{MeasuredMesh, MeshFile, Meshes},
};
