//! Many files at once, into Parquet tables or JSON documents. `docs/export.md` has the schema.
//!
//! ```
//! use sceneskim::{Loader, export::Export};
//!
//! let out = tempfile::tempdir()?;
//! let summary = Export::new(Loader::new().expand(true)).run(["testdata/sample"], &out)?;
//! assert_eq!((summary.files, summary.faults.len()), (4, 0));
//! assert!(out.path().join("objects").is_dir());
//! # Ok::<(), sceneskim::Error>(())
//! ```

// A run is planned as shards. Each is written into a hidden stage, by this process or by another
// on the same storage, and only when all are there do they replace the earlier export.

mod assets;
mod documents;
mod entry;
mod export;
mod fields;
mod folder;
mod job;
mod manifest;
mod names;
mod objects;
mod parquet;
pub(crate) mod plan;
mod references;
mod rows;
mod schema;
mod stage;
mod summary;
mod tables;

pub use self::export::Export;
#[cfg(feature = "python")]
pub(crate) use self::folder::OutputFolder;
pub use self::schema::{Format, SCHEMA_VERSION};
pub use self::summary::{Fault, Summary};
