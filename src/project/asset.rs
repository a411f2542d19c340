//! A file of a project.

use std::path::PathBuf;

use crate::base::{Error, ErrorKind, Result};
use crate::files::Input;

/// A file or folder that has a `.meta` file. It may itself be absent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Asset {
    /// Relative to the project, with `/`.
    pub(crate) path: String,
    pub(crate) file: PathBuf,
}

impl Asset {
    pub(crate) fn open(&self) -> Result<Input> {
        // Opening a named pipe would wait for a writer.
        if self.file.metadata().is_ok_and(|found| !found.is_file()) {
            return Err(Error::new(ErrorKind::Foreign, "it is not a regular file"));
        }
        Input::open(&self.file)
    }

    /// What to tell the user when reading the asset has failed.
    pub(crate) fn unreadable(&self, error: &Error) -> String {
        let line = error.line().map(|line| format!(":{line}")).unwrap_or_default();
        let reason = match error.io_error().map(std::io::Error::kind) {
            Some(std::io::ErrorKind::NotFound) => {
                "only its .meta file is there; fetch the file".into()
            }
            _ => error.reason(),
        };
        format!("cannot read {}{line}: {reason}", self.path)
    }

    pub(crate) fn stem(&self) -> String {
        self.file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn has_extension(&self, wanted: &str) -> bool {
        self.file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
    }
}
