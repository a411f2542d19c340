//! How many vertices and triangles Unity makes of the faces of a mesh.

use std::hash::{BuildHasher, Hash};

use foldhash::HashSet;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MeshSize {
    pub(crate) vertices: u64,
    pub(crate) triangles: u64,
}

/// Corners become one vertex if all that they have is equal: position, normal, UVs and colour.
#[derive(Default)]
pub(super) struct SizeCounter {
    corners: HashSet<u64>,
    triangles: u64,
}

/// What stands for a value when corners are compared.
pub(super) fn digest(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// A number as Unity keeps it, where zero has no sign.
pub(super) fn bits(number: f64) -> u32 {
    (number as f32 + 0.0).to_bits()
}

impl SizeCounter {
    /// Takes the [`digest`] of each corner. Points and lines are not imported.
    pub(super) fn add_face(&mut self, corners: &[u64]) {
        if corners.len() >= 3 {
            self.triangles += corners.len() as u64 - 2;
            self.corners.extend(corners);
        }
    }

    pub(super) fn size(&self) -> MeshSize {
        MeshSize { vertices: self.corners.len() as u64, triangles: self.triangles }
    }
}
