//! Proving that a block has no fault, a line at a time, and finding its references on the way.
//!
//! Most lines hold a number, a vector or a null. Masks show that such a line is sound, and nothing
//! else is made of it. What they cannot show is left to the traversal, which defines the answer:
//! one value if the lines around it are usual, and otherwise the whole block.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use super::block::Block;
use super::quick::Quick;
use super::scalar::has_second_field;
use super::simd::{equal, lanes, line_end, window};
use super::value::{Value, ValuePlace};
use crate::base::{Ix, IxRange};
use crate::unity::{Guid, Reference, Step, Text};

/// Longer blocks are not skimmed, since their members would take more memory than their text.
const LONGEST: usize = 4 << 20;
/// How far past the start of a line its masks may reach.
const REACH: usize = 256;
/// Deeper lines would leave a key too little of the first 64 bytes.
const DEEPEST: usize = 40;

/// What a thread keeps from block to block.
#[derive(Default)]
pub(crate) struct LineSkimmer {
    /// The block's fields, and [`REACH`] newlines so that no load needs a second form.
    padded: Vec<u8>,
    rows: Vec<MemberRow>,
    /// The members that hold a reference, or `None` if only the traversal can tell what.
    notes: Vec<(Ix<MemberRow>, Option<Reference>)>,
}

/// A key or an item. Positions are those in [`LineSkimmer::padded`].
#[derive(Clone, Copy)]
struct MemberRow {
    start: u32,
    /// After the colon or the dash.
    value: u32,
    parent: Option<Ix<MemberRow>>,
    /// Among the items of its list.
    index: u32,
    /// The column of a key, which is even, or one more than that of a dash. Unity puts dashes under
    /// their key and indents all else by two, so a member's level is above its parent's.
    level: u8,
    is_reference: bool,
}

/// The collections that the next line may go on with, as one bit for each level.
struct OpenLevels {
    open: u64,
    /// Those, and the two that an empty value lets start.
    allowed: u64,
    last: [Option<Ix<MemberRow>>; 64],
}

enum LineContent {
    /// Neither a fault nor a reference can be in it.
    Sound,
    Empty,
    Reference(Reference),
    Unusual,
}

impl LineSkimmer {
    /// The members of a block, if its lines are laid out as Unity does it. With `wants_text`, a
    /// value that may have a guid in a string is left to the traversal.
    pub(crate) fn read<'s, 'a>(
        &'s mut self,
        level: Level,
        block: Block<'a>,
        wants_text: bool,
    ) -> Option<Skim<'s, 'a>> {
        let fields = Some(&block.text[block.type_line.1..]).filter(|text| text.len() <= LONGEST)?;
        self.padded.clear();
        self.padded.extend_from_slice(fields);
        self.padded.extend_from_slice(&[b'\n'; REACH]);
        self.rows.clear();
        self.notes.clear();
        let padded = std::mem::take(&mut self.padded);
        let done = dispatch!(level, simd => self.lines(simd, &padded, wants_text));
        self.padded = padded;
        done.map(|()| Skim { skimmer: self, text: block.text, base: block.type_line.1 })
    }

    #[inline(always)]
    fn lines<S: Simd>(&mut self, simd: S, text: &[u8], wants_text: bool) -> Option<()> {
        let (mut margin, len) = (after_break(text, 0)?, text.len() - REACH);
        let mut levels = OpenLevels { open: 0, allowed: 1 << 2, last: [None; _] };
        while margin < len {
            margin = match self.line(simd, text, margin, &mut levels, wants_text) {
                Some(next) => next,
                None => {
                    levels.allowed = levels.open;
                    // Unless the line is part of the last value, it is one that has no place.
                    self.leave_last_value(&text[..len]).filter(|&next| next > margin)?
                }
            };
        }
        Some(())
    }

