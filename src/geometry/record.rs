//! The record: its bytes, and what follows from its fields.

use std::array;

use super::flags::{GeometryFlags, MeshLayer, ObjectRequirementFlags};
use super::layout::Layout;
use super::space::{Bounds, Placement};
use crate::base::{Error, ErrorKind, Result};

/// The shape of a prefab. Any bit pattern is a valid record: nothing is checked or normalised.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ObjectGeometryData {
    /// The box around the object, in its own space.
    pub bounds: Bounds,
    /// Width, height and depth. The game measures these from the object's origin, so they often
    /// differ from [`Bounds::extent`].
    pub size: [f32; 3],
    /// The point that the object turns about, in its own space.
    pub pivot: [f32; 3],
    /// The size of one leg of a standing object.
    pub leg_size: [f32; 3],
    /// How far the legs are from the origin, along x and z.
    pub leg_offset: [f32; 2],
    /// The flags, unknown bits included.
    pub flags: GeometryFlags,
    /// The lowest level of detail. Not stored: it reads as zero.
    pub min_lod: i32,
    /// The layers of the object's meshes. Not stored: it reads as empty.
    pub layers: MeshLayer,
    /// What the sub-objects require. Not stored: it reads as empty.
    pub sub_object_mask: ObjectRequirementFlags,
}

impl ObjectGeometryData {
    /// The record of an ordinary object whose meshes together fill `bounds`. The game has
    /// further rules for plants, people, buildings, and hanging or standing objects.
    ///
    /// ```
    /// use sceneskim::geometry::{Bounds, ObjectGeometryData};
    ///
    /// let meshes = Bounds { min: [-1.0, -2.0, -0.5], max: [3.0, 6.0, 0.25] };
    /// let record = ObjectGeometryData::from_mesh_bounds(meshes);
    /// assert_eq!((record.size, record.pivot), ([6.0, 6.0, 1.0], [0.0, 0.0, 0.0]));
    /// ```
    pub fn from_mesh_bounds(bounds: Bounds) -> Self {
        let Bounds { min, max } = bounds;
        let width = |axis: usize| 2.0 * min[axis].abs().max(max[axis].abs());
        let pivot = [0.0, min[1] + 0.25 * (max[1] - min[1]), 0.0];
        Self { bounds, size: [width(0), max[1], width(2)], pivot, ..Self::default() }
    }

    /// Reads exactly one record. [`FormatTags::layout`](super::FormatTags::layout) gives the
    /// layout for a save's tags.
    pub fn from_bytes(bytes: &[u8], layout: Layout) -> Result<Self> {
        let (found, size) = (bytes.len(), layout.size());
        if found != size {
            let cause = format!("a record has {size} bytes in this layout, not {found}");
            return Err(Error::new(ErrorKind::Malformed, cause)
                .with_remedy("check the layout, and pass one whole record")
                .at_offset(found.min(size) as u64));
        }
        Ok(Self::decode(bytes))
    }

    /// The stored fields, always with the leg offset.
    pub fn to_bytes(&self) -> [u8; 72] {
        let vectors = [self.bounds.min, self.bounds.max, self.size, self.pivot, self.leg_size];
        let floats = vectors.as_flattened().iter().chain(&self.leg_offset);
        let words = floats.map(|float| float.to_bits()).chain([self.flags.bits()]);
        let mut bytes = [0; 72];
        for (place, word) in bytes.as_chunks_mut().0.iter_mut().zip(words) {
            *place = word.to_le_bytes();
        }
        bytes
    }

    /// Reads a record whose length is that of one of the layouts.
    #[inline]
    pub(super) fn decode(bytes: &[u8]) -> Self {
        let (leg_offset, flags) = match bytes.get(68..72) {
            Some(flags) => (floats_at(bytes, 60), flags),
            None => ([0.0; 2], &bytes[60..64]),
        };
        Self {
            bounds: Bounds { min: floats_at(bytes, 0), max: floats_at(bytes, 12) },
            size: floats_at(bytes, 24),
            pivot: floats_at(bytes, 36),
            leg_size: floats_at(bytes, 48),
            leg_offset,
            flags: GeometryFlags::from_bits_retain(u32::from_le_bytes(flags.as_chunks().0[0])),
            ..Self::default()
        }
    }

    /// How many legs the object stands on: 0, 1, 2 or 4.
    pub fn leg_count(&self) -> usize {
        let pairs = self.leg_offset.iter().filter(|&&offset| offset != 0.0).count();
        usize::from(self.flags.contains(GeometryFlags::Standing)) << pairs
    }

    /// The foot of each leg in the world. The default placement gives them in the object's space.
    ///
    /// ```
    /// use sceneskim::geometry::{GeometryFlags, ObjectGeometryData, Placement};
    ///
    /// let mut gantry = ObjectGeometryData::default();
    /// (gantry.flags, gantry.leg_offset) = (GeometryFlags::Standing, [0.0, 4.0]);
    /// let legs: Vec<_> = gantry.legs(Placement::default()).collect();
    /// assert_eq!(legs, [[0.0, 0.0, -4.0], [0.0, 0.0, 4.0]]);
    /// ```
    pub fn legs(&self, placement: Placement) -> impl ExactSizeIterator<Item = [f32; 3]> + use<> {
        let [x, z] = self.leg_offset;
        let z_bit = if x == 0.0 { 1 } else { 2 };
        (0..self.leg_count()).map(move |leg| {
            let side = |offset: f32, bit: usize| if leg & bit == 0 { -offset } else { offset };
            placement.translate(placement.rotate([side(x, 1), 0.0, side(z, z_bit)]))
        })
    }

    /// The box around the placed object. As in the game, a circular object ignores rotation.
    pub fn world_bounds(&self, placement: Placement) -> Bounds {
        let Bounds { min, max } = if self.flags.contains(GeometryFlags::Circular) {
            let (radius, Bounds { min, max }) = (self.size[0] / 2.0, self.bounds);
            Bounds { min: [-radius, min[1], -radius], max: [radius, max[1], radius] }
        } else {
            placement.rotate_bounds(self.bounds)
        };
        Bounds { min: placement.translate(min), max: placement.translate(max) }
    }
}

/// The `N` little-endian floats from byte `at` on.
#[inline(always)]
pub(super) fn floats_at<const N: usize>(bytes: &[u8], at: usize) -> [f32; N] {
    let words = bytes[at..at + 4 * N].as_chunks().0;
    array::from_fn(|index| f32::from_le_bytes(words[index]))
}
