//! A field's value, in whichever encoding.

use std::borrow::Cow;

pub(crate) use crate::unity::Parsed;
use crate::unity::property_path::{PathStep, follow};
use crate::unity::{Collection, Fault, MAX_DEPTH, Reference};
use crate::{binary, yaml};

/// A value that has not been parsed yet. The caller says what it expects.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a>(pub(super) Stored<yaml::Value<'a>, binary::BinaryValue<'a>>);

/// One thing, in the form of either encoding.
#[derive(Clone, Copy)]
pub(super) enum Stored<T, B> {
    Text(T),
    Binary(B),
}

/// Calls the method of the same name that both encodings have.
macro_rules! either {
    ($encoded:expr, $method:ident $arguments:tt) => {
        match $encoded {
            Stored::Text(text) => text.$method $arguments,
            Stored::Binary(binary) => binary.$method $arguments,
        }
    };
}
pub(super) use either;

impl<T: Iterator, B: Iterator<Item = T::Item>> Iterator for Stored<T, B> {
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

pub(crate) type KeyedValue<'a> = (Cow<'a, str>, Value<'a>);

impl<'a> From<yaml::Value<'a>> for Value<'a> {
    #[inline(always)]
    fn from(value: yaml::Value<'a>) -> Self {
        Self(Stored::Text(value))
    }
}

impl<'a> From<binary::BinaryValue<'a>> for Value<'a> {
    #[inline(always)]
    fn from(value: binary::BinaryValue<'a>) -> Self {
        Self(Stored::Binary(value))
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
            Stored::Text(text) => match text.shape_at(depth)? {
                yaml::Shape::Scalar(text) => Shape::Scalar(text),
                yaml::Shape::Mapping(all) => Shape::Mapping(entries(Stored::Text(all))),
                yaml::Shape::Sequence(all) => Shape::Sequence(items(Stored::Text(all))),
            },
            Stored::Binary(value) => match value.collection() {
                _ if depth > MAX_DEPTH => return Err(Fault::TooDeep.at(value.offset())),
                None => Shape::Scalar(value.as_str()?),
                Some(of @ Collection::Mapping) => {
                    Shape::Mapping(entries(Stored::Binary(value.members(of)?)))
                }
                Some(of) => Shape::Sequence(items(Stored::Binary(value.members(of)?))),
            },
        })
    }

    /// False only for a scalar, and for what the text has in brackets.
    #[inline]
    pub(crate) fn has_lines(self) -> bool {
        match self.0 {
            Stored::Text(text) => text.may_be_block_collection(),
            Stored::Binary(value) => value.collection().is_some() && !value.is_reference(),
        }
    }

    /// The members of a mapping. In text, they go on with the next after a fault.
    #[inline]
    pub(crate) fn entries(self) -> Parsed<impl Iterator<Item = Parsed<KeyedValue<'a>>>> {
        Ok(entries(match self.0 {
            Stored::Text(text) => Stored::Text(text.entries()?),
            Stored::Binary(value) => Stored::Binary(value.members(Collection::Mapping)?),
        }))
    }

    /// The same for the items of a list.
    #[inline]
    pub(crate) fn items(self) -> Parsed<impl Iterator<Item = Parsed<Self>>> {
        Ok(items(match self.0 {
            Stored::Text(text) => Stored::Text(text.items()?),
            Stored::Binary(value) => Stored::Binary(value.members(Collection::Sequence)?),
        }))
    }

    /// The first entry with this key, wherever it is among the others.
    pub(crate) fn get(self, key: &str) -> Option<Self> {
        match self.0 {
            Stored::Text(text) => text.get(key).map(Self::from),
            Stored::Binary(value) => value.get(key).map(Self::from),
        }
    }

    /// Follows a path such as `m_Materials[0]`, for a caller that asks it of every block.
    #[inline(always)]
    pub(crate) fn jump_along(self, path: &str) -> Option<Self> {
        let step = |value: Self, step: PathStep<'_>| match step {
            PathStep::Key(key) => value.get(key),
            PathStep::Index(index) => value.items().ok()?.nth(index.try_into().ok()?)?.ok(),
        };
        match self.0 {
            Stored::Text(text) => text.jump_along(path).map(Self::from),
            Stored::Binary(_) => follow(self, path, step),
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
    pub(crate) fn as_f64(self) -> Parsed<f64> {
        either!(self.0, as_f64())
    }

    /// The first `N` numbers of a mapping.
    pub(crate) fn as_vector<const N: usize>(self) -> Parsed<[f32; N]> {
        let (mut entries, mut vector) = (self.entries()?, [0.0; N]);
        for number in &mut vector {
            *number = entries.next().ok_or(Fault::NotNumber.at(self.offset()))??.1.as_f32()?;
        }
        Ok(vector)
    }

    #[inline]
    pub(crate) fn as_reference(self) -> Parsed<Reference> {
        either!(self.0, as_reference())
    }

    /// The reference, if the value is meant to be one.
    #[inline]
    pub(crate) fn reference(self) -> Option<Parsed<Reference>> {
        match self.0 {
            Stored::Text(text) => text.reference(),
            Stored::Binary(value) => value.is_reference().then(|| value.as_reference()),
        }
    }

    /// False only if no reference or string is inside. This parses nothing.
    #[inline(always)]
    pub(super) fn may_refer(self) -> bool {
        !matches!(self.0, Stored::Binary(value) if !value.may_refer())
    }

    /// Whether nothing at all is written for it.
    pub(crate) fn is_blank(self) -> bool {
        match self.0 {
            Stored::Text(text) => text.raw().is_empty(),
            Stored::Binary(value) => value.as_bytes().is_ok_and(<[u8]>::is_empty),
        }
    }

    /// True only if both are stored alike, which proves them equal without parsing.
    pub(crate) fn is_stored_as(self, other: Value<'_>) -> bool {
        match (self.0, other.0) {
            (Stored::Text(own), Stored::Text(other)) => own.raw() == other.raw(),
            (Stored::Binary(own), Stored::Binary(other)) => own.is_stored_as(other),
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
    all: Stored<yaml::Entries<'a>, binary::Members<'a>>,
) -> impl Iterator<Item = Parsed<KeyedValue<'a>>> {
    match all {
        Stored::Text(all) => Stored::Text(all.map(|it| it.map(|(key, of)| (key, of.into())))),
        Stored::Binary(all) => Stored::Binary(all.map(|it| it.map(|(key, of)| (key, of.into())))),
    }
}

#[inline]
fn items<'a>(
    all: Stored<yaml::Items<'a>, binary::Members<'a>>,
) -> impl Iterator<Item = Parsed<Value<'a>>> {
    match all {
        Stored::Text(all) => Stored::Text(all.map(|item| item.map(Value::from))),
        Stored::Binary(all) => Stored::Binary(all.map(|it| it.map(|(_, item)| item.into()))),
    }
}
