//! Listing a project's `.meta` files, without opening any.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::files::{AssetType, Store, walk};

/// What an asset can be used for, going by its extension.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AssetGroup {
    Script,
    /// A prefab or a model.
    Source,
    /// Scripted importers make objects of any format, so these may have instances too.
    Other,
    /// Textures, sounds, folders and the like: most of a project, and never part of a hierarchy.
    Inert,
}

impl AssetGroup {
    pub(super) const ALL: [Self; 4] = [Self::Script, Self::Source, Self::Other, Self::Inert];

    fn of_meta(name: &OsStr) -> Option<Self> {
        let asset = name.as_encoded_bytes().strip_suffix(b".meta")?;
        let Some(dot) = memchr::memrchr(b'.', asset) else { return Some(Self::Inert) };
        Some(match AssetType::of_extension(&asset[dot + 1..]) {
            AssetType::Script => Self::Script,
            AssetType::Prefab | AssetType::Fbx | AssetType::Obj | AssetType::OtherModel => {
                Self::Source
            }
            AssetType::Media | AssetType::InertYaml => Self::Inert,
            _ => Self::Other,
        })
    }
}

pub(super) struct MetaFolder {
    path: PathBuf,
    metas: Vec<(OsString, AssetGroup)>,
    /// Whether Unity imports it, and it is no downloaded package, which a copy may replace.
    pub(super) is_own: bool,
}

impl MetaFolder {
    pub(super) fn meta(&self, at: usize) -> PathBuf {
        self.path.join(&self.metas[at].0)
    }

    /// The `.meta` file of this name, if the folder has it.
    pub(super) fn meta_named(&self, name: &OsStr) -> Option<PathBuf> {
        self.metas.iter().any(|(own, _)| own == name).then(|| self.path.join(name))
    }

    pub(super) fn of_kind(&self, kind: AssetGroup) -> impl Iterator<Item = usize> {
        (0..self.metas.len()).filter(move |&at| self.metas[at].1 == kind)
    }
}

/// The folders below `tops`, in the order in which they have a say on a guid.
pub(super) fn list(store: &dyn Store, tops: Vec<PathBuf>) -> Vec<MetaFolder> {
    let pick = |name: OsString| AssetGroup::of_meta(&name).map(|kind| (name, kind));
    // A folder that cannot be listed shows as the guids that are then missing.
    let listed = walk::folders(store, &tops, pick).into_iter();
    let mut found: Vec<_> =
        listed.filter_map(|found| Some((found.files.ok()?, found.top, found.path))).collect();
    let ignored =
        |top: usize, path: &Path| is_ignored(path.strip_prefix(&tops[top]).unwrap_or(path));
    found.sort_by_cached_key(|(_, top, path)| ignored(*top, path));
    let is_own = |top, path: &Path| !ignored(top, path) && !tops[top].ends_with("PackageCache");
    found
        .into_iter()
        .map(|(metas, top, path)| MetaFolder { is_own: is_own(top, &path), path, metas })
        .collect()
}

/// Whether Unity leaves the folder alone. Package samples live in one, and refer to each other.
fn is_ignored(below_top: &Path) -> bool {
    below_top.iter().any(|name| name.as_encoded_bytes().ends_with(b"~"))
}
