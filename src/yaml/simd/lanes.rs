//! Sixty-four bytes at a time, with whichever instructions the caller has dispatched on.
//!
//! Those reach only code that is inlined into the dispatch. So vector code has `inline(always)`,
//! and stays out of closures.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, i8x64, i16x8, mask8x64, u8x16, u8x32, u8x64, u16x8, u64x2};

/// The widest instructions of this processor, detected at run time.
pub(crate) static BEST: LazyLock<Level> = LazyLock::new(Level::new);

/// Each set of instructions that this processor can be tested with.
#[cfg(any(test, feature = "internals"))]
pub(crate) fn levels() -> impl Iterator<Item = Level> {
    let levels = [*BEST, Level::baseline()].into_iter();
    #[cfg(target_arch = "x86_64")]
    let levels = levels.chain(BEST.as_avx2().map(Level::Avx2));
    levels
}

/// The `N` bytes at `at`, unless the text ends first.
#[inline(always)]
pub(crate) fn window<const N: usize>(text: &[u8], at: usize) -> Option<&[u8; N]> {
    text.get(at..at.wrapping_add(N))?.first_chunk()
}

/// The 64 bytes from `at` on. They are signed, so that one comparison finds both the controls and
/// what is not ASCII.
#[inline(always)]
pub(crate) fn lanes<S: Simd>(simd: S, bytes: &[u8], at: usize) -> i8x64<S> {
    u8x64::from_slice(simd, &bytes[at..at + 64]).bitcast()
}

/// Which of the 64 bytes from `at` on are `byte`.
#[inline(always)]
pub(crate) fn equal<S: Simd>(simd: S, bytes: &[u8], at: usize, byte: u8) -> mask8x64<S> {
    lanes(simd, bytes, at).simd_eq(byte as i8)
}

/// One bit for each of `bytes` that is no digit.
#[inline(always)]
pub(crate) fn non_digits<S: Simd>(simd: S, bytes: &[u8; 32]) -> u64 {
    (u8x32::from_slice(simd, bytes) - b'0').simd_gt(9).to_bitmask()
}

/// The value of the `len` digits that `bytes` starts with. No branch depends on the length.
#[inline(always)]
pub(crate) fn value_of_digits<S: Simd>(simd: S, bytes: &[u8; 16], len: usize) -> u64 {
    /// Sixteen bytes of this, from `len` on, move `len` digits to the end and put zeros before.
    static TO_THE_RIGHT: [u8; 32] =
        *b"\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\
        \x00\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0b\x0c\x0d\x0e\x0f";
    let values = u8x16::from_slice(simd, bytes) - b'0';
    let moves = u8x16::from_slice(simd, &TO_THE_RIGHT[len..len + 16]);
    let digits: u16x8<S> = values.swizzle_dyn_precise(moves).bitcast();
    // Neighbours are joined to pairs, fours and eights.
    let pairs: i16x8<S> = ((digits * (10 << 8 | 1)) >> 8).bitcast();
    let weights = i16x8::from_slice(simd, &[100, 1, 100, 1, 100, 1, 100, 1]);
    let fours: u64x2<S> = pairs.pairwise_dot_product(weights).bitcast();
    let eights = |fours: u64| fours.wrapping_mul(10_000 << 32 | 1) >> 32;
    eights(fours[0]) * 100_000_000 + eights(fours[1])
}
