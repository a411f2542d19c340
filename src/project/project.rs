//! The index of a project's assets.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::asset::Asset;
use super::blind_spot::BlindSpot;
use super::declarations::CodeCache;
use super::guids::{Guids, Meta};
use super::inventory::Inventory;
use super::listing::{AssetGroup, MetaFolder, MetaListing, Top, list};
use super::name_index::NameIndex;
use super::packages::Packages;
use crate::base::Result;
use crate::base::parallel::Lazy;
use crate::files::walk::{is_hidden, is_unity_project};
use crate::files::{AssetType, Store, absolute, relative};
use crate::unity::Guid;

/// The folder whose `.meta` files resolve guids, from [`Loader::project_of`](crate::Loader::project_of).
/// Nothing is read until it is asked for, and then only once.
///
/// ```
/// let project = sceneskim::Loader::new().project_of("testdata/sample")?;
/// let guid = project.guid_of("Iron.mat")?;
/// assert_eq!(project.asset(guid).unwrap().path, "Assets/Materials/Iron.mat");
/// assert_eq!(project.layers()[5], "UI");
/// # Ok::<(), sceneskim::Error>(())
/// ```
pub struct Project {
    store: Arc<dyn Store>,
    /// Absolute. `None` for a stream that belongs nowhere, which has no assets.
    root: Option<PathBuf>,
    /// A folder that Unity ignores, and that counts here because the file at hand lies in it.
    hidden: Option<PathBuf>,
    listing: Lazy<MetaListing>,
    guids: [Lazy<Guids>; AssetGroup::ALL.len()],
    packages: OnceLock<Packages>,
    names: Lazy<NameIndex>,
    pub(super) layers: Lazy<Vec<String>>,
    pub(super) code: CodeCache,
}

/// Why a guid may not name the asset that is found for it. Paths are relative to the project.
pub(crate) enum GuidConflict {
    /// The `.meta` file in which a merge has left it beside another.
    Conflict(String),
    /// The asset that is found, and another with the same guid.
    Shared([String; 2]),
}

impl Project {
    pub(crate) fn new(
        store: Arc<dyn Store>,
        root: Option<PathBuf>,
        hidden: Option<PathBuf>,
    ) -> Self {
        Self {
            store,
            root,
            hidden,
            listing: Lazy::default(),
            guids: Default::default(),
            packages: OnceLock::new(),
            names: Lazy::default(),
            layers: Lazy::default(),
            code: CodeCache::default(),
        }
    }

    pub(crate) fn store(&self) -> &dyn Store {
        &*self.store
    }

    /// The absolute path of the folder. `None` for a stream that belongs to no project.
    pub fn root(&self) -> Option<&Path> {
        self.root.as_deref()
    }

    /// The way from the project to `file`, with `/`.
    pub(crate) fn relative(&self, file: &Path) -> String {
        match &self.root {
            Some(root) => relative(root, &absolute(file)),
            None => file.to_string_lossy().into_owned(),
        }
    }

    /// The folders whose files are the user's own: all but the cache of downloaded packages.
    pub(crate) fn own_folders(&self) -> Vec<PathBuf> {
        let own = self.tops().into_iter().filter(|top| top.is_own).map(|top| top.path);
        let all = own.chain(self.root().map(|root| root.join("ProjectSettings")));
        all.filter(|top| self.store.has_folder(top)).collect()
    }

    /// Whether Unity gives each file in this absolute folder a `.meta` file.
    pub(crate) fn imports(&self, folder: &Path) -> bool {
        let packages = self.packages().folders.values().filter(|package| !package.is_cached);
        let mut tops =
            packages.map(|it| it.path.clone()).chain(self.root().map(|it| it.join("Assets")));
        let is_plain = |name| !is_hidden(name) && !AssetType::is_plugin_folder(Path::new(name));
        tops.any(|top| folder.strip_prefix(top).is_ok_and(|way| way.iter().all(is_plain)))
    }

    /// All that is in the [own folders](Self::own_folders).
    pub(crate) fn inventory(&self) -> &Inventory {
        &self.names().inventory
    }

    pub(super) fn names(&self) -> &NameIndex {
        self.names.get(|| NameIndex::new(Inventory::below(self.store(), &self.own_folders())))
    }

    /// The user's own assets of one type, going by their `.meta` files.
    pub(crate) fn own_assets(&self, of: AssetType) -> impl Iterator<Item = PathBuf> {
        self.folders()
            .iter()
            .filter(|folder| folder.is_own)
            .flat_map(move |folder| folder.assets(of))
    }

    /// The folders to search, the most authoritative first.
    fn tops(&self) -> Vec<Top> {
        let Some(root) = self.root() else { return Vec::new() };
        let own = |path: PathBuf| Top { path, is_own: true };
        let mut tops = vec![own(root.join("Assets")), own(root.join("Packages"))];
        let packages = self.packages().folders.values();
        let packages = packages.filter(|package| package.path.parent() != Some(&tops[1].path));
        let packages = packages.map(|it| Top { path: it.path.clone(), is_own: !it.is_cached });
        let mut packages: Vec<_> = packages.collect();
        packages.sort_by_key(|top| !top.is_own);
        tops.append(&mut packages);
        tops.extend((!is_unity_project(self.store(), root)).then(|| own(root.into())));
        if let Some(hidden) = &self.hidden {
            // A sample may build on those of another package, which are imported along with it.
            let samples = self.packages().samples(self.store()).filter(|other| other != hidden);
            let folders = [hidden.clone()].into_iter().chain(samples);
            tops.extend(folders.map(|path| Top { path, is_own: false }));
        }
        tops
    }

