//! Findings in each format, written as they come.

mod report;
mod sarif;
mod selection;
mod text;

pub(crate) use self::report::{FindingFormat, FindingWriter};
