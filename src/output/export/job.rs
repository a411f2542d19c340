//! What every shard of a run is told.

use std::sync::Arc;

use super::schema::{ASSETS, DOCUMENTS, EDGES, FIELDS, FILES, Format, MESHES, TABLES};
use crate::analysis::bounds::Meshes;
use crate::analysis::find::FieldPattern;
use crate::scene::Loader;

#[derive(Clone, Debug)]
pub(crate) struct ExportJob {
    pub(crate) loader: Loader,
    pub(super) format: Format,
    pub(super) extras: Extras,
    pub(super) meshes: Arc<Meshes>,
}

/// The tables that are written on request.
#[derive(Clone, Debug, Default)]
pub(super) struct Extras {
    pub(super) fields: Vec<FieldPattern>,
    pub(super) assets: bool,
    pub(super) meshes: bool,
}

impl Extras {
    /// Whether the fields of components are read.
    pub(super) fn reads_fields(&self) -> bool {
        !self.fields.is_empty() || self.meshes
    }

    pub(super) fn tables(&self) -> impl Iterator<Item = &'static str> + use<> {
        let Self { assets, meshes, .. } = *self;
        let all = [
            (&FIELDS, !self.fields.is_empty()),
            (&ASSETS, assets),
            (&EDGES, assets),
            (&MESHES, meshes),
        ];
        all.into_iter().filter(|&(_, is_wanted)| is_wanted).map(|(table, _)| table.name)
    }
}

impl ExportJob {
    /// The folders that it writes.
    pub(super) fn folders(&self) -> Vec<&'static str> {
        match self.format {
            Format::Parquet => {
                TABLES.iter().map(|it| it.name).chain(self.extras.tables()).collect()
            }
            Format::Json => vec![FILES.name, DOCUMENTS],
        }
    }
}
