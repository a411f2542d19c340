//! Keeping memory busy while blocks are read. Otherwise the scan would wait for every page, and
//! memory for every block.

use crate::base::sys;

/// Loads the text after the current block, a few cache lines at each step of reading that.
#[derive(Default)]
pub(super) struct Pacer {
    /// The address of the next line.
    next: usize,
}

impl Pacer {
    /// Goes on from about a page after `block`, where the scan has left off.
    #[inline(always)]
    pub(super) fn follow(&mut self, block: &[u8]) {
        let first = block.as_ptr_range().end.addr() + 2048;
        self.next = self.next.max(first).min(first + 8192);
    }

    /// About as much as an average block has.
    #[inline(always)]
    pub(super) fn step(&mut self) {
        (0..12).for_each(|line| {
            sys::prefetch(std::ptr::without_provenance::<u8>(self.next + 64 * line))
        });
        self.next += 12 * 64;
    }
}
