//! The table from a guid to its `.meta` file, for one kind of asset.

use foldhash::HashMap;
use rayon::prelude::*;

use super::listing::{AssetGroup, MetaFolder};
use super::meta;
use crate::files::Store;
use crate::unity::Guid;

/// A folder, and a `.meta` file in it.
pub(super) type Meta = (usize, usize);

#[derive(Default)]
pub(super) struct Guids {
    /// Of two assets with one guid, this has that of the earlier folder.
    pub(super) metas: HashMap<Guid, Meta>,
    /// The second of two such assets, if Unity would import both.
    pub(super) copies: HashMap<Guid, Meta>,
    /// Both guids of each file that has two.
    pub(super) conflicts: HashMap<Guid, Meta>,
}

impl Guids {
    pub(super) fn read(store: &dyn Store, folders: &[MetaFolder], kind: AssetGroup) -> Self {
        let metas = folders.iter().enumerate();
        let metas = metas.flat_map(|(at, folder)| folder.of_kind(kind).map(move |of| (at, of)));
        let found = metas.collect::<Vec<_>>().into_par_iter().with_min_len(16);
        let found = found.filter_map(|(folder, at)| {
            let [first, second] = meta::guids(store, &folders[folder].meta(at)).ok()?;
            Some((first?, second, (folder, at)))
        });
        let (found, mut guids) = (found.collect::<Vec<_>>(), Self::default());
        guids.metas.reserve(found.len());
        for (guid, second, meta) in found {
            if *guids.metas.entry(guid).or_insert(meta) != meta && folders[meta.0].is_own {
                guids.copies.entry(guid).or_insert(meta);
            }
            if let Some(second) = second {
                guids.conflicts.extend([(guid, meta), (second, meta)]);
            }
        }
        guids
    }
}
