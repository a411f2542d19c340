//! An argument that is a file or its content.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::base::Result;
use crate::files::{Input, NAMELESS};

#[derive(FromPyObject)]
pub(super) enum PathOrBytes {
    #[pyo3(annotation = "bytes")]
    Bytes(PyBackedBytes),
    #[pyo3(annotation = "str | os.PathLike")]
    Path(PathBuf),
}

impl PathOrBytes {
    pub(super) fn open(self) -> Result<Input> {
        match self {
            Self::Bytes(bytes) => Ok(Input::from_bytes(NAMELESS, &*bytes)),
            Self::Path(path) => Input::open(path),
        }
    }
}
