//! Searches over a few dozen bytes. They use the instructions that every processor of the target
//! has, which can be inlined.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x16, u8x16};

use super::plain;

/// The first newline at or after `from` that has a colon `distance` bytes later.
#[inline(always)]
pub(crate) fn newline_before_colon(text: &[u8], from: usize, distance: usize) -> Option<usize> {
    let Some(last) = text.len().checked_sub(distance + 32) else {
        return plain::newline_before_colon(text, from, distance);
    };
    let found = |newlines: &[u8], colons: &[u8]| bits_of(newlines, b'\n') & bits_of(colons, b':');
    let (mut at, colons) = (from, text.get(from + distance..)?.as_chunks::<32>().0);
    for (newlines, colons) in text[from..].as_chunks::<32>().0.iter().zip(colons) {
        match found(newlines, colons) {
            0 => at += 32,
            bits => return Some(at + bits.trailing_zeros() as usize),
        }
    }
    // The last window overlaps what came before, which the shift drops.
    let bits = found(&text[last..], &text[last + distance..]).unbounded_shr((at - last) as u32);
    (bits != 0).then(|| at + bits.trailing_zeros() as usize)
}

/// The first newline at or after `from`, or the end of the text.
#[inline(always)]
pub(crate) fn line_end(text: &[u8], from: usize) -> usize {
    match text.get(from..).and_then(<[u8]>::first_chunk::<32>).map(|near| bits_of(near, b'\n')) {
        None | Some(0) => plain::line_end(text, from),
        Some(bits) => from + bits.trailing_zeros() as usize,
    }
}

/// The last newline before `end`.
#[inline(always)]
pub(crate) fn last_newline(text: &[u8], mut end: usize) -> Option<usize> {
    while let Some(window) = text[..end].last_chunk::<32>() {
        match bits_of(window, b'\n') {
            0 => end -= 32,
            bits => return Some(end - 1 - bits.leading_zeros() as usize),
        }
    }
    plain::last_newline(text, end)
}

/// The last newline before `end` that has a colon `distance` bytes later.
#[inline(always)]
pub(crate) fn last_newline_before_colon(text: &[u8], end: usize, distance: usize) -> Option<usize> {
    let mut end = end.min(text.len().checked_sub(distance)?);
    while let Some(start) = end.checked_sub(32) {
        let (newlines, colons) = (&text[start..end], &text[start + distance..end + distance]);
        match bits_of(newlines, b'\n') & bits_of(colons, b':') {
            0 => end = start,
            bits => return Some(end - 1 - bits.leading_zeros() as usize),
        }
    }
    plain::last_newline_before_colon(text, end, distance)
}

/// The first byte at or after `from` that is a colon, escaped in JSON or not ASCII, or the end.
#[inline(always)]
pub(crate) fn clean_end(text: &[u8], from: usize) -> usize {
    let at = dispatch!(Level::baseline(), simd => skip_vectors(simd, text, from, #[inline(always)] |bytes| {
        let escaped = bytes.simd_eq(b'"' as i8) | bytes.simd_eq(b'\\' as i8);
        bytes.simd_lt(b' ' as i8) | escaped | bytes.simd_eq(b':' as i8)
    }));
    at.unwrap_or_else(|at| plain::clean_end(text, at))
}

/// The end of the word or number at `from`: ASCII above the comma, without `:[\]{|}`.
#[inline(always)]
pub(crate) fn token_end(text: &[u8], from: usize) -> usize {
    let at = dispatch!(Level::baseline(), simd => skip_vectors(simd, text, from, #[inline(always)] |bytes| {
        let lower = bytes | i8x16::splat(simd, 0x20);
        let bracket = lower.simd_gt(b'z' as i8) & lower.simd_lt(b'~' as i8);
        bytes.simd_lt(b'-' as i8) | bytes.simd_eq(b':' as i8) | bracket
    }));
    at.unwrap_or_else(|at| plain::token_end(text, at))
}

/// The first byte that `stops` picks, or else where the text became too short.
#[inline(always)]
fn skip_vectors<S: Simd>(
    simd: S,
    text: &[u8],
    mut at: usize,
    stops: impl Fn(i8x16<S>) -> fearless_simd::mask8x16<S>,
) -> Result<usize, usize> {
    while let Some(bytes) = text.get(at..at + 16) {
        match stops(u8x16::from_slice(simd, bytes).bitcast()).to_bitmask() {
            0 => at += 16,
            bits => return Ok(at + bits.trailing_zeros() as usize),
        }
    }
    Err(at)
}

/// One bit for each of 32 bytes that equals `byte`.
#[inline(always)]
fn bits_of(bytes: &[u8], byte: u8) -> u32 {
    #[inline(always)]
    fn half<S: Simd>(simd: S, bytes: &[u8], byte: u8) -> u32 {
        let lanes: i8x16<S> = u8x16::from_slice(simd, bytes).bitcast();
        lanes.simd_eq(byte as i8).to_bitmask() as u32
    }
    dispatch!(Level::baseline(), simd => half(simd, &bytes[..16], byte) | half(simd, &bytes[16..32], byte) << 16)
}
