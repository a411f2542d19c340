//! A buffer that JSON is appended to.

use std::io;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};
use serde::Serialize;
use simd_json::value::generator::BaseGenerator;

/// Compact JSON under construction. Most records are appended whole, by [`Json::value`]. Those
/// that come by the million or have floats are written a piece at a time.
#[derive(Default)]
pub(crate) struct Json(Vec<u8>);

/// JSON text that is made once, and appended many times.
#[derive(Clone)]
pub(crate) struct Snippet {
    /// The start of `text`, filled up.
    start: [u8; 48],
    text: Box<[u8]>,
}

impl Snippet {
    pub(crate) fn new(text: &[u8]) -> Self {
        let start = std::array::from_fn(|at| text.get(at).copied().unwrap_or(0));
        Self { start, text: text.into() }
    }
}

impl Json {
    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    #[cfg(any(feature = "cli", feature = "internals"))]
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// Takes back everything after the first `len` bytes.
    pub(crate) fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }

    /// Appends text that is JSON already.
    #[inline(always)]
    pub(crate) fn raw(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.0.extend_from_slice(text.as_ref());
        self
    }

    /// Appends the first `len` bytes. Copying them all needs no branch on the length.
    #[inline(always)]
    pub(crate) fn padded<const N: usize>(&mut self, bytes: &[u8; N], len: usize) -> &mut Self {
        let end = self.0.len() + len.min(N);
        self.0.extend_from_slice(bytes);
        self.0.truncate(end);
        self
    }

    /// All that has been appended.
    pub(crate) fn snippet(&self) -> Snippet {
        Snippet::new(&self.0)
    }

    #[inline(always)]
    pub(crate) fn paste(&mut self, Snippet { start, text }: &Snippet) -> &mut Self {
        if text.len() <= start.len() { self.padded(start, text.len()) } else { self.raw(text) }
    }

    /// Ends an array each of whose items was followed by a comma.
    #[inline(always)]
    pub(crate) fn close_list(&mut self) -> &mut Self {
        self.0.truncate(self.0.len() - usize::from(self.0.last() == Some(&b',')));
        self.raw("]")
    }

    /// Appends the first `len` bytes as a string, if they are few and need no escaping.
    #[inline(always)]
    pub(crate) fn padded_string(&mut self, bytes: &[u8], len: usize) -> bool {
        let Some(bytes) = bytes.first_chunk::<32>() else { return false };
        let is_clean = dispatch!(Level::baseline(), simd => clean_len(simd, bytes)) >= len;
        if is_clean {
            self.raw("\"").padded(bytes, len).raw("\"");
        }
        is_clean
    }

    /// [`Self::integer`] for IDs, whose length cannot be predicted.
    #[inline(always)]
    pub(crate) fn digits(&mut self, number: i64) -> &mut Self {
        const EIGHT: i64 = 100_000_000;
        if !(0..EIGHT * EIGHT).contains(&number) {
            return self.integer(number);
        }
        let [high, low] = [number / EIGHT, number % EIGHT].map(eight_digits);
        let digits = u128::from(high) | u128::from(low) << 64;
        let zeros = (digits | 1 << 120).trailing_zeros() / 8;
        let text = digits >> (8 * zeros) | u128::from_le_bytes([b'0'; 16]);
        self.padded(&text.to_le_bytes(), 16 - zeros as usize)
    }

    pub(crate) fn value(&mut self, value: &impl Serialize) -> &mut Self {
        simd_json::to_writer(&mut self.0, value).expect("a Vec takes any write");
        self
    }

    /// Appends a comma, unless this is the first member of an array or object.
    #[inline(always)]
    pub(crate) fn comma(&mut self) -> &mut Self {
        if !matches!(self.0.last(), Some(b'[' | b'{')) {
            self.0.push(b',');
        }
        self
    }

    /// Starts a member of an object. `key` must need no escaping.
    #[inline(always)]
    pub(crate) fn key(&mut self, key: &'static str) -> &mut Self {
        self.comma().raw("\"").raw(key).raw("\":")
    }

    #[inline]
    pub(crate) fn string(&mut self, text: &str) -> &mut Self {
        if is_short_and_clean(text.as_bytes()) {
            self.quoted(text.as_bytes())
        } else {
            self.escaped(text)
        }
    }

    /// Appends a string that needs no escaping.
    #[inline(always)]
    pub(crate) fn quoted(&mut self, text: &[u8]) -> &mut Self {
        self.raw("\"").raw(text).raw("\"")
    }

    #[inline(never)]
    fn escaped(&mut self, text: &str) -> &mut Self {
        self.write_string(text).expect("a Vec takes any write");
        self
    }

    #[inline]
    pub(crate) fn integer(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.raw(itoa::Buffer::new().format(number))
    }

    /// Appends the shortest decimal that reads back the same, or the string that Unity writes
    /// for a number that JSON lacks.
    pub(crate) fn float(&mut self, number: f32) -> &mut Self {
        match number {
            f32::INFINITY => self.raw("\"Infinity\""),
            f32::NEG_INFINITY => self.raw("\"-Infinity\""),
            _ if number.is_nan() => self.raw("\"NaN\""),
            // Many readers take `-0` for the integer zero, and lose the sign.
            0.0 if number.is_sign_negative() => self.raw("-0.0"),
            _ => {
                let mut buffer = zmij::Buffer::new();
                let text = buffer.format_finite(number);
                self.raw(text.strip_suffix(".0").unwrap_or(text))
            }
        }
    }

    pub(crate) fn floats<const N: usize>(&mut self, numbers: [f32; N]) -> &mut Self {
        self.raw("[");
        for number in numbers {
            // Most are 0 or 1.
            let is_one = number == 1.0;
            match number.to_bits() == 0 || is_one {
                true => self.raw([b'0' + u8::from(is_one), b',']),
                false => self.float(number).raw(","),
            };
        }
        self.close_list()
    }

    #[inline]
    pub(crate) fn boolean(&mut self, value: bool) -> &mut Self {
        if value { self.raw("true") } else { self.raw("false") }
    }

    /// Appends the value through `write`, or `null`.
    #[inline]
    pub(crate) fn nullable<T>(
        &mut self,
        value: Option<T>,
        write: impl FnOnce(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        match value {
            Some(value) => write(self, value),
            None => self.raw("null"),
        }
    }

    #[inline]
    pub(crate) fn array<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        self.raw("[");
        for item in items {
            write(self.comma(), item);
        }
        self.raw("]")
    }
}

