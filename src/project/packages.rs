//! Whether a checkout holds every package that its project draws on.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::folders::{dependencies, dependencies_in, is_unity_project, local_package};

/// What could hold a guid that no `.meta` file of the checkout has.
#[derive(Debug, Default)]
pub(crate) struct Packages {
    /// `None` if nothing could.
    pub(crate) gap: Option<MissingPackages>,
    /// Until 2019, parts of the engine were assemblies with guids in the editor's own folder.
    pub(crate) editor_has_assemblies: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum MissingPackages {
    /// The first package that is not on disk, and how many more there are.
    Absent(String, usize),
    NoManifest,
    NoProject,
}

impl Packages {
    pub(super) fn of(root: Option<&Path>) -> Self {
        let Some(root) = root else {
            return Self { gap: Some(MissingPackages::NoProject), ..Self::default() };
        };
        let (year, manifest) = (editor_year(root), root.join("Packages/manifest.json"));
        let gap = match dependencies_in(&manifest) {
            Some(listed) => {
                let absent = absent(root, listed);
                absent.first().map(|first| MissingPackages::Absent(first.clone(), absent.len() - 1))
            }
            None if !is_unity_project(root) => Some(MissingPackages::NoProject),
            // From 2018 on, Unity gives a project without a manifest the default packages.
            None if manifest.exists() || year.is_some_and(|year| year >= 2018) => {
                Some(MissingPackages::NoManifest)
            }
            None => None,
        };
        Self { gap, editor_has_assemblies: year.is_some_and(|year| year <= 2019) }
    }
}

/// The first number of the editor's version: 5, 2022 or 6000.
fn editor_year(root: &Path) -> Option<u32> {
    let text = fs::read_to_string(root.join("ProjectSettings/ProjectVersion.txt")).ok()?;
    text.split_once("m_EditorVersion:")?.1.split_once('.')?.0.trim().parse().ok()
}

/// The packages that are needed, directly or not, and are not on disk.
fn absent(root: &Path, mut needed: Vec<(String, String)>) -> BTreeSet<String> {
    let mut on_disk = installed(&root.join("Library/PackageCache"));
    on_disk.extend(needed.iter().filter_map(|(name, version)| {
        Some((name.clone(), local_package(root, version).filter(|folder| has_files(folder))?))
    }));
    // Embedded packages need no entry in the manifest. VRChat's manager has a manifest of its own.
    let embedded = installed(&root.join("Packages"));
    needed.extend(embedded.keys().map(|name| (name.clone(), String::new())));
    needed.extend(dependencies_in(&root.join("Packages/vpm-manifest.json")).unwrap_or_default());
    on_disk.extend(embedded);

    let (mut seen, mut absent) = (BTreeSet::new(), BTreeSet::new());
    while let Some((name, _)) = needed.pop() {
        // Modules are parts of the engine, and have no assets.
        if name.starts_with("com.unity.modules.") || !seen.insert(name.clone()) {
            continue;
        }
        match on_disk.get(&name) {
            Some(at) => {
                needed.extend(dependencies_in(&at.join("package.json")).unwrap_or_default())
            }
            None => _ = absent.insert(name),
        }
    }
    absent
}

/// The file behind `Packages/NAME/…`, which is what Unity calls it wherever the package lies.
pub(super) fn file_behind(root: &Path, path: &Path) -> Option<PathBuf> {
    let mut parts = path.strip_prefix("Packages").ok()?.iter();
    let name = parts.next()?.to_str()?;
    let local = || local_package(root, &dependencies(root).iter().find(|(own, _)| own == name)?.1);
    let within = |parent| installed(&root.join(parent)).remove(name);
    let folder = within("Packages").or_else(local).or_else(|| within("Library/PackageCache"))?;
    Some(folder.join(parts.as_path()))
}

/// The packages in the folders of `parent`, by name.
fn installed(parent: &Path) -> BTreeMap<String, PathBuf> {
    let folders = fs::read_dir(parent).into_iter().flatten().flatten().map(|entry| entry.path());
    let named = folders.filter(|folder| has_files(folder)).filter_map(|folder| {
        let own = || Some(folder.file_name()?.to_str()?.split('@').next()?.to_owned());
        Some((super::folders::name_in(&folder.join("package.json")).or_else(own)?, folder))
    });
    named.collect()
}

/// A submodule that was not fetched is an empty folder.
fn has_files(folder: &Path) -> bool {
    fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some())
}
