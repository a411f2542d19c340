//! Compact ways to point into flat arrays.

use std::marker::PhantomData;
use std::ops::Range;

use super::index::{InFile, Ix, IxRange};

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
}

/// Numbers the items of many arrays consecutively, so that they need not be joined.
pub(crate) struct ChunkStarts<T> {
    /// The first number of each array, and then the total.
    starts: Vec<u32>,
    /// The array that holds each multiple of `1 << shift`.
    signposts: Vec<u32>,
    shift: u32,
    items: PhantomData<fn() -> T>,
}

impl<T> ChunkStarts<T> {
    /// Returns `None` if the total needs more than 31 bits, which leaves room for flags.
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
        Some(Self { starts, signposts, shift, items: PhantomData })
    }

    /// For arrays whose total is known to fit.
    pub(crate) fn within_total(lens: impl Iterator<Item = usize>) -> Self {
        Self::new(lens).expect("the pass has refused larger files")
    }

    pub(crate) fn total(&self) -> usize {
        self.starts[self.starts.len() - 1] as usize
    }

    pub(crate) fn all(&self) -> IxRange<InFile<T>> {
        IxRange::new(0..self.total())
    }

    #[inline(always)]
    pub(crate) fn of_chunk(&self, array: usize) -> IxRange<InFile<T>> {
        IxRange::new(self.starts[array] as usize..self.starts[array + 1] as usize)
    }

    /// The number of an item of one array.
    #[inline(always)]
    pub(crate) fn number(&self, array: usize, item: Ix<T>) -> Ix<InFile<T>> {
        Ix::new(self.starts[array] as usize + item.at())
    }

    /// The array that holds `number`, and the index within it.
    #[inline(always)]
    pub(crate) fn locate(&self, number: Ix<InFile<T>>) -> (usize, Ix<T>) {
        let number = Ix::pack(number);
        let mut array = self.signposts[(number >> self.shift) as usize] as usize;
        // No branch, since it could not be predicted.
        array += usize::from(self.starts[array + 1] <= number);
        // A huge block leaves a long run of empty arrays.
        if self.starts[array + 1] <= number {
            array += self.starts[array + 1..].partition_point(|&start| start <= number);
        }
        (array, Ix::new((number - self.starts[array]) as usize))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_is_found_across_empty_arrays() {
        let lens = [0, 3, 0, 0, 0, 1, 300, 0, 128, 1, 1, 1, 0];
        let starts = ChunkStarts::<()>::new(lens.into_iter()).unwrap();
        let places = lens
            .iter()
            .enumerate()
            .flat_map(|(array, &len)| (0..len).map(move |i| (array, Ix::new(i))));
        assert!(starts.all().map(|number| starts.locate(number)).eq(places));
        assert!(ChunkStarts::<()>::new([1 << 30, 1 << 30].into_iter()).is_none());
    }
}
