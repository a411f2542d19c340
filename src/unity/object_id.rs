//! The ID of an object of a scene, inside an instance or not.

use std::fmt;
use std::str::FromStr;

use super::id::FileId;
use crate::base::{Error, ErrorKind};

/// Identifies a node or a component within a scene: `400`, or `400/77` inside an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct ObjectId {
    /// The block of the scene's file: the object's own, or its instance's.
    pub file_id: FileId,
    /// Within an instance, the ID in the source. An instance's root has none.
    pub in_source: Option<FileId>,
}

impl From<FileId> for ObjectId {
    fn from(file_id: FileId) -> Self {
        Self { file_id, in_source: None }
    }
}

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.in_source {
            Some(inner) => write!(f, "{}/{inner}", self.file_id),
            None => self.file_id.fmt(f),
        }
    }
}

impl FromStr for ObjectId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let id = |digits: &str| {
            let wrong = |_| Error::new(ErrorKind::Usage, format!("`{text}` is not an ID"));
            let id = digits.parse().map(FileId).map_err(wrong);
            id.map_err(|error| {
                error.with_remedy("give a fileID such as 400, or 400/77 inside an instance")
            })
        };
        // As the commands print it.
        let bare = text.strip_prefix('&').unwrap_or(text);
        match bare.split_once('/') {
            Some((outer, inner)) => Ok(Self { file_id: id(outer)?, in_source: Some(id(inner)?) }),
            None => id(bare).map(Self::from),
        }
    }
}
