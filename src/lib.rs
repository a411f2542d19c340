//! Reads Unity scenes and prefabs as Unity does, at close to the speed of reading the bytes.

mod arena;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod diagnostic;
mod error;
pub mod geometry;
mod hierarchy;
mod id;
mod index;
mod input;
mod json;
mod model;
mod parallel;
mod progress;
mod scene;
mod simd;
mod span;
mod sys;
mod text;
pub mod yaml;

pub use error::{Error, ErrorKind, Result};
pub use id::{FileId, Guid, Reference};
pub use input::Input;
pub use progress::Progress;
