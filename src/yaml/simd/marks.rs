//! Finding the few overrides of an instance that matter, without reading the others.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x64};

use super::lanes::{equal, lanes};

/// A path that starts at or below this is quoted, empty or oddly spaced, and always marked.
const LAST_ODD_START: i8 = b'\'' as i8;

/// How many bytes after a place decide whether it is marked.
pub(super) const REACH: usize = 5;

/// Which `propertyPath:` keys the scan marks. It knows one by its `h:`, so it marks some other
/// text too.
#[derive(Clone, Copy)]
pub(crate) struct PathFilter {
    /// Each wanted letter, at the index of its low four bits. With `None`, all paths are wanted.
    initials: Option<[u8; 16]>,
}

impl PathFilter {
    pub(crate) const ALL: Self = Self { initials: None };

    /// Wants the paths of the form `m_X…` where `X` is one of `letters`.
    pub(crate) const fn of_initials(mut letters: &[u8]) -> Self {
        // No byte is at its own index here.
        let mut table = [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
        while let [letter, rest @ ..] = letters {
            assert!(table[*letter as usize % 16] <= 1, "two letters have the same low bits");
            (table[*letter as usize % 16], letters) = (*letter, rest);
        }
        Self { initials: Some(table) }
    }

    /// One bit for each of the 64 places from `at` on that is the `h` of a wanted key.
    #[inline(always)]
    pub(super) fn marks<S: Simd>(&self, simd: S, bytes: &[u8], at: usize) -> u64 {
        let keys = equal(simd, bytes, at, b'h') & equal(simd, bytes, at + 1, b':');
        let Some(table) = &self.initials else { return keys.to_bitmask() };
        let table = u8x64::block_splat(u8x16::from_slice(simd, table));
        let letters: u8x64<S> = lanes(simd, bytes, at + REACH).bitcast();
        let is_wanted = table.swizzle_dyn_within_blocks(letters & 0xf).simd_eq(letters);
        (keys & (is_wanted | lanes(simd, bytes, at + 3).simd_le(LAST_ODD_START))).to_bitmask()
    }

    /// The twin of [`Self::marks`], for one place.
    pub(super) fn is_marked(&self, rest: &[u8]) -> bool {
        let is_wanted = |table: [u8; 16]| {
            rest.get(REACH).is_some_and(|&letter| table[usize::from(letter) % 16] == letter)
                || rest.get(3).is_some_and(|&start| start as i8 <= LAST_ODD_START)
        };
        rest.starts_with(b"h:") && self.initials.is_none_or(is_wanted)
    }
}