    /// Reads the line at `margin`, and returns where the next starts. `None` leaves the last
    /// member to the traversal.
    #[inline(always)]
    fn line<S: Simd>(
        &mut self,
        simd: S,
        text: &[u8],
        margin: usize,
        levels: &mut OpenLevels,
        wants_text: bool,
    ) -> Option<usize> {
        let bytes = window::<REACH>(text, margin)?;
        let indent = (!equal(simd, bytes, 0, b' ').to_bitmask()).trailing_zeros() as usize;
        let is_item = bytes[indent..indent + 2] == *b"- ";
        let level = indent + usize::from(is_item);
        if indent % 2 == 1 || indent > DEEPEST || levels.allowed >> level & 1 == 0 {
            return None;
        }
        let start = level + usize::from(is_item);
        let token_end = start + (token_ends(simd, bytes) >> start).trailing_zeros() as usize;
        let has_key = (start + 1..64).contains(&token_end)
            && matches!(bytes[token_end..token_end + 2], [b':', b' ' | b'\n' | b'\r']);
        if is_item {
            self.add(levels, level, margin + indent, margin + level);
        }
        let value = match has_key {
            true => {
                self.add(levels, start, margin + start, margin + token_end + 1);
                token_end + 1
            }
            false => is_item.then_some(level)?,
        };

        let mut end = match equal(simd, bytes, 0, b'\n').to_bitmask() {
            0 => line_end(text, margin + 64),
            newlines => margin + newlines.trailing_zeros() as usize,
        };
        let written = &text[margin + value..end - usize::from(text[end - 1] == b'\r')];
        let content = match written {
            b" {fileID: 0}" => LineContent::Reference(Reference::default()),
            [b' ', b'{', b'f', ..] => {
                let mut quick = Quick::within(simd, text, margin + value)?;
                let reference = quick.reference(if has_key { start } else { indent })?;
                end = after_break(text, quick.offset())? - 1;
                LineContent::Reference(reference)
            }
            [b' ', b'{', ..] if is_flat_mapping(simd, bytes, value + 2, written) => {
                LineContent::Sound
            }
            b" []" => LineContent::Sound,
            [b' ', b'\'', inner @ .., b'\''] if !inner.contains(&b'\'') => LineContent::Sound,
            [b' ', b'{' | b'[' | b'\'' | b'"' | ..=b' ', ..] => LineContent::Unusual,
            // On one line, only a colon can spoil a plain scalar. After a dash, it could be a key.
            [b' ', _, ..] if has_key && !has_colon(simd, bytes, value, written) => {
                LineContent::Sound
            }
            [b' ', _, ..] if has_key && !has_second_field(&written[1..]) => LineContent::Sound,
            [b' ', _, ..] if !has_key && token_end == value + written.len() => LineContent::Sound,
            b"" | b" " if has_key => LineContent::Empty,
            _ => LineContent::Unusual,
        };
        let last = self.rows.len() - 1;
        match content {
            LineContent::Sound if wants_text && has_guid(written) => return None,
            LineContent::Sound => {}
            LineContent::Empty => levels.allowed |= 0b110 << start,
            LineContent::Reference(reference) => {
                self.rows[last].is_reference = true;
                if reference != Reference::default() {
                    self.notes.push((Ix::new(last), Some(reference)));
                }
            }
            LineContent::Unusual => return None,
        }
        Some(end + 1)
    }

    #[inline(always)]
    fn add(&mut self, levels: &mut OpenLevels, level: usize, start: usize, value: usize) {
        let (above, sibling) = (levels.open & !(u64::MAX << level), levels.last[level % 64]);
        // No member has level 0, so the top ones get no parent.
        let parent = levels.last[(above | 1).ilog2() as usize];
        let is_later_item = level % 2 == 1 && levels.open >> level & 1 == 1;
        let index = sibling.filter(|_| is_later_item).map_or(0, |item| self.rows[item].index + 1);
        levels.last[level % 64] = Some(Ix::new(self.rows.len()));
        levels.open = above | 1 << level;
        levels.allowed = levels.open;
        let (start, value, level) = (start as u32, value as u32, level as u8);
        self.rows.push(MemberRow { start, value, parent, index, level, is_reference: false });
    }

    /// Notes the last member for the traversal, and returns the start of the line after its value.
    #[inline(never)]
    fn leave_last_value(&mut self, text: &[u8]) -> Option<usize> {
        let last = Ix::new(self.rows.len().checked_sub(1)?);
        self.notes.pop_if(|(member, _)| *member == last);
        self.notes.push((last, None));
        self.rows[last].is_reference = false;
        Some(self.rows[last].value(text, 0).line_after().map_or(text.len(), |line| line.margin()))
    }
}

impl MemberRow {
    #[inline]
    fn value(self, text: &[u8], base: usize) -> Value<'_> {
        let place = if self.level % 2 == 1 { ValuePlace::AfterDash } else { ValuePlace::AfterKey };
        Value { text, at: base + self.value as usize, floor: usize::from(self.level | 1), place }
    }
}

/// The start of the next line, if the line ends at `at`.
#[inline(always)]
fn after_break(text: &[u8], at: usize) -> Option<usize> {
    match window(text, at)? {
        [b'\n', _] => Some(at + 1),
        b"\r\n" => Some(at + 2),
        _ => None,
    }
}

/// The first 64 bytes at which [`token_end`](super::simd::token_end) would stop.
#[inline(always)]
fn token_ends<S: Simd>(simd: S, bytes: &[u8; REACH]) -> u64 {
    let is_low = lanes(simd, bytes, 0).simd_lt(b'-' as i8) | equal(simd, bytes, 0, b':');
    (is_low | brackets(simd, bytes, 0)).to_bitmask()
}

/// Which of the 64 bytes from `at` on are one of `[\]{|}`.
#[inline(always)]
fn brackets<S: Simd>(simd: S, bytes: &[u8], at: usize) -> fearless_simd::mask8x64<S> {
    ((u8x64::from_slice(simd, &bytes[at..at + 64]) | 0x20) - b'{').simd_lt(3)
}

