//! The rows of the metadata tables, and the heaps that they point into (II.22 and II.24.2).

use std::cell::Cell;
use std::ops::Range;

use super::image::{number, stream};
use crate::project::declarations::declared::LONGEST_NAME;

pub(super) const TYPE_REF: usize = 0x01;
pub(super) const TYPE_DEF: usize = 0x02;
pub(super) const FIELD: usize = 0x04;
pub(super) const METHOD: usize = 0x06;
pub(super) const MEMBER_REF: usize = 0x0a;
pub(super) const ATTRIBUTE: usize = 0x0c;
pub(super) const TYPE_SPEC: usize = 0x1b;
pub(super) const NESTED_CLASS: usize = 0x29;

/// Stands for a tag that is not in use.
const UNUSED: usize = 0x3f;

#[derive(Clone, Copy)]
enum TableColumn {
    Bytes(usize),
    /// An offset into the heap that has this bit in the header's sizes.
    Heap(usize),
    /// A row of one of these tables, which the low bits choose.
    Row(&'static [usize]),
}

use TableColumn::{Bytes, Heap, Row};

const TEXT: TableColumn = Heap(1);
const GUID: TableColumn = Heap(2);
const BLOB: TableColumn = Heap(4);
pub(super) const TYPES: &[usize] = &[TYPE_DEF, TYPE_REF, TYPE_SPEC];
const IMPLEMENTATION: TableColumn = Row(&[0x26, 0x23, 0x27]);
const ANY_METHOD: TableColumn = Row(&[METHOD, MEMBER_REF]);
const ANY_OWNER: TableColumn = Row(&[
    METHOD, FIELD, TYPE_REF, TYPE_DEF, 0x08, 0x09, MEMBER_REF, 0x00, 0x0e, 0x17, 0x14, 0x11, 0x1a,
    TYPE_SPEC, 0x20, 0x23, 0x26, 0x27, 0x28, 0x2a, 0x2c, 0x2b,
]);

/// Tables follow each other without a gap, so all before the last that is read need their columns.
#[rustfmt::skip]
const COLUMNS: [&[TableColumn]; NESTED_CLASS + 1] = [
    /* Module */ &[Bytes(2), TEXT, GUID, GUID, GUID],
    /* TypeRef */ &[Row(&[0x00, 0x1a, 0x23, TYPE_REF]), TEXT, TEXT],
    /* TypeDef */ &[Bytes(4), TEXT, TEXT, Row(TYPES), Row(&[FIELD]), Row(&[METHOD])],
    /* FieldPtr */ &[Row(&[FIELD])],
    /* Field */ &[Bytes(2), TEXT, BLOB],
    /* MethodPtr */ &[Row(&[METHOD])],
    /* MethodDef */ &[Bytes(4), Bytes(2), Bytes(2), TEXT, BLOB, Row(&[0x08])],
    /* ParamPtr */ &[Row(&[0x08])],
    /* Param */ &[Bytes(4), TEXT],
    /* InterfaceImpl */ &[Row(&[TYPE_DEF]), Row(TYPES)],
    /* MemberRef */ &[Row(&[TYPE_DEF, TYPE_REF, 0x1a, METHOD, TYPE_SPEC]), TEXT, BLOB],
    /* Constant */ &[Bytes(2), Row(&[FIELD, 0x08, 0x17]), BLOB],
    /* CustomAttribute */ &[ANY_OWNER, Row(&[UNUSED, UNUSED, METHOD, MEMBER_REF, UNUSED]), BLOB],
    /* FieldMarshal */ &[Row(&[FIELD, 0x08]), BLOB],
    /* DeclSecurity */ &[Bytes(2), Row(&[TYPE_DEF, METHOD, 0x20]), BLOB],
    /* ClassLayout */ &[Bytes(6), Row(&[TYPE_DEF])],
    /* FieldLayout */ &[Bytes(4), Row(&[FIELD])],
    /* StandAloneSig */ &[BLOB],
    /* EventMap */ &[Row(&[TYPE_DEF]), Row(&[0x14])],
    /* EventPtr */ &[Row(&[0x14])],
    /* Event */ &[Bytes(2), TEXT, Row(TYPES)],
    /* PropertyMap */ &[Row(&[TYPE_DEF]), Row(&[0x17])],
    /* PropertyPtr */ &[Row(&[0x17])],
    /* Property */ &[Bytes(2), TEXT, BLOB],
    /* MethodSemantics */ &[Bytes(2), Row(&[METHOD]), Row(&[0x14, 0x17])],
    /* MethodImpl */ &[Row(&[TYPE_DEF]), ANY_METHOD, ANY_METHOD],
    /* ModuleRef */ &[TEXT],
    /* TypeSpec */ &[BLOB],
    /* ImplMap */ &[Bytes(2), Row(&[FIELD, METHOD]), TEXT, Row(&[0x1a])],
    /* FieldRVA */ &[Bytes(4), Row(&[FIELD])],
    /* EncLog */ &[Bytes(8)],
    /* EncMap */ &[Bytes(4)],
    /* Assembly */ &[Bytes(16), BLOB, TEXT, TEXT],
    /* AssemblyProcessor */ &[Bytes(4)],
    /* AssemblyOS */ &[Bytes(12)],
    /* AssemblyRef */ &[Bytes(12), BLOB, TEXT, TEXT, BLOB],
    /* AssemblyRefProcessor */ &[Bytes(4), Row(&[0x23])],
    /* AssemblyRefOS */ &[Bytes(12), Row(&[0x23])],
    /* File */ &[Bytes(4), TEXT, BLOB],
    /* ExportedType */ &[Bytes(8), TEXT, TEXT, IMPLEMENTATION],
    /* ManifestResource */ &[Bytes(8), TEXT, IMPLEMENTATION],
    /* NestedClass */ &[Row(&[TYPE_DEF]), Row(&[TYPE_DEF])],
];

/// A table, and a row of it. Rows count from 1, and 0 is none.
pub(super) type TableRow = (usize, usize);

pub(super) struct MetadataTables {
    bytes: Vec<u8>,
    strings: Range<usize>,
    blobs: Range<usize>,
    pub(super) counts: [usize; 64],
    /// For each table, where its columns start in its first row, and where that row ends.
    columns: Vec<Vec<usize>>,
    /// How many more bytes may be made of it. Rows can share one long name or signature.
    allowance: Cell<usize>,
}

impl MetadataTables {
    pub(super) fn new(bytes: Vec<u8>) -> Option<Self> {
        let tables = stream(&bytes, "#~").or_else(|| stream(&bytes, "#-"))?;
        let header = &bytes[tables.clone()];
        let (heaps, mut counts, mut at) = (number(header, 6, 1)?, [0; 64], 24);
        for (table, count) in counts.iter_mut().enumerate() {
            if number(header, 8 + table / 8, 1)? >> (table % 8) & 1 == 1 {
                (*count, at) = (number(header, at, 4)?, at + 4);
            }
        }
        let width = |column: TableColumn| match column {
            Bytes(len) => len,
            Heap(bit) if heaps & bit == 0 => 2,
            Row(of) if of.iter().all(|&table| counts[table] < 1 << (16 - tag_bits(of))) => 2,
            _ => 4,
        };
        // Some writers put a word between the counts and the rows.
        let (mut start, mut columns) = (tables.start + at + (heaps & 0x40) / 16, Vec::new());
        for (table, count) in COLUMNS.iter().zip(counts) {
            let mut edges = vec![start];
            table.iter().for_each(|&column| edges.push(edges[edges.len() - 1] + width(column)));
            let len = (edges[table.len()] - start).checked_mul(count)?;
            start = start.checked_add(len).filter(|&end| end <= tables.end)?;
            columns.push(edges);
        }
        Some(Self {
            strings: stream(&bytes, "#Strings")?,
            blobs: stream(&bytes, "#Blob").unwrap_or_default(),
            counts,
            columns,
            allowance: Cell::new(bytes.len().saturating_mul(32)),
            bytes,
        })
    }

