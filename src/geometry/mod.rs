//! `ObjectGeometryData`, the record in which Cities: Skylines II keeps an object's shape.
//!
//! Records come from a bare array ([`Records`]), from JSON ([`read_json`]) or, with the feature
//! `saves`, from a saved game (`Save`). Each reader takes a byte slice, such as that of
//! [`Input::bytes`](crate::Input::bytes).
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
