//! Errors as exceptions, and damage as warnings.

use std::ffi::CString;
use std::io;
use std::path::Path;

use pyo3::create_exception;
use pyo3::exceptions::{PyException, PyOSError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

use crate::base::text::printable;
use crate::base::{self, ErrorKind};
use crate::unity::line;
use crate::unity::{Diagnostic, Severity};

create_exception!(sceneskim, Error, PyException, "A job could not be done. See `kind`.");
create_exception!(sceneskim, DamageWarning, PyUserWarning, "Only part of a file could be read.");

impl From<base::Error> for PyErr {
    fn from(error: base::Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::Io => return os_error(&error),
            ErrorKind::Usage => return PyValueError::new_err(error.to_string()),
            ErrorKind::Binary => "binary",
            ErrorKind::LfsPointer => "lfs-pointer",
            ErrorKind::Foreign => "foreign",
            ErrorKind::Malformed => "malformed",
            ErrorKind::Changed => "changed",
            ErrorKind::Limit => "limit",
            ErrorKind::NotFound => "not-found",
            ErrorKind::Cancelled => "cancelled",
            ErrorKind::Other => "other",
        };
        let raised = Error::new_err(error.to_string());
        let described = Python::attach(|py| {
            let value = raised.value(py);
            value.setattr("kind", kind)?;
            value.setattr("file", error.file())?;
            value.setattr("line", error.line())
        });
        described.err().unwrap_or(raised)
    }
}

fn os_error(error: &base::Error) -> PyErr {
    let cause = error.io_error();
    // Given an `errno`, Python picks the subclass. Windows has other numbers.
    match cause.and_then(io::Error::raw_os_error).filter(|_| cfg!(unix)) {
        Some(number) => {
            let reason = error.reason().replace(&format!(" (os error {number})"), "");
            let file = error.file().map(|file| file.as_os_str().to_owned());
            PyOSError::new_err((number, reason, file))
        }
        None => {
            let kind = cause.map_or(io::ErrorKind::Other, io::Error::kind);
            io::Error::new(kind, error.to_string()).into()
        }
    }
}

/// A line for each error among the diagnostics of `file`.
pub(super) fn damage(file: &Path, diagnostics: &[Diagnostic]) -> Vec<String> {
    let errors = diagnostics.iter().filter(|found| found.severity == Severity::Error);
    errors.map(|found| format!("{}{}: {found}", file.display(), line::suffix(found.line))).collect()
}

/// Issues a `DamageWarning` for each line, where a result has no place for diagnostics.
pub(super) fn warn(py: Python<'_>, lines: &[String], caller: Caller) -> PyResult<()> {
    let category = py.get_type::<DamageWarning>();
    lines.iter().try_for_each(|line| {
        PyErr::warn(py, &category, &CString::new(&*printable(line))?, caller as i32)
    })
}

/// Who called the native code, and so which frame a warning is about.
#[derive(Clone, Copy)]
pub(super) enum Caller {
    User = 1,
    Package = 2,
}
