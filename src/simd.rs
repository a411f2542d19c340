//! The three searches that the parser spends its time in, each as vector code and as a plain
//! twin on memchr. The twin defines the answer, and also takes the tails too short for a vector.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x16, i8x32, u8x16, u8x32};

use crate::sys;

/// The widest instructions of this processor, detected at run time.
static BEST: LazyLock<Level> = LazyLock::new(Level::new);

/// How far ahead [`skim`] loads, so that memory works on while a block is parsed.
const PREFETCH_DISTANCE: usize = 2048;

/// Where [`skim`] stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stop {
    pub(crate) at: usize,
    /// The newlines passed before `at`.
    pub(crate) newlines: usize,
}

/// Collects likely `propertyPath:` keys during a [`skim`], which saves a second pass over the
/// overrides of an instance.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    /// Paths of the form `m_X…` are marked if `X` is one of these. With `None`, all are.
    pub(crate) initials: Option<[u8; 3]>,
    /// The positions of the colons.
    pub(crate) found: Vec<usize>,
}

/// Bytes at or below this, read as signed, are NUL, tab, other low controls or not ASCII.
const LAST_ODD: i8 = b'\t' as i8;
/// A path that starts at or below this is quoted, empty or oddly spaced, and always marked.
const LAST_ODD_START: i8 = b'\'' as i8;

/// Passes over indented ASCII lines. Stops at a newline that no space follows, at an odd byte,
/// or at the end.
#[inline]
pub(crate) fn skim(text: &[u8], from: usize, marks: Option<&mut Marks>) -> Stop {
    skim_at(*BEST, text, from, marks)
}

#[inline]
fn skim_at(level: Level, text: &[u8], from: usize, marks: Option<&mut Marks>) -> Stop {
    match marks {
        None => dispatch!(level, simd => skim_vectors(simd, text, from, None)),
        Some(marks) => dispatch!(level, simd => skim_vectors(simd, text, from, Some(marks))),
    }
}

#[inline(always)]
fn skim_vectors<S: Simd>(simd: S, text: &[u8], from: usize, mut marks: Option<&mut Marks>) -> Stop {
    let (mut at, mut newlines) = (from, 0);
    let initials = marks.as_ref().and_then(|marks| marks.initials);
    while let Some(window) = text.get(at..).and_then(<[u8]>::first_chunk::<{ 64 + 5 }>) {
        sys::prefetch(window.as_ptr().wrapping_add(PREFETCH_DISTANCE));
        let (low, high) = (Lanes(simd, window), Lanes(simd, &window[32..]));
        let lines = low.is(0, b'\n').to_bitmask() | high.is(0, b'\n').to_bitmask() << 32;
        let (low_stops, high_stops) = (low.stops(), high.stops());
        let mut passed = u64::MAX;
        if (low_stops | high_stops).any_true() {
            let stops = low_stops.to_bitmask() | high_stops.to_bitmask() << 32;
            passed = !stops & (stops - 1);
        }
        if let Some(marks) = &mut marks {
            let mut paths = passed & (low.paths(initials) | high.paths(initials) << 32);
            while paths != 0 {
                marks.found.push(at + paths.trailing_zeros() as usize + 1);
                paths &= paths - 1;
            }
        }
        newlines += (lines & passed).count_ones() as usize;
        if passed != u64::MAX {
            return Stop { at: at + passed.count_ones() as usize, newlines };
        }
        at += 64;
    }
    let rest = plain::skim(text, at, marks);
    Stop { at: rest.at, newlines: newlines + rest.newlines }
}

/// Thirty-two positions of the text, and what follows each.
#[derive(Clone, Copy)]
struct Lanes<'a, S>(S, &'a [u8]);

type Mask<S> = fearless_simd::mask8x32<S>;

