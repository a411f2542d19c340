//! Whether a checkout holds every package that its project draws on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::folders::{dependencies, dependencies_in, local_package};
use crate::files::Store;
use crate::files::walk::is_unity_project;

/// What could hold a guid that no `.meta` file of the checkout has.
#[derive(Debug, Default)]
pub(crate) struct Packages {
    /// `None` if nothing could.
    pub(crate) missing: Option<MissingPackages>,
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
    pub(super) fn of(store: &dyn Store, root: Option<&Path>) -> Self {
        let Some(root) = root else {
            return Self { missing: Some(MissingPackages::NoProject), ..Self::default() };
        };
        let (year, manifest) = (editor_year(store, root), root.join("Packages/manifest.json"));
        let missing = match dependencies_in(store, &manifest) {
            Some(listed) => {
                let absent = absent(store, root, listed);
                absent.first().map(|first| MissingPackages::Absent(first.clone(), absent.len() - 1))
            }
            None if !is_unity_project(store, root) => Some(MissingPackages::NoProject),
            // From 2018 on, Unity gives a project without a manifest the default packages.
            None if store.has(&manifest) || year.is_some_and(|year| year >= 2018) => {
                Some(MissingPackages::NoManifest)
            }
            None => None,
        };
        Self { missing, editor_has_assemblies: year.is_some_and(|year| year <= 2019) }
    }
}

/// The first number of the editor's version: 5, 2022 or 6000.
fn editor_year(store: &dyn Store, root: &Path) -> Option<u32> {
    let bytes = store.read(&root.join("ProjectSettings/ProjectVersion.txt"))?;
    let text = String::from_utf8_lossy(&bytes);
    text.split_once("m_EditorVersion:")?.1.split_once('.')?.0.trim().parse().ok()
}

/// The packages that are needed, directly or not, and are not on disk.
fn absent(store: &dyn Store, root: &Path, mut needed: Vec<(String, String)>) -> BTreeSet<String> {
    let mut on_disk = installed(store, &root.join("Library/PackageCache"));
    on_disk.extend(needed.iter().filter_map(|(name, version)| {
        Some((
            name.clone(),
            local_package(root, version).filter(|folder| has_files(store, folder))?,
        ))
    }));
    // Embedded packages need no entry in the manifest. VRChat's manager has a manifest of its own.
    let embedded = installed(store, &root.join("Packages"));
    needed.extend(embedded.keys().map(|name| (name.clone(), String::new())));
    needed.extend(
        dependencies_in(store, &root.join("Packages/vpm-manifest.json")).unwrap_or_default(),
    );
    on_disk.extend(embedded);

    let (mut seen, mut absent) = (BTreeSet::new(), BTreeSet::new());
    while let Some((name, _)) = needed.pop() {
        // Modules are parts of the engine, and have no assets.
        if name.starts_with("com.unity.modules.") || !seen.insert(name.clone()) {
            continue;
        }
        match on_disk.get(&name) {
            Some(at) => {
                needed.extend(dependencies_in(store, &at.join("package.json")).unwrap_or_default())
            }
            None => _ = absent.insert(name),
        }
    }
    absent
}

/// The file behind `Packages/NAME/…`, which is what Unity calls it wherever the package lies.
pub(super) fn file_behind(store: &dyn Store, root: &Path, path: &Path) -> Option<PathBuf> {
    let mut parts = path.strip_prefix("Packages").ok()?.iter();
    let name = parts.next()?.to_str()?;
    let local =
        || local_package(root, &dependencies(store, root).iter().find(|(own, _)| own == name)?.1);
    let within = |parent| installed(store, &root.join(parent)).remove(name);
    let folder = within("Packages").or_else(local).or_else(|| within("Library/PackageCache"))?;
    Some(folder.join(parts.as_path()))
}

/// The packages in the folders of `parent`, by name.
fn installed(store: &dyn Store, parent: &Path) -> BTreeMap<String, PathBuf> {
    let folders = store.list(parent).into_iter().flatten().map(|(name, _)| parent.join(name));
    let named = folders.filter(|folder| has_files(store, folder)).filter_map(|folder| {
        let own = || Some(folder.file_name()?.to_str()?.split('@').next()?.to_owned());
        Some((super::folders::name_in(store, &folder.join("package.json")).or_else(own)?, folder))
    });
    named.collect()
}

/// A submodule that was not fetched is an empty folder.
fn has_files(store: &dyn Store, folder: &Path) -> bool {
    store.list(folder).is_ok_and(|entries| !entries.is_empty())
}
