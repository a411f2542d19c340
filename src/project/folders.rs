//! Which folders hold a project's assets.

use std::path::{Path, PathBuf};

use simd_json::prelude::*;
use simd_json::tape;

use crate::files::walk::is_unity_project;
use crate::files::{Store, absolute, decode};

/// The folders to search, the most authoritative first.
pub(super) fn tops(store: &dyn Store, root: &Path) -> Vec<PathBuf> {
    let mut tops = vec![root.join("Assets"), root.join("Packages")];
    let local = |(_, version): (String, String)| local_package(root, &version);
    tops.extend(dependencies(store, root).into_iter().filter_map(local));
    tops.push(root.join("Library/PackageCache"));
    if !is_unity_project(store, root) {
        tops.push(root.to_owned());
    }
    tops
}

/// The name and version of each package in the project's manifest, sorted by name.
pub(crate) fn dependencies(store: &dyn Store, root: &Path) -> Vec<(String, String)> {
    dependencies_in(store, &root.join("Packages/manifest.json")).unwrap_or_default()
}

/// The same for any manifest, or `None` if it cannot be read.
pub(super) fn dependencies_in(store: &dyn Store, manifest: &Path) -> Option<Vec<(String, String)>> {
    read_json(store, manifest, |manifest| {
        let listed = manifest.get("dependencies").and_then(|listed| listed.as_object());
        let pairs = listed.iter().flat_map(|listed| listed.iter());
        let mut found: Vec<(String, String)> = pairs
            .map(|(name, version)| (name.into(), version.as_str().unwrap_or_default().into()))
            .collect();
        found.sort();
        Some(found)
    })
}

/// The name in a `package.json`.
pub(super) fn name_in(store: &dyn Store, manifest: &Path) -> Option<String> {
    read_json(store, manifest, |manifest| Some(manifest.get("name")?.as_str()?.into()))
}

fn read_json<T>(
    store: &dyn Store,
    file: &Path,
    read: impl FnOnce(tape::Value<'_, '_>) -> Option<T>,
) -> Option<T> {
    let mut text = decode(&store.read(file)?).0.into_owned();
    // The tape is flat, so no nesting in the manifest can overflow the stack.
    read(simd_json::to_tape(&mut text).ok()?.as_value())
}

/// The folder of a `file:` package.
pub(crate) fn local_package(root: &Path, version: &str) -> Option<PathBuf> {
    let path = version.strip_prefix("file:")?.replace('\\', "/");
    Some(absolute(&root.join("Packages").join(path)))
}
