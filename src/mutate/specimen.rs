//! A file that is to be changed, and the places in it.

use std::ops::Range;

use fastrand::Rng;
use memchr::memmem;

use crate::base::text::LineCounter;
use crate::files::Splice;
use crate::unity::keys;
use crate::yaml::{Block, Splitter, Value, newline_of};

pub(crate) struct Specimen<'a> {
    pub(crate) text: &'a [u8],
    pub(super) blocks: Vec<Block<'a>>,
    /// The line ending that new lines get.
    pub(super) newline: &'static str,
}

/// One of a block's own fields.
#[derive(Clone, Copy)]
pub(super) struct FieldPlace<'a> {
    pub(super) value: Value<'a>,
    /// Where its first line starts, and where the line after its last does.
    pub(super) start: usize,
    pub(super) end: usize,
}

impl<'a> Specimen<'a> {
    pub(crate) fn new(text: &'a [u8]) -> Self {
        let blocks = Splitter::whole(text).map(|(block, _)| block).collect();
        Self { text, blocks, newline: newline_of(text) }
    }

    /// What `make` gives for any one of the blocks for which it gives something.
    pub(super) fn with_any_block<T>(
        &self,
        random: &mut Rng,
        mut make: impl FnMut(Block<'a>, &mut Rng) -> Option<T>,
    ) -> Option<T> {
        let (before, after) = self.blocks.split_at(below(self.blocks.len(), random)?);
        after.iter().chain(before).find_map(|&block| make(block, random))
    }

    /// The block's fields whose keys Unity writes only once, with those.
    pub(super) fn fields(&self, block: Block<'a>) -> Vec<(String, FieldPlace<'a>)> {
        let entries = block.fields().entries().into_iter().flatten().flatten();
        let entries = entries.filter(|(key, _)| !keys::is_repeatable(key.as_bytes()));
        entries.map(|(key, value)| (key.into(), self.place(value))).collect()
    }

    /// Any one of the block's fields whose value is written as `fits` wants it.
    pub(super) fn any_field(
        &self,
        block: Block<'a>,
        random: &mut Rng,
        fits: impl Fn(&[u8]) -> bool,
    ) -> Option<FieldPlace<'a>> {
        let places = self.fields(block).into_iter().map(|(_, place)| place);
        any(places.filter(|place| fits(place.value.raw())), random)
    }

    pub(super) fn place(&self, value: Value<'a>) -> FieldPlace<'a> {
        let last = self.span(value.raw()).end.max(value.offset());
        FieldPlace { value, start: self.line(value.offset()).start, end: self.line(last).end }
    }

    /// Where a part of the text lies.
    pub(super) fn span(&self, part: &[u8]) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// The line that has `at`, with its ending.
    pub(super) fn line(&self, at: usize) -> Range<usize> {
        let start = memchr::memrchr(b'\n', &self.text[..at]).map_or(0, |end| end + 1);
        start..memchr::memchr(b'\n', &self.text[at..]).map_or(self.text.len(), |len| at + len + 1)
    }

    /// Where the number or the guid after each `prefix` within `part` lies.
    pub(super) fn words_after(&self, prefix: &str, part: &[u8]) -> Vec<Range<usize>> {
        let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'-';
        let starts = memmem::find_iter(part, prefix).map(|at| at + prefix.len());
        let word =
            |at: usize| self.span(&part[at..at + part[at..].iter().take_while(is_in_word).count()]);
        starts.map(word).collect()
    }

    /// A splice whose line breaks are those of the file.
    pub(super) fn lines(&self, range: Range<usize>, text: &str) -> Splice {
        Splice::new(range, text.replace('\n', self.newline))
    }
}

impl Splice {
    /// The changed file, in three pieces.
    pub(crate) fn applied<'t>(&'t self, text: &'t [u8]) -> [&'t [u8]; 3] {
        [&text[..self.range.start as usize], &self.text, &text[self.range.end as usize..]]
    }

    /// The first line that changes.
    pub(crate) fn line(&self, text: &[u8]) -> u64 {
        let [before, new, after] = self.applied(text);
        let same = new.iter().chain(after).zip(&text[before.len()..]).take_while(|(a, b)| a == b);
        LineCounter::new(text).line_of(before.len() + same.count())
    }
}

/// A seed gives the same numbers whatever the width of a pointer.
pub(super) fn below(len: usize, random: &mut Rng) -> Option<usize> {
    (len > 0).then(|| random.u64(..len as u64) as usize)
}

pub(super) fn any<T>(all: impl IntoIterator<Item = T>, random: &mut Rng) -> Option<T> {
    let mut all: Vec<_> = all.into_iter().collect();
    below(all.len(), random).map(|at| all.swap_remove(at))
}
