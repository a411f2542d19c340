//! A value as serde's data model. The type that is asked for decides how a scalar is read.

use std::borrow::Cow;
use std::str::FromStr;

use serde::de::value::{BorrowedStrDeserializer, MapDeserializer};
use serde::de::{
    Deserialize, DeserializeSeed, Deserializer, Error as _, IntoDeserializer, MapAccess, SeqAccess,
    Unexpected, Visitor,
};
use serde::forward_to_deserialize_any;

use super::misread::Misread;
use super::packed::PackedItems;
use super::tree::{Branch, MemberIter, ValueTree};
use crate::base::{Error, Result};
use crate::fields::{Field, Link};
use crate::unity::float;

/// An error comes with the offset of the value at fault, if that has one.
pub(crate) fn read<'de, T: Deserialize<'de>>(
    value: impl ValueTree<'de>,
) -> Result<T, (Error, Option<usize>)> {
    serde_path_to_error::deserialize(Nested { value, depth: 0 }).map_err(|error| {
        let path = error.path().iter().next().map(|_| format!("`{}`: ", error.path()));
        let Misread(error, at) = error.into_inner();
        let cause = path.unwrap_or_default() + error.wording().0;
        (error.with_cause(cause), at)
    })
}

impl Field {
    /// Reads it into a type of your own, which may borrow its strings from the field.
    ///
    /// ```
    /// #[derive(serde::Deserialize)]
    /// struct Light {
    ///     #[serde(rename = "m_Intensity")]
    ///     intensity: f32,
    /// }
    ///
    /// let loader = sceneskim::Loader::new().expand(true);
    /// let scene = loader.open("testdata/sample/Assets/Scenes/Main.unity")?;
    /// let bulb = scene.at_path("Street/Lamp/Arm/Bulb").unwrap();
    /// let light = bulb.components().find(|component| component.name() == "Light").unwrap();
    /// let light: Light = scene.field_reader().component(light)?.root.deserialize()?;
    /// assert_eq!(light.intensity, 2.0);
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    ///
    #[doc = include_str!("types.md")]
    pub fn deserialize<'de, T: serde::Deserialize<'de>>(&'de self) -> Result<T> {
        read(self).map_err(|(error, _)| error)
    }
}

#[derive(Clone, Copy)]
struct Nested<T> {
    value: T,
    depth: usize,
}

type Visited<'de, V> = Result<<V as Visitor<'de>>::Value, Misread>;

impl<'de, T: ValueTree<'de>> Nested<T> {
    /// Gives this value's place to an error of `read` that has none.
    fn with_branch<R>(
        self,
        read: impl FnOnce(Branch<'de, T>) -> Result<R, Misread>,
    ) -> Result<R, Misread> {
        read(self.value.branch(self.depth)?)
            .map_err(|Misread(error, at)| Misread(error, at.or(self.value.offset())))
    }

    fn visit<V: Visitor<'de>>(self, branch: Branch<'de, T>, visitor: V) -> Visited<'de, V> {
        let depth = self.depth + 1;
        match branch {
            Branch::Unknown => visitor.visit_unit(),
            Branch::Scalar(Cow::Borrowed(text)) => visitor.visit_borrowed_str(text),
            Branch::Scalar(Cow::Owned(text)) => visitor.visit_string(text),
            Branch::Mapping(entries) => {
                visitor.visit_map(EntryAccess { entries, next: None, depth })
            }
            Branch::Sequence(items) => ItemAccess { items, depth }.visit(visitor),
            Branch::Link(link) => {
                let (id, guid) = match link {
                    Link::Null => ("0".into(), None),
                    Link::Object(id) => (id.to_string(), None),
                    Link::Asset(guid, id) => (id.to_string(), Some(("guid", guid.to_string()))),
                };
                visitor.visit_map(MapDeserializer::new([("fileID", id)].into_iter().chain(guid)))
            }
        }
    }

    /// Has `visit` take what `parse` makes of a scalar.
    fn parsed<V: Visitor<'de>, P>(
        self,
        visitor: V,
        parse: impl FnOnce(&str) -> Option<P>,
        visit: impl FnOnce(V, P) -> Visited<'de, V>,
    ) -> Visited<'de, V> {
        self.with_branch(|branch| match branch {
            Branch::Scalar(text) => match parse(&text) {
                Some(parsed) => visit(visitor, parsed),
                None => Err(Misread::invalid_value(Unexpected::Str(&text), &visitor)),
            },
            other => self.visit(other, visitor),
        })
    }
}

