//! The lazy cursor: a layout, and the place where a value of it starts.

use std::borrow::Cow;

use super::layout::{FieldKind, Layout, PointerPart};
use super::schema::{External, FileSchema};
use super::spelling;
use super::walk::Walk;
use crate::unity::{Fault, FileId, Guid, Parsed, Reference, float};

#[derive(Clone, Copy)]
pub(crate) struct BinaryValue<'a> {
    pub(super) schema: &'a FileSchema,
    pub(super) layout: &'a Layout,
    /// All of the object.
    bytes: &'a [u8],
    at: u32,
}

impl<'a> Walk<'a> {
    /// The value that starts here.
    #[inline(always)]
    pub(crate) fn value(&self, layout: &'a Layout) -> BinaryValue<'a> {
        // The table gives an object's size in 32 bits.
        BinaryValue { schema: self.schema, layout, bytes: self.bytes, at: self.at as u32 }
    }

    /// Passes a value, and returns it.
    #[inline(always)]
    pub(crate) fn read(&mut self, layout: &'a Layout) -> Parsed<BinaryValue<'a>> {
        let value = self.value(layout);
        self.pass(layout).map(|()| value)
    }
}

impl<'a> BinaryValue<'a> {
    #[inline(always)]
    pub(crate) fn walk(self) -> Walk<'a> {
        Walk::new(self.schema, self.bytes, self.offset())
    }

    /// Where it starts in its object.
    #[inline(always)]
    pub(crate) fn offset(self) -> usize {
        self.at as usize
    }

    /// False only if there is no reference or string in it.
    pub(crate) fn may_refer(self) -> bool {
        self.layout.may_refer
    }

    /// Whether both are strings or runs of integers with the same bytes, which spares spelling them.
    pub(crate) fn is_stored_as(self, other: BinaryValue<'_>) -> bool {
        let is_plain = |value: BinaryValue<'_>| {
            matches!(value.layout.kind, FieldKind::Packed | FieldKind::String)
        };
        let shape = |value: BinaryValue<'_>| value.layout.children.first().map(|item| item.size);
        is_plain(self)
            && (self.layout.kind, shape(self)) == (other.layout.kind, shape(other))
            && self.run().is_ok_and(|own| other.run() == Ok(own))
    }

