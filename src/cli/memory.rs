//! Ending with a message and exit 2 when memory runs out, where Rust would abort.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::signals::end_with;
use crate::base::sys::MAY_FAIL;

const MESSAGE: &str = "error: out of memory; allow it more memory\n";

/// Whether the process is the command. In any other, a failure is left to the program.
static IS_COMMAND: AtomicBool = AtomicBool::new(false);

/// The system's allocator, which ends the command if it fails.
#[derive(Debug)]
pub struct Allocator;

/// Makes running out of memory end the process from now on.
pub(super) fn guard() {
    IS_COMMAND.store(true, Relaxed);
    // The standard library maps a stack for each thread's signals, and panics if it cannot.
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match io::Error::last_os_error().kind() {
        io::ErrorKind::OutOfMemory => end_with(MESSAGE),
        _ => usual(panic),
    }));
}

#[inline(always)]
fn checked(memory: *mut u8) -> *mut u8 {
    if memory.is_null() && IS_COMMAND.load(Relaxed) && !MAY_FAIL.get() {
        end_with(MESSAGE);
    }
    memory
}

// SAFETY: each call is the system's, with the caller's promises and its own result.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: see above.
        checked(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: see above.
        checked(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: see above.
        checked(unsafe { System.realloc(memory, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: see above.
        unsafe { System.dealloc(memory, layout) }
    }
}
