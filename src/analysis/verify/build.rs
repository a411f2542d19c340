//! Finding the scenes of a player build.

use std::path::{Path, PathBuf};

use crate::base::{Error, ErrorKind, Result};
use crate::blocks::scene_paths;
use crate::files::{PLAYER_SETTINGS, Store};

/// Where the data is, from the top of a build for macOS, an older one, and one for Android.
const INNER_FOLDERS: [&str; 3] = ["Contents/Resources/Data", "Contents/Data", "assets/bin/Data"];

pub(super) struct BuiltScene {
    /// In the project.
    pub(super) source: String,
    pub(super) level: PathBuf,
}

/// The scenes of the build at `path`, in order.
pub(super) fn scenes(store: &dyn Store, path: &Path) -> Result<Vec<BuiltScene>> {
    let settings = settings(store, path)?;
    let sources = scene_paths(&store.open_regular(&settings)?)?;
    // Up to Unity 5.2, the first scene is in the file of the settings.
    let first = settings.ends_with(PLAYER_SETTINGS[1]).then(|| settings.clone());
    let levels = (0..).map(|number| settings.with_file_name(format!("level{number}")));
    let scene = |(source, level)| BuiltScene { source, level };
    Ok(sources.into_iter().zip(first.into_iter().chain(levels)).map(scene).collect())
}

/// The file of settings, given the data folder, a file in it, the program or the folder of that.
fn settings(store: &dyn Store, path: &Path) -> Result<PathBuf> {
    store.stat(path).map_err(|error| Error::from(error).in_file(path))?;
    let within = |folder: &Path| {
        let folders = [""].into_iter().chain(INNER_FOLDERS).map(|inner| folder.join(inner));
        let mut files = folders.flat_map(|data| PLAYER_SETTINGS.map(|name| data.join(name)));
        files.find(|file| store.has_file(file))
    };
    let mut data = path.file_stem().unwrap_or_default().to_owned();
    data.push("_Data");
    let mut found: Vec<_> = match store.has_folder(path) {
        true => within(path),
        false => within(&path.with_file_name(data)).or_else(|| within(path.parent()?)),
    }
    .into_iter()
    .collect();
    if found.is_empty() {
        let entries = store.list(path).unwrap_or_default().into_iter();
        found.extend(entries.filter_map(|(name, _)| within(&path.join(name))));
    }
    let (kind, cause) = match found.len() {
        1 => return Ok(found.swap_remove(0)),
        0 => (
            ErrorKind::NotFound,
            "no player build is here: no globalgamemanagers, mainData or data.unity3d",
        ),
        _ => (ErrorKind::Usage, "there are several player builds here"),
    };
    let remedy = "name the data folder of one build for a desktop, such as Game_Data";
    Err(Error::new(kind, cause).with_remedy(remedy).in_file(path))
}
