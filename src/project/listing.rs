//! Listing a project's `.meta` files, without opening any.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::blind_spot::BlindSpot;
use crate::files::walk::{self, ListedFolder};
use crate::files::{AssetType, Store, is_same_file_name};

/// What an asset can be used for, going by its extension.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AssetGroup {
    /// Source code or an assembly.
    Script,
    /// A prefab or a model.
    Source,
    /// Scripted importers make objects of any format, so these may have instances too.
    Other,
    /// Textures, sounds, folders and the like: most of a project, and never part of a hierarchy.
    Inert,
}

impl AssetGroup {
    pub(crate) const ALL: [Self; 4] = [Self::Script, Self::Source, Self::Other, Self::Inert];
    /// Those that can have instances.
    pub(crate) const SOURCES: [Self; 2] = [Self::Source, Self::Other];

    fn of_meta(name: &OsStr) -> Option<Self> {
        let asset = name.as_encoded_bytes().strip_suffix(b".meta")?;
        let Some(dot) = memchr::memrchr(b'.', asset) else { return Some(Self::Inert) };
        Some(match AssetType::of_extension(&asset[dot + 1..]) {
            AssetType::Script => Self::Script,
            of if of == AssetType::Prefab || of.is_model() => Self::Source,
            AssetType::Media | AssetType::Shader | AssetType::InertYaml => Self::Inert,
            _ if asset[dot + 1..].eq_ignore_ascii_case(b"dll") => Self::Script,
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

    /// The name of an asset, without its extension.
    pub(super) fn asset_stem(&self, at: usize) -> &[u8] {
        let name = self.metas[at].0.as_encoded_bytes();
        name.rsplitn(3, |&byte| byte == b'.').last().unwrap_or(name)
    }

    /// The `.meta` file of this name, if the folder has it.
    pub(super) fn meta_named(&self, name: &OsStr) -> Option<PathBuf> {
        let (own, _) = self.metas.iter().find(|(own, _)| is_same_file_name(own, name))?;
        Some(self.path.join(own))
    }

    /// The assets that are meant to be of one type.
    pub(super) fn assets(&self, of: AssetType) -> impl Iterator<Item = PathBuf> {
        let is_it = move |(name, _): &&(OsString, _)| {
            Path::new(name).file_stem().is_some_and(|it| AssetType::of(it.as_ref()) == of)
        };
        self.metas.iter().filter(is_it).map(|(name, _)| self.path.join(name).with_extension(""))
    }

    pub(super) fn of_kind(&self, kind: AssetGroup) -> impl Iterator<Item = usize> {
        (0..self.metas.len()).filter(move |&at| self.metas[at].1 == kind)
    }
}

/// A folder to search for `.meta` files.
pub(super) struct Top {
    pub(super) path: PathBuf,
    pub(super) is_own: bool,
}

#[derive(Default)]
pub(super) struct MetaListing {
    /// In the order in which they have a say on a guid.
    pub(super) folders: Vec<MetaFolder>,
    pub(super) blind_spots: Vec<BlindSpot>,
}

/// `loose` is a top that only stands in for a project, such as a home folder, where what cannot be
/// listed is no news.
pub(super) fn list(store: &dyn Store, tops: &[Top], loose: Option<&Path>) -> MetaListing {
    let pick = |name: OsString| AssetGroup::of_meta(&name).map(|kind| (name, kind));
    let paths: Vec<_> = tops.iter().map(|top| top.path.clone()).collect();
    let mut listing = MetaListing::default();
    for ListedFolder { top, path, files } in walk::folders(store, &paths, pick) {
        match files {
            Ok(metas) => listing.folders.push(MetaFolder { path, metas, is_own: tops[top].is_own }),
            Err(_) if loose == Some(&paths[top]) => {}
            Err(error) => listing.blind_spots.extend(BlindSpot::of_folder(&path, error)),
        }
    }
    listing
}
