//! Which files are parsed, which are searched as text, and which are passed over.

use std::path::Path;

use crate::base::{ErrorKind, Result};
use crate::files::select::SCENES;
use crate::files::{Input, NAMELESS, kind};
use crate::yaml::HEAD;

/// What kind of file an input is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    UnityYaml,
    Text,
    /// Pictures, sounds and the like, which refer to nothing.
    Media,
}

impl Format {
    /// Fails for a file that may use assets, and is in no form to be searched.
    pub(super) fn of(input: &Input) -> Result<Self> {
        let head = input.copy(0..HEAD as u64)?;
        let Err(error) = kind::expect_unity_yaml(&head) else { return Ok(Self::UnityYaml) };
        let is_asset = input.path().extension().is_some_and(|is| is == "asset" || is == "mat");
        let is_withheld = matches!(error.kind(), ErrorKind::Binary | ErrorKind::LfsPointer);
        if has_hierarchy(input.path()) || is_asset && is_withheld {
            return Err(error.in_file(input.path()));
        }
        Ok(if head.contains(&0) { Self::Media } else { Self::Text })
    }
}

/// Whether the file goes for a scene or a prefab, as a nameless stream does.
pub(super) fn has_hierarchy(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    file.as_os_str() == NAMELESS || SCENES.iter().any(|known| extension.eq_ignore_ascii_case(known))
}
