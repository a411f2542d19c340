//! Importing a model of either format.

use std::fs;
use std::path::Path;

use super::fbx;
use super::ids;
use super::meta::Settings;
use super::obj;
use super::objects::{self, Model};
use super::outline::{Detail, too_large};
use crate::base::{Error, ErrorKind, Result};
use crate::files::kind;
use crate::unity::{FileId, KnownId, ModelNode};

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
        match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("fbx") => Ok(Self::Fbx),
            Some("obj") => Ok(Self::Obj),
            _ => Err(Error::new(ErrorKind::Foreign, "only FBX and OBJ models can be read")
                .with_remedy("export it as FBX, or unpack the instance in Unity")),
        }
    }
}

/// The objects that Unity makes of the model. `meta` is the text of its `.meta`.
pub(crate) fn import_nodes(file: &Path, meta: &[u8]) -> Result<Vec<ModelNode>> {
    Model::open(file, meta, Detail::Nodes).map(|model| model.nodes)
}

impl Model {
    pub(crate) fn open(file: &Path, meta: &[u8], detail: Detail) -> Result<Self> {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let import = || {
            let format = ModelFormat::of(file)?;
            Self::from_bytes(format, &read_file(file)?, &name, meta, detail)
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
        kind::expect_content(bytes)?;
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

fn read_file(file: &Path) -> Result<Vec<u8>> {
    let found = fs::metadata(file)?;
    if !found.is_file() {
        return Err(Error::new(ErrorKind::Foreign, "the model is not a regular file")
            .with_remedy("restore it from version control"));
    }
    if found.len() > MAX_FILE_BYTES {
        return Err(too_large(&format!("is larger than {} GiB", MAX_FILE_BYTES >> 30)));
    }
    Ok(fs::read(file)?)
}
