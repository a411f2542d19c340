//! Changing files: merges, and edits in bulk. Each is a list of splices into the original bytes.

mod edit;
mod holdings;
mod merge;
mod overrides;
mod retarget;
mod set;

pub use self::edit::{Edit, EditedFile};
pub use self::merge::{Choice, Conflict, ConflictKind, Discard, Merge, Merged, Merger};
