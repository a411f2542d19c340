//! The parts of a project that cannot be read, and so leave open whether a guid is missing.

use std::io;
use std::panic::AssertUnwindSafe;
use std::path::Path;

use crate::base::Error;
use crate::unity::Code;

/// A folder, a `.meta` file or a list of packages.
pub(crate) struct BlindSpot {
    /// Names the file. It never changes, which is all that the wrapper asks.
    error: AssertUnwindSafe<Error>,
    pub(crate) code: Code,
}

impl BlindSpot {
    pub(super) fn new(code: Code, error: Error) -> Self {
        Self { error: AssertUnwindSafe(error), code }
    }

    /// `None` if the error only says that there is no such file.
    pub(super) fn of_obstacle(error: Error) -> Option<Self> {
        error.is_obstacle().then(|| Self::new(Code::UnreadableFile, error))
    }

    pub(super) fn of_folder(folder: &Path, error: io::Error) -> Option<Self> {
        Self::of_obstacle(Error::from(error).in_file(folder))
    }

    pub(crate) fn error(&self) -> &Error {
        &self.error
    }
}
