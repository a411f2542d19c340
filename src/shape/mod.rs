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

use std::path::Path;

pub use self::derive::{DerivedGeometry, UnknownPart};
#[cfg(feature = "cli")]
pub(crate) use self::{
    attach::{Catalogue, Key},
    derive::derive,
};
use crate::geometry::Bounds;
use crate::id::Guid;
use crate::project::meta;

/// The box around `local` once `place` has moved its corners, if they are all known and finite.
fn placed(local: Bounds, place: impl Fn([f64; 3]) -> Option<[f64; 3]>) -> Option<Bounds> {
    let mut corners = local.corners();
    for corner in &mut corners {
        *corner = place(corner.map(f64::from))?.map(|axis| axis as f32 + 0.0);
    }
    Bounds::around(corners).filter(|_| corners.as_flattened().iter().all(|axis| axis.is_finite()))
}

fn guid_of(file: &Path) -> Option<Guid> {
    meta::guid(&meta::of(file)).ok()?
}

fn has_extension(file: &Path, wanted: &str) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
