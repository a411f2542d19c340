//! Which project a file belongs to.

use std::path::{Path, PathBuf};

use crate::files::walk::{is_hidden, is_unity_project};
use crate::files::{NAMELESS, Store, absolute};
use crate::project::meta;

/// The root of the one project for `places`: files or folders, the most telling first. It is
///
/// 1. the nearest Unity project above one of them, or else
/// 2. the outermost of the `named` folders that holds one of them, or else
/// 3. the folder of one of them, and if possible of one that has a `.meta` file.
///
/// A nameless stream lies in the working directory. That could be anywhere, so it is not searched
/// blindly: only the first rule holds for it.
pub(crate) fn locate(store: &dyn Store, places: &[&Path], named: &[PathBuf]) -> Option<PathBuf> {
    let folder_of = |place: &&Path| {
        let mut path = absolute(place);
        if !store.has_folder(&path) {
            path.pop();
        }
        path
    };
    let files = || places.iter().filter(|&&place| place != Path::new(NAMELESS));
    let in_named = |folder: PathBuf| {
        let above = named.iter().filter(|top| folder.starts_with(top));
        above.min_by_key(|top| top.as_os_str().len()).cloned()
    };
    let beside = || {
        let asset = files().find(|file| store.has_file(&meta::of(file)));
        asset
            .or_else(|| files().find(|file| store.has_file(file)))
            .or(files().next())
            .map(folder_of)
    };
    (places.iter().map(folder_of).find_map(|folder| unity_project_above(store, &folder)))
        .or_else(|| files().map(folder_of).find_map(in_named))
        .or_else(beside)
}

/// The outermost folder between `root` and `file` that Unity ignores, such as a package's
/// `Samples~`. What lies in it refers to its neighbours, though nothing else in the project can.
pub(crate) fn hidden_folder_above(root: &Path, file: &Path) -> Option<PathBuf> {
    let file = absolute(file);
    let way = file.parent()?.strip_prefix(root).ok()?;
    let depth = way.iter().position(is_hidden)?;
    Some(root.iter().chain(way.iter().take(depth + 1)).collect())
}

fn unity_project_above(store: &dyn Store, folder: &Path) -> Option<PathBuf> {
    let mut with_assets =
        folder.ancestors().filter(|above| store.has_folder(&above.join("Assets")));
    let whole = with_assets.clone().find(|above| is_unity_project(store, above));
    whole.or_else(|| with_assets.next()).map(Path::to_owned)
}