    pub(super) fn rows(&self, table: usize) -> impl Iterator<Item = TableRow> + use<> {
        (1..=self.counts[table]).map(move |row| (table, row))
    }

    pub(super) fn cell(&self, (table, row): TableRow, column: usize) -> Option<usize> {
        let edges = self.columns.get(table)?;
        let before = row.checked_sub(1).filter(|&before| before < self.counts[table])?;
        let at = edges[column] + before * (edges.last()? - edges[0]);
        number(&self.bytes, at, edges[column + 1] - edges[column])
    }

    /// The row that a cell points to.
    pub(super) fn target(&self, row: TableRow, column: usize) -> Option<TableRow> {
        let Row(tables) = COLUMNS.get(row.0)?[column] else { return None };
        decoded(tables, self.cell(row, column)?)
    }

    /// A name. An obfuscator may have left one that is not UTF-8, which is then empty.
    pub(super) fn text(&self, row: TableRow, column: usize) -> Option<&str> {
        let rest = self.bytes[self.strings.clone()].get(self.cell(row, column)?..)?;
        let len = memchr::memchr(0, &rest[..rest.len().min(LONGEST_NAME + 1)])?;
        self.spend(len)?;
        Some(str::from_utf8(&rest[..len]).unwrap_or_default())
    }

    pub(super) fn blob(&self, row: TableRow, column: usize) -> Option<&[u8]> {
        counted(self.bytes[self.blobs.clone()].get(self.cell(row, column)?..)?)
    }

    pub(super) fn spend(&self, bytes: usize) -> Option<()> {
        self.allowance.get().checked_sub(bytes).map(|left| self.allowance.set(left))
    }
}

fn tag_bits(tables: &[usize]) -> u32 {
    tables.len().next_power_of_two().ilog2()
}

pub(super) fn decoded(tables: &[usize], coded: usize) -> Option<TableRow> {
    let bits = tag_bits(tables);
    Some((*tables.get(coded & ((1 << bits) - 1))?, coded >> bits))
}

/// Takes a number of one, two or four bytes from the start of `bytes` (II.23.2).
pub(super) fn compressed(bytes: &mut &[u8]) -> Option<usize> {
    let (first, more) = match *bytes.split_off_first()? {
        first @ ..0x80 => (first, 0),
        first @ ..0xc0 => (first & 0x3f, 1),
        first => (first & 0x1f, 3),
    };
    let rest = bytes.split_off(..more)?.iter();
    Some(rest.fold(first.into(), |number: usize, &byte| number << 8 | usize::from(byte)))
}

/// The bytes after a length.
pub(super) fn counted(mut bytes: &[u8]) -> Option<&[u8]> {
    let len = compressed(&mut bytes)?;
    bytes.get(..len)
}
