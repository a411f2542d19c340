//! The one scan that sees every byte, with the widest vectors that the processor has.

use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i8x32, u8x32};

use super::plain;
use super::stop::{LAST_ODD, LAST_ODD_START, Marks, Stop};
use crate::base::sys;

/// The widest instructions of this processor, detected at run time.
pub(super) static BEST: LazyLock<Level> = LazyLock::new(Level::new);

/// How far ahead [`skim`] loads, so that memory works on while a block is parsed.
const PREFETCH_DISTANCE: usize = 2048;

/// Passes over indented ASCII lines. Stops at a newline that no space follows, at an odd byte,
/// or at the end.
#[inline(always)]
pub(crate) fn skim(text: &[u8], from: usize, marks: Option<&mut Marks>) -> Stop {
    skim_at(*BEST, text, from, marks)
}

#[inline(always)]
pub(super) fn skim_at(level: Level, text: &[u8], from: usize, marks: Option<&mut Marks>) -> Stop {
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
