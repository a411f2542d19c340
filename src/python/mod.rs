//! The native half of the Python package, whose other half and types are in `python/sceneskim`.
//!
//! Records reach Python through the JSON views, so their keys are those that the command prints.

mod blocks;
mod calls;
mod edit;
mod errors;
mod export;
mod geometry;
mod handle;
mod jobs;
mod node;
mod project;
mod questions;
mod records;
mod refs;
mod review;
mod scene;
mod source;
mod walk;

use pyo3::prelude::*;

/// For the command that the package installs. It leaves other programs alone.
#[global_allocator]
static ALLOCATOR: crate::cli::Allocator = crate::cli::Allocator;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::{self, Write};

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::blocks::blocks;
    #[pymodule_export]
    use super::calls::calls;
    #[pymodule_export]
    use super::edit::{merge, retarget, set};
    #[pymodule_export]
    use super::errors::{DamageWarning, Error};
    #[pymodule_export]
    use super::export::{PyExport, PyRun};
    #[pymodule_export]
    use super::geometry::{derive_geometry, placed_geometry, read_geometry, write_geometry};
    #[pymodule_export]
    use super::node::{PyComponent, PyNode};
    #[pymodule_export]
    use super::project::{PyConfig, PyProject, unused, why};
    #[pymodule_export]
    use super::questions::{PyQuery, check, diff, find, verify};
    #[pymodule_export]
    use super::refs::{needs, refs, stats};
    #[pymodule_export]
    use super::review::review;
    #[pymodule_export]
    use super::scene::{PyLoader, PyScene};
    #[pymodule_export]
    use super::walk::PyNodes;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, program name first, and returns the exit code.
    #[pyfunction]
    fn main(py: Python<'_>, args: Vec<OsString>) -> u8 {
        let exit = py.detach(|| crate::cli::run(args));
        // Only a Rust program does this on its way out.
        let _ = io::stdout().flush();
        exit
    }
}
