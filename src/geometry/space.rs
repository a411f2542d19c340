//! Boxes and rigid placements. Lengths are in metres, and y is up.

use std::array;

/// A box whose edges follow the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: [f32; 3],
    /// The highest corner.
    pub max: [f32; 3],
}

impl Bounds {
    /// `max − min` along each axis.
    pub fn extent(self) -> [f32; 3] {
        array::from_fn(|axis| self.max[axis] - self.min[axis])
    }

    /// The smallest box that holds the points, if there are any.
    pub(crate) fn around(points: impl IntoIterator<Item = [f32; 3]>) -> Option<Self> {
        points.into_iter().map(Self::of_point).reduce(Self::union)
    }

    pub(crate) fn of_point(point: [f32; 3]) -> Self {
        Self { min: point, max: point }
    }

    pub(crate) fn corners(self) -> [[f32; 3]; 8] {
        let ends = [self.min, self.max];
        array::from_fn(|corner| array::from_fn(|axis| ends[corner >> axis & 1][axis]))
    }

    /// The smallest box that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: array::from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: array::from_fn(|axis| self.max[axis].max(other.max[axis])),
        }
    }
}

/// Where an object stands and how it is turned. The game does not scale objects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The world position of the object's origin.
    pub position: [f32; 3],
    /// A unit quaternion: x, y, z, w.
    pub rotation: [f32; 4],
}

impl Default for Placement {
    /// At the origin, not turned.
    fn default() -> Self {
        Self { position: [0.0; 3], rotation: [0.0, 0.0, 0.0, 1.0] }
    }
}

impl Placement {
    pub(super) fn rotate(self, vector: [f32; 3]) -> [f32; 3] {
        let [x, y, z, w] = self.rotation;
        let cross = |[a, b, c]: [f32; 3]| [y * c - z * b, z * a - x * c, x * b - y * a];
        let once = cross(vector).map(|part| 2.0 * part);
        let twice = cross(once);
        array::from_fn(|axis| vector[axis] + w * once[axis] + twice[axis])
    }

    pub(super) fn translate(self, vector: [f32; 3]) -> [f32; 3] {
        array::from_fn(|axis| self.position[axis] + vector[axis])
    }

    /// The box around `local` once it is turned, still about the origin.
    pub(super) fn rotate_bounds(self, local: Bounds) -> Bounds {
        let mut turned = Bounds::default();
        for from in 0..3 {
            let direction = self.rotate(array::from_fn(|axis| f32::from(axis == from)));
            for (to, share) in direction.into_iter().enumerate() {
                let (a, b) = (share * local.min[from], share * local.max[from]);
                turned.min[to] += a.min(b);
                turned.max[to] += a.max(b);
            }
        }
        turned
    }
}