impl<S: Simd> Lanes<'_, S> {
    #[inline(always)]
    fn ahead(self, by: usize) -> i8x32<S> {
        u8x32::from_slice(self.0, &self.1[by..by + 32]).bitcast()
    }

    #[inline(always)]
    fn is(self, by: usize, byte: u8) -> Mask<S> {
        self.ahead(by).simd_eq(byte as i8)
    }

    #[inline(always)]
    fn stops(self) -> Mask<S> {
        self.is(0, b'\n') & !self.is(1, b' ') | self.ahead(0).simd_lt(LAST_ODD + 1)
    }

    /// The `h` of `propertyPath: m_X`.
    #[inline(always)]
    fn paths(self, initials: Option<[u8; 3]>) -> u64 {
        let keys = self.is(0, b'h') & self.is(1, b':');
        let Some([a, b, c]) = initials else { return keys.to_bitmask() };
        let odd = self.ahead(3).simd_lt(LAST_ODD_START + 1);
        (keys & (self.is(5, a) | self.is(5, b) | self.is(5, c) | odd)).to_bitmask()
    }
}

/// The first newline at or after `from` that has a colon `distance` bytes later.
///
/// This and [`line_end`] cover a few dozen bytes a call, so they use the instructions that every
/// processor of the target has, which can be inlined.
#[inline(always)]
pub(crate) fn newline_before_colon(text: &[u8], from: usize, distance: usize) -> Option<usize> {
    let Some(last) = text.len().checked_sub(distance + 32) else {
        return plain::newline_before_colon(text, from, distance);
    };
    let found = |at: usize| {
        bits_of(&text[at..at + 32], b'\n') & bits_of(&text[at + distance..at + distance + 32], b':')
    };
    let mut at = from;
    while at < last {
        match found(at) {
            0 => at += 32,
            bits => return Some(at + bits.trailing_zeros() as usize),
        }
    }
    // The last window overlaps what came before, which the shift drops.
    let bits = found(last).unbounded_shr((at - last).min(32) as u32);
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

pub(crate) mod plain {
    use memchr::{memchr, memchr_iter};

    use super::{LAST_ODD, LAST_ODD_START, Marks, Stop};

    pub(crate) fn skim(text: &[u8], from: usize, marks: Option<&mut Marks>) -> Stop {
        let rest = &text[from..];
        let line = memchr_iter(b'\n', rest).find(|&at| rest.get(at + 1) != Some(&b' '));
        let line = line.unwrap_or(rest.len());
        let len = rest[..line].iter().position(|&byte| byte as i8 <= LAST_ODD).unwrap_or(line);
        if let Some(Marks { initials, found }) = marks {
            let wanted = |at: usize, initials: [u8; 3]| {
                rest.get(at + 5).is_some_and(|letter| initials.contains(letter))
                    || rest.get(at + 3).is_some_and(|&start| start as i8 <= LAST_ODD_START)
            };
            let keys =
                memchr_iter(b'h', &rest[..len]).filter(|&at| rest.get(at + 1) == Some(&b':'));
            let keys = keys.filter(|&at| initials.is_none_or(|initials| wanted(at, initials)));
            found.extend(keys.map(|at| from + at + 1));
        }
        Stop { at: from + len, newlines: memchr_iter(b'\n', &rest[..len]).count() }
    }

    pub(crate) fn newline_before_colon(text: &[u8], from: usize, distance: usize) -> Option<usize> {
        let mut newlines = memchr_iter(b'\n', text.get(from..)?).map(|at| from + at);
        newlines.find(|at| text.get(at + distance) == Some(&b':'))
    }

    pub(crate) fn line_end(text: &[u8], from: usize) -> usize {
        text.get(from..).and_then(|rest| memchr(b'\n', rest)).map_or(text.len(), |at| from + at)
    }
}

/// Panics unless every search, at every width that this processor has, agrees with its twin.
#[cfg(any(test, feature = "internals"))]
pub(crate) fn assert_twins_agree(text: &[u8], from: usize) {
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
    for distance in [1, 2, 9, 40] {
        let found = newline_before_colon(text, from, distance);
        assert_eq!(found, plain::newline_before_colon(text, from, distance));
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
        fn vector_code_agrees_with_its_twins(pieces in prop::collection::vec(piece(), 0..90)) {
            let text = pieces.concat();
            (0..=text.len()).step_by(3).for_each(|from| super::assert_twins_agree(&text, from));
        }
    }
}
