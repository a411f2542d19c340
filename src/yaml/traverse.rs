//! Parsing all of a block in one pass, for jobs that want every value.
//!
//! The lazy cursor finds the end of a value before it looks inside, and so reads a line once for
//! each level above it. This reads the lines that Unity usually writes just once, and hands any
//! other value to the cursor, which defines the answer.

use super::block::Block;
use super::collection::split_key;
use super::lines::{Line, count_spaces, is_dash, is_gap, line_below};
use super::simd::{clean_end, token_end};
use super::value::{Shape, Value, ValuePlace};
use crate::unity::{Collection, Fault, MAX_DEPTH, Step, SyntaxError, Text, Visitor};

impl<'a> Block<'a> {
    /// Shows the visitor the mapping of all fields, which is empty if it cannot be parsed.
    pub(crate) fn traverse(&self, visitor: &mut impl Visitor<'a, Value: From<Value<'a>>>) {
        self.traverse_with::<true>(visitor);
    }

    pub(super) fn traverse_with<const QUICK: bool>(
        &self,
        visitor: &mut impl Visitor<'a, Value: From<Value<'a>>>,
    ) {
        let (fields, mut traversal) = (self.fields(), Traversal::<_, QUICK>(visitor));
        if QUICK
            && let Some(Some(line)) = line_below(fields.text, fields.at)
            && quick_key(fields.text, line.start).is_some()
        {
            traversal.mapping(fields, line, 0);
            return;
        }
        match fields.entries() {
            Ok(entries) => traversal.shape(Shape::Mapping(entries), fields.at, 0),
            Err(error) => {
                traversal.0.fault(error, false);
                traversal.empty(Collection::Mapping);
            }
        }
    }
}

/// Without `QUICK`, everything goes through the cursor. The methods that read a block value
/// return the line after it.
struct Traversal<'v, V, const QUICK: bool>(&'v mut V);

impl<'a, V: Visitor<'a, Value: From<Value<'a>>>, const QUICK: bool> Traversal<'_, V, QUICK> {
    #[inline(always)]
    fn member(&mut self, step: Step<'a, V::Value>, value: Value<'a>, depth: usize) -> Option<Line> {
        self.0.enter(step);
        let after = self.value(value, depth);
        self.0.leave();
        after
    }

    #[inline(always)]
    fn value(&mut self, value: Value<'a>, depth: usize) -> Option<Line> {
        let quick = if depth < MAX_DEPTH { self.quick(value, depth) } else { None };
        quick.unwrap_or_else(|| {
            let after = value.line_after();
            self.plain(value.before(after), depth);
            after
        })
    }

    /// Returns `None`, and has shown the visitor nothing, if the value is unusual.
    #[inline(always)]
    fn quick(&mut self, value: Value<'a>, depth: usize) -> Option<Option<Line>> {
        let Value { text, at, floor, place } = value;
        match text.get(at..)? {
            [b' ', b'{', ..] if self.0.takes(value.into()) => Some(value.line_after()),
            [b' ', b'{', ..] => self.flow_mapping(value),
            [b' ', b'[', b']', ..] => {
                let next = value.ends_at_line(at + 3)?;
                let is_whole = next.is_none_or(|line| !value.starts_on(line));
                is_whole.then(|| self.empty(Collection::Sequence)).map(|()| next)
            }
            [b' ', b'\'' | b'[', ..] => None,
            [b' ', (b'!'..), ..] if place == ValuePlace::AfterKey => {
                let end = clean_end(text, at + 1);
                let next = value.ends_at_line(end)?;
                self.0.scalar(Text::Clean(text[at + 1..end].trim_ascii_end()), at);
                Some(next)
            }
            [b' ', (b'!'..), ..] => {
                let first = Line { start: at + 1, indent: floor + 1, blanks: 0 };
                quick_key(text, first.start).map(|_| self.mapping(value, first, depth))
            }
            _ => match line_below(text, at)? {
                Some(line) if value.starts_on(line) && is_dash(text, line.start) => {
                    Some(self.sequence(value, line, depth))
                }
                Some(line) if value.starts_on(line) => {
                    quick_key(text, line.start).map(|_| self.mapping(value, line, depth))
                }
                next => {
                    self.0.scalar(Text::Clean(b""), at);
                    Some(next)
                }
            },
        }
    }

    fn mapping(&mut self, within: Value<'a>, first: Line, depth: usize) -> Option<Line> {
        let (text, mut next) = (within.text, Some(first));
        let value = |at, place| Value { text, at, floor: first.indent + 1, place };
        self.0.open(Collection::Mapping);
        while let Some(Line { start, indent, .. }) = next.filter(|line| line.indent >= within.floor)
        {
            let key = match quick_key(text, start) {
                _ if indent != first.indent => Err(Fault::BadIndent.at(start)),
                Some(colon) => Ok((Text::Clean(&text[start..colon]), colon + 1)),
                None if is_dash(text, start) => Err(Fault::BadIndent.at(start)),
                None => split_key(text, start).map(|(key, at)| (Text::Decoded(key), at)),
            };
            next = match key {
                Ok((key, at)) => {
                    self.member(Step::Key(key), value(at, ValuePlace::AfterKey), depth + 1)
                }
                Err(error) => {
                    self.0.fault(error, false);
                    value(start, ValuePlace::AfterDash).line_after()
                }
            };
        }
        self.0.close(Collection::Mapping);
        next
    }

