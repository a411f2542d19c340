//! Comparing the vector searches with the plain ones, for tests and fuzzing.

use super::plain::{
    self, clean_end, last_newline, last_newline_before_colon, line_end, newline_before_colon,
    token_end,
};
use super::scan::{BEST, skim_at};
use super::stop::Marks;

/// Panics unless every search, at every width that this processor has, agrees with its twin.
pub(crate) fn assert_searches_agree(text: &[u8], from: usize) {
    use fearless_simd::Level;

    let levels = [*BEST, Level::baseline()].into_iter();
    #[cfg(target_arch = "x86_64")]
    let levels = levels.chain(BEST.as_avx2().map(Level::Avx2));
    for level in levels {
        assert_eq!(skim_at(level, text, from, None), plain::skim(text, from, None));
        for initials in [None, Some(*b"INR")] {
            let mut fast = Marks { initials, found: Vec::new() };
            let mut slow = fast.clone();
            let stop = skim_at(level, text, from, Some(&mut fast));
            assert_eq!(stop, plain::skim(text, from, Some(&mut slow)));
            assert_eq!(fast, slow);
        }
    }
    assert_eq!(line_end(text, from), plain::line_end(text, from));
    assert_eq!(last_newline(text, from), plain::last_newline(text, from));
    assert_eq!(clean_end(text, from), plain::clean_end(text, from));
    assert_eq!(token_end(text, from), plain::token_end(text, from));
    for distance in [1, 2, 9, 40] {
        let found = newline_before_colon(text, from, distance);
        assert_eq!(found, plain::newline_before_colon(text, from, distance));
        let found = last_newline_before_colon(text, from, distance);
        assert_eq!(found, plain::last_newline_before_colon(text, from, distance));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn piece() -> impl Strategy<Value = &'static [u8]> {
        let common: &[&[u8]] =
            &[b"\n ", b"h:", b"h: m_N", b"h: m_L", b"h: '", b":", b"abcdefgh", b"\r"];
        let stops: &[&[u8]] = &[b"\n", b"\t", b"\0", b"\xc3"];
        prop_oneof![40 => prop::sample::select(common), 1 => prop::sample::select(stops)]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_byte_ends_the_same_runs(byte: u8, before in 0..40usize) {
            super::assert_searches_agree(&[&[b'a'; 40][..before], &[byte], &[b'a'; 40]].concat(), 0);
        }

        #[test]
        fn no_mark_is_lost_in_a_long_list(len in 0..200usize) {
            super::assert_searches_agree(&b"\n      propertyPath: m_Name\n      value: Lamp".repeat(len), 0);
        }

        #[test]
        fn vector_code_agrees_with_its_twins(pieces in prop::collection::vec(piece(), 0..90)) {
            let text = pieces.concat();
            (0..=text.len()).step_by(3).for_each(|from| super::assert_searches_agree(&text, from));
        }
    }
}
