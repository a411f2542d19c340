//! The asset behind an instance.

use std::fmt;
use std::path::Path;

use super::template::{Prefab, SourceKind};
use crate::unity::Guid;

impl Prefab {
    /// The asset's guid. A damaged instance may name none.
    pub fn guid(&self) -> Option<Guid> {
        self.guid
    }

    /// The asset's path, relative to the project and with `/`, if the project has the guid.
    pub fn path(&self) -> Option<&str> {
        self.location.as_ref().map(|(path, _)| path.as_str())
    }

    /// The prefab or model that this one is a variant of.
    pub fn base(&self) -> Option<&Prefab> {
        self.template.parts[0].prefab.as_deref()
    }

    /// The placement of the root in the source itself. It is unknown without details.
    #[cfg(feature = "cli")]
    pub(crate) fn root_placement(&self) -> crate::unity::Placement {
        self.template.details.first().map(|root| root.placement).unwrap_or_default()
    }

    /// The message of the diagnostic that says why it cannot be read.
    #[cfg(feature = "cli")]
    pub(crate) fn fault(&self) -> Option<String> {
        if let SourceKind::Unreadable(cause) = &self.content { Some(cause.message()) } else { None }
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.location.as_ref().map(|(_, file)| file.as_path())
    }

    pub(crate) fn is_unreadable(&self) -> bool {
        matches!(self.content, SourceKind::Unreadable(_))
    }
}

/// The path, or failing that the guid.
impl fmt::Display for Prefab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.path(), self.guid) {
            (Some(path), _) => f.write_str(path),
            (None, Some(guid)) => write!(f, "guid {guid}"),
            (None, None) => f.write_str("nothing"),
        }
    }
}

impl fmt::Debug for Prefab {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prefab").field("guid", &self.guid).field("path", &self.path()).finish()
    }
}
