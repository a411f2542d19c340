//! The objects that Unity makes of a model file. No file lists them: they, and the IDs by which
//! scenes refer to them, follow from the model and the import settings in its `.meta`.

mod fbx;
mod ids;
mod meta;
mod names;
mod obj;
mod objects;
mod outline;

use std::fs;
use std::path::Path;

use self::meta::Settings;
use crate::error::{Error, ErrorKind, Result};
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
    pub(crate) fn of(file: &Path) -> Option<Self> {
        match file.extension()?.to_ascii_lowercase().to_str()? {
            "fbx" => Some(Self::Fbx),
            "obj" => Some(Self::Obj),
            _ => None,
        }
    }
}

/// The objects that Unity makes of the model; the root is first and named after the file's stem.
/// `meta` is the text of its `.meta`.
pub(crate) fn import(file: &Path, meta: &[u8]) -> Result<Vec<ModelNode>> {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let nodes = read(file).and_then(|(format, bytes)| import_bytes(format, &bytes, &name, meta));
    nodes.map_err(|error| error.in_file(file))
}

/// [`import`] for a model in memory, whose root is to be called `name`.
pub(crate) fn import_bytes(
    format: Format,
    bytes: &[u8],
    name: &str,
    meta: &[u8],
) -> Result<Vec<ModelNode>> {
    sniff::expect_content(bytes)?;
    let settings = Settings::read(meta)?;
    let outline = match format {
        Format::Fbx => fbx::read(bytes, &settings)?,
        Format::Obj => obj::read(bytes)?,
    };
    objects::make(outline, name, &settings)
}

/// What the `.meta` alone tells about IDs. Without one, the root IDs of every scheme.
pub(crate) fn known_ids(meta: &[u8]) -> Vec<(FileId, KnownId)> {
    ids::known(&Settings::read(meta).unwrap_or_default())
}

fn read(file: &Path) -> Result<(Format, Vec<u8>)> {
    let Some(format) = Format::of(file) else {
        return Err(Error::new(ErrorKind::Foreign, "only FBX and OBJ models can be read")
            .with_remedy("export it as FBX, or unpack the instance in Unity"));
    };
    let found = fs::metadata(file)?;
    if !found.is_file() {
        return Err(Error::new(ErrorKind::Foreign, "the model is not a regular file")
            .with_remedy("restore it from version control"));
    }
    if found.len() > MAX_FILE_BYTES {
        return Err(too_large(&format!("is larger than {} GiB", MAX_FILE_BYTES >> 30)));
    }
    Ok((format, fs::read(file)?))
}

fn too_large(how: &str) -> Error {
    Error::new(ErrorKind::Limit, format!("the model {how}"))
        .with_remedy("split it, or unpack the instance in Unity")
}

fn damaged(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Malformed, cause)
        .with_remedy("restore it from version control, or export it again")
}