fn integer<N: FromStr>(text: &str) -> Option<N> {
    text.parse().ok()
}

macro_rules! scalars {
    ($($method:ident $parse:expr, $visit:ident;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
            self.parsed(visitor, $parse, V::$visit)
        }
    )*};
}

impl<'de, T: ValueTree<'de>> Deserializer<'de> for Nested<T> {
    type Error = Misread;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        self.with_branch(|branch| self.visit(branch, visitor))
    }

    scalars! {
        deserialize_bool |text| Some(integer::<i64>(text)? != 0), visit_bool;
        deserialize_char |text| char::from_u32(integer(text)?), visit_char;
        deserialize_i8 integer, visit_i64;
        deserialize_i16 integer, visit_i64;
        deserialize_i32 integer, visit_i64;
        deserialize_i64 integer, visit_i64;
        deserialize_i128 integer, visit_i128;
        deserialize_u8 integer, visit_u64;
        deserialize_u16 integer, visit_u64;
        deserialize_u32 integer, visit_u64;
        deserialize_u64 integer, visit_u64;
        deserialize_u128 integer, visit_u128;
        deserialize_f32 float::single, visit_f32;
        deserialize_f64 float::double, visit_f64;
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        self.with_branch(|branch| match branch {
            Branch::Unknown | Branch::Link(Link::Null) => visitor.visit_none(),
            _ => visitor.visit_some(self),
        })
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        self.with_branch(|branch| match branch {
            Branch::Scalar(hex) => PackedItems::visit(&hex, visitor),
            other => self.visit(other, visitor),
        })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Visited<'de, V> {
        self.with_branch(|branch| match branch {
            Branch::Mapping(entries) => {
                let items = Box::new(entries.map(|entry| Ok(entry?.1)));
                ItemAccess { items, depth: self.depth + 1 }.visit(visitor)
            }
            _ => self.deserialize_seq(visitor),
        })
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        len: usize,
        visitor: V,
    ) -> Visited<'de, V> {
        self.deserialize_tuple(len, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        self.with_branch(|branch| match branch {
            // Unity writes nothing for a class without fields.
            Branch::Scalar(text) if text.is_empty() => {
                self.visit(Branch::Mapping(Box::new(std::iter::empty())), visitor)
            }
            other => self.visit(other, visitor),
        })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Visited<'de, V> {
        self.deserialize_map(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Visited<'de, V> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Visited<'de, V> {
        self.parsed(visitor, integer::<u32>, |visitor, at| {
            visitor.visit_enum(at.into_deserializer())
        })
    }

    /// Without parsing it.
    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Visited<'de, V> {
        visitor.visit_unit()
    }

    forward_to_deserialize_any! { str string bytes byte_buf unit unit_struct identifier }
}

struct EntryAccess<'de, T> {
    entries: MemberIter<'de, (Cow<'de, str>, T)>,
    /// The value of the key that was read last.
    next: Option<T>,
    depth: usize,
}

impl<'de, T: ValueTree<'de>> MapAccess<'de> for EntryAccess<'de, T> {
    type Error = Misread;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Misread> {
        let Some((key, value)) = self.entries.next().transpose()? else { return Ok(None) };
        self.next = Some(value);
        match key {
            Cow::Borrowed(key) => seed.deserialize(BorrowedStrDeserializer::new(key)).map(Some),
            Cow::Owned(key) => seed.deserialize(key.into_deserializer()).map(Some),
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Misread> {
        let value =
            self.next.take().ok_or_else(|| Misread::custom("a value needs its key first"))?;
        seed.deserialize(Nested { value, depth: self.depth })
    }
}

struct ItemAccess<'de, T> {
    items: MemberIter<'de, T>,
    depth: usize,
}

impl<'de, T: ValueTree<'de>> ItemAccess<'de, T> {
    fn visit<V: Visitor<'de>>(mut self, visitor: V) -> Visited<'de, V> {
        let visited = visitor.visit_seq(&mut self)?;
        self.items.next().map_or(Ok(visited), |_| Err(Misread::surplus()))
    }
}

impl<'de, T: ValueTree<'de>> SeqAccess<'de> for ItemAccess<'de, T> {
    type Error = Misread;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Misread> {
        let (next, depth) = (self.items.next().transpose()?, self.depth);
        next.map(|value| seed.deserialize(Nested { value, depth })).transpose()
    }
}
