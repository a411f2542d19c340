//! Reading integers eight digits at a time. IDs are most of what the hierarchy parses.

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
