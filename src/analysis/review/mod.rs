//! What changed between two revisions of a repository, each read as a project of its own.

#[cfg(feature = "cli")]
mod blobs;
mod changed;
mod compare;
mod pairing;
mod range;
mod reviewer;
mod scope;

#[cfg(feature = "cli")]
pub(crate) use self::blobs::GitBlob;
pub use self::changed::{ChangedFile, FileStatus, Review};
pub use self::reviewer::Reviewer;
