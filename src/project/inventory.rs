//! Every file and folder below some tops, each paired with its `.meta` file.

use std::ffi::OsString;
use std::ops::Range;
use std::panic::AssertUnwindSafe;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use rayon::prelude::*;

use super::meta;
use crate::base::Error;
use crate::files::{AssetType, Store, walk};

/// An asset, or what a `.meta` file stands for.
pub(crate) struct InventoryItem {
    pub(crate) file: PathBuf,
    pub(crate) presence: Presence,
    pub(crate) has_meta: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Presence {
    Absent,
    File,
    Folder,
}

#[derive(Default)]
pub(crate) struct Inventory {
    /// Sorted by the bytes of their paths, so that what is in a folder stands together.
    pub(crate) items: Vec<InventoryItem>,
    /// Why some folders could not be listed.
    pub(crate) faults: Vec<AssertUnwindSafe<Error>>,
}

impl InventoryItem {
    /// The item for one file, or for the asset of one `.meta` file.
    pub(crate) fn of(store: &dyn Store, path: &Path) -> Self {
        let file = meta::subject_of(path);
        let presence = match (store.has_folder(&file), store.has(&file)) {
            (true, _) => Presence::Folder,
            (_, true) => Presence::File,
            _ => Presence::Absent,
        };
        Self { has_meta: store.has(&meta::of(&file)), file, presence }
    }

    /// What it is meant to be, if it is a file that is there.
    pub(crate) fn file_type(&self) -> Option<AssetType> {
        (self.presence == Presence::File).then(|| AssetType::of(&self.file))
    }

    fn key(&self) -> &[u8] {
        self.file.as_os_str().as_encoded_bytes()
    }
}

impl Inventory {
    /// The tops themselves are no items.
    pub(crate) fn below(store: &dyn Store, tops: &[PathBuf]) -> Self {
        let (mut items, mut faults) = (Vec::new(), Vec::new());
        for walk::ListedFolder { path, files, top } in walk::folders(store, tops, Some) {
            let item = |name: OsString| {
                let (file, presence, has_meta) = match meta::asset_of(name.as_ref()) {
                    Some(asset) => (path.join(asset), Presence::Absent, true),
                    None => (path.join(name), Presence::File, false),
                };
                InventoryItem { file, presence, has_meta }
            };
            match files {
                Ok(names) => items.extend(names.into_iter().map(item)),
                Err(error) => faults.push(AssertUnwindSafe(Error::from(error).in_file(&path))),
            }
            if path != tops[top] {
                items.push(InventoryItem {
                    file: path,
                    presence: Presence::Folder,
                    has_meta: false,
                });
            }
        }
        Self { faults, ..Self::of_items(items) }
    }

    /// Items with one path become one.
    pub(crate) fn of_items(mut items: Vec<InventoryItem>) -> Self {
        items.par_sort_by(|a, b| a.key().cmp(b.key()));
        items.dedup_by(|later, kept| {
            let is_same = later.key() == kept.key();
            if is_same {
                kept.presence = kept.presence.max(later.presence);
                kept.has_meta |= later.has_meta;
            }
            is_same
        });
        Self { items, faults: Vec::new() }
    }

    pub(crate) fn find(&self, file: &Path) -> Option<usize> {
        // On Windows, a path from Unity's files brings the other separator.
        let file = file.components().collect::<PathBuf>().into_os_string();
        self.items.binary_search_by(|item| item.key().cmp(file.as_encoded_bytes())).ok()
    }

    /// The items in a folder, at any depth.
    pub(crate) fn within(&self, folder: &Path) -> Range<usize> {
        let prefix = [folder.as_os_str().as_encoded_bytes(), &[MAIN_SEPARATOR as u8]].concat();
        let start = self.items.partition_point(|item| item.key() < &prefix[..]);
        start..start + self.items[start..].partition_point(|item| item.key().starts_with(&prefix))
    }
}
