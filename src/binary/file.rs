//! The tables of one file.

use std::sync::Arc;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::header::{FileHeader, RESTORE, unsupported};
use super::object::OwnedObject;
use super::schema::FileSchema;
use super::table::{ObjectRun, ObjectTable};
use crate::base::{Cursor, Error, ErrorKind, Result};
use crate::files::Input;
use crate::unity::Cause;

/// Nearly every file's types are within so many bytes. The table after them may have gigabytes.
const TYPES: u64 = 1 << 20;

/// What is known of a binary file before any object is read.
pub(crate) struct SerializedFile {
    pub(super) schema: Arc<FileSchema>,
    pub(super) table: ObjectTable,
    pub(super) runs: Vec<ObjectRun>,
    /// A copy of a stream, whose objects come in any order.
    spool: Option<Input>,
    /// What to say if it has another size than it was written with.
    pub(crate) resized: Option<Cause>,
}

impl SerializedFile {
    /// `tags` is asked for those of a build.
    pub(super) fn read(
        input: &Input,
        chunk_size: usize,
        tags: impl FnOnce() -> Vec<String>,
    ) -> Result<Self> {
        let spool = input.spool()?;
        let input = spool.as_ref().unwrap_or(input);
        let blame = |error, resized: Option<&Cause>| {
            input.check_unchanged().err().unwrap_or(as_binary(error, resized)).in_file(input.path())
        };
        let header =
            FileHeader::read(&input.read(0..FileHeader::LONGEST)?).map_err(|it| blame(it, None))?;
        let sizes = [input.size().unwrap_or(0), header.file_len];
        let resized = (sizes[0] != sizes[1]).then_some(Cause::Resized(sizes));
        let (mut schema, mut table) =
            tables(input, &header).map_err(|error| blame(error, resized.as_ref()))?;
        if schema.is_built {
            schema.tags = tags();
            schema.fingerprint =
                xxh3_64_with_seed(schema.tags.join("\0").as_bytes(), schema.fingerprint);
        }
        let runs = table.arrange(input, chunk_size)?;
        Ok(Self { schema: Arc::new(schema), table, runs, spool, resized })
    }

    /// Where the bytes of the file that was read from `input` are.
    pub(super) fn source<'s>(&'s self, input: &'s Input) -> &'s Input {
        self.spool.as_ref().unwrap_or(input)
    }

    /// The size of the file that was read from `input`.
    pub(crate) fn len(&self, input: &Input) -> u64 {
        self.source(input).size().unwrap_or(0)
    }

    /// Whether a build wrote the file, and not the editor.
    pub(crate) fn is_built(&self) -> bool {
        self.schema.is_built
    }

    /// Reads the object with this number again.
    pub(crate) fn fetch(&self, input: &Input, number: usize) -> Result<OwnedObject> {
        let (input, mut entries) = (self.source(input), Vec::new());
        self.table.read(input, number..number + 1, &mut entries)?;
        let bytes = input.copy(entries[0].start..entries[0].end())?;
        Ok(OwnedObject::new(self.schema.clone(), entries[0], bytes))
    }
}

fn tables(input: &Input, header: &FileHeader) -> Result<(FileSchema, ObjectTable)> {
    let (start, end) = (header.metadata.start, header.metadata.end.min(input.size().unwrap_or(0)));
    let mut window = TYPES;
    let (mut schema, table) = loop {
        let bytes = input.read(start..end.min(start + window))?;
        match types(&bytes, header) {
            Err(_) if start + window < end => window *= 4,
            read => break read?,
        }
    };
    let entries = table.bytes_of(0..table.len);
    if entries.end > end {
        let cause = format!("its table of {} objects runs past its place", table.len);
        return Err(Cursor::in_file(&[], entries.start as usize, RESTORE).malformed(cause));
    }
    let rest = input.read(entries.end..end)?;
    schema.read_externals(&mut Cursor::in_file(&rest, entries.end as usize, RESTORE))?;
    schema.fingerprint = xxh3_64_with_seed(&rest, schema.fingerprint);
    if table.len == 0 {
        let error = Error::new(ErrorKind::Binary, "this binary file holds no objects");
        return Err(error.with_remedy(RESTORE));
    }
    if schema.player.is_some() && !schema.is_built {
        return Err(unsupported("the editor wrote this binary file without its types".into()));
    }
    Ok((schema, table))
}

fn types(bytes: &[u8], header: &FileHeader) -> Result<(FileSchema, ObjectTable)> {
    let mut from = Cursor::in_file(bytes, header.metadata.start as usize, RESTORE);
    let mut schema = FileSchema::read_types(&mut from, header.format)?;
    schema.fingerprint = xxh3_64(&bytes[..bytes.len() - from.rest().len()]);
    let len = from.size("the number of objects")?;
    let table = ObjectTable::new(&schema, from.offset() as u64, len, header.data);
    Ok((schema, table))
}

/// Damage to the tables costs the file. It keeps its offset, which tells it from a refusal.
fn as_binary(error: Error, resized: Option<&Cause>) -> Error {
    match (error.kind(), error.offset()) {
        (ErrorKind::Malformed | ErrorKind::Limit, Some(offset)) => {
            let (why, remedy) = resized.map(Cause::wording).unzip();
            let why = why.map(|why| format!(", and {why}")).unwrap_or_default();
            let cause = format!("this binary file is damaged: {}{why}", error.wording().0);
            Error::new(ErrorKind::Binary, cause)
                .with_remedy(remedy.unwrap_or(RESTORE))
                .at_offset(offset)
        }
        _ => error,
    }
}
