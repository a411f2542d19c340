//! Reading a block that is spelt exactly as Unity spells it.
//!
//! Each step accepts one spelling, and gives `None` for any other. The caller then starts over
//! with a [`Seeker`](super::Seeker) and [`Value`], which define the answer. A step may look past
//! the end of its block, but cannot match there: it ends at an indented line, and the line after a
//! block is not indented.

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, u8x32};

use super::block::{Block, HEADER, Header};
use super::number::{any_decimal, four_digits, short_decimal};
use super::simd::{equal, lanes, non_digits, value_of_digits, window};
use super::value::{Value, ValuePlace};
use crate::unity::{FileId, Guid, Reference};

/// The fields that start nearly every block outside any instance, since Unity 2018.3 and before.
macro_rules! preambles {
    ($break:literal) => {
        [
            preambles!($break, "CorrespondingSourceObject", "PrefabInstance", "PrefabAsset"),
            preambles!($break, "PrefabParentObject", "PrefabInternal"),
        ]
    };
    ($break:literal, $($link:literal),+) => {
        concat!($break, "  m_ObjectHideFlags: 0", $break, $("  m_", $link, ": {fileID: 0}", $break),+)
    };
}

/// With LF and with CRLF. Each starts and ends with a line break.
pub(super) const PREAMBLES: [[&str; 2]; 2] = [preambles!("\n"), preambles!("\r\n")];

/// A reference whose guid is left as its digits.
pub(crate) type Pointer<'a> = (FileId, Option<&'a [u8; 32]>);

/// A place in a block. Between fields, it is at the line break before the next.
#[derive(Clone, Copy)]
pub(crate) struct Quick<'a, S> {
    simd: S,
    chunk: &'a [u8],
    /// From this place to the end of the chunk, so that one comparison bounds each step.
    rest: &'a [u8],
    /// How much of the chunk follows the block.
    beyond: usize,
}

impl<'a, S: Simd> Quick<'a, S> {
    /// Stands before the first field of `block`, which is part of `chunk`. Also gives the place
    /// after one of the [`PREAMBLES`], if the block starts with that.
    #[inline(always)]
    pub(crate) fn new(simd: S, chunk: &'a [u8], block: Block<'a>) -> Option<(Self, Option<Self>)> {
        let (rest, beyond) = (chunk.get(block.type_line.1..)?, chunk.len() - block.text.len());
        let mut start = Self { simd, chunk, rest, beyond };
        let mut own = start;
        let [[new, old], [new_crlf, old_crlf]] = PREAMBLES;
        if own.takes_long(new) || own.takes_long(old) {
            return Some((start, Some(own)));
        }
        let is_own =
            rest.starts_with(b"\r") && (own.takes_long(new_crlf) || own.takes_long(old_crlf));
        start.ends_field(2).map(|()| (start, is_own.then_some(own)))
    }

    /// The header at `start`, where its type line starts, and the position after that line's colon.
    #[inline(always)]
    pub(super) fn head(simd: S, chunk: &'a [u8], start: usize) -> Option<(Header, (usize, usize))> {
        // With a known length, most steps need no test of it.
        let bytes = window::<128>(chunk, start)?;
        let mut line = Self { simd, chunk: bytes, rest: bytes, beyond: 0 };
        line.expect(HEADER)?;
        let class_id = line.small_integer()?;
        line.expect(" &")?;
        let (id, mut stripped) = (FileId(line.integer()?), false);
        if !line.takes("\n") {
            stripped = line.takes(" stripped");
            line.next("\n")?;
        }
        let (first, name) = (start + line.offset(), line.ahead::<64>()?);
        let ends =
            (lanes(simd, name, 0).simd_lt(b'0' as i8) | equal(simd, name, 0, b':')).to_bitmask();
        line.skip(ends.trailing_zeros() as usize)?;
        line.expect(":").filter(|()| name[0].is_ascii_alphabetic())?;
        let type_line = (first, start + line.offset());
        line.next("\n").map(|()| (Header { start, id, class_id, stripped }, type_line))
    }

    /// Stands at `offset` of a text that is padded, and that is not told apart into blocks.
    #[inline(always)]
    pub(super) fn within(simd: S, text: &'a [u8], offset: usize) -> Option<Self> {
        Some(Self { simd, chunk: text, rest: text.get(offset..)?, beyond: 0 })
    }

    /// Another place in the block.
    #[inline(always)]
    pub(crate) fn moved_to(self, offset: usize) -> Option<Self> {
        Some(Self { rest: self.chunk.get(offset..)?, ..self })
    }

