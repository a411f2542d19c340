//! The index of a project's assets.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::asset::Asset;
use super::folders;
use super::guids::{Guids, Meta};
use super::listing::{AssetGroup, MetaFolder, list};
use super::packages::Packages;
use crate::base::parallel::Lazy;
use crate::files::{Store, absolute, relative};
use crate::unity::Guid;

/// The folder whose `.meta` files resolve guids.
pub(crate) struct Project {
    store: Arc<dyn Store>,
    /// Absolute. `None` for a stream that belongs nowhere, which has no assets.
    root: Option<PathBuf>,
    folders: Lazy<Vec<MetaFolder>>,
    guids: [Lazy<Guids>; AssetGroup::ALL.len()],
    packages: OnceLock<Packages>,
    pub(super) layers: Lazy<Vec<String>>,
}

/// Why a guid may not name the asset that is found for it. Paths are relative to the project.
pub(crate) enum GuidConflict {
    /// The `.meta` file in which a merge has left it beside another.
    Conflict(String),
    /// The asset that is found, and another with the same guid.
    Shared([String; 2]),
}

impl Project {
    pub(crate) fn new(store: Arc<dyn Store>, root: Option<PathBuf>) -> Self {
        Self {
            store,
            root,
            folders: Lazy::default(),
            guids: Default::default(),
            packages: OnceLock::new(),
            layers: Lazy::default(),
        }
    }

    pub(crate) fn store(&self) -> &dyn Store {
        &*self.store
    }

    pub(crate) fn root(&self) -> Option<&Path> {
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
    #[cfg(any(feature = "cli", feature = "internals"))]
    pub(crate) fn own_folders(&self) -> Vec<PathBuf> {
        let Some(root) = self.root() else { return Vec::new() };
        let all =
            folders::tops(self.store(), root).into_iter().chain([root.join("ProjectSettings")]);
        all.filter(|top| self.store.has_folder(top) && !top.starts_with(root.join("Library")))
            .collect()
    }

    /// The asset with this guid, of any kind.
    pub(crate) fn asset(&self, guid: Guid) -> Option<Asset> {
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
            let Guids { metas, copies, conflicts } = self.guids(kind);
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
        self.find(guid, &[AssetGroup::Source, AssetGroup::Other])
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

    pub(super) fn file_of(&self, guid: Guid, kinds: &[AssetGroup]) -> Option<PathBuf> {
        let mut kinds = kinds.iter().filter(|_| !guid.is_builtin());
        let (folder, at) = kinds.find_map(|&kind| self.guids(kind).metas.get(&guid).copied())?;
        Some(self.folders()[folder].meta(at).with_extension(""))
    }

    pub(super) fn folders(&self) -> &[MetaFolder] {
        let list = || self.root().map(|root| list(self.store(), folders::tops(self.store(), root)));
        self.folders.get(|| list().unwrap_or_default())
    }

    fn guids(&self, kind: AssetGroup) -> &Guids {
        self.guids[kind as usize].get(|| Guids::read(self.store(), self.folders(), kind))
    }
}
