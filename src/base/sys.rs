//! Hints to the processor and the kernel. None of them changes a result.

#![allow(unsafe_code)]

use rayon::prelude::*;

/// Starts loading the cache line at `address`, which need not be valid.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Starts loading a short slice: its first line, its last, and the one in the middle.
#[inline(always)]
pub(crate) fn prefetch_all<T>(items: &[T]) {
    let (start, len) = (items.as_ptr().cast::<u8>(), size_of_val(items));
    [0, len / 2, len.saturating_sub(1)].into_iter().for_each(|at| prefetch(start.wrapping_add(at)));
}

/// Asks for huge pages behind memory that is about to be filled. On a large scene, faults and
/// TLB misses on small pages cost as much as the linking itself.
pub(crate) fn prefer_huge_pages(start: *const u8, len: usize) {
    #[cfg(all(target_os = "linux", not(miri)))]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let skipped = start.addr().next_multiple_of(HUGE_PAGE) - start.addr();
        let len = len.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if len > 0 {
            let start = start.wrapping_add(skipped).cast_mut().cast();
            // SAFETY: this advice changes neither the content of memory nor access to it.
            unsafe { libc::madvise(start, len, libc::MADV_HUGEPAGE) };
        }
    }
    #[cfg(not(all(target_os = "linux", not(miri))))]
    let _ = (start, len);
}

/// An empty vector for `len` elements, on huge pages if it is large.
pub(crate) fn large_vec<T>(len: usize) -> Vec<T> {
    let vec = Vec::<T>::with_capacity(len);
    prefer_huge_pages(vec.as_ptr().cast(), len * size_of::<T>());
    vec
}

/// A [`large_vec`] filled with `value`, by all threads if it is long.
pub(crate) fn large_filled<T: Send>(len: usize, value: impl Fn() -> T + Sync) -> Vec<T> {
    let mut vec = large_vec(len);
    vec.par_extend((0..len).into_par_iter().with_min_len(1 << 16).map(|_| value()));
    vec
}

/// Enlarges the buffer of a pipe, so that its writer runs while we parse.
pub(crate) fn widen_pipe(pipe: &std::fs::File) {
    #[cfg(target_os = "linux")]
    // SAFETY: the descriptor is open, and on anything but a pipe the call just fails.
    unsafe {
        libc::fcntl(std::os::fd::AsRawFd::as_raw_fd(pipe), libc::F_SETPIPE_SZ, 1 << 20);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = pipe;
}
