//! Importing a model of any format.

use std::path::Path;

use super::meta::Settings;
use super::objects::{self, Model};
use super::outline::{Detail, EXPORT_AS_FBX, too_large, unconfirmed};
use super::{blend, collada, fbx, ids, obj, studio};
use crate::base::{Error, ErrorKind, Result};
use crate::files::{AssetType, FileKind, Store};
use crate::unity::{FileId, KnownId};

const MAX_FILE_BYTES: u64 = 2 << 30;

/// The formats that can be read without the program that wrote them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ModelFormat {
    Fbx,
    Obj,
    Blend,
    Collada,
    /// `.3ds`
    Studio,
}

impl ModelFormat {
    /// Unity goes by the extension alone.
    pub(crate) fn of(file: &Path) -> Result<Self> {
        match AssetType::of(file) {
            AssetType::Fbx => Ok(Self::Fbx),
            AssetType::Obj => Ok(Self::Obj),
            AssetType::Blend => Ok(Self::Blend),
            AssetType::Collada => Ok(Self::Collada),
            AssetType::Studio => Ok(Self::Studio),
            _ => Err(foreign("only FBX, OBJ, .blend, .dae and .3ds models can be read")),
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
        if !matches!(format, ModelFormat::Fbx | ModelFormat::Obj) {
            expect_confirmed(&settings, detail)?;
        }
        let outline = match format {
            ModelFormat::Fbx => fbx::read(bytes, &settings, detail)?,
            ModelFormat::Obj => obj::read(bytes, &settings, detail)?,
            ModelFormat::Blend => blend::read(bytes, &settings)?,
            ModelFormat::Collada => collada::read(bytes, &settings)?,
            ModelFormat::Studio => studio::read(bytes)?,
        };
        objects::make(outline, name, &settings)
    }
}

/// What `.blend`, `.dae` and `.3ds` files have no rule for, whatever they hold.
fn expect_confirmed(settings: &Settings<'_>, detail: Detail) -> Result<()> {
    if detail.has_boxes() {
        Err(foreign("its meshes are unknown, since only FBX and OBJ models can be measured"))
    } else if settings.bakes_axes {
        Err(unconfirmed("its .meta has `bakeAxisConversion: 1`"))
    } else if settings.table.iter().any(|entry| entry.name.ends_with("_MeshPart0")) {
        Err(unconfirmed("its .meta lists the parts of a mesh that was split"))
    } else {
        Ok(())
    }
}

fn foreign(cause: &str) -> Error {
    Error::new(ErrorKind::Foreign, cause).with_remedy(EXPORT_AS_FBX)
}

/// What the `.meta` alone tells about IDs. Without one, the root IDs of every scheme.
pub(crate) fn known_ids(meta: &[u8]) -> Vec<(FileId, KnownId)> {
    ids::known(&Settings::read(meta).unwrap_or_default())
}
