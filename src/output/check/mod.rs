//! Findings in each format, written as they come.

mod report;
mod sarif;
mod text;

#[cfg(any(feature = "cli", feature = "internals"))]
pub(crate) use self::report::{FindingFormat, FindingWriter};
