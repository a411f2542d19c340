//! Rows that are not yet encoded, held a column at a time.

use std::ops::Range;
use std::slice;

use super::schema::{Kind, Schema};
use crate::unity::{Guid, ObjectId};

pub(super) struct Rows {
    pub(super) schema: &'static Schema,
    pub(super) columns: Vec<Column>,
    /// The text of all columns.
    pub(super) text: Vec<u8>,
}

pub(super) struct Column {
    /// For each row, 1 if it has a value and 0 for null: Parquet's definition levels.
    pub(super) levels: Vec<i16>,
    pub(super) values: Values,
}

pub(super) enum Values {
    Text(Vec<Range<usize>>),
    Integer(Vec<i64>),
    Float(Vec<f32>),
    Double(Vec<f64>),
    Boolean(Vec<bool>),
}

impl Rows {
    pub(super) fn new(schema: &'static Schema) -> Self {
        let column = |&(_, kind)| Column {
            levels: Vec::new(),
            values: match kind {
                Kind::Text | Kind::Key => Values::Text(Vec::new()),
                Kind::Integer => Values::Integer(Vec::new()),
                Kind::Float => Values::Float(Vec::new()),
                Kind::Double => Values::Double(Vec::new()),
                Kind::Boolean => Values::Boolean(Vec::new()),
            },
        };
        Self { schema, columns: schema.columns.iter().map(column).collect(), text: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.columns[0].levels.len()
    }

    /// Starts a row, whose cells are then given in the order of the schema.
    pub(super) fn push(&mut self) -> Row<'_> {
        Row { columns: self.columns.iter_mut(), text: &mut self.text }
    }

    pub(super) fn append(&mut self, other: Self) {
        let shift = self.text.len();
        self.text.extend(other.text);
        for (column, more) in self.columns.iter_mut().zip(other.columns) {
            column.levels.extend(more.levels);
            match (&mut column.values, more.values) {
                (Values::Text(spans), Values::Text(more)) => {
                    spans.extend(more.into_iter().map(|span| span.start + shift..span.end + shift));
                }
                (Values::Integer(values), Values::Integer(more)) => values.extend(more),
                (Values::Float(values), Values::Float(more)) => values.extend(more),
                (Values::Double(values), Values::Double(more)) => values.extend(more),
                (Values::Boolean(values), Values::Boolean(more)) => values.extend(more),
                _ => unreachable!("both have one schema"),
            }
        }
    }
}

/// The cells of a row that are still to come. Those never given are null.
pub(super) struct Row<'r> {
    columns: slice::IterMut<'r, Column>,
    text: &'r mut Vec<u8>,
}

impl<'r> Row<'r> {
    #[inline]
    fn next(&mut self, present: bool) -> &'r mut Values {
        let column = self.columns.next().expect("the schema has a column for each cell");
        column.levels.push(present.into());
        &mut column.values
    }

    #[inline]
    fn bytes(&mut self, value: Option<&[u8]>) -> &mut Self {
        let Values::Text(spans) = self.next(value.is_some()) else { unreachable!("not text") };
        if let Some(value) = value {
            // Files, kinds and parents come in runs, which share their text.
            let same = spans.last().cloned().filter(|last| self.text[last.clone()] == *value);
            spans.push(same.unwrap_or_else(|| {
                self.text.extend_from_slice(value);
                self.text.len() - value.len()..self.text.len()
            }));
        }
        self
    }

    #[inline]
    pub(super) fn text<'t>(&mut self, value: impl Into<Option<&'t str>>) -> &mut Self {
        self.bytes(value.into().map(str::as_bytes))
    }

    pub(super) fn guid(&mut self, value: Option<Guid>) -> &mut Self {
        self.bytes(value.map(Guid::to_hex).as_ref().map(|hex| &hex[..]))
    }

    pub(super) fn id(&mut self, value: impl Into<Option<ObjectId>>) -> &mut Self {
        let value = value.into();
        let Values::Text(spans) = self.next(value.is_some()) else { unreachable!("not text") };
        if let Some(ObjectId { file_id, in_source }) = value {
            let (start, mut digits) = (self.text.len(), itoa::Buffer::new());
            self.text.extend_from_slice(digits.format(file_id.0).as_bytes());
            if let Some(inner) = in_source {
                self.text.push(b'/');
                self.text.extend_from_slice(digits.format(inner.0).as_bytes());
            }
            spans.push(start..self.text.len());
        }
        self
    }

    #[inline]
    pub(super) fn integer(&mut self, value: impl Into<Option<u64>>) -> &mut Self {
        let value = value.into();
        let Values::Integer(values) = self.next(value.is_some()) else {
            unreachable!("not an integer")
        };
        values.extend(value.map(u64::cast_signed));
        self
    }

    #[inline]
    pub(super) fn boolean(&mut self, value: impl Into<Option<bool>>) -> &mut Self {
        let value = value.into();
        let Values::Boolean(values) = self.next(value.is_some()) else {
            unreachable!("not a boolean")
        };
        values.extend(value);
        self
    }

    pub(super) fn double(&mut self, value: Option<f64>) -> &mut Self {
        let Values::Double(values) = self.next(value.is_some()) else {
            unreachable!("not a double")
        };
        values.extend(value);
        self
    }

    /// Gives `N` cells, or `N` nulls.
    #[inline]
    pub(super) fn floats<const N: usize>(&mut self, value: Option<[f32; N]>) -> &mut Self {
        for at in 0..N {
            let Values::Float(values) = self.next(value.is_some()) else {
                unreachable!("not a float")
            };
            values.extend(value.map(|parts| parts[at]));
        }
        self
    }
}

impl Drop for Row<'_> {
    fn drop(&mut self) {
        self.columns.by_ref().for_each(|column| column.levels.push(0));
    }
}
