//! Saved games: a header, three tables, then one buffer for each archetype and each system.

mod archetype;
mod archive;
mod buffer;
mod header;
mod placed;
mod prefabs;
mod save;
mod string;

pub use self::header::GameVersion;
pub use self::placed::{PlacedObject, PlacedObjects};
pub use self::prefabs::SavedPrefab;
pub use self::save::Save;
