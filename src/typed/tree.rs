//! What the deserializer needs of a value, which a block and an effective field both have.

use std::borrow::Cow;

use crate::blocks::{Parsed, Shape, Value};
use crate::fields::{Field, FieldValue, Link};
use crate::unity::ObjectId;

pub(crate) type MemberIter<'de, T> = Box<dyn Iterator<Item = Parsed<T>> + 'de>;

/// What a [`ValueTree`] holds.
pub(crate) enum Branch<'de, T> {
    Unknown,
    Scalar(Cow<'de, str>),
    Link(Link),
    Mapping(MemberIter<'de, (Cow<'de, str>, T)>),
    Sequence(MemberIter<'de, T>),
}

pub(crate) trait ValueTree<'de>: Copy + 'de {
    /// The value lies `depth` levels down.
    fn branch(self, depth: usize) -> Parsed<Branch<'de, Self>>;

    fn offset(self) -> Option<usize>;
}

impl<'de> ValueTree<'de> for Value<'de> {
    fn branch(self, depth: usize) -> Parsed<Branch<'de, Self>> {
        if let Some(reference) = self.reference() {
            return Ok(Branch::Link(Link::new(reference?, ObjectId::from)));
        }
        Ok(match self.shape_at(depth)? {
            Shape::Scalar(text) => Branch::Scalar(text),
            Shape::Mapping(entries) => Branch::Mapping(Box::new(entries)),
            Shape::Sequence(items) => Branch::Sequence(Box::new(items)),
        })
    }

    fn offset(self) -> Option<usize> {
        Some(Value::offset(self))
    }
}

impl<'de> ValueTree<'de> for &'de Field {
    fn branch(self, _: usize) -> Parsed<Branch<'de, Self>> {
        Ok(match &self.value {
            FieldValue::Unknown => Branch::Unknown,
            FieldValue::Scalar(text) => Branch::Scalar(text.into()),
            FieldValue::Link(link) => Branch::Link(*link),
            FieldValue::Mapping(entries) => {
                Branch::Mapping(Box::new(entries.iter().map(|(key, it)| Ok((key.into(), it)))))
            }
            FieldValue::Sequence(items) => Branch::Sequence(Box::new(items.iter().map(Ok))),
        })
    }

    fn offset(self) -> Option<usize> {
        None
    }
}
