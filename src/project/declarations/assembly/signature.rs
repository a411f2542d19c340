//! The types that rows and signatures name (II.23.2).

use std::sync::Arc;

use foldhash::HashMap;

use super::tables::{
    MetadataTables, NESTED_CLASS, TYPE_DEF, TYPE_REF, TYPE_SPEC, TYPES, TableRow, compressed,
    decoded,
};
use crate::project::declarations::declared::{DEEPEST_TYPE, TypeName, qualified};

/// The types in `System` that have the codes from 2 on.
const PRIMITIVES: [&str; 13] = [
    "Boolean", "Char", "SByte", "Byte", "Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64",
    "Single", "Double", "String",
];

pub(super) struct SignatureReader<'t> {
    pub(super) tables: &'t MetadataTables,
    /// The type that each nested one is inside.
    outer: HashMap<TableRow, TableRow>,
}

impl<'t> SignatureReader<'t> {
    pub(super) fn new(tables: &'t MetadataTables) -> Option<Self> {
        let pair = |row| Some((tables.target(row, 0)?, tables.target(row, 1)?));
        Some(Self { tables, outer: tables.rows(NESTED_CLASS).map(pair).collect::<Option<_>>()? })
    }

    /// The namespace and the full name of a type that is defined here or referred to.
    pub(super) fn names(&self, mut row: TableRow) -> Option<(&'t str, String)> {
        let mut name = String::new();
        for _ in 0..DEEPEST_TYPE {
            let outer = match row.0 {
                TYPE_DEF => self.outer.get(&row).copied(),
                TYPE_REF => self.tables.target(row, 0).filter(|scope| scope.0 == TYPE_REF),
                _ => return None,
            };
            let own = self.tables.text(row, 1)?;
            name = if name.is_empty() { own.into() } else { qualified(own, &name) };
            let Some(outer) = outer else {
                let namespace = self.tables.text(row, 2)?;
                return Some((namespace, qualified(namespace, &name)));
            };
            row = outer;
        }
        None
    }

    pub(super) fn type_of_row(&self, row: TableRow) -> Option<TypeName> {
        match row.0 {
            TYPE_SPEC => self.next_type(&mut self.tables.blob(row, 0)?, DEEPEST_TYPE),
            _ => Some(TypeName::full(&self.names(row)?.1)),
        }
    }

    pub(super) fn type_of_field(&self, signature: &[u8]) -> Option<TypeName> {
        self.next_type(&mut signature.get(1..)?, DEEPEST_TYPE)
    }

    pub(super) fn parameters(&self, mut signature: &[u8]) -> Option<Vec<TypeName>> {
        self.next_parameters(&mut signature, DEEPEST_TYPE)
    }

    fn next_parameters(&self, bytes: &mut &[u8], levels: usize) -> Option<Vec<TypeName>> {
        const IS_GENERIC: u8 = 0x10;
        if bytes.split_off_first()? & IS_GENERIC != 0 {
            compressed(bytes)?;
        }
        let count = compressed(bytes)?;
        let _result = self.next_type(bytes, levels)?;
        (0..count).map(|_| self.next_type(bytes, levels)).collect()
    }

    fn next_type(&self, bytes: &mut &[u8], levels: usize) -> Option<TypeName> {
        let levels = levels.checked_sub(1)?;
        self.tables.spend(size_of::<TypeName>())?;
        Some(match *bytes.split_off_first()? {
            code @ 0x02..=0x0e => {
                TypeName::full(&qualified("System", PRIMITIVES[usize::from(code - 2)]))
            }
            0x1c => TypeName::full("System.Object"),
            // A struct or a class.
            0x11 | 0x12 => TypeName::full(&self.names(decoded(TYPES, compressed(bytes)?)?)?.1),
            0x13 => {
                let path = parameter_name(compressed(bytes)?).into();
                TypeName::Named { path, is_full: false, arguments: Arc::default() }
            }
            0x15 => {
                let path = self.next_type(bytes, levels)?.path()?.into();
                let arguments = (0..compressed(bytes)?).map(|_| self.next_type(bytes, levels));
                TypeName::Named {
                    path,
                    is_full: true,
                    arguments: arguments.collect::<Option<_>>()?,
                }
            }
            0x1d => TypeName::Array(Arc::new(self.next_type(bytes, levels)?)),
            // `ref`, and modifiers such as `volatile`.
            0x10 => self.next_type(bytes, levels)?,
            0x1f | 0x20 => compressed(bytes).and_then(|_| self.next_type(bytes, levels))?,
            code => self.pass_other(code, bytes, levels).map(|()| TypeName::Other)?,
        })
    }

    fn pass_other(&self, code: u8, bytes: &mut &[u8], levels: usize) -> Option<()> {
        match code {
            // `void`, a typed reference, and integers of a pointer's size.
            0x01 | 0x16 | 0x18 | 0x19 => Some(()),
            // A pointer, one to a function, and a parameter of a generic method.
            0x0f => self.next_type(bytes, levels).map(drop),
            0x1b => self.next_parameters(bytes, levels).map(drop),
            0x1e => compressed(bytes).map(drop),
            // An array of several dimensions: their number, their sizes and their lower bounds.
            0x14 => {
                self.next_type(bytes, levels).and_then(|_| compressed(bytes))?;
                let mut pass = || self.tables.spend(1).and(compressed(bytes));
                (0..2).try_for_each(|_| (0..pass()?).try_for_each(|_| pass().map(drop)))
            }
            _ => None,
        }
    }
}

/// Signatures know the parameters of a type only by their numbers.
pub(super) fn parameter_name(number: usize) -> String {
    format!("!{number}")
}
