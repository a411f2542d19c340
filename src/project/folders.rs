//! Where a project is, and which folders hold its assets.

use std::fs;
use std::path::{Path, PathBuf};

use simd_json::prelude::*;
use simd_json::tape;

use crate::files::absolute;
use crate::files::kind::BOM;

/// The nearest Unity project that holds `folder`, which is absolute.
pub(crate) fn root_of(folder: &Path) -> Option<&Path> {
    let mut with_assets = folder.ancestors().filter(|above| above.join("Assets").is_dir());
    with_assets.clone().find(|above| is_unity_project(above)).or_else(|| with_assets.next())
}

pub(super) fn is_unity_project(root: &Path) -> bool {
    root.join("Assets").is_dir() && root.join("ProjectSettings").is_dir()
}

/// The folders to search, the most authoritative first.
pub(super) fn tops(root: &Path) -> Vec<PathBuf> {
    let mut tops = vec![root.join("Assets"), root.join("Packages")];
    let local = |(_, version): (String, String)| local_package(root, &version);
    tops.extend(dependencies(root).into_iter().filter_map(local));
    tops.push(root.join("Library/PackageCache"));
    if !is_unity_project(root) {
        tops.push(root.to_owned());
    }
    tops
}

/// The name and version of each package in the project's manifest, sorted by name.
pub(crate) fn dependencies(root: &Path) -> Vec<(String, String)> {
    dependencies_in(&root.join("Packages/manifest.json")).unwrap_or_default()
}

/// The same for any manifest, or `None` if it cannot be read.
pub(super) fn dependencies_in(manifest: &Path) -> Option<Vec<(String, String)>> {
    read_json(manifest, |manifest| {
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
pub(super) fn name_in(manifest: &Path) -> Option<String> {
    read_json(manifest, |manifest| Some(manifest.get("name")?.as_str()?.into()))
}

fn read_json<T>(file: &Path, read: impl FnOnce(tape::Value<'_, '_>) -> Option<T>) -> Option<T> {
    // Opening a named pipe would wait for a writer.
    let mut text = file.is_file().then(|| fs::read(file).ok())??;
    let start = if text.starts_with(BOM) { BOM.len() } else { 0 };
    // The tape is flat, so no nesting in the manifest can overflow the stack.
    read(simd_json::to_tape(&mut text[start..]).ok()?.as_value())
}

/// The folder of a `file:` package.
pub(crate) fn local_package(root: &Path, version: &str) -> Option<PathBuf> {
    let path = version.strip_prefix("file:")?.replace('\\', "/");
    Some(absolute(&root.join("Packages").join(path)))
}
