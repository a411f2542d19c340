//! A transform's local values, any of which may be unknown.

use std::ops::Range;

/// The fields, and where the numbers of each are kept.
const FIELDS: [(&str, Range<usize>); 4] = [
    ("m_LocalRotation", ROTATION..ROTATION + 4),
    ("m_LocalPosition", POSITION..POSITION + 3),
    ("m_LocalScale", SCALE..SCALE + 3),
    ("m_AnchoredPosition", ANCHORED..ANCHORED + 2),
];
const POSITION: usize = 0;
const ROTATION: usize = 3;
const SCALE: usize = 7;
const ANCHORED: usize = 10;

/// Overrides set one number at a time, so each has its own bit for being known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Placement {
    numbers: [f32; 12],
    known: u16,
    /// Whether the transform is a RectTransform.
    pub(crate) rect: bool,
}

impl Placement {
    pub(crate) fn unknown(rect: bool) -> Self {
        Self { rect, ..Self::default() }
    }

    pub(crate) fn new(position: [f32; 3], rotation: [f32; 4], scale: [f32; 3]) -> Self {
        let mut placement = Self { known: (1 << ANCHORED) - 1, ..Self::default() };
        placement.numbers[POSITION..ROTATION].copy_from_slice(&position);
        placement.numbers[ROTATION..SCALE].copy_from_slice(&rotation);
        placement.numbers[SCALE..ANCHORED].copy_from_slice(&scale);
        placement
    }

    /// Sets the `m_AnchoredPosition` of a RectTransform.
    #[inline]
    pub(crate) fn anchor_at(&mut self, [x, y]: [f32; 2]) {
        self.set(ANCHORED as u8, x);
        self.set(ANCHORED as u8 + 1, y);
    }

    /// The keys of the vectors that it is read from.
    pub(crate) fn keys(&self) -> impl Iterator<Item = (usize, &'static str)> + use<> {
        FIELDS[..3 + usize::from(self.rect)].iter().map(|&(key, _)| key).enumerate()
    }

    /// The number that `letter` names in one of the vectors of [`Self::keys`].
    pub(crate) fn axis_in(vector: usize, letter: &[u8]) -> Option<u8> {
        axis_within(&FIELDS[vector].1, letter)
    }

    /// The number that a property path such as `m_LocalScale.y` names.
    #[inline(always)]
    pub(crate) fn axis_of(path: &[u8]) -> Option<u8> {
        let [key @ .., b'.', letter] = path else { return None };
        // Unrolled, so that each comparison has a known length.
        let at = match key {
            _ if key == FIELDS[0].0.as_bytes() => 0,
            _ if key == FIELDS[1].0.as_bytes() => 1,
            _ if key == FIELDS[2].0.as_bytes() => 2,
            _ => (key == FIELDS[3].0.as_bytes()).then_some(3)?,
        };
        axis_within(&FIELDS[at].1, &[*letter])
    }

    /// Whether `axis` is part of a position.
    pub(crate) fn is_position(axis: u8) -> bool {
        usize::from(axis) < ROTATION
    }

    pub(crate) fn set(&mut self, axis: u8, number: f32) {
        self.numbers[usize::from(axis)] = number;
        self.known |= 1 << axis;
        self.rect |= usize::from(axis) >= ANCHORED;
    }

    /// The local position. Unity derives a RectTransform's from its anchors and its parent's
    /// rectangle and does not save it, so it is known only where the parent has no rectangle.
    pub(crate) fn position(&self, parent_is_rect: bool) -> Option<[f32; 3]> {
        if !self.rect {
            return self.get(POSITION);
        }
        // A canvas that follows the screen is saved with a scale of zero.
        if self.scale() == Some([0.0; 3]) || parent_is_rect {
            return None;
        }
        let ([x, y], [z]) = (self.get(ANCHORED)?, self.get(POSITION + 2)?);
        Some([x, y, z])
    }

    pub(crate) fn rotation(&self) -> Option<[f32; 4]> {
        self.get(ROTATION)
    }

    pub(crate) fn scale(&self) -> Option<[f32; 3]> {
        self.get(SCALE)
    }

    fn get<const N: usize>(&self, first: usize) -> Option<[f32; N]> {
        let wanted = ((1 << N) - 1) << first;
        self.numbers[first..].first_chunk().copied().filter(|_| self.known & wanted == wanted)
    }
}

#[inline(always)]
fn axis_within(axes: &Range<usize>, letter: &[u8]) -> Option<u8> {
    let [letter @ b'w'..=b'z'] = *letter else { return None };
    // Unity's order is x, y, z, w.
    let axis = axes.start + usize::from(letter % 4);
    axes.contains(&axis).then_some(axis as u8)
}