    fn sequence(&mut self, within: Value<'a>, first: Line, depth: usize) -> Option<Line> {
        let (text, mut next) = (within.text, Some(first));
        let value = |at| Value { text, at, floor: first.indent + 1, place: ValuePlace::AfterDash };
        self.0.open(Collection::Sequence);
        for index in 0.. {
            next = match next {
                Some(line) if line.indent == first.indent && is_dash(text, line.start) => {
                    let item = value(line.start + 1);
                    self.member(Step::Item(index, item.into()), item, depth + 1)
                }
                Some(line) if line.indent >= within.floor => {
                    self.0.fault(Fault::BadIndent.at(line.start), false);
                    value(line.start).line_after()
                }
                _ => break,
            };
        }
        self.0.close(Collection::Sequence);
        next
    }

    /// A vector, a colour or a reference: up to four pairs of tokens.
    #[inline(always)]
    fn flow_mapping(
        &mut self,
        value @ Value { text, at, floor, .. }: Value<'a>,
    ) -> Option<Option<Line>> {
        let (mut pairs, mut len, mut start) = ([(0, 0, 0); 4], 0, at + 2);
        let next = loop {
            let colon =
                quick_key(text, start).filter(|colon| text.get(colon + 1) == Some(&b' '))?;
            let end = token_end(text, colon + 2);
            *pairs.get_mut(len)? = (start, colon, end);
            len += 1;
            let wrapped = |margin| {
                let indent = count_spaces(text, margin);
                (indent >= floor).then_some(margin + indent)
            };
            start = match text[end..] {
                [b'}', ..] => break value.ends_at_line(end + 1)?,
                [b',', b' ', ..] => end + 2,
                [b',', b'\n', ..] => wrapped(end + 2)?,
                [b',', b'\r', b'\n', ..] => wrapped(end + 3)?,
                _ => return None,
            };
        };
        self.0.open(Collection::Mapping);
        for &(start, colon, end) in &pairs[..len] {
            self.0.enter(Step::Key(Text::Clean(&text[start..colon])));
            self.0.scalar(Text::Clean(&text[colon + 2..end]), colon + 1);
            self.0.leave();
        }
        self.0.close(Collection::Mapping);
        Some(next)
    }

    fn empty(&mut self, collection: Collection) {
        self.0.open(collection);
        self.0.close(collection);
    }

    #[inline(never)]
    fn plain(&mut self, value: Value<'a>, depth: usize) {
        if !self.0.takes(value.into()) {
            match value.shape_at(depth) {
                Ok(shape) => self.shape(shape, value.at, depth),
                Err(error) => self.0.fault(error, true),
            }
        }
    }

    fn shape(&mut self, shape: Shape<'a>, at: usize, depth: usize) {
        let mut members = |kind, all: &mut dyn Iterator<Item = Result<_, SyntaxError>>| {
            self.0.open(kind);
            for member in all {
                match member {
                    Ok((step, value)) => {
                        self.0.enter(step);
                        self.plain(value, depth + 1);
                        self.0.leave();
                    }
                    Err(error) => self.0.fault(error, false),
                }
            }
            self.0.close(kind);
        };
        match shape {
            Shape::Scalar(text) => self.0.scalar(Text::Decoded(text), at),
            Shape::Mapping(entries) => {
                let step = |(key, value)| (Step::Key(Text::Decoded(key)), value);
                members(Collection::Mapping, &mut entries.map(|entry| entry.map(step)));
            }
            Shape::Sequence(items) => {
                let step = |(index, item): (_, Result<Value<'a>, _>)| {
                    item.map(|item| (Step::Item(index, item.into()), item))
                };
                members(Collection::Sequence, &mut items.enumerate().map(step));
            }
        }
    }
}

impl<'a> Value<'a> {
    /// Shows the visitor the value of a member that it has entered, `depth` steps into a block.
    pub(crate) fn traverse(self, depth: usize, visitor: &mut impl Visitor<'a, Value: From<Self>>) {
        Traversal::<_, true>(visitor).value(self, depth);
    }

    /// The line after the value, if the value ends at `end`.
    #[inline(always)]
    fn ends_at_line(self, end: usize) -> Option<Option<Line>> {
        match line_below(self.text, end)? {
            Some(next) if next.indent >= self.floor => None,
            next => Some(next),
        }
    }
}

/// The colon after the key at `start`, if that is one token.
#[inline(always)]
fn quick_key(text: &[u8], start: usize) -> Option<usize> {
    let colon = token_end(text, start);
    (colon > start && text.get(colon) == Some(&b':') && is_gap(text, colon + 1)).then_some(colon)
}
