//! A shard as JSON: the `hierarchy` document of each file, and a line about each.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::entry::FileEntry;
use super::plan::Shard;
use super::schema::{DOCUMENTS, FILES, SCHEMA_VERSION};
use super::stage::Attempt;
use super::summary::Fault;
use crate::base::{Json, Result, Watched};
use crate::scene::Loader;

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
        line(&mut list, &entry, fault.as_ref());
        faults.extend(fault);
    }
    attempt.create(FILES.name, 0)?.write_all(list.as_bytes())?;
    attempt.finish().map(|()| faults)
}

fn line(json: &mut Json, entry: &FileEntry<'_>, fault: Option<&Fault>) {
    let written = fault.is_none_or(|fault| !fault.failed);
    let document = written.then(|| format!("{DOCUMENTS}/{}", entry.item.document));
    json.raw("{").key("file").string(&entry.file).key("project").string(&entry.project());
    json.key("guid").nullable(entry.guid, Json::guid).key("bytes").integer(entry.item.size);
    json.key("status").string(FileEntry::status(fault));
    json.key("error").nullable(fault.map(|fault| fault.reason.as_str()), Json::string);
    json.key("document").nullable(document.as_deref(), Json::string);
    json.key("schemaVersion").integer(SCHEMA_VERSION).raw("}\n");
}
