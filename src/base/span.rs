//! Compact ways to point into flat arrays.

use std::ops::Range;

/// The index that points nowhere.
pub(crate) const NONE: u32 = u32::MAX;

/// `Some(index)`, unless it is [`NONE`].
#[inline(always)]
pub(crate) fn some(index: u32) -> Option<u32> {
    (index != NONE).then_some(index)
}

/// A `Copy` range in half the space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
}

impl Span {
    /// Owners of arrays check that those stay within 32 bits.
    #[inline(always)]
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    /// Appends `text` to `pool`, and returns where it is.
    #[inline(always)]
    pub(crate) fn of_pushed(pool: &mut String, text: &str) -> Self {
        pool.push_str(text);
        Self::new(pool.len() - text.len(), pool.len())
    }

    #[inline(always)]
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline(always)]
    pub(crate) fn indexes(self) -> Range<u32> {
        self.start..self.end
    }
}

/// Numbers the items of many arrays consecutively, so that they need not be joined.
pub(crate) struct ChunkStarts {
    /// The first number of each array, and then the total.
    starts: Vec<u32>,
    /// The array that holds each multiple of `1 << shift`.
    signposts: Vec<u32>,
    shift: u32,
}

impl ChunkStarts {
    /// Returns `None` if the total leaves no room for [`NONE`] and its like.
    pub(crate) fn new(lens: impl Iterator<Item = usize>) -> Option<Self> {
        let (mut starts, mut total) = (vec![0], 0u32);
        for len in lens {
            total = total.checked_add(len.try_into().ok()?).filter(|&total| total < 1 << 31)?;
            starts.push(total);
        }
        // With two signposts or more in an average array, a number is seldom two arrays on.
        let shift = (total as usize / starts.len() / 2).max(1).ilog2();
        let mut signposts = Vec::new();
        for (array, end) in (0..).zip(&starts[1..]) {
            signposts.resize(end.div_ceil(1 << shift) as usize, array);
        }
        Some(Self { starts, signposts, shift })
    }

    /// For arrays whose total is known to fit.
    pub(crate) fn within_total(lens: impl Iterator<Item = usize>) -> Self {
        Self::new(lens).expect("the pass has refused larger files")
    }

    pub(crate) fn total(&self) -> u32 {
        self.starts[self.starts.len() - 1]
    }

    #[inline(always)]
    pub(crate) fn start(&self, array: usize) -> u32 {
        self.starts[array]
    }

    /// The array that holds `number`, and the index within it.
    #[inline(always)]
    pub(crate) fn locate(&self, number: u32) -> (usize, usize) {
        let mut array = self.signposts[(number >> self.shift) as usize] as usize;
        // No branch, since it could not be predicted.
        array += usize::from(self.starts[array + 1] <= number);
        // A huge block leaves a long run of empty arrays.
        if self.starts[array + 1] <= number {
            array += self.starts[array + 1..].partition_point(|&start| start <= number);
        }
        (array, (number - self.starts[array]) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_is_found_across_empty_arrays() {
        let lens = [0, 3, 0, 0, 0, 1, 300, 0, 128, 1, 1, 1, 0];
        let numbering = ChunkStarts::new(lens.into_iter()).unwrap();
        let places =
            lens.iter().enumerate().flat_map(|(array, &len)| (0..len).map(move |i| (array, i)));
        assert!((0..numbering.total()).map(|number| numbering.locate(number)).eq(places));
        assert!(ChunkStarts::new([1 << 30, 1 << 30].into_iter()).is_none());
    }
}
