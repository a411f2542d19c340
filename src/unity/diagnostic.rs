//! Damage as data: what was wrong with a file that could still be read.

use std::fmt;
use std::path::Path;

use super::code::Code;
use crate::base::text::printable;
use crate::base::{Error, ErrorKind};

/// Whether a [`Diagnostic`] is about this file or about something it depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Something outside this file is missing or damaged, or something in it is merely odd.
    Warning,
    /// This file is damaged.
    Error,
}

/// Something that was wrong, and how often.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether the file itself is damaged.
    pub severity: Severity,
    /// The kind of fault.
    pub code: Code,
    /// The project-relative path of the file with the fault, if that is another file.
    pub file: Option<String>,
    /// The first line at fault, counted from 1. A binary file has none, and gives 0.
    pub line: u64,
    /// How many times the fault occurs.
    pub count: u64,
    /// The cause and the remedy.
    pub message: String,
}

impl Diagnostic {
    /// The same as an error, for a caller that gets no diagnostics.
    pub(crate) fn error_in(&self, file: &Path) -> Error {
        Error::new(ErrorKind::Malformed, &self.message).at_line(self.line).in_file(file)
    }
}

impl Severity {
    /// The name used in JSON: `warning` or `error`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// Displays as `error[code]: message`. The place is left to the caller, who knows the file.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (severity, code) = (self.severity.as_str(), self.code.as_str());
        write!(f, "{severity}[{code}]: {}", printable(&self.message))?;
        if self.count > 1 { write!(f, " ({} times)", self.count) } else { Ok(()) }
    }
}
