//! Results in the forms that commands print. A view asks the library, and decides nothing.

#[cfg(any(feature = "cli", feature = "internals"))]
mod block_fields;
#[cfg(feature = "cli")]
pub(crate) mod calls;
#[cfg(any(feature = "cli", feature = "internals"))]
pub(crate) mod check;
#[cfg(feature = "cli")]
pub(crate) mod diff;
mod document;
#[cfg(any(feature = "cli", feature = "internals"))]
pub(crate) mod dump;
#[cfg(feature = "cli")]
pub(crate) mod edit;
#[cfg(feature = "export")]
pub mod export;
#[cfg(feature = "cli")]
pub(crate) mod find;
#[cfg(feature = "cli")]
pub(crate) mod geometry;
pub(crate) mod hierarchy;
#[cfg(feature = "cli")]
pub(crate) mod indented;
#[cfg(any(feature = "cli", feature = "internals"))]
pub(crate) mod inspect;
#[cfg(feature = "cli")]
pub(crate) mod listing;
#[cfg(feature = "cli")]
pub(crate) mod merge;
pub(crate) mod node;
#[cfg(feature = "cli")]
pub(crate) mod refs;
#[cfg(feature = "cli")]
pub(crate) mod review;
#[cfg(feature = "cli")]
pub(crate) mod stats;
#[cfg(feature = "cli")]
mod stats_records;
#[cfg(feature = "cli")]
pub(crate) mod tree;
#[cfg(feature = "cli")]
pub(crate) mod treemap;
#[cfg(feature = "cli")]
pub(crate) mod unused;
#[cfg(feature = "cli")]
pub(crate) mod variants;
#[cfg(feature = "cli")]
pub(crate) mod verify;

#[cfg(feature = "cli")]
pub(crate) use self::document::Quoted;
#[cfg(feature = "python")]
pub(crate) use self::document::{DiagnosticRecord, SCHEMA_VERSION};
