//! Whether the scenes of a project are those of a player build, which is Unity's own answer.

mod build;
mod compare;
mod kept;
mod object;
mod pairing;
mod verdict;
mod verify;

#[cfg(feature = "cli")]
pub(crate) use self::object::ALLOWANCES;
pub use self::verdict::{BuildDifference, SceneStatus, SceneVerdict};
