//! What an export tells of itself.

use std::path::PathBuf;

/// What an export wrote.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// How many files there were, the faulty ones included.
    pub files: u64,
    /// Their size together.
    pub bytes: u64,
    /// The files that are damaged or could not be read, in the order of the `files` table.
    pub faults: Vec<Fault>,
}

/// A file that is damaged or could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The path that it was found by.
    pub path: PathBuf,
    /// Whether nothing of it was exported. Otherwise, what could be read was.
    pub failed: bool,
    /// The cause and the remedy: the `error` of its row in `files`.
    pub reason: String,
}
