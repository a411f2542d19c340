//! Running the library without the GIL, so that other threads go on and Ctrl-C is answered.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;
use std::{io, process, thread};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::base::parallel::lock;
use crate::base::{Progress, Result};

/// How often Python's signal handlers get a turn.
const TICK: Duration = Duration::from_millis(50);
/// How long a cancelled job has to clean up. One that hangs on a pipe or a disk is left behind.
const GRACE: Duration = Duration::from_secs(3);

/// A job on a thread of its own, and what it sends.
pub(super) struct BackgroundJob<T> {
    messages: Mutex<Receiver<T>>,
    progress: Progress,
}

impl<T: Send + 'static> BackgroundJob<T> {
    /// `send` waits while an earlier message is unread, and says whether anyone still listens.
    pub(super) fn start(
        job: impl FnOnce(&Progress, &(dyn Fn(T) -> bool + Sync)) + Send + 'static,
    ) -> PyResult<Self> {
        let ((sender, messages), progress) = (mpsc::sync_channel(1), Progress::new());
        let watched = progress.clone();
        let send = move |message| sender.send(message).is_ok();
        thread::Builder::new().spawn(move || job(&watched, &send))?;
        Ok(Self { messages: Mutex::new(messages), progress })
    }

    /// Waits for a message, unless a signal handler raises first.
    pub(super) fn receive(&self, py: Python<'_>) -> PyResult<T> {
        loop {
            match self.wait(py, TICK) {
                Ok(message) => return Ok(message),
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("sceneskim panicked; please report it"));
                }
            }
        }
    }

    fn wait(&self, py: Python<'_>, time: Duration) -> Result<T, RecvTimeoutError> {
        py.detach(|| lock(&self.messages).recv_timeout(time))
    }
}

impl<T> Drop for BackgroundJob<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// Runs a job that may take long, and cancels it if a signal handler raises.
pub(super) fn run<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let job = BackgroundJob::start(|progress, send| _ = send(on_live_pool(|| work(progress))))?;
    let outcome = job.receive(py).inspect_err(|_| {
        job.progress.cancel();
        let _ = job.wait(py, GRACE);
    });
    Ok(outcome??)
}

/// Runs a job that is too short to pay for a thread.
pub(super) fn run_briefly<T: Send>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T> + Send,
) -> PyResult<T> {
    Ok(py.detach(|| on_live_pool(work))?)
}

/// A process that `multiprocessing` has forked inherits rayon's pool, but none of its threads.
fn on_live_pool<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    static OWNER: OnceLock<u32> = OnceLock::new();
    if *OWNER.get_or_init(process::id) == process::id() { work() } else { on_own_pool(work) }
}

pub(super) fn on_own_pool<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    rayon::ThreadPoolBuilder::new().build().map_err(io::Error::other)?.install(work)
}
