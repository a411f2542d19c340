//! Reads Unity scenes and prefabs as Unity does, at close to the speed of reading the bytes.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod error;
pub mod geometry;
mod id;
mod index;
mod input;
mod json;
mod parallel;
mod progress;
mod sys;
mod text;

pub use error::{Error, ErrorKind, Result};
pub use id::{FileId, Guid, Reference};
pub use input::Input;
pub use progress::Progress;
