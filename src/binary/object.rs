//! One object of a file.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::layout::Layout;
use super::schema::FileSchema;
use super::table::TableEntry;
use super::value::BinaryValue;
use super::walk::Walk;
use crate::unity::{Fault, FileId, SyntaxError, class};

/// An object whose bytes have not been checked against its layout yet.
#[derive(Clone, Copy)]
pub(crate) struct Object<'a> {
    schema: &'a FileSchema,
    entry: &'a TableEntry,
    bytes: &'a [u8],
    layout: Result<&'a Layout, Fault>,
    class_id: u32,
}

impl<'a> Object<'a> {
    #[inline(always)]
    pub(super) fn new(schema: &'a FileSchema, entry: &'a TableEntry, bytes: &'a [u8]) -> Self {
        let own_type = schema.type_of(entry.type_number);
        let class_id = match own_type {
            Some(own) if schema.format >= 16 => own.class_id,
            _ => entry.class_id.into(),
        };
        let layout = match &schema.player {
            _ if entry.is_misplaced => Err(Fault::Misplaced),
            Some(player) if class_id != 0 => Ok(player.of(class_id)),
            _ => own_type.and_then(|own| own.layout.as_ref()).ok_or(Fault::NoLayout),
        };
        Self { schema, entry, bytes, layout, class_id }
    }

    #[inline(always)]
    pub(crate) fn id(self) -> FileId {
        self.entry.id
    }

    #[inline(always)]
    pub(crate) fn class_id(self) -> u32 {
        self.class_id
    }

    /// What the text would have on the line after the header. A build may not tell.
    pub(crate) fn type_name(self) -> &'a str {
        let own = self.schema.type_of(self.entry.type_number).filter(|_| !self.is_stripped());
        let own = own.map(|own| &*own.name).filter(|name| !name.is_empty());
        let is_old_instance = self.class_id == class::PREFAB_INSTANCE && self.schema.format < 17;
        let known = || class::by_id(self.class_id).map_or("Unknown", |known| known.name);
        own.unwrap_or_else(|| if is_old_instance { "Prefab" } else { known() })
    }

    #[inline(always)]
    pub(crate) fn is_stripped(self) -> bool {
        self.entry.is_stripped
            || self.schema.type_of(self.entry.type_number).is_some_and(|own| own.is_stripped)
    }

    /// Whether a build wrote it, and not the editor.
    #[inline(always)]
    pub(crate) fn is_built(self) -> bool {
        self.schema.is_built
    }

    /// Where it starts in the file.
    #[inline(always)]
    pub(crate) fn start(self) -> u64 {
        self.entry.start
    }

    pub(crate) fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// The object with no more than its first `len` bytes.
    #[inline(always)]
    pub(crate) fn head(self, len: usize) -> Self {
        Self { bytes: &self.bytes[..self.bytes.len().min(len)], ..self }
    }

    /// Whether it has fewer bytes here than in the file.
    pub(crate) fn is_cut(self) -> bool {
        self.bytes.len() < self.entry.size as usize
    }

    /// A walk from its start, and the layout of all its fields.
    #[inline(always)]
    pub(crate) fn walk(self) -> Result<(Walk<'a>, &'a Layout), SyntaxError> {
        Ok((Walk::new(self.schema, self.bytes, 0), self.layout.map_err(|fault| fault.at(0))?))
    }

    /// The object with no fields if they do not fit its bytes, and that fault.
    pub(crate) fn checked(self) -> (Self, Option<SyntaxError>) {
        let fits =
            self.walk().and_then(|(mut walk, layout)| walk.pass(layout).and(walk.expect_end()));
        let fault = fits.err();
        (self.with_fault(fault), fault)
    }

    fn with_fault(self, fault: Option<SyntaxError>) -> Self {
        Self { layout: fault.map_or(self.layout, |error| Err(error.fault)), ..self }
    }

    /// The mapping of all fields of an object that was [checked](Self::checked).
    pub(crate) fn fields(self) -> BinaryValue<'a> {
        Walk::new(self.schema, self.bytes, 0).value(self.layout.unwrap_or(Layout::none()))
    }

    /// Equal for objects that have the same ID, type and bytes in files with the same tables.
    pub(crate) fn hash(self) -> u64 {
        let TableEntry { id, type_number, class_id, is_stripped, .. } = *self.entry;
        let heading = [id.0, type_number.into(), class_id.into(), is_stripped.into()];
        let heading = heading.map(i64::to_le_bytes);
        let seed = xxh3_64_with_seed(heading.as_flattened(), self.schema.fingerprint);
        xxh3_64_with_seed(self.bytes, seed)
    }
}

/// An object that has been read by itself, and checked.
pub(crate) struct OwnedObject {
    schema: Arc<FileSchema>,
    entry: TableEntry,
    bytes: Vec<u8>,
    pub(crate) fault: Option<SyntaxError>,
}

impl OwnedObject {
    pub(super) fn new(schema: Arc<FileSchema>, entry: TableEntry, bytes: Vec<u8>) -> Self {
        let (_, fault) = Object::new(&schema, &entry, &bytes).checked();
        Self { schema, entry, bytes, fault }
    }

    pub(crate) fn object(&self) -> Object<'_> {
        Object::new(&self.schema, &self.entry, &self.bytes).with_fault(self.fault)
    }
}
