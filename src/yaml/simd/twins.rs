//! Comparing the vector searches with the plain ones, for tests and fuzzing.

use super::lanes::levels;
use super::marks::PathFilter;
use super::plain;
use super::scan::Scanner;
use super::search::{
    clean_end, last_newline, last_newline_before_colon, line_end, newline_before_colon, token_end,
};

/// Panics unless every search, at every width that this processor has, agrees with its twin.
pub(crate) fn assert_searches_agree(text: &[u8], from: usize) {
    for level in levels() {
        let (mut scanner, mut at, mut newlines) = (Scanner::new(level, text, from), from, 0);
        while at <= text.len() {
            let (fast, slow) = (scanner.next_stop(at), plain::next_stop(text, at));
            assert_eq!((fast.at, fast.newlines), (slow.at, newlines + slow.newlines));
            (at, newlines) = (fast.at + 1, fast.newlines);
            newlines += usize::from(text.get(fast.at) == Some(&b'\n'));
        }
        for filter in [PathFilter::ALL, PathFilter::of_initials(b"INR")] {
            // Marking starts in a page that was scanned without.
            let mut scanner = Scanner::new(level, text, from);
            let start = scanner.next_stop(from).at;
            scanner.start_marking(filter, start);
            scanner.next_stop(text.len());
            let slow = (start..text.len()).filter(|&at| filter.is_marked(&text[at..]));
            assert_eq!(scanner.marks, slow.map(|at| at + 1).collect::<Vec<_>>());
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

    #[cfg(target_arch = "aarch64")]
    #[test]
    fn arm_runs_on_neon() {
        assert!(super::levels().all(|level| level.as_neon().is_some()));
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
        fn stops_are_found_on_every_side_of_a_page_border(
            pieces in prop::collection::vec(piece(), 0..9),
            before in 4020..4100usize,
            after in prop::sample::select(&[0, 1, 70, 9000][..]),
        ) {
            let (middle, filling) = (pieces.concat(), |len| b"a\n ".repeat(len / 3 + 1)[..len].to_vec());
            super::assert_searches_agree(&[filling(before), middle, filling(after)].concat(), 0);
        }

        #[test]
        fn vector_code_agrees_with_its_twins(pieces in prop::collection::vec(piece(), 0..90)) {
            let text = pieces.concat();
            (0..=text.len()).step_by(3).for_each(|from| super::assert_searches_agree(&text, from));
        }
    }
}
