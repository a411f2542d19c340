//! Rows into Parquet. Any thread encodes a row group in memory, and one appends it to a file.

use std::fs::File;
use std::sync::Arc;
use std::{io, mem};

use bytes::Bytes;
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical, ZstdLevel};
use parquet::column::writer::{ColumnCloseResult, ColumnWriter, get_column_writer};
use parquet::data_type::ByteArray;
use parquet::errors::ParquetError;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::types::{SchemaDescriptor, Type};

use super::rows::{Column, Row, Rows, Values};
use super::schema::{Kind, SCHEMA_VERSION, Schema};
use super::stage::Attempt;
use crate::base::{Error, Result};
use crate::files::sync;

/// A row group ends at this many rows, or bytes of text.
const GROUP: (usize, usize) = (128 << 10, 16 << 20);
/// Fewer rows than this wait for more, rather than make a group of their own.
const FEW_ROWS: usize = 4 << 10;
/// A file ends at this many groups, whose descriptions stay in memory until then.
const GROUPS_PER_FILE: usize = 128;

type Encoded<T> = std::result::Result<T, ParquetError>;
type RowGroup = Vec<(Bytes, ColumnCloseResult)>;

/// Consecutive rows of a table: those that are encoded, and then the rest.
pub(super) struct RowBatch {
    groups: Vec<Encoded<RowGroup>>,
    rows: Rows,
    count: u64,
}

impl RowBatch {
    pub(super) fn new(schema: &'static Schema) -> Self {
        Self { groups: Vec::new(), rows: Rows::new(schema), count: 0 }
    }

    /// Starts a row; see [`Rows::push`].
    #[inline]
    pub(super) fn push(&mut self) -> Row<'_> {
        if self.is_full() {
            self.encode();
        }
        self.count += 1;
        self.rows.push()
    }

    /// Encodes the rest if it is worth a group, so that the thread that writes need not.
    pub(super) fn finish(&mut self) {
        if self.rows.len() >= FEW_ROWS {
            self.encode();
        }
    }

    fn is_full(&self) -> bool {
        self.rows.len() >= GROUP.0 || self.rows.text.len() >= GROUP.1
    }

    #[cold]
    fn encode(&mut self) {
        let empty = Rows::new(self.rows.schema);
        if self.rows.len() > 0 {
            self.groups.push(encode(mem::replace(&mut self.rows, empty)));
        }
    }
}

/// One shard's files of one table.
pub(super) struct Table<'a> {
    attempt: &'a Attempt,
    pending: RowBatch,
    file: Option<SerializedFileWriter<File>>,
    files: usize,
}

impl<'a> Table<'a> {
    pub(super) fn new(schema: &'static Schema, attempt: &'a Attempt) -> Self {
        Self { attempt, pending: RowBatch::new(schema), file: None, files: 0 }
    }

    /// How many rows there are so far.
    pub(super) fn len(&self) -> u64 {
        self.pending.count
    }

    pub(super) fn append(&mut self, mut batch: RowBatch) -> Result<()> {
        if !batch.groups.is_empty() || self.pending.is_full() {
            self.pending.encode();
        }
        self.pending.groups.append(&mut batch.groups);
        self.pending.rows.append(batch.rows);
        self.pending.count += batch.count;
        self.write_groups()
    }

    /// Ends the table. With `required`, it gets a file even if it has no rows.
    pub(super) fn close(mut self, required: bool) -> Result<()> {
        self.pending.encode();
        self.write_groups()?;
        if required && self.files == 0 {
            self.open()?;
        }
        self.end_file()
    }

    fn write_groups(&mut self) -> Result<()> {
        for group in mem::take(&mut self.pending.groups) {
            let file = self.open()?;
            group.and_then(|group| append_group(file, group)).map_err(explain)?;
            if file.flushed_row_groups().len() == GROUPS_PER_FILE {
                self.end_file()?;
            }
        }
        Ok(())
    }

    fn open(&mut self) -> Result<&mut SerializedFileWriter<File>> {
        let schema = self.pending.rows.schema;
        let file = match self.file.take() {
            Some(file) => file,
            None => {
                let out = self.attempt.create(schema.name, self.files)?;
                self.files += 1;
                let start = |root| SerializedFileWriter::new(out, root, properties(schema));
                root(schema).and_then(start).map_err(explain)?
            }
        };
        Ok(self.file.insert(file))
    }

