//! Places in a file. A binary file has no lines, so its blocks are numbered from [`UNLINED`]
//! instead, and what is found in them sorts and merges as it does by line.

use std::fmt::Display;

/// What stands for the line of a binary file's first block.
pub(crate) const UNLINED: u64 = 1 << 62;

/// The line to tell users, if there is one. The public API has 0 for none.
pub(crate) fn shown(line: u64) -> Option<u64> {
    (1..UNLINED).contains(&line).then_some(line)
}

/// [`shown`] for the public API.
pub(crate) fn or_zero(line: u64) -> u64 {
    shown(line).unwrap_or(0)
}

/// What is said of a place, after its block if no line tells where it is.
pub(crate) fn located(line: u64, block: Option<impl Display>, said: String) -> String {
    match (shown(line), block) {
        (None, Some(block)) => format!("in &{block}: {said}"),
        _ => said,
    }
}

/// What follows a file's name in a message: `:12`, or nothing.
#[cfg(any(feature = "cli", feature = "internals"))]
pub(crate) fn suffix(line: u64) -> String {
    shown(line).map(|line| format!(":{line}")).unwrap_or_default()
}
