//! A file of a project.

use std::path::PathBuf;

use crate::base::Error;
use crate::files::AssetType;

/// A file or folder that has a `.meta` file. It may itself be absent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Asset {
    /// Relative to the project, with `/`.
    pub path: String,
    /// The absolute path.
    pub file: PathBuf,
}

impl Asset {
    /// What to tell the user when reading the asset has failed.
    pub(crate) fn unreadable(&self, error: &Error) -> Error {
        let line = error.line().map(|line| format!(":{line}")).unwrap_or_default();
        let (cause, remedy) = match error.io_error().map(std::io::Error::kind) {
            Some(std::io::ErrorKind::NotFound) => {
                ("only its .meta file is there", Some("fetch the file"))
            }
            _ => error.wording(),
        };
        let cause = format!("cannot read {}{line}: {cause}", self.path);
        if error.is_obstacle() {
            return error.again().with_cause(cause);
        }
        let told = Error::new(error.kind(), cause);
        remedy.into_iter().fold(told, Error::with_remedy)
    }

    pub(crate) fn stem(&self) -> String {
        self.file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(crate) fn is_prefab(&self) -> bool {
        AssetType::of(&self.file) == AssetType::Prefab
    }
}