    /// What could not be read of the folders, the packages, and the `.meta` files that have been
    /// asked for so far.
    pub(crate) fn blind_spots(&self) -> impl Iterator<Item = &BlindSpot> {
        self.blind_spots_among(self.guids.iter().filter_map(Lazy::peek))
    }

    fn blind_spots_among<'s>(
        &'s self,
        guids: impl Iterator<Item = &'s Guids>,
    ) -> impl Iterator<Item = &'s BlindSpot> {
        let packages = self.packages.get().into_iter().flat_map(|packages| &packages.blind_spots);
        let folders = self.listing.peek().into_iter().flat_map(|listing| &listing.blind_spots);
        packages.chain(folders).chain(guids.flat_map(|guids| &guids.blind_spots))
    }

    /// For a guid that was not found among these `kinds`: fails if it may be where the system
    /// does not let us look.
    pub(crate) fn expect_visible(&self, kinds: &[AssetGroup]) -> Result<()> {
        let guids: Vec<_> = kinds.iter().map(|&kind| self.guids(kind)).collect();
        let mut errors = self.blind_spots_among(guids.into_iter()).map(BlindSpot::error);
        let Some(error) = errors.find(|error| error.is_obstacle()) else { return Ok(()) };
        let file = self.relative(error.file().unwrap_or(Path::new("")));
        Err(error
            .again()
            .with_cause(format!("cannot look for assets in {file}: {}", error.wording().0)))
    }

    /// Whether some assets have guids that cannot be matched, as in a Tuanjie project.
    pub(crate) fn has_opaque_guids(&self) -> bool {
        AssetGroup::ALL.iter().any(|&kind| self.guids(kind).has_opaque)
    }

    /// The asset with this guid, which may be in a package.
    pub fn asset(&self, guid: Guid) -> Option<Asset> {
        self.find(guid, &AssetGroup::ALL)
    }

    /// Whether [`Self::asset`] would find one.
    pub(crate) fn has(&self, guid: Guid) -> bool {
        !guid.is_builtin()
            && AssetGroup::ALL.iter().any(|&kind| self.guids(kind).metas.contains_key(&guid))
    }

    pub(crate) fn conflict(&self, guid: Guid) -> Option<GuidConflict> {
        let meta = |&(folder, at): &Meta| self.folders()[folder].meta(at);
        let asset = |found| self.relative(&meta(found).with_extension(""));
        AssetGroup::ALL.iter().find_map(|&kind| {
            let Guids { metas, copies, conflicts, .. } = self.guids(kind);
            let shared = || {
                copies.get(&guid).map(|copy| GuidConflict::Shared([&metas[&guid], copy].map(asset)))
            };
            conflicts
                .get(&guid)
                .map(|found| GuidConflict::Conflict(self.relative(&meta(found))))
                .or_else(shared)
        })
    }

    pub(crate) fn packages(&self) -> &Packages {
        self.packages.get_or_init(|| Packages::of(self.store(), self.root()))
    }

    /// The asset with this guid, among those that can have instances.
    pub(crate) fn source(&self, guid: Guid) -> Option<Asset> {
        self.find(guid, &AssetGroup::SOURCES)
    }

    /// The same among the prefabs alone.
    pub(crate) fn prefab(&self, guid: Guid) -> Option<PathBuf> {
        self.file_of(guid, &[AssetGroup::Source])
            .filter(|file| AssetType::of(file) == AssetType::Prefab)
    }

    /// Does the scanning that [`Self::source`] would, so that threads need not each do it.
    pub(crate) fn prepare_source(&self, guid: Guid) {
        if !guid.is_builtin() && !self.guids(AssetGroup::Source).metas.contains_key(&guid) {
            self.guids(AssetGroup::Other);
        }
    }

    /// The same for [`Self::script`].
    pub(crate) fn prepare_scripts(&self) {
        self.guids(AssetGroup::Script);
    }

    /// The same for [`Self::asset`].
    pub(crate) fn prepare_assets(&self) {
        AssetGroup::ALL.into_iter().for_each(|kind| _ = self.guids(kind));
    }

    fn find(&self, guid: Guid, kinds: &[AssetGroup]) -> Option<Asset> {
        self.file_of(guid, kinds).map(|file| Asset { path: self.relative(&file), file })
    }

    pub(crate) fn file_of(&self, guid: Guid, kinds: &[AssetGroup]) -> Option<PathBuf> {
        let mut kinds = kinds.iter().filter(|_| !guid.is_builtin());
        kinds.find_map(|&kind| self.guids(kind).metas.get(&guid)).map(|&meta| self.file_at(meta))
    }

    pub(super) fn file_at(&self, (folder, at): Meta) -> PathBuf {
        self.folders()[folder].meta(at).with_extension("")
    }

    pub(super) fn folders(&self) -> &[MetaFolder] {
        &self.listing.get(|| list(self.store(), &self.tops(), self.root())).folders
    }

    fn guids(&self, kind: AssetGroup) -> &Guids {
        self.guids[kind as usize].get(|| Guids::read(self.store(), self.folders(), kind))
    }
}

impl std::fmt::Debug for Project {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Project").field("root", &self.root).finish_non_exhaustive()
    }
}
