//! Reading records in parallel.

use std::io::Write;
use std::iter;

use super::fields::{self, JsonRecord};
use super::split::{self, Objects, RecordText};
use super::tape::{Parser, TapeValue};
use crate::base::parallel::in_order;
use crate::base::{Result, sys};

/// How many records a thread parses at a time.
const BATCH: usize = 1024;

/// Reads records from a JSON array, or from objects that follow each other, as in JSON lines.
///
/// ```
/// use sceneskim::geometry::{GeometryFlags, read_json};
///
/// let records = read_json(br#"{"name": "Lamp", "size": [1, 6, 1], "flags": ["Standing"]}"#)?;
/// assert_eq!(records[0].name.as_deref(), Some("Lamp"));
/// assert_eq!(records[0].geometry.flags, GeometryFlags::Standing);
///
/// assert_eq!(read_json(b"{}\n{\"sise\": [1, 1, 1]}").unwrap_err().line(), Some(2));
/// # Ok::<(), sceneskim::Error>(())
/// ```
pub fn read_json(json: &[u8]) -> Result<Vec<JsonRecord>> {
    let mut records = Vec::new();
    in_batches(json, fields::keyed_record, |batch| {
        sys::fallible(|| records.try_reserve(batch.len())).map_err(std::io::Error::from)?;
        records.extend(batch);
        Ok(())
    })?;
    Ok(records)
}

/// Writes the records of `json`, in any form that [`read_json`] takes, as an array of 72-byte
/// records. Keys that only label a record are ignored. After an error, `out` may hold some of
/// the records before it.
pub fn json_to_array(json: &[u8], mut out: impl Write + Send) -> Result<()> {
    let encode = |object: TapeValue<'_>| Ok(fields::record(object)?.to_bytes());
    in_batches(json, encode, |batch| Ok(out.write_all(batch.as_flattened())?))
}

fn in_batches<T: Send>(
    json: &[u8],
    convert: impl Fn(TapeValue<'_>) -> Result<T> + Sync,
    sink: impl FnMut(Vec<T>) -> Result<()> + Send,
) -> Result<()> {
    let text = split::to_utf8(json)?;
    let mut objects = Objects::new(&text);
    let batches = iter::from_fn(|| {
        Some(objects.by_ref().take(BATCH).collect::<Vec<_>>()).filter(|batch| !batch.is_empty())
    });
    let work = |parser: &mut Parser, batch: Vec<Result<RecordText<'_>>>| {
        batch.into_iter().map(|span| parser.parse(span?, &convert)).collect()
    };
    in_order(batches, 4, work, sink)
}
