//! A field's value, in whichever encoding.

use std::borrow::Cow;

use crate::unity::{Collection, Fault, MAX_DEPTH, Reference, SyntaxError};
use crate::{binary, yaml};

/// A value that has not been parsed yet. The caller says what it expects.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a>(pub(super) Encoded<yaml::Value<'a>, binary::Value<'a>>);

/// One thing, in the form of either encoding.
#[derive(Clone, Copy)]
pub(super) enum Encoded<T, B> {
    Text(T),
    Binary(B),
}

/// Calls the method of the same name that both encodings have.
macro_rules! either {
    ($encoded:expr, $method:ident $arguments:tt) => {
        match $encoded {
            Encoded::Text(text) => text.$method $arguments,
            Encoded::Binary(binary) => binary.$method $arguments,
        }
    };
}
pub(super) use either;

impl<T: Iterator, B: Iterator<Item = T::Item>> Iterator for Encoded<T, B> {
    type Item = T::Item;

    #[inline]
    fn next(&mut self) -> Option<T::Item> {
        either!(self, next())
    }
}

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
        Self(Encoded::Text(value))
    }
}

impl<'a> From<binary::Value<'a>> for Value<'a> {
    #[inline(always)]
    fn from(value: binary::Value<'a>) -> Self {
        Self(Encoded::Binary(value))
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
        Ok(match self.0 {
            Encoded::Text(text) => match text.shape_at(depth)? {
                yaml::Shape::Scalar(text) => Shape::Scalar(text),
                yaml::Shape::Mapping(all) => Shape::Mapping(entries(Encoded::Text(all))),
                yaml::Shape::Sequence(all) => Shape::Sequence(items(Encoded::Text(all))),
            },
            Encoded::Binary(value) => match value.collection() {
                _ if depth > MAX_DEPTH => return Err(Fault::TooDeep.at(value.offset())),
                None => Shape::Scalar(value.as_str()?),
                Some(of @ Collection::Mapping) => {
                    Shape::Mapping(entries(Encoded::Binary(value.members(of)?)))
                }
                Some(of) => Shape::Sequence(items(Encoded::Binary(value.members(of)?))),
            },
        })
    }

    /// False only for a scalar, and for what the text has in brackets.
    #[inline]
    pub(crate) fn has_lines(self) -> bool {
        match self.0 {
            Encoded::Text(text) => text.may_be_block_collection(),
            Encoded::Binary(value) => value.collection().is_some() && !value.is_reference(),
        }
    }

    /// The members of a mapping. In text, they go on with the next after a fault.
    #[inline]
    pub(crate) fn entries(self) -> Parsed<impl Iterator<Item = Parsed<KeyedValue<'a>>>> {
        Ok(entries(match self.0 {
            Encoded::Text(text) => Encoded::Text(text.entries()?),
            Encoded::Binary(value) => Encoded::Binary(value.members(Collection::Mapping)?),
        }))
    }

    /// The same for the items of a list.
    #[inline]
    pub(crate) fn items(self) -> Parsed<impl Iterator<Item = Parsed<Self>>> {
        Ok(items(match self.0 {
            Encoded::Text(text) => Encoded::Text(text.items()?),
            Encoded::Binary(value) => Encoded::Binary(value.members(Collection::Sequence)?),
        }))
    }

    /// The first entry with this key, wherever it is among the others.
    pub(crate) fn get(self, key: &str) -> Option<Self> {
        match self.0 {
            Encoded::Text(text) => text.get(key).map(Self::from),
            Encoded::Binary(value) => value.get(key).map(Self::from),
        }
    }

    #[inline]
    pub(crate) fn as_str(self) -> Parsed<Cow<'a, str>> {
        either!(self.0, as_str())
    }

    #[inline]
    pub(crate) fn as_i64(self) -> Parsed<i64> {
        either!(self.0, as_i64())
    }

    #[inline]
    pub(crate) fn as_f32(self) -> Parsed<f32> {
        either!(self.0, as_f32())
    }

    #[inline]
    pub(crate) fn as_reference(self) -> Parsed<Reference> {
        either!(self.0, as_reference())
    }

    /// The reference, if the value is meant to be one.
    #[inline]
    pub(crate) fn reference(self) -> Option<Parsed<Reference>> {
        match self.0 {
            Encoded::Text(text) => text.reference(),
            Encoded::Binary(value) => value.is_reference().then(|| value.as_reference()),
        }
    }

    /// False only if no reference or string is inside. This parses nothing.
    #[inline(always)]
    pub(super) fn may_refer(self) -> bool {
        !matches!(self.0, Encoded::Binary(value) if !value.may_refer())
    }

    /// Whether nothing at all is written for it.
    pub(crate) fn is_blank(self) -> bool {
        match self.0 {
            Encoded::Text(text) => text.raw().is_empty(),
            Encoded::Binary(value) => value.as_bytes().is_ok_and(<[u8]>::is_empty),
        }
    }

    /// True only if both are stored alike, which proves them equal without parsing.
    pub(crate) fn is_stored_as(self, other: Value<'_>) -> bool {
        match (self.0, other.0) {
            (Encoded::Text(own), Encoded::Text(other)) => own.raw() == other.raw(),
            (Encoded::Binary(own), Encoded::Binary(other)) => own.is_stored_as(other),
            _ => false,
        }
    }

    /// Where it starts, counted as [`Block::offset`](super::Block::offset) is.
    #[inline]
    pub(crate) fn offset(self) -> usize {
        either!(self.0, offset())
    }
}

#[inline]
fn entries<'a>(
    all: Encoded<yaml::Entries<'a>, binary::Members<'a>>,
) -> impl Iterator<Item = Parsed<KeyedValue<'a>>> {
    match all {
        Encoded::Text(all) => Encoded::Text(all.map(|it| it.map(|(key, of)| (key, of.into())))),
        Encoded::Binary(all) => Encoded::Binary(all.map(|it| it.map(|(key, of)| (key, of.into())))),
    }
}

#[inline]
fn items<'a>(
    all: Encoded<yaml::Items<'a>, binary::Members<'a>>,
) -> impl Iterator<Item = Parsed<Value<'a>>> {
    match all {
        Encoded::Text(all) => Encoded::Text(all.map(|item| item.map(Value::from))),
        Encoded::Binary(all) => Encoded::Binary(all.map(|it| it.map(|(_, item)| item.into()))),
    }
}
