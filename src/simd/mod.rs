//! The searches that the parser spends its time in, each as vector code and as a plain
//! twin on memchr. The twin defines the answer, and also takes the tails too short for a vector.

pub(crate) mod plain;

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

impl Stop {
    /// Where a skim that went on from here stopped.
    fn then(self, later: Self) -> Self {
        Self { at: later.at, newlines: self.newlines + later.newlines }
    }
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
#[inline(always)]
pub(crate) fn skim(text: &[u8], from: usize, marks: Option<&mut Marks>) -> Stop {
    skim_at(*BEST, text, from, marks)
}

#[inline(always)]
fn skim_at(level: Level, text: &[u8], from: usize, marks: Option<&mut Marks>) -> Stop {
    match marks {
        None => {
            let stop = dispatch!(level, simd => skim_vectors(simd, text, from, |_, _, _| true));
            stop.unwrap_or_else(|short| short.then(plain::skim(text, short.at, None)))
        }
        Some(marks) => skim_marking(level, text, from, marks),
    }
}

fn skim_marking(level: Level, text: &[u8], from: usize, marks: &mut Marks) -> Stop {
    // Growing a vector in the loop would cost it its registers, so hits are noted here first.
    let (mut hits, mut done) = ([(0, 0); 32], Stop { at: from, newlines: 0 });
    loop {
        let (stop, len) = match marks.initials {
            None => {
                dispatch!(level, simd => note_hits(simd, text, done.at, &mut hits, Lanes::keys))
            }
            Some(initials) => dispatch!(level, simd => {
                note_hits(simd, text, done.at, &mut hits, #[inline(always)] |lanes| lanes.paths(initials))
            }),
        };
        for &(at, mut bits) in &hits[..len] {
            while bits != 0 {
                marks.found.push(at + bits.trailing_zeros() as usize + 1);
                bits &= bits - 1;
            }
        }
        match stop {
            Ok(stop) => return done.then(stop),
            Err(full) if len == hits.len() => done = done.then(full),
            Err(short) => return done.then(short).then(plain::skim(text, short.at, Some(marks))),
        }
    }
}

/// [`skim_vectors`] until `hits` is full of windows in which `pick` finds something. Also
/// returns how many there are.
#[inline(always)]
fn note_hits<'a, S: Simd>(
    simd: S,
    text: &'a [u8],
    from: usize,
    hits: &mut [(usize, u64); 32],
    pick: impl Fn(Lanes<'a, S>) -> Mask<S>,
) -> (Result<Stop, Stop>, usize) {
    let mut len = 0;
    let stop = skim_vectors(
        simd,
        text,
        from,
        #[inline(always)]
        |at, [low, high], passed| {
            let bits = passed & (pick(low).to_bitmask() | pick(high).to_bitmask() << 32);
            hits[len % hits.len()] = (at, bits);
            len += usize::from(bits != 0);
            len < hits.len()
        },
    );
    (stop, len)
}

/// Shows `each` the place, the halves and the passed bytes of every window of 64. `Err` tells
/// how far it got when the text became too short, or `each` returned false.
#[inline(always)]
fn skim_vectors<'a, S: Simd>(
    simd: S,
    text: &'a [u8],
    from: usize,
    mut each: impl FnMut(usize, [Lanes<'a, S>; 2], u64) -> bool,
) -> Result<Stop, Stop> {
    let (mut at, mut newlines, mut rest) = (from, 0, text.get(from..).unwrap_or_default());
    while let Some(window) = rest.first_chunk::<{ 64 + 5 }>() {
        sys::prefetch(window.as_ptr().wrapping_add(PREFETCH_DISTANCE));
        let (low, high) = (Lanes(simd, window), Lanes(simd, &window[32..]));
        let lines = low.is(0, b'\n').to_bitmask() | high.is(0, b'\n').to_bitmask() << 32;
        let (low_stops, high_stops) = (low.stops(), high.stops());
        if (low_stops | high_stops).any_true() {
            let stops = low_stops.to_bitmask() | high_stops.to_bitmask() << 32;
            let passed = !stops & (stops - 1);
            each(at, [low, high], passed);
            newlines += (lines & passed).count_ones() as usize;
            return Ok(Stop { at: at + stops.trailing_zeros() as usize, newlines });
        }
        newlines += lines.count_ones() as usize;
        let goes_on = each(at, [low, high], u64::MAX);
        (at, rest) = (at + 64, &rest[64..]);
        if !goes_on {
            break;
        }
    }
    Err(Stop { at, newlines })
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

    /// The `h` of `propertyPath:`.
    #[inline(always)]
    fn keys(self) -> Mask<S> {
        self.is(0, b'h') & self.is(1, b':')
    }

    /// The `h` of `propertyPath: m_X`.
    #[inline(always)]
    fn paths(self, [a, b, c]: [u8; 3]) -> Mask<S> {
        let odd = self.ahead(3).simd_lt(LAST_ODD_START + 1);
        self.keys() & (self.is(5, a) | self.is(5, b) | self.is(5, c) | odd)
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

/// The first byte at or after `from` that JSON escapes or that is not ASCII, or the end.
#[inline(always)]
pub(crate) fn clean_end(text: &[u8], from: usize) -> usize {
    let at = dispatch!(Level::baseline(), simd => skip_vectors(simd, text, from, |bytes| {
        bytes.simd_lt(b' ' as i8) | bytes.simd_eq(b'"' as i8) | bytes.simd_eq(b'\\' as i8)
    }));
    at.unwrap_or_else(|at| plain::clean_end(text, at))
}

/// The end of the word or number at `from`: ASCII above the comma, without `:[\]{|}`.
#[inline(always)]
pub(crate) fn token_end(text: &[u8], from: usize) -> usize {
    let at = dispatch!(Level::baseline(), simd => skip_vectors(simd, text, from, |bytes| {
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
            super::assert_twins_agree(&[&[b'a'; 40][..before], &[byte], &[b'a'; 40]].concat(), 0);
        }

        #[test]
        fn no_mark_is_lost_in_a_long_list(len in 0..200usize) {
            super::assert_twins_agree(&b"\n      propertyPath: m_Name\n      value: Lamp".repeat(len), 0);
        }

        #[test]
        fn vector_code_agrees_with_its_twins(pieces in prop::collection::vec(piece(), 0..90)) {
            let text = pieces.concat();
            (0..=text.len()).step_by(3).for_each(|from| super::assert_twins_agree(&text, from));
        }
    }
}