    fn end_file(&mut self) -> Result<()> {
        let Some(mut file) = self.file.take() else { return Ok(()) };
        file.finish().map_err(explain)?;
        // Network storage reports a failed write only now.
        Ok(sync(file.inner())?)
    }
}

fn append_group(file: &mut SerializedFileWriter<File>, group: RowGroup) -> Encoded<()> {
    let mut writer = file.next_row_group()?;
    group.into_iter().try_for_each(|(bytes, end)| writer.append_column(&bytes, end))?;
    writer.close().map(drop)
}

fn encode(Rows { schema, columns, text }: Rows) -> Encoded<RowGroup> {
    let (descriptor, properties) = (SchemaDescriptor::new(root(schema)?), properties(schema));
    let text = Bytes::from(text);
    let encode_column = |(at, column): (usize, Column)| {
        let mut out = TrackedWrite::new(Vec::new());
        let pages = Box::new(SerializedPageWriter::new(&mut out));
        let mut writer = get_column_writer(descriptor.column(at), properties.clone(), pages);
        write_column(&mut writer, &column, &text)?;
        let end = writer.close()?;
        Ok((out.into_inner()?.into(), end))
    };
    columns.into_iter().enumerate().map(encode_column).collect()
}

fn write_column(writer: &mut ColumnWriter<'_>, column: &Column, text: &Bytes) -> Encoded<usize> {
    let levels = Some(&column.levels[..]);
    match (writer, &column.values) {
        (ColumnWriter::ByteArrayColumnWriter(writer), Values::Text(spans)) => {
            let values = spans.iter().map(|span| ByteArray::from(text.slice(span.clone())));
            writer.write_batch(&values.collect::<Vec<_>>(), levels, None)
        }
        (ColumnWriter::Int64ColumnWriter(writer), Values::Integer(values)) => {
            writer.write_batch(values, levels, None)
        }
        (ColumnWriter::FloatColumnWriter(writer), Values::Float(values)) => {
            writer.write_batch(values, levels, None)
        }
        (ColumnWriter::DoubleColumnWriter(writer), Values::Double(values)) => {
            writer.write_batch(values, levels, None)
        }
        (ColumnWriter::BoolColumnWriter(writer), Values::Boolean(values)) => {
            writer.write_batch(values, levels, None)
        }
        _ => unreachable!("both follow one schema"),
    }
}

fn root(schema: &Schema) -> Encoded<Arc<Type>> {
    let field = |&(name, kind)| {
        let (physical, logical) = match kind {
            Kind::Text | Kind::Key => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
            Kind::Integer => (Physical::INT64, None),
            Kind::Float => (Physical::FLOAT, None),
            Kind::Double => (Physical::DOUBLE, None),
            Kind::Boolean => (Physical::BOOLEAN, None),
        };
        let field = Type::primitive_type_builder(name, physical).with_logical_type(logical);
        field.with_repetition(Repetition::OPTIONAL).build().map(Arc::new)
    };
    let fields = schema.columns.iter().map(field).collect::<Encoded<_>>()?;
    Type::group_type_builder(schema.name).with_fields(fields).build().map(Arc::new)
}

fn properties(schema: &Schema) -> Arc<WriterProperties> {
    let version = KeyValue::new("sceneskim.schema_version".into(), SCHEMA_VERSION.to_string());
    let mut builder = WriterProperties::builder()
        .set_compression(Compression::ZSTD(ZstdLevel::default()))
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_key_value_metadata(Some(vec![version]));
    for &(name, _) in schema.columns.iter().filter(|(_, kind)| *kind == Kind::Key) {
        builder = builder.set_column_dictionary_enabled(name.into(), false);
        builder = builder.set_column_statistics_enabled(name.into(), EnabledStatistics::None);
    }
    Arc::new(builder.build())
}

/// Gets back the system's error, for which there is a remedy.
fn explain(error: ParquetError) -> Error {
    match error {
        ParquetError::External(inner) => inner.downcast().map_or_else(io::Error::other, |io| *io),
        other => io::Error::other(other),
    }
    .into()
}
