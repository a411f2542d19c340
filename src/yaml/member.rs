//! The entries and items of a block with the lines that they take, for jobs that edit text.

use std::borrow::Cow;
use std::ops::Range;

use super::block::Block;
use super::value::{Shape, Value};
use crate::unity::{Collection, Fault, FileId, MAX_DEPTH, SyntaxError};

/// A block, an entry of a mapping or an item of a list, on lines of its own.
#[derive(Clone)]
pub(crate) struct Member<'a> {
    /// An item and a block have none.
    pub(crate) key: Option<Cow<'a, str>>,
    pub(crate) value: Value<'a>,
    /// Where its key, dash or header is.
    pub(crate) start: usize,
}

impl<'a> Block<'a> {
    /// The block as the member that holds all others.
    pub(crate) fn member(&self) -> Member<'a> {
        Member { key: None, value: self.fields(), start: self.offset() }
    }
}

impl<'a> Member<'a> {
    fn new(key: Option<Cow<'a, str>>, value: Value<'a>) -> Self {
        let margin = memchr::memrchr(b'\n', &value.text[..value.at]).map_or(0, |end| end + 1);
        Self { key, value, start: margin + value.floor - 1 }
    }

    /// That of its key or dash.
    pub(crate) fn column(&self) -> usize {
        self.value.floor - 1
    }

    /// From its key or dash to the end of its last line.
    pub(crate) fn span(&self) -> Range<usize> {
        self.start..self.value.text.len()
    }

    /// Where the first line of a member that has it to itself starts.
    pub(crate) fn margin(&self) -> usize {
        self.start - self.column()
    }

    pub(crate) fn bytes(&self) -> &'a [u8] {
        &self.value.text[self.start..]
    }

    /// Its text up to its colon or dash.
    pub(crate) fn label(&self) -> &'a [u8] {
        &self.value.text[self.start..self.value.at]
    }

    /// From after its colon or dash to the end of its value, without the line break.
    pub(crate) fn value_span(&self) -> Range<usize> {
        let Value { text, at, .. } = self.value;
        at..at + text[at..].iter().rposition(|byte| !b"\r\n".contains(byte)).map_or(0, |it| it + 1)
    }

    /// What it holds, if that is `[]`, `{}` or on lines. Other brackets are one value.
    pub(crate) fn members(&self) -> Option<(Collection, Vec<Self>)> {
        self.read_members().ok()?
    }

    fn read_members(&self) -> Result<Option<(Collection, Vec<Self>)>, SyntaxError> {
        if !self.value.may_be_block_collection() {
            return Ok(match self.value.raw() {
                b"[]" => Some((Collection::Sequence, Vec::new())),
                b"{}" => Some((Collection::Mapping, Vec::new())),
                _ => None,
            });
        }
        Ok(match self.value.shape()? {
            Shape::Scalar(_) => None,
            Shape::Mapping(entries) => {
                let all = entries.map(|it| it.map(|(key, value)| Self::new(Some(key), value)));
                Some((Collection::Mapping, all.collect::<Result<_, _>>()?))
            }
            Shape::Sequence(items) => {
                let all = items.map(|item| item.map(|value| Self::new(None, value)));
                Some((Collection::Sequence, all.collect::<Result<_, _>>()?))
            }
        })
    }

    /// Its [members](Self::members), or none.
    pub(crate) fn children(&self) -> Vec<Self> {
        self.members().map(|(_, all)| all).unwrap_or_default()
    }

    /// The first entry with this key, in a mapping that is on lines.
    pub(crate) fn get(&self, key: &str) -> Option<Self> {
        let value = self.value.may_be_block_collection().then(|| self.value.get(key))??;
        Some(Self::new(Some(key.to_owned().into()), value))
    }

    /// Hands over each member below it that holds no lines of others.
    pub(crate) fn for_each_leaf(
        &self,
        depth: usize,
        each: &mut impl FnMut(&Self) -> Result<(), SyntaxError>,
    ) -> Result<(), SyntaxError> {
        match self.read_members()? {
            _ if depth > MAX_DEPTH => Err(Fault::TooDeep.at(self.start)),
            Some((_, all)) => all.iter().try_for_each(|it| it.for_each_leaf(depth + 1, each)),
            None => each(self),
        }
    }

    /// Fails unless each value can be told from the next. Some editors have written a listener in
    /// braces without quoting the commas in it, which is no YAML, and yet is one value.
    pub(crate) fn expect_whole(&self) -> Result<(), SyntaxError> {
        self.for_each_leaf(0, &mut |leaf| match (leaf.value.validate(), leaf.value.raw()) {
            (Err(SyntaxError { fault: Fault::NoKey, .. }), [b'{', .., b'}']) => Ok(()),
            (outcome, _) => outcome,
        })
    }

    /// The blocks of its own file that it refers to.
    pub(crate) fn local_ids(&self) -> Vec<FileId> {
        let mut ids = Vec::new();
        _ = self.for_each_leaf(0, &mut |leaf| {
            let local = leaf.value.reference().and_then(Result::ok).filter(|it| it.guid.is_none());
            ids.extend(local.map(|it| it.file_id).filter(|id| !id.is_null()));
            Ok(())
        });
        ids
    }
}
