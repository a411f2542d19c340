//! The names of the files in a player build's data folder.

use std::path::{Path, PathBuf};

/// The files that hold a build's settings: since Unity 5.3, and before, with its first scene.
pub(crate) const PLAYER_SETTINGS: [&str; 2] = ["globalgamemanagers", "mainData"];

/// Whether the file has the name of a built scene.
pub(crate) fn is_level(file: &Path) -> bool {
    let name = file.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    name == PLAYER_SETTINGS[1]
        || name.strip_prefix("level").is_some_and(|it| it.parse::<u32>().is_ok())
}

/// The archive in which a build may have packed this file, and the name that it has there.
pub(super) fn archive_of(file: &Path) -> Option<(PathBuf, &str)> {
    let name = file.file_name()?.to_str()?;
    let may_be_packed = is_level(file) || name == PLAYER_SETTINGS[0] || name.ends_with(".assets");
    may_be_packed.then(|| (file.with_file_name("data.unity3d"), name))
}