    /// The scalar, as the text would spell it.
    pub(crate) fn as_str(self) -> Parsed<Cow<'a, str>> {
        let mut walk = self.walk();
        Ok(match (self.layout.kind, self.layout.size) {
            (FieldKind::String, _) => return walk.string().map(String::from_utf8_lossy),
            (FieldKind::Unsigned, Some(8)) => u64::from_le_bytes(walk.array()?).to_string(),
            (FieldKind::Float, Some(8)) => spelling::shortest(f64::from_le_bytes(walk.array()?)),
            (FieldKind::Float, _) => spelling::single(self.as_f32()?, self.schema.version),
            (FieldKind::Guid, _) => Guid::from_stored(walk.array()?).to_string(),
            (FieldKind::Bytes | FieldKind::Packed | FieldKind::Rest, _) => {
                spelling::hex(self.run()?)
            }
            (FieldKind::Tag, _) => match self.tag() {
                Some(name) => return Ok(name.into()),
                None => self.as_i64()?.to_string(),
            },
            (FieldKind::PointerPart(PointerPart::Guid), _) => {
                self.expect_external()?.guid.to_string()
            }
            (FieldKind::PointerPart(PointerPart::Path), _) => {
                self.expect_external()?.name.to_string()
            }
            (FieldKind::Struct, _) if self.layout.children.is_empty() => String::new(),
            (
                FieldKind::Struct
                | FieldKind::Keyed
                | FieldKind::Pointer
                | FieldKind::List
                | FieldKind::Map(_),
                _,
            ) => {
                return Err(Fault::NotScalar.at(self.offset()));
            }
            _ => self.as_i64()?.to_string(),
        }
        .into())
    }

    /// The bytes of a string, without decoding them.
    #[inline(always)]
    pub(crate) fn as_bytes(self) -> Parsed<&'a [u8]> {
        match self.layout.kind {
            FieldKind::String => self.walk().string(),
            _ => Err(Fault::NotScalar.at(self.offset())),
        }
    }

    /// The name of a tag, which a build may have lost.
    pub(crate) fn tag(self) -> Option<&'a str> {
        match self.layout.kind {
            FieldKind::Tag => self.schema.tag(self.as_i64().ok()? as usize),
            _ => str::from_utf8(self.as_bytes().ok()?).ok(),
        }
    }

    /// The bytes of a scalar of any length.
    fn run(self) -> Parsed<&'a [u8]> {
        let mut walk = self.walk();
        let len = match (self.layout.size, &*self.layout.children) {
            (Some(size), _) => size as usize,
            (_, [item]) => walk.count()?.saturating_mul(item.size.unwrap_or(0) as usize),
            _ => self.bytes.len() - self.offset(),
        };
        walk.take(len)
    }

    #[inline]
    pub(crate) fn as_i64(self) -> Parsed<i64> {
        let (mut walk, wrong) = (self.walk(), Fault::NotNumber.at(self.offset()));
        Ok(match (self.layout.kind, self.layout.size) {
            (FieldKind::Unsigned, Some(1)) => u8::from_le_bytes(walk.array()?).into(),
            (FieldKind::Unsigned | FieldKind::Tag, Some(2)) => {
                u16::from_le_bytes(walk.array()?).into()
            }
            (FieldKind::Unsigned, Some(4)) => u32::from_le_bytes(walk.array()?).into(),
            (FieldKind::Unsigned, _) => {
                u64::from_le_bytes(walk.array()?).try_into().or(Err(wrong))?
            }
            (FieldKind::Signed, Some(1)) => i8::from_le_bytes(walk.array()?).into(),
            (FieldKind::Signed, Some(2)) => i16::from_le_bytes(walk.array()?).into(),
            (FieldKind::Signed, Some(4)) | (FieldKind::Length, _) => {
                i32::from_le_bytes(walk.array()?).into()
            }
            (FieldKind::Signed, _) => i64::from_le_bytes(walk.array()?),
            (FieldKind::Version(version), _) => version.into(),
            (FieldKind::PointerPart(PointerPart::FileId(is_wide)), _) => self.pointer(is_wide)?.1.0,
            (FieldKind::PointerPart(PointerPart::Type), _) => self.expect_external()?.kind.into(),
            // An override has any value as text.
            (FieldKind::String, _) => self.parsed(|text| text.parse().ok())?,
            _ => return Err(wrong),
        })
    }

    #[inline]
    pub(crate) fn as_f32(self) -> Parsed<f32> {
        match (self.layout.kind, self.layout.size) {
            (FieldKind::Float, Some(4)) => self.walk().array().map(f32::from_le_bytes),
            (FieldKind::Float, _) => {
                self.walk().array().map(|bytes| f64::from_le_bytes(bytes) as f32)
            }
            (FieldKind::String, _) => self.parsed(float::single),
            _ => self.as_i64().map(|number| number as f32),
        }
    }

    /// A `float` gives the number that the text would have.
    pub(crate) fn as_f64(self) -> Parsed<f64> {
        float::double(&self.as_str()?).ok_or(Fault::NotNumber.at(self.offset()))
    }

    fn parsed<T>(self, parse: impl FnOnce(&str) -> Option<T>) -> Parsed<T> {
        let text = str::from_utf8(self.as_bytes()?).ok();
        text.and_then(parse).ok_or(Fault::NotNumber.at(self.offset()))
    }

    #[inline(always)]
    pub(crate) fn is_reference(self) -> bool {
        self.layout.kind == FieldKind::Pointer
    }

    #[inline(always)]
    pub(crate) fn as_reference(self) -> Parsed<Reference> {
        let (external, file_id) = self.target()?;
        Ok(Reference { file_id, guid: external.map(|external| external.guid) })
    }

    /// A reference of a build: the name of the other file, if it leads to one, and the ID.
    pub(crate) fn as_built_reference(self) -> Parsed<(Option<&'a str>, FileId)> {
        self.target().map(|(external, id)| (external.map(|external| &*external.name), id))
    }

    #[inline(always)]
    fn target(self) -> Parsed<(Option<&'a External>, FileId)> {
        match self.layout.kind {
            FieldKind::Pointer => self.pointer(self.layout.size == Some(12)),
            _ => Err(Fault::NotReference.at(self.offset())),
        }
    }

    #[inline(always)]
    fn pointer(self, is_wide: bool) -> Parsed<(Option<&'a External>, FileId)> {
        let mut walk = self.walk();
        walk.take(4)?;
        let id = match is_wide {
            true => i64::from_le_bytes(walk.array()?),
            false => i32::from_le_bytes(walk.array()?).into(),
        };
        Ok((self.external()?, FileId(id)))
    }

    /// The other file that the reference at this place leads to.
    #[inline(always)]
    pub(super) fn external(self) -> Parsed<Option<&'a External>> {
        let file = u32::from_le_bytes(self.walk().array()?).checked_sub(1);
        let listed = |at: u32| self.schema.externals.get(at as usize);
        file.map(|at| listed(at).ok_or(Fault::NoExternal.at(self.offset()))).transpose()
    }

    fn expect_external(self) -> Parsed<&'a External> {
        self.external()?.ok_or(Fault::NoExternal.at(self.offset()))
    }
}
