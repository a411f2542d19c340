//! The error that serde passes around.

use std::fmt;

use crate::base::{Error, ErrorKind};
use crate::unity::SyntaxError;

/// With the offset of the innermost value that has one.
#[derive(Debug)]
pub(super) struct Misread(pub(super) Error, pub(super) Option<usize>);

impl From<SyntaxError> for Misread {
    fn from(error: SyntaxError) -> Self {
        Self(error.into(), Some(error.offset()))
    }
}

impl serde::de::Error for Misread {
    fn custom<T: fmt::Display>(cause: T) -> Self {
        /// Serde quotes the value, which may be a whole mesh.
        const LONGEST: usize = 200;
        let cause = cause.to_string();
        let error = Error::new(ErrorKind::Malformed, crate::base::text::clipped(&cause, LONGEST));
        Self(error.with_remedy("correct the field, or the type that it is read into"), None)
    }
}

impl fmt::Display for Misread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Misread {}

impl Misread {
    pub(super) fn surplus() -> Self {
        serde::de::Error::custom("there are more items than the type has room for")
    }
}
