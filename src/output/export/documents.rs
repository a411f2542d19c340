//! A shard as JSON: the `hierarchy` document of each file, and a line about each.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde::Serialize;

use super::entry::FileEntry;
use super::plan::Shard;
use super::schema::{DOCUMENTS, FILES, SCHEMA_VERSION};
use super::stage::Attempt;
use super::summary::Fault;
use crate::base::{Json, Result, Watched};
use crate::output::document::Quoted;
use crate::scene::Loader;
use crate::unity::Guid;

pub(super) fn write(loader: &Loader, shard: &Shard, stage: &Path) -> Result<Vec<Fault>> {
    let attempt = Attempt::start(stage, shard)?;
    let (mut list, mut faults) = (Json::default(), Vec::new());
    for (number, item) in shard.items.iter().enumerate() {
        let entry = FileEntry::new(shard, item, loader, &loader.progress);
        let fault = match entry.load(loader, 2)? {
            Ok(scene) => {
                let mut out = BufWriter::with_capacity(1 << 16, attempt.create(DOCUMENTS, number)?);
                let written = scene.write_json(Watched(&mut out, &entry.progress));
                entry.progress.check().and(written)?;
                out.into_inner().map_err(io::IntoInnerError::into_error)?;
                entry.damage(scene.diagnostics())
            }
            Err(fault) => Some(fault),
        };
        list.value(&FileRecord::new(&entry, fault.as_ref())).raw("\n");
        faults.extend(fault);
    }
    attempt.create(FILES.name, 0)?.write_all(list.as_bytes())?;
    attempt.finish().map(|()| faults)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct FileRecord<'a> {
    file: &'a str,
    project: String,
    guid: Option<Quoted<Guid>>,
    bytes: u64,
    status: &'a str,
    error: Option<&'a str>,
    document: Option<String>,
    schema_version: u32,
}

impl<'a> FileRecord<'a> {
    fn new(entry: &'a FileEntry<'_>, fault: Option<&'a Fault>) -> Self {
        let written = fault.is_none_or(|fault| !fault.failed);
        Self {
            file: &entry.file,
            project: entry.project(),
            guid: entry.guid.map(Quoted),
            bytes: entry.item.size,
            status: FileEntry::status(fault),
            error: fault.map(|fault| &*fault.reason),
            document: written.then(|| format!("{DOCUMENTS}/{}", entry.item.document)),
            schema_version: SCHEMA_VERSION,
        }
    }
}
