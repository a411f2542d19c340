//! `ObjectGeometryData`, the record in which Cities: Skylines II keeps an object's shape.
//!
//! Records come from a bare array ([`Records`]), from JSON ([`read_json`]) or, with the feature
//! `saves`, from a saved game (`Save`). Each reader takes a byte slice, such as that of
//! [`Input::bytes`](crate::Input::bytes).
//! [`Loader::derive_geometry`](crate::Loader::derive_geometry) makes the record of a prefab or a
//! model.
//!
//! ```
//! use sceneskim::geometry::*;
//!
//! let mut geo = ObjectGeometryData::default();
//! geo.bounds = Bounds { min: [-1.0, 0.0, -1.0], max: [1.0, 2.0, 1.0] };
//! geo.size = geo.bounds.extent();
//! geo.pivot = [0.0, 0.0, 0.0];
//! geo.leg_size = [0.1, 0.5, 0.1];
//! geo.leg_offset = [0.0, 0.0];
//! geo.flags = GeometryFlags::empty();
//! geo.min_lod = 0;
//! geo.layers = MeshLayer::Default;
//! geo.sub_object_mask = ObjectRequirementFlags::empty();
//!
//! let bytes = geo.to_bytes();
//! let tags: FormatTags = [FormatTags::STANDING_LEG_OFFSET].into_iter().collect();
//! let mut loaded = ObjectGeometryData::from_bytes(&bytes, tags.layout())?;
//! assert_eq!(loaded.size, [2.0, 2.0, 2.0]);
//!
//! // The last three fields are not stored.
//! assert!(loaded.layers.is_empty());
//! loaded.layers = MeshLayer::Default;
//! assert_eq!(loaded, geo);
//! # Ok::<(), sceneskim::Error>(())
//! ```
//!
//! # The record
//!
//! Values are little-endian, without padding. Lengths are 32-bit floats in metres, and y is up.
//!
//! | Field | Type | Offset in 72 bytes | Offset in 64 bytes |
//! |---|---|---|---|
//! | `bounds.min` | 3 floats | 0 | 0 |
//! | `bounds.max` | 3 floats | 12 | 12 |
//! | `size` | 3 floats | 24 | 24 |
//! | `pivot` | 3 floats | 36 | 36 |
//! | `legSize` | 3 floats | 48 | 48 |
//! | `legOffset` | 2 floats | 60 | Absent |
//! | `flags` | `u32` | 68 | 60 |
//!
//! Saves with the format tag `StandingLegOffset` have 72-byte records: game version 1.3.3 does, and
//! 1.2.3 does not. [`GeometryFlags`] names bits 0 to 21; the others are kept.
//!
//! # The save
//!
//! A `.cok` file is an uncompressed ZIP archive, whose checksum is verified. Its data entry has:
//!
//! 1. A header: the game's version, the buffer format and the format tags.
//! 2. Three buffers with the tables of component types, systems and archetypes.
//! 3. A buffer for each archetype, with one block for each component of its entities.
//! 4. A buffer for each system. That of `PrefabSystem` names the prefabs.
//!
//! Buffers are raw, Zstandard or LZ4. Which LZ4 variant the game uses is not known, so both blocks
//! and frames are read.

mod array;
mod flags;
mod json;
mod layout;
mod record;
#[cfg(feature = "saves")]
mod save;
#[cfg(feature = "saves")]
mod source;
mod space;

pub use self::array::Records;
pub use self::flags::{GeometryFlags, MeshLayer, ObjectRequirementFlags};
pub use self::json::{JsonRecord, json_to_array, read_json};
pub use self::layout::{FormatTags, Layout};
pub use self::record::ObjectGeometryData;
#[cfg(feature = "saves")]
pub use self::save::{GameVersion, PlacedObject, PlacedObjects, Save, SavedPrefab};
#[cfg(feature = "saves")]
pub use self::source::Source;
pub use self::space::{Bounds, Placement};
