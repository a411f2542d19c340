//! Which files are parsed, which are searched as text, and which are passed over.

use std::path::Path;

use crate::base::Result;
use crate::files::{AssetType, FileKind, Input, NAMELESS, decode};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SearchMode {
    Blocks,
    Text,
    /// Pictures, sounds and the like, which refer to nothing.
    Skip,
}

impl SearchMode {
    /// The mode for a file, and its content in the form that the mode needs. Fails for a file that
    /// may use assets, and is in no form to be searched.
    pub(crate) fn of(input: Input) -> Result<(Self, Input)> {
        let (kind, meant) =
            (FileKind::of(&input.copy(0..FileKind::HEAD as u64)?), AssetType::of(input.path()));
        if kind == FileKind::Serialized && (meant.is_serialized() || has_hierarchy(input.path())) {
            return Ok((Self::Blocks, input));
        }
        let is_withheld = match kind {
            FileKind::LfsPointer => {
                meant == AssetType::Meta || meant.may_refer() && !meant.is_model()
            }
            FileKind::Utf16 | FileKind::Zeros | FileKind::Data => meant.is_serialized(),
            _ => false,
        };
        if is_withheld || has_hierarchy(input.path()) {
            kind.expect_yaml().map_err(|error| error.in_file(input.path()))?;
        }
        Ok(match kind {
            FileKind::Yaml => (Self::Blocks, input),
            FileKind::Utf16 if meant != AssetType::Media => {
                (Self::Text, Input::from_bytes(input.path(), decode(&input.bytes()?).0))
            }
            _ if kind.is_text() => (Self::Text, input),
            _ => (Self::Skip, input),
        })
    }
}

/// Whether the file goes for a scene or a prefab, as a nameless stream does.
pub(crate) fn has_hierarchy(file: &Path) -> bool {
    file.as_os_str() == NAMELESS || AssetType::of(file).has_hierarchy()
}
