//! The table from a guid to its `.meta` file, for one kind of asset.

use foldhash::HashMap;
use rayon::prelude::*;

use super::blind_spot::BlindSpot;
use super::listing::{AssetGroup, MetaFolder};
use super::meta::{self, MetaGuids};
use crate::files::Store;
use crate::unity::Guid;

/// A folder, and a `.meta` file in it.
pub(super) type Meta = (usize, usize);

pub(super) fn metas_of(folders: &[MetaFolder], kind: AssetGroup) -> impl Iterator<Item = Meta> {
    let folders = folders.iter().enumerate();
    folders.flat_map(move |(at, folder)| folder.of_kind(kind).map(move |of| (at, of)))
}

#[derive(Default)]
pub(super) struct Guids {
    /// Of two assets with one guid, this has that of the earlier folder. A `.meta` file whose
    /// asset is gone gives way to any other, since Unity deletes it.
    pub(super) metas: HashMap<Guid, Meta>,
    /// The second of two such assets, if Unity would import both.
    pub(super) copies: HashMap<Guid, Meta>,
    /// Both guids of each file that has two.
    pub(super) conflicts: HashMap<Guid, Meta>,
    /// Whether some file has its guid in Tuanjie's form, which cannot be matched.
    pub(super) has_opaque: bool,
    pub(super) blind_spots: Vec<BlindSpot>,
}

impl Guids {
    pub(super) fn read(store: &dyn Store, folders: &[MetaFolder], kind: AssetGroup) -> Self {
        let found = metas_of(folders, kind).collect::<Vec<_>>().into_par_iter().with_min_len(16);
        let path = |(folder, at): Meta| folders[folder].meta(at);
        let found = found.map(|meta| (meta, meta::guids(store, &path(meta))));
        let (found, mut guids) = (found.collect::<Vec<_>>(), Self::default());
        let is_orphan = |meta| !store.has(&path(meta).with_extension(""));
        guids.metas.reserve(found.len());
        for (meta, outcome) in found {
            let outcome =
                outcome.map_err(|error| guids.blind_spots.extend(BlindSpot::of_obstacle(error)));
            let MetaGuids { first, second, is_opaque } = outcome.unwrap_or_default();
            guids.has_opaque |= is_opaque;
            let Some(guid) = first else { continue };
            let known = guids.metas.entry(guid).or_insert(meta);
            if *known != meta && !is_orphan(meta) {
                if is_orphan(*known) {
                    *known = meta;
                } else if folders[meta.0].is_own {
                    guids.copies.entry(guid).or_insert(meta);
                }
            }
            if let Some(second) = second {
                guids.conflicts.extend([(guid, meta), (second, meta)]);
            }
        }
        guids
    }
}
