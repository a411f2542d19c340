//! Damaged copies of a file, in a folder with their labels.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use serde::Serialize;

use super::document::Quoted;
use crate::base::{Error, ErrorKind, Json, Result};
use crate::files::Input;
use crate::mutate::Mutation;
use crate::unity::FileId;

pub(crate) const LABELS: &str = "labels.ndjson";

#[derive(Serialize)]
struct VariantLabel<'a> {
    file: &'a str,
    damage: &'a str,
    line: u64,
    id: Quoted<FileId>,
    description: &'a str,
}

/// `text` is the content of `input`. No file is replaced, and each that has a label is whole.
pub(crate) fn write(
    input: &Input,
    text: &[u8],
    mutations: impl Iterator<Item = Mutation>,
    folder: &Path,
) -> Result<()> {
    let extension = input.path().extension().map_or("unity".into(), |own| own.to_string_lossy());
    let attempt = || {
        fs::create_dir_all(folder)?;
        if fs::read_dir(folder)?.next().is_some() {
            let error = Error::new(ErrorKind::Usage, "the folder is not empty");
            return Err(error.with_remedy("delete it, or name another"));
        }
        let mut labels = BufWriter::new(File::create_new(folder.join(LABELS))?);
        for (number, Mutation { damage, block, splice }) in mutations.enumerate() {
            let file = &format!("{number:04}-{}.{extension}", damage.name);
            let mut copy = File::create_new(folder.join(file))?;
            let written = splice.applied(text).iter().try_for_each(|piece| copy.write_all(piece));
            input.check_unchanged()?;
            written?;
            let (description, damage) = (damage.description, damage.name);
            let label = VariantLabel {
                file,
                damage,
                line: splice.line(text),
                id: Quoted(block),
                description,
            };
            labels.write_all(Json::default().value(&label).raw("\n").as_bytes())?;
        }
        Ok(labels.flush()?)
    };
    attempt().map_err(|error: Error| error.in_file(folder))
}
