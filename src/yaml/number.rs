//! Reading numbers eight digits at a time. IDs are most of what the hierarchy parses.

/// Reads an optional minus and digits at `at`. Returns the number and the position after it.
#[inline(always)]
pub(super) fn integer(text: &[u8], at: usize) -> Option<(i64, usize)> {
    const POWERS: [u64; 9] =
        [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];
    let negative = text.get(at) == Some(&b'-');
    let start = at + usize::from(negative);
    let (mut magnitude, mut len) = eight_digits(text, start);
    let mut end = start + len;
    while len == 8 {
        let more;
        (more, len) = eight_digits(text, end);
        magnitude = magnitude.checked_mul(POWERS[len])?.checked_add(more)?;
        end += len;
    }
    let number =
        if negative { 0i64.checked_sub_unsigned(magnitude)? } else { magnitude.try_into().ok()? };
    (end > start).then_some((number, end))
}

/// The value of the first four digits that `bytes` starts with, or fewer, and how many they all are.
#[inline(always)]
pub(super) fn four_digits(bytes: &[u8; 8]) -> (u32, usize) {
    let values = u64::from_le_bytes(*bytes) ^ 0x3030_3030_3030_3030;
    let others = (values.wrapping_add(0x7676_7676_7676_7676) | values) & 0x8080_8080_8080_8080;
    let len = others.trailing_zeros() / 8;
    let digits = (values << (32 - 8 * len.min(4))) as u32;
    let pairs = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff;
    (pairs.wrapping_mul(100 << 16 | 1) >> 16, len as usize)
}

/// The value of up to eight digits at `at`, and how many there are, without a branch per digit.
#[inline(always)]
fn eight_digits(text: &[u8], at: usize) -> (u64, usize) {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let word = match text.get(at..).and_then(<[u8]>::first_chunk) {
        Some(word) => u64::from_le_bytes(*word),
        None => last_word(text, at),
    };
    let values = word ^ (EACH * u64::from(b'0'));
    let above_nine = (values.wrapping_add(EACH * 0x76) | values) & (EACH * 0x80);
    let len = above_nine.trailing_zeros() / 8;
    // Zeros move in as leading digits; then pairs, fours and halves are joined.
    let digits = values.unbounded_shl(64 - 8 * len);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32, len as usize)
}

/// The fewer than eight bytes from `at` on, padded with zeros.
#[inline(always)]
fn last_word(text: &[u8], at: usize) -> u64 {
    match text.last_chunk() {
        Some(word) => u64::from_le_bytes(*word).unbounded_shr(8 * (at + 8 - text.len()) as u32),
        None => text.iter().skip(at).rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

/// The number that `bytes` starts with and its length, if it is a plain decimal of up to 15 digits.
///
/// Its digits and its power of ten are exact as doubles, so their quotient is the nearest double.
/// Rounding that again gives the nearest float, unless it lies halfway between two.
#[inline(always)]
pub(super) fn short_decimal(bytes: &[u8; 32]) -> Option<(f32, usize)> {
    const POWERS: [f64; 16] =
        [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
    let start = usize::from(bytes[0] == b'-');
    let (mut digits, whole @ 1..8) = eight_digits(bytes, start) else { return None };
    let (mut end, mut places) = (start + whole, 0);
    if bytes[end] == b'.' {
        for _ in 0..2 {
            let (more, len) = eight_digits(bytes, end + 1 + places);
            (digits, places) =
                (digits.wrapping_mul(POWERS[len] as u64).wrapping_add(more), places + len);
            if len < 8 {
                break;
            }
        }
        end += 1 + places;
    }
    let double = digits as i64 as f64 / POWERS.get(places).filter(|_| whole + places <= 15)?;
    let is_halfway = double.to_bits() & 0x1fff_ffff == 0x1000_0000;
    let float = f32::from_bits((double as f32).to_bits() | (start as u32) << 31);
    (!is_halfway && bytes[end] != b'e').then_some((float, end))
}

/// The same for any decimal, with or without an exponent.
#[inline(never)]
pub(super) fn any_decimal(bytes: &[u8; 32]) -> Option<(f32, usize)> {
    let len =
        bytes.iter().position(|byte| !matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e'))?;
    Some((str::from_utf8(&bytes[..len]).ok()?.parse().ok()?, len))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn read(text: &str) -> Option<(u32, usize)> {
        let padded = format!("{text:,<32}");
        let (number, len) = super::short_decimal(padded.as_bytes().first_chunk()?)?;
        Some((number.to_bits(), len))
    }

    #[test]
    fn a_decimal_that_rounding_twice_could_spoil_is_refused() {
        assert_eq!(read("-0.25"), Some(((-0.25f32).to_bits(), 5)));
        // Halfway between two floats, too long, and with an exponent.
        assert_eq!(["4194304.25", "0.1234567890123456", "1e5"].map(read), [None; 3]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_short_decimal_is_what_the_standard_library_reads(text in r"-?[0-9]{1,9}(\.[0-9]{0,17})?") {
            let expected = (text.parse::<f32>().unwrap().to_bits(), text.len());
            prop_assert!(read(&text).is_none_or(|found| found == expected));
        }
    }
}