    #[inline(always)]
    pub(crate) fn offset(self) -> usize {
        self.chunk.len() - self.rest.len()
    }

    #[inline(always)]
    fn is_inside(self) -> bool {
        self.rest.len() > self.beyond
    }

    /// The next `N` bytes, which may pass the end of the block.
    #[inline(always)]
    pub(crate) fn ahead<const N: usize>(self) -> Option<&'a [u8; N]> {
        self.rest.first_chunk()
    }

    #[inline(always)]
    fn skip(&mut self, len: usize) -> Option<()> {
        self.rest = self.rest.get(len..)?;
        Some(())
    }

    /// Passes `expected`, if it is next.
    #[inline(always)]
    pub(crate) fn expect(&mut self, expected: impl AsRef<[u8]>) -> Option<()> {
        self.rest = self.rest.strip_prefix(expected.as_ref())?;
        Some(())
    }

    #[inline(always)]
    pub(crate) fn takes(&mut self, expected: impl AsRef<[u8]>) -> bool {
        self.expect(expected).is_some()
    }

    /// [`Self::expect`] for text that starts with a newline. A CR may come first, so that no
    /// reader needs a second spelling for Windows.
    #[inline(always)]
    pub(crate) fn next(&mut self, line: &str) -> Option<()> {
        if !self.takes(line) {
            self.rest = self.rest.strip_prefix(b"\r")?.strip_prefix(line.as_bytes())?;
        }
        Some(())
    }

    /// Passes 64 to 192 bytes of text up to their last newline, if they are next. The compiler
    /// would leave a comparison of this length to a library call.
    #[inline(always)]
    fn takes_long(&mut self, expected: &str) -> bool {
        let (expected, Some(bytes)) = (expected.as_bytes(), self.ahead::<192>()) else {
            return false;
        };
        let (last, mut differs) = (expected.len() - 64, i8x64::splat(self.simd, 0));
        for at in [0, last.min(64), last] {
            differs |= lanes(self.simd, bytes, at) ^ lanes(self.simd, expected, at);
        }
        !differs.simd_ne(0).any_true() && self.skip(expected.len() - 1).is_some()
    }

    /// Moves to the value of the next line that starts as `key` does, with its newline, indent
    /// and colon. Gives `false` if the rest of the block has none.
    #[inline(always)]
    pub(crate) fn seek(&mut self, key: &str) -> Option<bool> {
        let mut from = *self;
        while from.is_inside() {
            let mut likely = from.likely_keys(key)?;
            while likely != 0 {
                let mut line = from;
                line.skip(likely.trailing_zeros() as usize)?;
                if line.is_inside() && line.takes(key) {
                    *self = line;
                    return Some(true);
                }
                likely &= likely - 1;
            }
            from.skip(128)?;
        }
        Some(false)
    }

    /// [`Self::seek`] for a key that must be there.
    #[inline(always)]
    pub(crate) fn find(&mut self, key: &str) -> Option<()> {
        self.seek(key)?.then_some(())
    }

    /// Succeeds if the rest of the block lacks `key`.
    #[inline(always)]
    pub(crate) fn lacks(mut self, key: &str) -> Option<()> {
        (!self.seek(key)?).then_some(())
    }

    /// [`Self::lacks`] for several keys in one pass. It also fails at a key that only looks alike.
    #[inline(always)]
    pub(crate) fn lacks_all<const N: usize>(mut self, keys: [&str; N]) -> Option<()> {
        while self.is_inside() {
            let mut likely = 0;
            for key in keys {
                likely |= self.likely_keys(key)?;
            }
            // The newline that ends the block is followed by a header.
            if (likely.trailing_zeros() as usize) < (self.rest.len() - self.beyond - 1).min(128) {
                return None;
            }
            self.skip(128)?;
        }
        Some(())
    }

    /// The start and the value of the last line before this place that starts as `key` does, but
    /// not before `first`.
    #[inline(always)]
    pub(crate) fn back_to(mut self, key: &str, first: Self) -> Option<[Self; 2]> {
        while self.rest.len() < first.rest.len() {
            self = self.moved_to(self.offset().checked_sub(128)?)?;
            let mut likely = self.likely_keys(key)?;
            while let Some(last) = likely.checked_ilog2() {
                let mut line = self;
                line.skip(last as usize)?;
                let mut value = line;
                if value.takes(key) {
                    return (line.rest.len() <= first.rest.len()).then_some([line, value]);
                }
                likely ^= 1 << last;
            }
        }
        None
    }

    /// Stands after the block.
    #[inline(always)]
    pub(crate) fn at_end(self) -> Option<Self> {
        self.moved_to(self.chunk.len() - self.beyond)
    }

    /// One bit for each of the next 128 places that has the newline of `key`, its last letter and
    /// its colon.
    #[inline(always)]
    fn likely_keys(self, key: &str) -> Option<u128> {
        let (bytes, key) = (self.ahead::<{ 128 + 32 }>()?, key.as_bytes());
        let (letter, colon, mut likely) = (key.len() - 2, key.len() - 1, 0);
        for at in [0, 64] {
            let half = equal(self.simd, bytes, at, b'\n')
                & equal(self.simd, bytes, at + letter, key[letter])
                & equal(self.simd, bytes, at + colon, b':');
            likely |= u128::from(half.to_bitmask()) << at;
        }
        Some(likely)
    }

    /// Moves to the next newline.
    #[inline(always)]
    pub(crate) fn skip_line(&mut self) -> Option<()> {
        loop {
            let newlines = equal(self.simd, self.ahead::<64>()?, 0, b'\n').to_bitmask();
            self.skip(newlines.trailing_zeros() as usize)?;
            if newlines != 0 {
                return Some(());
            }
        }
    }

    /// Moves to the newline if the line ends here, and the next does not go on with its value: it
    /// is indented by two spaces or, if `column` allows, by four or six, or it starts another block.
    #[inline(always)]
    pub(crate) fn ends_field(&mut self, column: usize) -> Option<()> {
        if self.ahead::<8>().is_some_and(|next| starts_key(next, column)) {
            return Some(());
        }
        let rest = self.rest.strip_prefix(b"\r").unwrap_or(self.rest);
        let next = rest.first_chunk::<8>()?;
        let is_last = next[0] == b'\n' && rest.len() == self.beyond + 1;
        let ends = column >= 6 && starts_key(next, 6)
            || column >= 4 && starts_key(next, 4)
            || starts_key(next, 2)
            || is_last;
        ends.then(|| self.rest = rest)
    }

    /// Whether nothing but a line break is left of the block.
    #[inline(always)]
    pub(crate) fn is_done(mut self) -> bool {
        self.next("\n").is_some() && self.rest.len() == self.beyond
    }

    #[inline(always)]
    pub(crate) fn integer(&mut self) -> Option<i64> {
        let bytes = self.ahead::<64>()?;
        let sign = usize::from(bytes[0] == b'-');
        let end =
            (non_digits(self.simd, window(bytes, 0)?) >> sign << sign).trailing_zeros() as usize;
        let number = match end - sign {
            len @ 1..=16 => value_of_digits(self.simd, window(bytes, sign)?, len),
            // The IDs of prefabs have up to 19 digits.
            len @ 17..=19 => {
                let high = value_of_digits(self.simd, window(bytes, sign)?, len - 16);
                high * 10u64.pow(16) + value_of_digits(self.simd, window(bytes, end - 16)?, 16)
            }
            _ => return None,
        };
        let number = i64::try_from(number).ok()?;
        self.skip(end).map(|()| if sign == 1 { -number } else { number })
    }

    /// A number that is not negative, and has no more than four digits.
    #[inline(always)]
    pub(crate) fn small_integer(&mut self) -> Option<u32> {
        let (number, len @ 1..=4) = four_digits(self.ahead()?) else { return None };
        self.skip(len).map(|()| number)
    }

    /// A whole value such as ` 12`, of a key in `column`.
    #[inline(always)]
    pub(crate) fn number(&mut self, column: usize) -> Option<i64> {
        let number = match self.ahead::<3>()? {
            [b' ', digit @ b'0'..=b'9', ..b'0'] => {
                self.skip(2).map(|()| i64::from(digit - b'0'))?
            }
            _ => {
                self.expect(" ")?;
                self.integer()?
            }
        };
        self.ends_field(column).map(|()| number)
    }

    #[inline(always)]
    pub(crate) fn float(&mut self) -> Option<f32> {
        let bytes = self.ahead()?;
        let (number, len) = short_decimal(bytes).or_else(|| any_decimal(bytes))?;
        self.skip(len).map(|()| number)
    }

    /// A whole value such as ` 0.5`, of a key in `column`.
    #[inline(always)]
    pub(crate) fn float_value(&mut self, column: usize) -> Option<f32> {
        self.expect(" ")?;
        let number = self.float()?;
        self.ends_field(column).map(|()| number)
    }

    /// ` {fileID: 4}`.
    #[inline(always)]
    pub(crate) fn link(&mut self) -> Option<FileId> {
        self.ahead::<64>()?;
        self.expect(" {fileID: ")?;
        let id = self.integer()?;
        self.expect("}").map(|()| FileId(id))
    }

    /// A reference with or without a guid, of a key in `column`.
    #[inline(always)]
    pub(crate) fn pointer(&mut self, column: usize) -> Option<Pointer<'a>> {
        self.ahead::<128>()?;
        self.expect(" {fileID: ")?;
        let id = FileId(self.integer()?);
        if self.takes("}") {
            return Some((id, None));
        }
        self.expect(", guid: ")?;
        let hex = self.ahead()?;
        let bytes = u8x32::from_slice(self.simd, hex);
        let is_hex = (bytes - b'0').simd_lt(10) | ((bytes | 0x20) - b'a').simd_lt(6);
        self.skip(32).filter(|()| is_hex.all_true())?;
        if !self.takes(", type: ") {
            // Unity wraps a long line here, and indents the rest by two more than the key.
            self.expect(",")?;
            self.next("\n            ".get(..column + 3)?)?;
            self.expect("type: ")?;
        }
        let [b'0'..=b'9', b'}'] = self.ahead::<2>()? else { return None };
        self.skip(2).map(|()| (id, Some(hex)))
    }

    /// [`Self::pointer`], decoded.
    #[inline(always)]
    pub(crate) fn reference(&mut self, column: usize) -> Option<Reference> {
        let (file_id, hex) = self.pointer(column)?;
        Some(Reference { file_id, guid: hex.and_then(|hex| Guid::from_hex(hex)) })
    }

    /// A whole value of up to 64 ASCII bytes that needs no unquoting and has no colon: its length, and the 64 bytes
    /// that start with it.
    #[inline(always)]
    pub(crate) fn word(&mut self, column: usize) -> Option<(usize, &'a [u8; 64])> {
        let mut after = *self;
        after.expect(" ")?;
        let bytes @ [b'0'..=b'Z' | b'_'..=b'z' | b'-', ..] = after.ahead::<64>()? else {
            return None;
        };
        let ends =
            lanes(self.simd, bytes, 0).simd_lt(b' ' as i8) | equal(self.simd, bytes, 0, b':');
        let len = ends.to_bitmask().trailing_zeros() as usize;
        after.skip(len).filter(|()| bytes[len.wrapping_sub(1) % 64] != b' ')?;
        after.ends_field(column)?;
        *self = after;
        Some((len, bytes))
    }

    /// The value here, of a key in `column`, for the spellings that are not known to this.
    #[inline(always)]
    pub(crate) fn value(self, column: usize) -> Value<'a> {
        let text = &self.chunk[..self.chunk.len() - self.beyond];
        Value { text, at: self.offset(), floor: column + 1, place: ValuePlace::AfterKey }
    }

    /// The text from here to the end of the line that `later` is on, with the newline.
    #[inline(always)]
    pub(crate) fn text_through(self, mut later: Self) -> Option<&'a [u8]> {
        later.skip_line().filter(|()| later.is_inside())?;
        self.chunk.get(self.offset()..=later.offset())
    }

    /// The text from here to `later`.
    #[inline(always)]
    pub(crate) fn text_to(self, later: Self) -> Option<&'a [u8]> {
        self.chunk.get(self.offset()..later.offset())
    }

    /// Whether `text` comes right before this place.
    #[inline(always)]
    pub(crate) fn follows(self, text: &[u8]) -> bool {
        self.chunk[..self.offset()].ends_with(text)
    }

    /// Whether the block goes on with the first `len` bytes of `known`, whose others are zero.
    #[inline(always)]
    pub(crate) fn goes_on_with<const N: usize>(self, known: &[u8; N], len: usize) -> bool {
        let Some(bytes) = self.ahead::<N>() else { return false };
        let mut differs = 0;
        for at in (0..N).step_by(64) {
            let known = lanes(self.simd, known, at);
            differs |= (known.simd_ne(lanes(self.simd, bytes, at)) & known.simd_ne(0)).to_bitmask();
        }
        differs == 0 && self.beyond + len <= self.rest.len()
    }
}

/// Whether `bytes` start with a newline, `indent` spaces, and something that is no white space.
#[inline(always)]
fn starts_key(bytes: &[u8; 8], indent: usize) -> bool {
    let differs = u64::from_le_bytes(*bytes) ^ u64::from_le_bytes(*b"\n       ");
    differs << (56 - 8 * indent) == 0 && bytes[indent + 1] > b' '
}
