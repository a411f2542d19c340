//! Jumping to a key without reading the fields before it.
//!
//! Anything nested or wrapped is indented further than its key, so a line that has the key in a
//! mapping's column is that mapping's entry. Finding it is a substring search.

use std::ops::Range;

use super::lines::{ends_line, is_gap, is_word, next_line};
use super::quick::PREAMBLES;
use super::simd::{
    last_newline, last_newline_before_colon, line_end, newline_before_colon, window,
};
use super::value::{Value, ValuePlace};
use crate::unity::property_path::{PathStep, follow};
use crate::unity::{Fault, SyntaxError};

/// Finds plain keys in a block mapping whose text ends with it, or has nothing later in its column.
#[derive(Clone, Copy)]
pub(crate) struct Seeker<'a> {
    text: &'a [u8],
    start: usize,
    /// Where the last key was found. Asked for in Unity's order, each byte is searched once.
    at: usize,
    column: usize,
}

impl<'a> Value<'a> {
    #[inline(always)]
    pub(crate) fn seeker(self) -> Seeker<'a> {
        let Self { text, at, floor, .. } = self;
        let column =
            match text.get(at..) {
                Some(
                    [b'\n', b' ', b' ', (b'!'..), ..] | [b'\r', b'\n', b' ', b' ', (b'!'..), ..],
                ) if floor == 1 => Some(2),
                _ => self.first_line().and_then(|(_, column)| column),
            };
        let start = if column.is_some() { at } else { text.len() };
        Seeker { text, start, at: start, column: column.unwrap_or(0) }
    }

    /// [`Self::field`], for a caller that asks it of every block.
    #[inline]
    pub(crate) fn jump_along(self, path: &str) -> Option<Self> {
        follow(
            self,
            path,
            #[inline(always)]
            |value, step| match step {
                PathStep::Key(key) => value.jump_to(key),
                PathStep::Index(_) => value.step(step),
            },
        )
    }

    /// [`Self::get`], which jumps to a key of the block or of a vector if that is spelt as Unity does.
    #[inline(always)]
    pub(super) fn jump_to(self, key: &str) -> Option<Self> {
        let found =
            if self.floor == 1 { self.field_of_block(key) } else { self.part_of_vector(key) };
        found.or_else(|| self.get_if_spelt(key))
    }

    #[inline(never)]
    fn get_if_spelt(self, key: &str) -> Option<Self> {
        // Unity escapes only other keys than words. Most blocks lack any one key.
        let is_absent = || memchr::memmem::find(&self.text[self.at..], key.as_bytes()).is_none();
        if self.floor == 1 && key.bytes().all(is_word) && is_absent() {
            None
        } else {
            self.get(key)
        }
    }

    #[inline(always)]
    fn field_of_block(self, key: &str) -> Option<Self> {
        let seeker = Some(self.seeker()).filter(|seeker| seeker.column == 2)?;
        let at = seeker.search(key, 2).filter(|&at| is_gap(self.text, at))?;
        key.bytes().all(is_word).then(|| seeker.value(at, 2))
    }

    #[inline(always)]
    fn part_of_vector(self, key: &str) -> Option<Self> {
        let (mut at, &[wanted]) = (self.after(self.at, b" {")?, key.as_bytes()) else {
            return None;
        };
        loop {
            let &[own @ b'a'..=b'z', b':', b' '] = window(self.text, at)? else { return None };
            let end = self.end_of_number(at + 3);
            let next = self.after(end, b", ");
            if own == wanted {
                next.or_else(|| self.ends_at(self.after(end, b"}")?))?;
                let place = ValuePlace::InFlow;
                return Some(Self { text: &self.text[..end], at: at + 2, floor: 0, place });
            }
            at = next?;
        }
    }

    /// The rest of the line on which the value starts, undecoded.
    #[inline(always)]
    pub(crate) fn first_line_text(self) -> &'a [u8] {
        self.text[self.at..line_end(self.text, self.at)].trim_ascii()
    }

    /// The value of `key`, if that is the next entry and this value has one line.
    #[inline(always)]
    pub(crate) fn next_field(self, key: &'static str) -> Option<Self> {
        let line = next_line(self.text, self.at).filter(|line| line.indent + 1 == self.floor)?;
        let rest = self.text[line.start..].strip_prefix(key.as_bytes())?;
        rest.starts_with(b":").then_some(Self { at: line.start + key.len() + 1, ..self })
    }

    /// The value of `key`, if that is the first entry of the list item that this value is in.
    #[inline(always)]
    pub(crate) fn first_field_of_item(self, key: &'static str) -> Option<Self> {
        let column = self.floor - 1;
        let dash_after = |newline: usize| {
            let (indent, rest) =
                self.text[newline + 1..].split_at_checked(column.checked_sub(2)?)?;
            (rest.starts_with(b"- ") && is_spaces(indent)).then_some(newline + 1 + indent.len())
        };
        let above = last_newline(self.text, last_newline(self.text, self.at)?)?;
        // The entry takes one line, or two when it is wrapped.
        let dash = dash_after(above).or_else(|| dash_after(last_newline(self.text, above)?))?;
        let rest = self.text[dash + 2..].strip_prefix(key.as_bytes())?;
        rest.starts_with(b":").then_some(Self { at: dash + 2 + key.len() + 1, ..self })
    }
}

