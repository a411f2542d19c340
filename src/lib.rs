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
//! | Stream the blocks of any file or pipe, without copying | [`stream`] |
//! | Go back and forth between the blocks of a text in memory | [`yaml`] |
//! | Learn who uses an asset, or where a file's bytes go | [`Project`], [`Loader::uses_of`], [`Scene::stats`] |
//! | Search scenes, or compare two versions of one | [`Query`], [`Loader::diff`] |
//! | Merge two versions, or edit many files | [`Merger`], [`Loader::set`], [`Loader::retarget`] |
//! | Review what a range of git revisions changes | [`Reviewer`] |
//! | Compare a project's scenes with a player build | [`Loader::verify`] |
//! | Find damage and missing assets | [`check`] |
//! | Read from git, or ask about a whole project | [`Loader::revision`], [`Loader::unused`], [`Loader::calls`] |
//! | Read and write the shapes of Cities: Skylines II | [`geometry`] |
//!
//! The `examples` folder has a program for each main use.
//!
//! An [`Error`] means that a job could not be done. Damage to a file does not fail it: what can
//! be read is returned, with a [`Diagnostic`] for the rest. Work is spread over rayon's current
//! pool, and results never depend on the number of threads.

mod analysis;
mod base;
mod binary;
mod blocks;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod edit;
mod fields;
mod files;
pub mod geometry;
mod hierarchy;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
#[cfg(any(feature = "cli", feature = "internals"))]
mod mutate;
mod output;
mod project;
#[cfg(feature = "python")]
mod python;
mod records;
mod scene;
pub mod stream;
#[cfg(feature = "serde")]
mod typed;
mod unity;
pub mod yaml;

pub use analysis::bounds::{DerivedGeometry, UnknownPart};
pub use analysis::calls::{Call, CallArgument};
pub use analysis::check;
pub use analysis::config::Config;
pub use analysis::diff::{Change, ChangeKind, Diff};
pub use analysis::find::{Match, Query};
pub use analysis::graph::{Chain, Unused, UnusedAsset};
pub use analysis::refs::{AssetUse, Need, RefOptions};
pub use analysis::review::{ChangedFile, FileStatus, Review, Reviewer};
pub use analysis::stats::{SizeNode, SizeSubject, Stats};
pub use analysis::verify::{BuildDifference, SceneStatus, SceneVerdict};
pub use base::{Error, ErrorKind, Progress, Result};
pub use edit::{Choice, Conflict, ConflictKind, Discard, Edit, EditedFile, Merge, Merged, Merger};
pub use fields::{Field, FieldReader, FieldValue, Fields, Link};
pub use files::Input;
pub use hierarchy::{
    ActiveOverride, Children, Component, Node, NodeKind, Orphan, Prefab, RemovedComponent, Visit,
    Walk,
};
#[cfg(feature = "export")]
pub use output::export;
pub use project::{Asset, Project};
pub use scene::{Loader, Scene};
pub use unity::{Code, Diagnostic, FileId, Guid, ObjectId, Reference, Severity};

#[cfg(sceneskim_engine)]
use internals::engine::main;
