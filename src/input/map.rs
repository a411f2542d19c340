//! Memory-mapped files.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::ops::{Deref, Range};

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
    pub(crate) fn populate(&self, range: Range<usize>) {
        // On failure (a kernel before 5.14, a shrunken file) the pages are simply faulted in.
        #[cfg(target_os = "linux")]
        let _ = self.0.advise_range(memmap2::Advice::PopulateRead, range.start, range.len());
        #[cfg(not(target_os = "linux"))]
        let _ = range;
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
