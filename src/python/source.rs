//! An argument that is a file or its content.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::error::Result;
use crate::input::Input;
use crate::load::NAMELESS;

#[derive(FromPyObject)]
pub(super) enum Source {
    #[pyo3(annotation = "bytes")]
    Bytes(PyBackedBytes),
    #[pyo3(annotation = "str | os.PathLike")]
    Path(PathBuf),
}

impl Source {
    pub(super) fn open(self) -> Result<Input> {
        match self {
            Self::Bytes(bytes) => Ok(Input::from_bytes(NAMELESS, &*bytes)),
            Self::Path(path) => Input::open(path),
        }
    }
}
