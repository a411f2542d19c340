//! Three-way merges.
//!
//! Blocks are paired by ID, and only those whose hashes differ are read again. A *draft* is the
//! result for one set of choices: its fields are merged, and then its links, lists and sibling
//! numbers are made to agree. Markers are where the drafts for ours and for theirs differ.

mod bonds;
mod claims;
mod conflict;
mod cut;
mod discard;
mod docket;
mod draft;
mod family;
mod fields;
mod groups;
mod keys;
mod layout;
mod lists;
mod markers;
mod merge;
mod merger;
mod naming;
mod order;
mod parents;
mod references;
mod removals;
mod result;
mod same;
mod table;
mod ties;
mod trio;
mod verify;
mod wording;

pub use self::conflict::{Choice, Conflict, ConflictKind, Discard};
pub use self::merge::{Merge, Merged};
pub use self::merger::Merger;
