//! Private parts of the library, for its own benchmarks and fuzz targets.
//!
//! This module exists only with the `internals` feature. It is outside the compatibility promise:
//! anything in it may change or go in any release.

pub mod binary;
pub mod engine;
#[cfg(feature = "cli")]
pub mod floor;
pub mod fuzz;
pub mod mutate;
pub mod project;
pub mod scripts;
pub mod stages;
