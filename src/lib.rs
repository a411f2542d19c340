//! Reads Unity scenes and prefabs as Unity does, at close to the speed of reading the bytes.
//!
//! ```
//! let loader = sceneskim::Loader::new().expand(true).details(true);
//! let scene = loader.open("testdata/sample/Assets/Scenes/Main.unity")?;
//! for visit in scene.walk() {
//!     println!("{} at {:?}", visit.node.path(), visit.node.world_position());
//! }
//! assert!(scene.diagnostics().is_empty());
//! # Ok::<(), sceneskim::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Walk a hierarchy, with instances collapsed or expanded | [`Loader`], [`Scene`], [`Node`] |
//! | Read field values after all overrides | [`FieldReader`] |
//! | Read the blocks and fields of any Unity YAML file, without copying | [`yaml`] |
//! | Search scenes, or compare two versions of one | [`Query`], [`Loader::diff`] |
//! | Find damage and missing assets | [`check`] |
//! | Read and write the shapes of Cities: Skylines II | [`geometry`] |
//!
//! An [`Error`] means that a job could not be done. Damage to a file does not fail it: what can
//! be read is returned, with a [`Diagnostic`] for the rest. Work is spread over rayon's current
//! pool, and results never depend on the number of threads.

// Many private parts serve the command alone. The default build finds those that nothing uses.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod arena;
mod batch;
pub mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod code;
mod diagnostic;
mod diff;
mod error;
#[cfg(feature = "export")]
pub mod export;
mod fields;
pub mod geometry;
mod hierarchy;
mod id;
mod index;
mod input;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod json;
mod load;
mod model;
mod outline;
mod parallel;
mod pass;
mod progress;
mod project;
#[cfg(feature = "python")]
mod python;
mod query;
mod references;
mod refs;
mod scene;
mod shape;
mod simd;
mod span;
mod stats;
mod sys;
mod text;
mod view;
mod walk;
pub mod yaml;

pub use diagnostic::{Code, Diagnostic, Severity};
pub use diff::{Change, ChangeKind, Diff};
pub use error::{Error, ErrorKind, Result};
pub use fields::{Field, FieldReader, FieldValue, Fields, Link};
pub use hierarchy::{
    ActiveOverride, Children, Component, Node, NodeKind, ObjectId, Orphan, Prefab,
    RemovedComponent, Visit, Walk,
};
pub use id::{FileId, Guid, Reference};
pub use input::Input;
pub use load::{Loader, Scene};
pub use progress::Progress;
pub use query::{Match, Query};
pub use shape::{DerivedGeometry, UnknownPart};
