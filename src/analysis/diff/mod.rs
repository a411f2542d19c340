//! What changed between two versions of a file.
//!
//! Blocks are paired by ID, and only those whose hashes differ are read again. Every difference
//! in those is then named, implied by a change that is named, or given raw.

mod compare;
mod diff;
mod report;

pub(crate) use self::compare::align::replaced;
pub(crate) use self::compare::cut::is_cut_off;
#[cfg(feature = "cli")]
pub(crate) use self::compare::doubt::SourceDoubt;
pub(crate) use self::compare::values::{differences, stored_differences};
pub(crate) use self::compare::{Side, Versions, heading};
pub use self::diff::Diff;
pub(crate) use self::report::raw::raw_changes;
#[cfg(feature = "cli")]
pub(crate) use self::report::vectors::joined;
pub use self::report::{Change, ChangeKind};
