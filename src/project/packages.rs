//! Which packages a project draws on, and where each is. These are the Package Manager's rules.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::blind_spot::BlindSpot;
use super::manifest::{Dependency, Manifest};
use crate::files::walk::{is_hidden, is_unity_project};
use crate::files::{Store, absolute};

const CACHE: &str = "Library/PackageCache";

#[derive(Default)]
pub(crate) struct Packages {
    /// The folder of each package that is needed and on disk, by its name.
    pub(super) folders: BTreeMap<String, PackageFolder>,
    /// What could hold a guid that no `.meta` file of the checkout has, if anything.
    pub(crate) missing: Option<MissingPackages>,
    /// The names of those that are needed and not on disk.
    absent: BTreeSet<String>,
    /// Whether the lock file tells what each of those needs in turn.
    is_locked: bool,
    pub(super) blind_spots: Vec<BlindSpot>,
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

pub(super) struct PackageFolder {
    pub(super) path: PathBuf,
    /// Whether Unity has downloaded or unpacked it, so that it is not the user's own.
    pub(super) is_cached: bool,
    manifest: Manifest,
}

/// Finds the packages of one project.
struct Resolver<'a> {
    store: &'a dyn Store,
    root: &'a Path,
    blind_spots: Vec<BlindSpot>,
}

impl Packages {
    pub(super) fn of(store: &dyn Store, root: Option<&Path>) -> Self {
        let Some(root) = root else {
            return Self { missing: Some(MissingPackages::NoProject), ..Self::default() };
        };
        let (year, file) = (editor_year(store, root), root.join("Packages/manifest.json"));
        let mut resolver = Resolver { store, root, blind_spots: Vec::new() };
        let manifest = resolver.manifest(&file);
        let lock = resolver.manifest(&root.join("Packages/packages-lock.json")).unwrap_or_default();
        let (folders, absent) = resolver.resolve(manifest.as_ref(), &lock);
        let is_locked =
            manifest.is_some() && absent.iter().all(|name| lock.dependencies.contains_key(name));
        let missing = match manifest {
            Some(_) => {
                absent.first().map(|first| MissingPackages::Absent(first.clone(), absent.len() - 1))
            }
            None if !is_unity_project(store, root) => Some(MissingPackages::NoProject),
            // From 2018 on, Unity gives a project without a manifest the default packages.
            None if store.has(&file) || year.is_some_and(|year| year >= 2018) => {
                Some(MissingPackages::NoManifest)
            }
            None => None,
        };
        let editor_has_assemblies = year.is_some_and(|year| year <= 2019);
        let blind_spots = resolver.blind_spots;
        Self { folders, missing, absent, is_locked, blind_spots, editor_has_assemblies }
    }

    /// Whether a package that is not Unity's is absent. It could hold any guid.
    pub(crate) fn lacks_third_party(&self) -> bool {
        self.absent.iter().any(|name| !name.starts_with("com.unity."))
    }

    /// Whether an absent package may hold an asset that is known from Unity's `package`.
    pub(crate) fn may_hold(&self, package: &str) -> bool {
        let is_kin = |name: &String| family(name) == family(package);
        self.missing.is_some()
            && (!self.is_locked || self.lacks_third_party() || self.absent.iter().any(is_kin))
    }

    /// Whether the package of this name is needed and not on disk.
    pub(crate) fn is_absent(&self, name: &str) -> bool {
        self.absent.contains(name)
    }

    /// Whether a file that is gone lay in a package that Unity will fetch. Its path is relative to
    /// the project.
    pub(crate) fn will_restore(&self, file: &str) -> bool {
        let package =
            |parent| file.strip_prefix(parent)?.strip_prefix('/')?.split(['/', '@']).next();
        let may_be_needed =
            |name| self.is_absent(name) || self.missing.is_some() && !self.is_locked;
        package(CACHE).is_some_and(may_be_needed)
            || package("Packages").is_some_and(|name| self.is_absent(name))
    }

    /// The folders in which the packages keep what Unity does not import, such as `Samples~`.
    pub(super) fn samples(&self, store: &dyn Store) -> impl Iterator<Item = PathBuf> {
        // A folder that cannot be listed is a blind spot already.
        let entries = self.folders.values().flat_map(|PackageFolder { path, .. }| {
            store.list(path).into_iter().flatten().map(|(name, _)| path.join(name))
        });
        let has_tilde = |path: &PathBuf| path.as_os_str().as_encoded_bytes().ends_with(b"~");
        let found = entries.filter(has_tilde).filter(|path| store.has_folder(path));
        found.collect::<BTreeSet<_>>().into_iter()
    }

    /// The file behind `Packages/NAME/…`, which is what Unity calls it wherever the package lies.
    pub(super) fn file_behind(&self, path: &Path) -> Option<PathBuf> {
        let mut parts = path.strip_prefix("Packages").ok()?.iter();
        let folder = self.folders.get(parts.next()?.to_str()?)?;
        Some(folder.path.join(parts.as_path()))
    }
}

