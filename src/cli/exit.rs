//! How a command ends, and speaks to its user.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::base::Error;

/// How a job went, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Done = 0,
    /// The input is damaged; or, as for grep and diff, nothing was found or changes were.
    Flagged = 1,
    Failed = 2,
}

/// Whether the reader of the output has closed it, and so has heard enough.
pub(super) static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Prints a remark on the output, for as long as that is read.
pub(crate) fn say(message: impl Display) {
    if !IS_CLOSED.load(Relaxed) {
        print(message);
    }
}

/// Prints why the job, or a part of it, could not be done.
pub(crate) fn complain(error: &Error) {
    print(format_args!("error: {error}"));
}

/// Unlike `eprintln!`, this survives a closed pipe.
fn print(message: impl Display) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}
