//! Hints to the processor, the kernel and the allocator. None of them changes a result.

#![allow(unsafe_code)]

use std::cell::Cell;
#[cfg(target_os = "linux")]
use std::os::fd::AsRawFd;

thread_local! {
    /// Whether this thread's caller can do without the memory that it asks for.
    pub(crate) static MAY_FAIL: Cell<bool> = const { Cell::new(false) };
}

/// Runs an allocation whose failure the caller deals with. Any other ends the command.
pub(crate) fn fallible<T>(allocate: impl FnOnce() -> T) -> T {
    MAY_FAIL.set(true);
    let outcome = allocate();
    MAY_FAIL.set(false);
    outcome
}

/// Starts loading the cache line at `address`, which need not be valid.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(all(target_arch = "aarch64", not(miri)))]
    // SAFETY: a prefetch reads nothing and cannot fault.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, preserves_flags, readonly));
    }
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
        let skipped = start.addr().wrapping_neg() % HUGE_PAGE;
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

/// Enlarges the buffer of a pipe, so that its writer runs while we parse.
#[cfg(target_os = "linux")]
pub(crate) fn widen_pipe(pipe: &impl AsRawFd) {
    // SAFETY: the descriptor is open, and on anything but a pipe the call just fails.
    unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETPIPE_SZ, 1 << 20) };
}

/// Starts sending what has been written to the disk, and does not wait for it.
#[cfg(target_os = "linux")]
pub(crate) fn start_writeback(file: &impl AsRawFd) {
    // SAFETY: the descriptor is open, and the call is given no memory.
    unsafe { libc::sync_file_range(file.as_raw_fd(), 0, 0, libc::SYNC_FILE_RANGE_WRITE) };
}

/// Moves up to `len` bytes into an empty pipe, and returns how many. `None` if that fails.
#[cfg(target_os = "linux")]
pub(crate) fn move_pages(from: &impl AsRawFd, to: &impl AsRawFd, len: usize) -> Option<usize> {
    let (from, to, no_offset) = (from.as_raw_fd(), to.as_raw_fd(), std::ptr::null_mut());
    // SAFETY: both descriptors are open, and the call is given no memory.
    unsafe { libc::splice(from, no_offset, to, no_offset, len, 0) }.try_into().ok()
}

/// A file in `folder` that has no name until [`link`] gives it one, if the storage allows that.
#[cfg(target_os = "linux")]
pub(crate) fn create_unnamed(folder: &std::path::Path) -> Option<std::fs::File> {
    use std::os::unix::fs::OpenOptionsExt;
    let file = std::fs::File::options().write(true).custom_flags(libc::O_TMPFILE).open(folder);
    file.ok().filter(|_| std::path::Path::new(DESCRIPTORS).is_dir())
}

#[cfg(target_os = "linux")]
const DESCRIPTORS: &str = "/proc/self/fd";

#[cfg(target_os = "linux")]
pub(crate) fn link(file: &std::fs::File, name: &std::path::Path) -> std::io::Result<()> {
    use std::ffi::CString;
    let from = CString::new(format!("{DESCRIPTORS}/{}", file.as_raw_fd()))?;
    let (to, here) = (CString::new(name.as_os_str().as_encoded_bytes())?, libc::AT_FDCWD);
    // SAFETY: both names end in a zero byte, and outlive the call.
    match unsafe { libc::linkat(here, from.as_ptr(), here, to.as_ptr(), libc::AT_SYMLINK_FOLLOW) } {
        0 => Ok(()),
        _ => Err(std::io::Error::last_os_error()),
    }
}