/// One digit a byte, the first in the lowest. The number is split in halves three times over.
#[inline(always)]
fn eight_digits(number: i64) -> u64 {
    let fours = (number as u64 / 10_000) | (number as u64 % 10_000) << 32;
    let high = (fours * 10_486) >> 20 & 0x0000_007f_0000_007f;
    let pairs = high | (fours - 100 * high) << 16;
    let high = (pairs * 103) >> 10 & 0x000f_000f_000f_000f;
    high | (pairs - 10 * high) << 8
}

/// How many bytes come before the first that needs escaping.
#[inline(always)]
fn clean_len<S: Simd>(simd: S, bytes: &[u8; 32]) -> usize {
    let bytes = u8x32::from_slice(simd, bytes);
    let escaped = bytes.simd_lt(b' ') | bytes.simd_eq(b'"') | bytes.simd_eq(b'\\');
    (escaped.to_bitmask() as u32).trailing_zeros() as usize
}

/// Whether the text needs no escaping, and is too short to pay for simd-json's vectors.
#[inline(always)]
fn is_short_and_clean(text: &[u8]) -> bool {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let any_below = |word: u64, limit: u64| word.wrapping_sub(EACH * limit) & !word & (EACH * 0x80);
    let is_clean = |bytes: &[u8; 8]| {
        let word = u64::from_le_bytes(*bytes);
        let has = |byte: u8| any_below(word ^ (EACH * u64::from(byte)), 1);
        any_below(word, 0x20) | has(b'"') | has(b'\\') == 0
    };
    match text.last_chunk() {
        Some(last) => text.len() < 64 && is_clean(last) && text.as_chunks().0.iter().all(is_clean),
        None => !text.iter().any(|byte| matches!(byte, ..b' ' | b'"' | b'\\')),
    }
}

/// Brings in simd-json's vectorised string escaping.
impl BaseGenerator for Json {
    type T = Vec<u8>;

    #[inline]
    fn get_writer(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }

    fn write_min(&mut self, _: &[u8], compact: u8) -> io::Result<()> {
        self.write_char(compact)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_are_short_and_always_json() {
        let mut json = Json::default();
        json.floats([0.1, 2.0, 0.0, -0.0, 1e-8, f32::NAN, f32::NEG_INFINITY]);
        assert_eq!(json.as_bytes(), br#"[0.1,2,0,-0.0,1e-8,"NaN","-Infinity"]"#);
    }

    #[test]
    fn digits_are_those_of_any_integer() {
        let powers = (0..19).map(|zeros| 10i64.pow(zeros));
        let mut random = fastrand::Rng::with_seed(1);
        let numbers = powers.flat_map(|power| [power - 1, power, -power, random.i64(0..power)]);
        for number in numbers.chain([i64::MIN, i64::MAX]) {
            assert_eq!(Json::default().digits(number).as_bytes(), number.to_string().as_bytes());
        }
    }

    #[test]
    fn any_character_survives_at_any_place_in_a_string() {
        let characters = (0..=0x80).map(char::from).chain(['扉']);
        for (character, at) in characters.flat_map(|c| [0, 3, 7, 8, 20, 70].map(|at| (c, at))) {
            for after in [0, 1, 9] {
                let text = format!("{}{character}{}", "a".repeat(at), "b".repeat(after));
                let written = Json::default().string(&text).as_bytes().to_vec();
                assert_eq!(serde_json::from_slice::<String>(&written).unwrap(), text);
                let mut json = Json::default();
                let is_written = json.padded_string(format!("{text:32}").as_bytes(), text.len());
                assert_eq!(json.as_bytes(), if is_written { &written[..] } else { b"" });
            }
        }
    }
}
