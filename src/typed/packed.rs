//! A list that Unity has packed into hex digits. The type of its items tells their size.

use serde::de::{
    DeserializeSeed, Deserializer, Error as _, IntoDeserializer, SeqAccess, Unexpected, Visitor,
};
use serde::forward_to_deserialize_any;

use super::misread::Misread;
use crate::fields::bytes_of_hex;

/// The bytes that are left.
pub(super) struct PackedItems<'a>(&'a [u8]);

impl PackedItems<'_> {
    pub(super) fn visit<'de, V: Visitor<'de>>(hex: &str, visitor: V) -> Result<V::Value, Misread> {
        let wrong = || Misread::invalid_value(Unexpected::Str(hex), &visitor);
        let bytes = bytes_of_hex(hex).ok_or_else(wrong)?;
        let mut items = PackedItems(&bytes);
        let visited = visitor.visit_seq(&mut items)?;
        if items.0.is_empty() { Ok(visited) } else { Err(Misread::surplus()) }
    }

    fn take<const N: usize>(&mut self) -> Result<[u8; N], Misread> {
        let short = || Misread::custom(format!("the packed list has no items of {N} bytes"));
        let (item, rest) = self.0.split_first_chunk().ok_or_else(short)?;
        self.0 = rest;
        Ok(*item)
    }
}

impl<'de> SeqAccess<'de> for PackedItems<'_> {
    type Error = Misread;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Misread> {
        (!self.0.is_empty()).then(|| seed.deserialize(self)).transpose()
    }
}

macro_rules! integers {
    ($($method:ident $integer:ty, $visit:ident;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
            visitor.$visit(<$integer>::from_le_bytes(self.take()?))
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut PackedItems<'_> {
    type Error = Misread;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        Err(Misread::invalid_type(Unexpected::Other("a packed integer"), &visitor))
    }

    integers! {
        deserialize_i8 i8, visit_i8;
        deserialize_i16 i16, visit_i16;
        deserialize_i32 i32, visit_i32;
        deserialize_i64 i64, visit_i64;
        deserialize_u8 u8, visit_u8;
        deserialize_u16 u16, visit_u16;
        deserialize_u32 u32, visit_u32;
        deserialize_u64 u64, visit_u64;
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misread> {
        visitor.visit_bool(self.take()? != [0])
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Misread> {
        visitor.visit_enum(u32::from_le_bytes(self.take()?).into_deserializer())
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Misread> {
        visitor.visit_newtype_struct(self)
    }

    forward_to_deserialize_any! {
        f32 f64 char str string bytes byte_buf option unit unit_struct seq tuple tuple_struct map
        struct identifier ignored_any
    }
}
