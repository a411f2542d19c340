//! Importing a model of either format.

use std::path::Path;

use super::meta::Settings;
use super::objects::{self, Model};
use super::outline::{Detail, too_large};
use super::{fbx, ids, obj};
use crate::base::{Error, ErrorKind, Result};
use crate::files::{AssetType, FileKind, Store};
use crate::unity::{FileId, KnownId};

const MAX_FILE_BYTES: u64 = 2 << 30;

/// The formats that can be read without the program that wrote them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ModelFormat {
    Fbx,
    Obj,
}

impl ModelFormat {
    /// Unity goes by the extension alone.
    pub(crate) fn of(file: &Path) -> Result<Self> {
        match AssetType::of(file) {
            AssetType::Fbx => Ok(Self::Fbx),
            AssetType::Obj => Ok(Self::Obj),
            _ => Err(Error::new(ErrorKind::Foreign, "only FBX and OBJ models can be read")
                .with_remedy("export it as FBX, or unpack the instance in Unity")),
        }
    }
}

impl Model {
    /// The objects that Unity makes of the model in `file`. `meta` is the text of its `.meta`.
    pub(crate) fn open(
        store: &dyn Store,
        file: &Path,
        meta: &[u8],
        detail: Detail,
    ) -> Result<Self> {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let import = || {
            let (format, input) = (ModelFormat::of(file)?, store.open_regular(file)?);
            if input.size() > Some(MAX_FILE_BYTES) {
                return Err(too_large(&format!("is larger than {} GiB", MAX_FILE_BYTES >> 30)));
            }
            Self::from_bytes(format, &input.bytes()?, &name, meta, detail)
        };
        import().map_err(|error| error.in_file(file))
    }

    /// Imports a model in memory, whose root is to be called `name`.
    pub(crate) fn from_bytes(
        format: ModelFormat,
        bytes: &[u8],
        name: &str,
        meta: &[u8],
        detail: Detail,
    ) -> Result<Self> {
        FileKind::of(bytes).expect_content()?;
        let settings = Settings::read(meta)?;
        let outline = match format {
            ModelFormat::Fbx => fbx::read(bytes, &settings, detail)?,
            ModelFormat::Obj => obj::read(bytes, &settings, detail)?,
        };
        objects::make(outline, name, &settings)
    }
}

/// What the `.meta` alone tells about IDs. Without one, the root IDs of every scheme.
pub(crate) fn known_ids(meta: &[u8]) -> Vec<(FileId, KnownId)> {
    ids::known(&Settings::read(meta).unwrap_or_default())
}
