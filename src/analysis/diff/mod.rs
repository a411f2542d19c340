//! What changed between two versions of a file.
//!
//! Blocks are paired by ID, and only those whose hashes differ are read again. Every difference
//! in those is then named, implied by a change that is named, or given raw.

mod compare;
mod diff;
mod report;

pub(crate) use self::compare::align::replaced;
#[cfg(feature = "cli")]
pub(crate) use self::compare::doubt::SourceDoubt;
pub use self::diff::Diff;
pub(crate) use self::report::raw::raw_changes;
pub use self::report::{Change, ChangeKind};