/// Whether `written` is a vector or a colour: braces around members that each have a key, with no
/// bracket or quote among them. The first member is at `first`.
#[inline(always)]
fn is_flat_mapping<S: Simd>(simd: S, bytes: &[u8; REACH], first: usize, written: &[u8]) -> bool {
    // A reference may also start with `guid` or `type`.
    let [_, _, b'a'..=b'e' | b'h'..=b's' | b'u'..=b'z', .., b'}'] = written else { return false };
    let (close, Some(bytes)) = (written.len() - 3, window::<129>(bytes, first)) else {
        return false;
    };
    let (mut commas, mut colons, mut nesting) = (0, 0, 0);
    for at in [0, 64] {
        let quotes = equal(simd, bytes, at, b'"') | equal(simd, bytes, at, b'\'');
        let keys = equal(simd, bytes, at, b':') & equal(simd, bytes, at + 1, b' ');
        commas |= u128::from(equal(simd, bytes, at, b',').to_bitmask()) << at;
        colons |= u128::from(keys.to_bitmask()) << at;
        nesting |= u128::from((brackets(simd, bytes, at) | quotes).to_bitmask()) << at;
    }
    if close >= 128 || nesting.trailing_zeros() as usize != close {
        return false;
    }
    // A bit added at the start of a member carries to its first mark, which must be a colon.
    let (marks, starts) = (commas | colons | 1 << close, (commas & !(u128::MAX << close)) << 1 | 1);
    (!marks).wrapping_add(starts) & marks & !colons == 0 && starts & marks == 0
}

/// False only if `written`, which starts at `at`, has no colon.
#[inline(always)]
fn has_colon<S: Simd>(simd: S, bytes: &[u8; REACH], at: usize, written: &[u8]) -> bool {
    (equal(simd, bytes, at % 128, b':').to_bitmask().trailing_zeros() as usize) < written.len()
}

#[inline(always)]
fn has_guid(text: &[u8]) -> bool {
    text.len() >= Guid::DIGITS && Guid::all_in(text).next().is_some()
}

/// The members of a block that has been skimmed.
#[derive(Clone, Copy)]
pub(crate) struct Skim<'s, 'a> {
    skimmer: &'s LineSkimmer,
    text: &'a [u8],
    /// Where in `text` the positions of the rows start.
    base: usize,
}

/// A key or an item of a [`Skim`].
#[derive(Clone, Copy)]
pub(crate) struct SkimmedMember<'s, 'a> {
    skim: Skim<'s, 'a>,
    row: &'s MemberRow,
}

impl<'s, 'a> Skim<'s, 'a> {
    #[inline]
    fn member(self, at: Ix<MemberRow>) -> SkimmedMember<'s, 'a> {
        SkimmedMember { skim: self, row: &self.skimmer.rows[at] }
    }

    /// All members in order, but none from within a value that is left to the traversal.
    #[inline]
    pub(crate) fn members(self) -> impl ExactSizeIterator<Item = SkimmedMember<'s, 'a>> {
        IxRange::of(&self.skimmer.rows).map(move |at| self.member(at))
    }

    /// The members that hold a reference which is not null, and those that are left to the
    /// traversal, in order. The others have neither a reference nor a fault.
    #[inline]
    pub(crate) fn notes(self) -> impl Iterator<Item = (SkimmedMember<'s, 'a>, Option<Reference>)> {
        self.skimmer.notes.iter().map(move |&(at, reference)| (self.member(at), reference))
    }
}

impl<'a> SkimmedMember<'_, 'a> {
    /// `None` for an item.
    #[inline]
    pub(crate) fn key(self) -> Option<&'a [u8]> {
        let Self { skim: Skim { text, base, .. }, row } = self;
        (row.level % 2 == 0)
            .then(|| &text[base + row.start as usize..base + row.value as usize - 1])
    }

    /// A number that the members of one collection share with no others.
    #[inline]
    pub(crate) fn family(self) -> u32 {
        Ix::pack(self.row.parent)
    }

    /// 2 for a block's own keys, and greater for each member than for its parent.
    #[inline]
    pub(crate) fn level(self) -> u8 {
        self.row.level
    }

    /// Whether the value is known to be a sound reference.
    #[inline]
    pub(crate) fn is_reference(self) -> bool {
        self.row.is_reference
    }

    #[inline]
    pub(crate) fn value(self) -> Value<'a> {
        self.row.value(self.skim.text, self.skim.base)
    }

    /// This member, and each that it lies within.
    #[inline]
    pub(crate) fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |member| Some(member.skim.member(member.row.parent?)))
    }

    /// The way from its parent to it.
    pub(crate) fn step<V: From<Value<'a>>>(self) -> Step<'a, V> {
        let item = || Step::Item(self.row.index as usize, self.value().into());
        self.key().map_or_else(item, |key| Step::Key(Text::Clean(key)))
    }
}
