//! How a command ends, and speaks to its user.

use std::io::{self, Write};

/// How a job that could be done went.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    Done = 0,
    /// The input is damaged; or, as for grep and diff, nothing was found or changes were.
    Flagged = 1,
    Failed = 2,
}

/// Prints a line to standard error. Unlike `eprintln!`, it survives a closed pipe.
pub(crate) fn say(message: impl std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
