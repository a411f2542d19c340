//! The list of scenes in the build settings.

use std::path::PathBuf;

use super::project::Project;
use crate::blocks::{Block, Value};
use crate::unity::{Guid, class};

/// An entry of the list.
pub(crate) struct ListedScene {
    pub(crate) is_enabled: bool,
    /// Relative to the project.
    pub(crate) path: String,
    /// Before Unity 5.6 there is none.
    pub(crate) guid: Option<Guid>,
    /// Where it is written.
    pub(crate) offset: usize,
}

impl ListedScene {
    pub(crate) const FILE: &str = "ProjectSettings/EditorBuildSettings.asset";

    /// The entries, if `block` is that of the settings.
    pub(crate) fn all_in(block: Block<'_>) -> impl Iterator<Item = Self> {
        let list =
            (block.class_id() == class::EDITOR_BUILD_SETTINGS).then(|| block.field("m_Scenes"));
        let entry = |entry: Value<'_>| {
            let text = |key| entry.get(key)?.as_str().ok();
            Self {
                is_enabled: text("enabled").is_none_or(|flag| flag != "0"),
                path: text("path").unwrap_or_default().into(),
                guid: text("guid")
                    .and_then(|hex| Guid::from_hex(hex.as_bytes()))
                    .filter(|it| !it.is_null()),
                offset: entry.get("path").unwrap_or(entry).offset(),
            }
        };
        list.flatten().and_then(|list| list.items().ok()).into_iter().flatten().flatten().map(entry)
    }

    /// The file that the path names, which Unity falls back on.
    pub(crate) fn file_in(&self, project: &Project) -> Option<PathBuf> {
        let file = project
            .packages()
            .file_behind(self.path.as_ref())
            .or(project.root().map(|root| root.join(&self.path)));
        Some(project.store().respelt(&file?)).filter(|file| project.store().has_file(file))
    }
}
