//! A field's value, in whichever encoding.

use std::borrow::Cow;

use crate::unity::{Reference, SyntaxError};
use crate::yaml;

/// A value that has not been parsed yet. The caller says what it expects.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a>(yaml::Value<'a>);

/// What a [`Value`] turned out to be.
pub(crate) enum Shape<'a, Entries, Items> {
    Scalar(Cow<'a, str>),
    Mapping(Entries),
    Sequence(Items),
}

/// What was read, or the fault that was in its place.
pub(crate) type Parsed<T> = Result<T, SyntaxError>;

pub(crate) type KeyedValue<'a> = (Cow<'a, str>, Value<'a>);

impl<'a> From<yaml::Value<'a>> for Value<'a> {
    #[inline(always)]
    fn from(value: yaml::Value<'a>) -> Self {
        Self(value)
    }
}

impl<'a> Value<'a> {
    /// What the value is, for callers that recurse and are `depth` levels down.
    #[inline]
    pub(crate) fn shape_at(
        self,
        depth: usize,
    ) -> Parsed<
        Shape<'a, impl Iterator<Item = Parsed<KeyedValue<'a>>>, impl Iterator<Item = Parsed<Self>>>,
    > {
        Ok(match self.0.shape_at(depth)? {
            yaml::Shape::Scalar(text) => Shape::Scalar(text),
            yaml::Shape::Mapping(entries) => Shape::Mapping(entries.map(entry)),
            yaml::Shape::Sequence(items) => Shape::Sequence(items.map(|item| item.map(Self))),
        })
    }

    /// False only for a scalar, and for a collection in brackets.
    #[inline]
    pub(crate) fn has_lines(self) -> bool {
        self.0.may_be_block_collection()
    }

    /// The members of a mapping. After a fault, they go on with the next.
    #[inline]
    pub(crate) fn entries(self) -> Parsed<impl Iterator<Item = Parsed<KeyedValue<'a>>>> {
        Ok(self.0.entries()?.map(entry))
    }

    /// The items of a list. After a fault, they go on with the next.
    #[inline]
    pub(crate) fn items(self) -> Parsed<impl Iterator<Item = Parsed<Self>>> {
        Ok(self.0.items()?.map(|item| item.map(Self)))
    }

    /// The first entry with this key, wherever it is among the others.
    pub(crate) fn get(self, key: &str) -> Option<Self> {
        self.0.get(key).map(Self)
    }

    #[inline]
    pub(crate) fn as_str(self) -> Parsed<Cow<'a, str>> {
        self.0.as_str()
    }

    #[inline]
    pub(crate) fn as_i64(self) -> Parsed<i64> {
        self.0.as_i64()
    }

    #[inline]
    pub(crate) fn as_f32(self) -> Parsed<f32> {
        self.0.as_f32()
    }

    #[inline]
    pub(crate) fn as_reference(self) -> Parsed<Reference> {
        self.0.as_reference()
    }

    /// The reference, if the value is meant to be one.
    #[inline]
    pub(crate) fn reference(self) -> Option<Parsed<Reference>> {
        self.0.reference()
    }

    /// The value as it is stored. Equal bytes are equal values.
    pub(crate) fn bytes(self) -> &'a [u8] {
        self.0.raw()
    }

    /// Where it starts, counted as [`Block::offset`](super::Block::offset) is.
    #[inline]
    pub(crate) fn offset(self) -> usize {
        self.0.offset()
    }
}

#[inline]
fn entry<'a>(entry: Parsed<(Cow<'a, str>, yaml::Value<'a>)>) -> Parsed<KeyedValue<'a>> {
    entry.map(|(key, value)| (key, Value(value)))
}
