//! The objects that Unity makes of a model file. No file lists them: they, and the IDs by which
//! scenes refer to them, follow from the model and the import settings in its `.meta`.

mod fbx;
mod ids;
mod meta;
mod names;
mod obj;
mod objects;
mod outline;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::Path;

use self::meta::Settings;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Bounds;
use crate::hierarchy::{KnownId, ModelNode};
use crate::id::FileId;
use crate::input::sniff;

const MAX_FILE_BYTES: u64 = 2 << 30;

/// The formats that can be read without the program that wrote them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Fbx,
    Obj,
}

impl Format {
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

/// What the importer makes of a file.
#[derive(Debug)]
pub(crate) struct Model {
    /// Depth first. The root is named after the file's stem.
    pub(crate) nodes: Vec<ModelNode>,
    /// In the order of their nodes. Empty unless they were asked for.
    pub(crate) meshes: Vec<Mesh>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mesh {
    pub(crate) id: FileId,
    /// The index of the node that shows it.
    pub(crate) node: usize,
    /// In the node's space.
    pub(crate) bounds: Bounds,
}

/// How much of a model to read. Vertices are most of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    Nodes,
    Meshes,
}

/// The objects that Unity makes of the model. `meta` is the text of its `.meta`.
pub(crate) fn import(file: &Path, meta: &[u8]) -> Result<Vec<ModelNode>> {
    Model::open(file, meta, Detail::Nodes).map(|model| model.nodes)
}

impl Model {
    pub(crate) fn open(file: &Path, meta: &[u8], detail: Detail) -> Result<Self> {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let import = || {
            let format = Format::of(file)?;
            Self::from_bytes(format, &read(file)?, &name, meta, detail)
        };
        import().map_err(|error| error.in_file(file))
    }

    /// Imports a model in memory, whose root is to be called `name`.
    pub(crate) fn from_bytes(
        format: Format,
        bytes: &[u8],
        name: &str,
        meta: &[u8],
        detail: Detail,
    ) -> Result<Self> {
        sniff::expect_content(bytes)?;
        let settings = Settings::read(meta)?;
        let outline = match format {
            Format::Fbx => fbx::read(bytes, &settings, detail)?,
            Format::Obj => obj::read(bytes, &settings, detail)?,
        };
        objects::make(outline, name, &settings)
    }
}

/// What the `.meta` alone tells about IDs. Without one, the root IDs of every scheme.
pub(crate) fn known_ids(meta: &[u8]) -> Vec<(FileId, KnownId)> {
    ids::known(&Settings::read(meta).unwrap_or_default())
}

fn read(file: &Path) -> Result<Vec<u8>> {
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

fn too_large(how: &str) -> Error {
    Error::new(ErrorKind::Limit, format!("the model {how}"))
        .with_remedy("split it, or unpack the instance in Unity")
}

fn damaged(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Malformed, cause)
        .with_remedy("restore it from version control, or export it again")
}
