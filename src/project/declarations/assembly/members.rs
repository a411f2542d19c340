//! The types of an assembly, with their bases, fields and methods.

use std::ops::Range;

use foldhash::HashMap;

use super::assembly::Assembly;
use super::signature::{SignatureReader, parameter_name};
use super::tables::{ATTRIBUTE, FIELD, MEMBER_REF, METHOD, TYPE_DEF, TableRow, counted};
use crate::project::declarations::declared::{
    Declarations, DeclaredMethod, DeclaredType, SavingMarks, TypeKind, TypeName,
};

const IS_INTERFACE: usize = 0x20;
const IS_ABSTRACT: usize = 0x80;
const IS_SERIALIZABLE: usize = 0x2000;

const ACCESS: usize = 0x7;
const PUBLIC: usize = 0x6;
const IS_STATIC: usize = 0x10;
/// `readonly`, `const` and `[NonSerialized]`.
const IS_TRANSIENT: usize = 0x20 | 0x40 | 0x80;

impl Assembly {
    pub(crate) fn declarations(&self) -> Option<Declarations> {
        // Only a debugger's edits reorder members, through the table before theirs.
        (self.0.counts[FIELD - 1] + self.0.counts[METHOD - 1] == 0).then_some(())?;
        let (reader, mut marks) = (SignatureReader::new(&self.0)?, self.marks_of_fields()?);
        let types = self.0.rows(TYPE_DEF).map(|row| self.declared(row, &reader, &mut marks));
        Some(Declarations { types: types.collect::<Option<_>>()?, ..Declarations::default() })
    }

    /// By the row of the field. Unity's attributes are always those of another assembly.
    fn marks_of_fields(&self) -> Option<HashMap<usize, SavingMarks>> {
        let (tables, mut marks) = (&self.0, HashMap::<_, SavingMarks>::default());
        for row in tables.rows(ATTRIBUTE) {
            if let (FIELD, field) = tables.target(row, 0)?
                && let constructor @ (MEMBER_REF, _) = tables.target(row, 1)?
                && let class @ (..=TYPE_DEF, _) = tables.target(constructor, 0)?
            {
                let text = tables.blob(row, 2)?.get(2..).and_then(counted).unwrap_or_default();
                tables.spend(text.len())?;
                marks
                    .entry(field)
                    .or_default()
                    .add(tables.text(class, 1)?, str::from_utf8(text).ok());
            }
        }
        Some(marks)
    }

    /// The rows from a type's first member to the next type's.
    fn members(&self, (_, row): TableRow, column: usize) -> Option<Range<usize>> {
        let (table, start) = self.0.target((TYPE_DEF, row), column)?;
        let end = self.0.cell((TYPE_DEF, row + 1), column).unwrap_or(self.0.counts[table] + 1);
        (start <= end).then_some(start..end)
    }

    fn declared(
        &self,
        row: TableRow,
        reader: &SignatureReader<'_>,
        marks: &mut HashMap<usize, SavingMarks>,
    ) -> Option<DeclaredType> {
        let (tables, flags) = (&self.0, self.0.cell(row, 0)?);
        let (namespace, full_name) = reader.names(row)?;
        let base = match tables.target(row, 3)? {
            (_, 0) => None,
            base => Some(reader.type_of_row(base)?),
        };
        let (kind, base) = match base.as_ref().and_then(TypeName::path) {
            _ if flags & IS_INTERFACE != 0 => (TypeKind::Interface, None),
            Some("System.Enum") => (TypeKind::Enum, None),
            Some("System.ValueType") => (TypeKind::Struct, None),
            Some("System.Object") => (TypeKind::Class, None),
            _ => (TypeKind::Class, base),
        };
        // The parameters of the types around it come first.
        let arities = full_name.split('.').filter_map(|name| name.split_once('`')?.1.parse().ok());
        let arity = arities.fold(0, u8::saturating_add).into();
        tables.spend(arity * size_of::<String>())?;
        let mut found = DeclaredType {
            full_name,
            namespace: namespace.into(),
            kind,
            parameters: (0..arity).map(parameter_name).collect(),
            base,
            is_abstract: flags & IS_ABSTRACT != 0,
            is_serializable: flags & IS_SERIALIZABLE != 0,
            is_whole: true,
            ..DeclaredType::default()
        };
        for field in self.members(row, 4)?.map(|row| (FIELD, row)) {
            let flags = tables.cell(field, 0)?;
            if flags & (IS_STATIC | IS_TRANSIENT) != 0 {
                continue;
            }
            let of_type = reader.type_of_field(tables.blob(field, 2)?)?;
            if kind == TypeKind::Enum {
                found.base = Some(of_type);
                continue;
            }
            let (name, marks) =
                (tables.text(field, 1)?, marks.remove(&field.1).unwrap_or_default());
            found.fields.extend(marks.field(name.into(), of_type, flags & ACCESS == PUBLIC));
        }
        for method in self.members(row, 5)?.map(|row| (METHOD, row)) {
            let name = tables.text(method, 3)?.into();
            match reader.parameters(tables.blob(method, 4)?) {
                Some(parameters) => found.methods.push(DeclaredMethod { name, parameters }),
                None => found.is_whole = false,
            }
        }
        Some(found)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Input;

    const WINCH: &[u8] = include_bytes!("../../../../testdata/scripts/Winch.dll");

    fn outline(bytes: &[u8]) -> Option<Vec<String>> {
        Some(Assembly::read(&Input::from_bytes("Winch.dll", bytes))?.declarations()?.outline())
    }

    #[test]
    fn reads_bases_saved_fields_and_methods() {
        let winch = "Class Harbour.Winch : Harbour.Machine`1<Int16> { cable: Single was rope; \
            load: Object managed; gears: Collections.Generic.List`1<Harbour.Winch.Gear>; \
            stops: Harbour.Winch.Stop[]; grid: ?; .ctor(); get_Braked(); set_Braked(Boolean); \
            Wind(Single, Harbour.Winch.Stop); }";
        let expected = [
            "Class <Module> { }",
            "Class Harbour.Machine`1 : UnityEngine.MonoBehaviour { settings: !0[]; .ctor(); }",
            winch,
            "Enum Harbour.Winch.Gear : Byte { }",
            "Serializable Struct Harbour.Winch.Stop { name: String; next: Harbour.Winch; }",
        ];
        assert_eq!(outline(WINCH).unwrap(), expected);
    }

    #[test]
    fn a_file_that_is_cut_short_gives_all_or_nothing() {
        let (whole, cuts) = (outline(WINCH), (0..WINCH.len()).map(|len| outline(&WINCH[..len])));
        assert!(cuts.skip_while(Option::is_none).all(|found| found == whole));
    }
}
