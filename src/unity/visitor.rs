//! Being shown every value of a block, in one pass.

use std::borrow::Cow;

use super::fault::SyntaxError;

/// A key or a scalar.
#[derive(Clone)]
pub(crate) enum Text<'a> {
    /// ASCII without control characters, double quotes or backslashes.
    Clean(&'a [u8]),
    Decoded(Cow<'a, str>),
}

impl Text<'_> {
    #[inline(always)]
    pub(crate) fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Clean(bytes) => bytes,
            Self::Decoded(text) => text.as_bytes(),
        }
    }

    pub(crate) fn as_str(&self) -> &str {
        std::str::from_utf8(self.as_bytes()).unwrap_or_default()
    }
}

/// The way from a collection to one of its members.
#[derive(Clone)]
pub(crate) enum Step<'a, Value> {
    Key(Text<'a>),
    Item(usize, Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Collection {
    Mapping,
    Sequence,
}

/// Receives the parts of a block in order. Each member lies between `enter` and `leave`.
pub(crate) trait Visitor<'a> {
    /// A value that has not been parsed yet.
    type Value;

    /// Whether the visitor deals with the value itself. Not asked about plain scalars.
    fn takes(&mut self, _: Self::Value) -> bool {
        false
    }

    /// `at` is where the value starts.
    fn scalar(&mut self, text: Text<'a>, at: usize);
    fn open(&mut self, _: Collection) {}
    fn close(&mut self, _: Collection) {}
    fn enter(&mut self, step: Step<'a, Self::Value>);
    fn leave(&mut self);
    /// A member cannot be parsed. If it was entered, this comes in place of its value.
    fn fault(&mut self, error: SyntaxError, entered: bool);
}
