//! Indexes that know what they point to. Each has four bytes, and so has an `Option` of one.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

use nonmax::NonMaxU32;

/// The position of a `T` in an array of them.
#[repr(transparent)]
pub(crate) struct Ix<T>(NonMaxU32, PhantomData<fn() -> T>);

/// Marks an index that counts through all the chunks of a file, and so fits no chunk's array.
pub(crate) struct InFile<T>(PhantomData<T>);

impl<T> Ix<T> {
    pub(crate) const FIRST: Self = Self(NonMaxU32::ZERO, PhantomData);

    #[inline(always)]
    pub(crate) fn new(at: usize) -> Self {
        Self::unpack(at as u32).expect("owners of arrays keep them within 32 bits")
    }

    #[inline(always)]
    pub(crate) fn at(self) -> usize {
        self.0.get() as usize
    }

    /// The index `steps` further on.
    #[inline(always)]
    pub(crate) fn plus(self, steps: usize) -> Self {
        Self::new(self.at() + steps)
    }

    /// For atomics and bit fields. No index at all is `u32::MAX`.
    #[inline(always)]
    pub(crate) fn pack(index: impl Into<Option<Self>>) -> u32 {
        index.into().map_or(u32::MAX, |index| index.0.get())
    }

    #[inline(always)]
    pub(crate) fn unpack(bits: u32) -> Option<Self> {
        NonMaxU32::new(bits).map(|at| Self(at, PhantomData))
    }
}

// Deriving these would ask the same of `T`.
impl<T> Copy for Ix<T> {}

impl<T> Clone for Ix<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Eq for Ix<T> {}

impl<T> PartialEq for Ix<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Ord for Ix<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> PartialOrd for Ix<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Hash for Ix<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> std::fmt::Debug for Ix<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

macro_rules! index_into {
    ($($array:ty),*) => {$(
        impl<T> Index<Ix<T>> for $array {
            type Output = T;

            #[inline(always)]
            fn index(&self, index: Ix<T>) -> &T {
                &self[index.at()]
            }
        }

        impl<T> IndexMut<Ix<T>> for $array {
            #[inline(always)]
            fn index_mut(&mut self, index: Ix<T>) -> &mut T {
                &mut self[index.at()]
            }
        }
    )*};
}

index_into!([T], Vec<T>);

/// Consecutive indexes.
pub(crate) struct IxRange<T>(Range<u32>, PhantomData<fn() -> T>);

impl<T> IxRange<T> {
    #[inline(always)]
    pub(crate) fn new(range: Range<usize>) -> Self {
        Self(range.start as u32..range.end as u32, PhantomData)
    }

    /// Every index of `items`.
    #[inline(always)]
    pub(crate) fn of(items: &[T]) -> Self {
        Self::new(0..items.len())
    }

    #[inline(always)]
    pub(crate) fn only(index: Ix<T>) -> Self {
        Self::new(index.at()..index.at() + 1)
    }

    #[inline(always)]
    pub(crate) fn range(&self) -> Range<usize> {
        self.0.start as usize..self.0.end as usize
    }
}

impl<T> Clone for IxRange<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T> Default for IxRange<T> {
    fn default() -> Self {
        Self::new(0..0)
    }
}

impl<T> Iterator for IxRange<T> {
    type Item = Ix<T>;

    #[inline(always)]
    fn next(&mut self) -> Option<Ix<T>> {
        Ix::unpack(self.0.next()?)
    }

    #[inline(always)]
    fn nth(&mut self, n: usize) -> Option<Ix<T>> {
        Ix::unpack(self.0.nth(n)?)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<T> DoubleEndedIterator for IxRange<T> {
    fn next_back(&mut self) -> Option<Ix<T>> {
        Ix::unpack(self.0.next_back()?)
    }
}

impl<T> ExactSizeIterator for IxRange<T> {}

const _: () = assert!(size_of::<Option<Ix<u8>>>() == 4);
