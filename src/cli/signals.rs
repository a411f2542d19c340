//! Turning the signals for a truncated mapping and an oversized file into error messages.

#![allow(unsafe_code)]

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use crate::files::MayMap;

/// Makes `SIGBUS` end the process with exit 2 and a message about `file`, and allows mapping.
pub(crate) fn guard_mapping(file: &Path) -> MayMap {
    #[cfg(unix)]
    unix::install(file);
    #[cfg(not(unix))]
    let _ = file;
    // SAFETY: a command cannot stop others from writing to its input, so it contains the harm.
    // Truncation ends in the handler above (Windows refuses it). Rewritten bytes only pass
    // through bounds-checked parsers, and fail the check of the modification time that
    // follows every job.
    unsafe { MayMap::new() }
}

/// Makes a write past `ulimit -f` fail like any other, instead of killing the process.
pub(crate) fn survive_size_limit() {
    #[cfg(unix)]
    // SAFETY: ignoring a signal runs no code.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

/// Ends the process with exit 2, from a signal handler or the allocator. It allocates nothing.
pub(super) fn end_with(message: &str) -> ! {
    static IS_ENDING: AtomicBool = AtomicBool::new(false);
    // Every thread runs into the same trouble; the first speaks for all.
    while IS_ENDING.swap(true, SeqCst) {
        std::hint::spin_loop();
    }
    #[cfg(unix)]
    // SAFETY: both calls are async-signal-safe, and the first reads only `message`.
    unsafe {
        libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
        libc::_exit(2)
    }
    #[cfg(not(unix))]
    {
        let _ = std::io::Write::write_all(&mut std::io::stderr(), message.as_bytes());
        std::process::exit(2)
    }
}

#[cfg(unix)]
mod unix {
    use std::path::Path;
    use std::ptr;
    use std::sync::Mutex;
    use std::sync::atomic::{AtomicPtr, Ordering::SeqCst};

    use crate::base::parallel::lock;
    use crate::files::changed;

    static MESSAGE: AtomicPtr<String> = AtomicPtr::new(ptr::null_mut());

    /// The handler cannot tell whose page is missing, so it names a file only if there is one.
    pub(super) fn install(file: &Path) {
        static FILES: Mutex<usize> = Mutex::new(0);
        let mut files = lock(&FILES);
        *files += 1;
        let culprit = match *files {
            1 => file,
            2 => Path::new("one of the inputs"),
            _ => return,
        };
        let message = format!("error: {}\n", changed(culprit));
        MESSAGE.store(Box::leak(Box::new(message)), SeqCst);
        let handler: extern "C" fn(libc::c_int) = report_and_exit;
        // SAFETY: the handler makes only async-signal-safe calls.
        unsafe { libc::signal(libc::SIGBUS, handler as libc::sighandler_t) };
    }

    extern "C" fn report_and_exit(_: libc::c_int) {
        // SAFETY: `install` stored a leaked string before it set this handler.
        super::end_with(unsafe { &*MESSAGE.load(SeqCst) });
    }
}