impl<'a> Seeker<'a> {
    /// The value of `key`, wherever it is.
    #[inline(always)]
    pub(crate) fn find(&mut self, key: &'static str) -> Option<Value<'a>> {
        match self.search_on(key) {
            Some(at) => {
                self.at = at;
                Some(self.value(at, self.column))
            }
            None if self.at == self.start => None,
            None => {
                let passed = Self { text: &self.text[..self.at], at: self.start, ..*self };
                Some(self.value(passed.search_on(key)?, self.column))
            }
        }
    }

    /// Fails if `key` comes again after `first`, which is its value.
    #[inline(always)]
    pub(crate) fn expect_no_second(
        self,
        first: Value<'a>,
        key: &'static str,
    ) -> Result<(), SyntaxError> {
        let second = Self { at: first.at, ..self }.search_on(key);
        second.map_or(Ok(()), |at| Err(Fault::RepeatedKey.at(at)))
    }

    #[inline(always)]
    fn search_on(self, key: &'static str) -> Option<usize> {
        // With a constant column, the search and the comparisons are a few instructions.
        if self.column == 2 { self.search(key, 2) } else { self.search_deeper(key) }
    }

    #[inline(never)]
    fn search_deeper(self, key: &'static str) -> Option<usize> {
        if self.column == 4 { self.search(key, 4) } else { self.search(key, self.column) }
    }

    /// The position after the colon of `key`.
    #[inline(always)]
    fn search(self, key: &str, column: usize) -> Option<usize> {
        let (distance, mut from) = (1 + column + key.len(), self.at);
        loop {
            let newline = newline_before_colon(self.text, from, distance)?;
            let (indent, name) = self.text[newline + 1..][..distance - 1].split_at(column);
            if name == key.as_bytes() && is_spaces(indent) {
                return Some(newline + distance + 1);
            }
            from = newline + 1;
        }
    }

    /// Moves past the fields that start nearly every block, if they say that it belongs to
    /// no instance. They are most of the way to any key. [`Self::find`] still finds them.
    #[inline(always)]
    pub(crate) fn skip_preamble(&mut self) -> bool {
        let skip = |preamble: &&str| {
            let fields = preamble.trim_ascii_end();
            let rest = self.text[self.at..].strip_prefix(fields.as_bytes())?;
            matches!(rest, [b'\n', ..] | [b'\r', b'\n', ..]).then_some(fields.len())
        };
        let skipped = PREAMBLES.as_flattened().iter().find_map(skip);
        self.at += skipped.unwrap_or(0);
        skipped.is_some()
    }

    /// The text of one of this mapping's lists, up to the last `key` among its items. It is found
    /// from the end of the text, so no other list may have that key.
    #[inline(always)]
    pub(crate) fn span_of_list(&self, list: Value<'a>, key: &'static str) -> Range<usize> {
        let (rest, column) = (&self.text[list.at..], self.column + 2);
        let (mut end, distance) = (rest.len(), 1 + column + key.len());
        while let Some(newline) = last_newline_before_colon(rest, end, distance) {
            if self.key_in_column(list.at + newline + distance, key, column) {
                return list.at..list.at + newline + distance;
            }
            end = newline;
        }
        list.at..list.at
    }

    /// Has the next search start no earlier than `at`. [`Self::find`] still finds what lies before.
    #[inline(always)]
    pub(crate) fn skip_to(&mut self, at: usize) {
        self.at = self.at.max(at);
    }

    /// The values of `keys`, which lie outside `gap`. So few lines are left that one look at each
    /// costs less than a search for each key.
    #[inline(always)]
    pub(crate) fn find_around<const N: usize>(
        &self,
        gap: &Range<usize>,
        keys: [&'static str; N],
    ) -> [Option<Value<'a>>; N] {
        let mut found = [None; N];
        for (mut at, end) in [(self.start, gap.start), (gap.end.max(self.start), self.text.len())] {
            loop {
                at = line_end(self.text, at) + 1;
                if at > end {
                    break;
                }
                let line = self.text[at..].split_at_checked(self.column);
                let Some((indent, rest @ [(b'!'..), ..])) = line else { continue };
                for (found, key) in found.iter_mut().zip(keys) {
                    let is_key = rest.get(key.len()) == Some(&b':')
                        && rest.starts_with(key.as_bytes())
                        && is_spaces(indent);
                    if is_key && found.is_none() {
                        *found = Some(at + self.column + key.len() + 1);
                    }
                }
            }
        }
        found.map(|at| Some(self.value(at?, self.column)))
    }

    /// Whether `key` ends at `colon`, in any column.
    #[inline(always)]
    pub(crate) fn has_key_at(&self, colon: usize, key: &'static str) -> bool {
        self.text.get(..colon).is_some_and(|before| before.ends_with(key.as_bytes()))
    }

    /// The value after `colon`, if `key` ends there and is a later entry of an item of one of
    /// this mapping's lists.
    #[inline(always)]
    pub(crate) fn item_field_at(&self, colon: usize, key: &'static str) -> Option<Value<'a>> {
        let column = self.column + 2;
        let starts_here =
            self.key_in_column(colon, key, column) && !ends_line(self.text, colon + 1);
        starts_here.then(|| self.value(colon + 1, column))
    }

    #[inline(always)]
    fn key_in_column(&self, colon: usize, key: &'static str, column: usize) -> bool {
        let before = self.text[..colon].strip_suffix(key.as_bytes());
        let line = before.and_then(|before| before.get(before.len().checked_sub(column + 1)?..));
        matches!(line, Some([b'\n', indent @ ..]) if is_spaces(indent))
    }

    #[inline(always)]
    fn value(&self, at: usize, column: usize) -> Value<'a> {
        Value { text: self.text, at, floor: column + 1, place: ValuePlace::AfterKey }
    }
}

#[inline(always)]
fn is_spaces(indent: &[u8]) -> bool {
    matches!(indent, b"  " | b"    " | b"      ") || indent.iter().all(|&byte| byte == b' ')
}