impl Resolver<'_> {
    /// The packages that are needed, directly or not: those on disk, and the names of the others.
    fn resolve(
        &mut self,
        manifest: Option<&Manifest>,
        lock: &Manifest,
    ) -> (BTreeMap<String, PackageFolder>, BTreeSet<String>) {
        let vrchat =
            self.manifest(&self.root.join("Packages/vpm-manifest.json")).unwrap_or_default();
        let (mut embedded, mut cached) = (self.installed("Packages"), self.installed(CACHE));
        // Embedded packages need no entry. Without a manifest, any cached one may be in use.
        let listed = manifest.iter().flat_map(|manifest| manifest.dependencies.keys());
        let mut needed: Vec<_> =
            listed.chain(embedded.keys()).chain(vrchat.dependencies.keys()).cloned().collect();
        needed.extend(cached.keys().filter(|_| manifest.is_none()).cloned());

        let (mut folders, mut absent) = (BTreeMap::new(), BTreeSet::new());
        while let Some(name) = needed.pop() {
            // Modules are parts of the engine, and have no assets.
            if name.starts_with("com.unity.modules.")
                || folders.contains_key(&name)
                || absent.contains(&name)
            {
                continue;
            }
            let locked = lock.dependencies.get(&name);
            let asked = manifest.and_then(|manifest| manifest.dependencies.get(&name));
            let folder = (embedded.remove(&name).and_then(|mut all| all.pop()))
                .or_else(|| self.local(&asked?.version))
                .or_else(|| best_of(cached.remove(&name)?, asked, locked));
            match folder {
                Some(folder) => {
                    needed.extend(folder.manifest.dependencies.keys().cloned());
                    folders.insert(name, folder);
                }
                None => _ = absent.insert(name),
            }
            needed.extend(locked.into_iter().flat_map(|locked| locked.needs.iter().cloned()));
        }
        (folders, absent)
    }

    fn manifest(&mut self, file: &Path) -> Option<Manifest> {
        Manifest::read(self.store, file).map_err(|spot| self.blind_spots.push(spot)).ok()?
    }

    /// A `file:` package that is a folder. A tarball is unpacked into the cache.
    fn local(&mut self, version: &str) -> Option<PackageFolder> {
        let path = version.strip_prefix("file:")?.replace('\\', "/");
        self.folder(absolute(&self.root.join("Packages").join(path)), false)
    }

    /// The packages in the folders of `parent`, by name.
    fn installed(&mut self, parent: &str) -> BTreeMap<String, Vec<PackageFolder>> {
        let (is_cached, parent) = (parent == CACHE, self.root.join(parent));
        let mut found = BTreeMap::<_, Vec<_>>::new();
        for name in self.names_in(&parent).into_iter().filter(|name| !is_hidden(name)) {
            let Some(folder) = self.folder(parent.join(&name), is_cached) else { continue };
            let by_folder = || name.to_string_lossy().split('@').next().map(String::from);
            let name = folder.manifest.name.clone().or_else(by_folder).unwrap_or_default();
            found.entry(name).or_default().push(folder);
        }
        found
    }

    /// `None` also for an empty folder, which is what a submodule is until it is fetched.
    fn folder(&mut self, path: PathBuf, is_cached: bool) -> Option<PackageFolder> {
        self.names_in(&path).first()?;
        // Unity has read a cached package's file, and no merge reaches it.
        let manifest = match is_cached {
            true => Manifest::read(self.store, &path.join("package.json")).ok().flatten(),
            false => self.manifest(&path.join("package.json")),
        };
        Some(PackageFolder { path, is_cached, manifest: manifest.unwrap_or_default() })
    }

    fn names_in(&mut self, folder: &Path) -> BTreeSet<std::ffi::OsString> {
        let entries = self.store.list(folder);
        let entries =
            entries.map_err(|error| self.blind_spots.extend(BlindSpot::of_folder(folder, error)));
        entries.into_iter().flatten().map(|(name, _)| name).collect()
    }
}

/// What those of Unity's packages share between which assets have moved.
fn family(package: &str) -> Option<&str> {
    package.split('.').nth(2).map(|name| match name {
        "textmeshpro" => "ugui",
        "shadergraph" | "visualeffectgraph" => "render-pipelines",
        name => name,
    })
}

/// The copy in the cache that Unity would use. A cache that was restored in CI may have others,
/// or only others.
fn best_of(
    mut copies: Vec<PackageFolder>,
    asked: Option<&Dependency>,
    locked: Option<&Dependency>,
) -> Option<PackageFolder> {
    let [least, pinned] = [asked, locked].map(|entry| numbers(&entry?.version));
    // A lock that is behind the manifest will be written anew.
    let pinned =
        pinned.filter(|&pinned| Some(pinned) >= least || locked.is_some_and(|it| it.is_builtin));
    copies.retain(|copy| {
        copy.version().is_none_or(|own| pinned.map_or(Some(own) >= least, |pinned| own == pinned))
    });
    copies.into_iter().max_by_key(|copy| {
        let suffix = copy.suffix().filter(|suffix| !suffix.is_empty());
        let names = |entry: &Dependency| {
            let is_commit =
                entry.hash.as_ref().zip(suffix).is_some_and(|(hash, own)| hash.starts_with(own));
            is_commit || [suffix, copy.manifest.version.as_deref()].contains(&Some(&entry.version))
        };
        (locked.is_some_and(names), asked.is_some_and(names), copy.version())
    })
}

impl PackageFolder {
    /// What follows the `@` in its name: a version, a commit or a fingerprint.
    fn suffix(&self) -> Option<&str> {
        Some(self.path.file_name()?.to_str()?.split_once('@')?.1)
    }

    fn version(&self) -> Option<[u64; 3]> {
        self.suffix().and_then(numbers).or_else(|| numbers(self.manifest.version.as_ref()?))
    }
}

/// The three numbers of a version such as `1.2.0-pre.3`.
fn numbers(version: &str) -> Option<[u64; 3]> {
    let numbers = version.split(['-', '+']).next()?.split('.').map(|number| number.parse().ok());
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// The first number of the editor's version: 5, 2022 or 6000.
fn editor_year(store: &dyn Store, root: &Path) -> Option<u32> {
    let bytes = store.read(&root.join("ProjectSettings/ProjectVersion.txt")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    text.split_once("m_EditorVersion:")?.1.split_once('.')?.0.trim().parse().ok()
}
