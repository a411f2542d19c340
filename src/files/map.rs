//! Memory-mapped files.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::ops::{Deref, Range};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use memmap2::Mmap;

/// Proof that someone has answered for mapped files staying as they are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MayMap(());

impl MayMap {
    /// # Safety
    ///
    /// Files mapped with this must not be truncated or written to while they are mapped.
    pub(crate) unsafe fn new() -> Self {
        Self(())
    }
}

pub(crate) struct Map(Mmap);

impl Map {
    pub(crate) fn new(file: &File, _: MayMap) -> io::Result<Self> {
        // SAFETY: the maker of the `MayMap` has promised that the file will not change.
        unsafe { Mmap::map(file) }.map(Self)
    }

    /// Maps the pages of `range` in one call, instead of one fault at a time.
    #[cfg(all(feature = "cli", feature = "internals"))]
    pub(crate) fn populate(&self, range: Range<usize>) {
        // On failure (a kernel before 5.14, a shrunken file) the pages are simply faulted in.
        #[cfg(target_os = "linux")]
        let _ = self.0.advise_range(memmap2::Advice::PopulateRead, range.start, range.len());
        #[cfg(not(target_os = "linux"))]
        let _ = range;
    }

    /// Maps the pages of `range`, so that prefetches find them. A fault brings in at least 64 KiB,
    /// and `MADV_POPULATE_READ` would then walk every page again.
    fn touch(&self, range: Range<usize>) {
        self[range].iter().step_by(64 << 10).for_each(|&byte| _ = std::hint::black_box(byte));
    }

    /// Takes the pages of `range` out of our resident set; they stay in the page cache.
    pub(crate) fn release(&self, range: Range<usize>) {
        #[cfg(unix)]
        // SAFETY: the mapping is shared and read-only, so a dropped page comes back unchanged.
        let _ = unsafe {
            let advice = memmap2::UncheckedAdvice::DontNeed;
            self.0.unchecked_advise_range(advice, range.start, range.len())
        };
        #[cfg(not(unix))]
        let _ = range;
    }
}

impl Deref for Map {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

/// Keeps only the parts of a mapping resident that a pass is working on.
///
/// The kernel may map 2 MiB for one touched byte, so a part that was released while a neighbour
/// still had work would come back and stay. Regions therefore go when their last reader is done.
pub(crate) struct Residency<'a> {
    map: &'a Map,
    /// For each region, how many reads of it are still to end.
    readers: Vec<AtomicUsize>,
}

impl<'a> Residency<'a> {
    /// Each release interrupts every thread, so there should be few.
    const REGION: usize = 8 << 20;

    /// `reads` has the range of each [`Self::read`] to come.
    pub(crate) fn new(map: &'a Map, reads: impl Iterator<Item = Range<usize>>) -> Self {
        let readers = (0..map.len().div_ceil(Self::REGION)).map(|_| AtomicUsize::new(0)).collect();
        let residency = Self { map, readers };
        for (readers, _) in reads.flat_map(|range| residency.regions(range)) {
            readers.fetch_add(1, Relaxed);
        }
        residency
    }

    /// Runs `job`, which reads `range` and returns how far it went beyond.
    pub(crate) fn read<T>(&self, range: Range<usize>, job: impl FnOnce() -> (T, usize)) -> T {
        self.map.touch(range.start..range.end.min(self.map.len()));
        let (result, end) = job();
        for (readers, bytes) in self.regions(range.start..end.max(range.end)) {
            let own = usize::from(bytes.start < range.end);
            if readers.fetch_sub(own, Relaxed) == own {
                self.map.release(bytes);
            }
        }
        result
    }

    fn regions(&self, range: Range<usize>) -> impl Iterator<Item = (&AtomicUsize, Range<usize>)> {
        let numbers =
            range.start / Self::REGION..range.end.min(self.map.len()).div_ceil(Self::REGION);
        let bytes = |at: usize| at * Self::REGION..self.map.len().min((at + 1) * Self::REGION);
        numbers.map(move |at| (&self.readers[at], bytes(at)))
    }
}
