//! The progress bar.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::base::Progress;

/// Shorter jobs show no bar.
const PATIENCE: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

/// Runs `job`, and on a terminal shows how many of `total` bytes it has read.
pub(crate) fn shown<T>(total: Option<u64>, job: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::new();
    if !io::stderr().is_terminal() {
        return job(progress);
    }
    std::thread::scope(|scope| {
        // The job's end drops the sender, which wakes the other thread.
        let (_running, ended) = mpsc::channel::<()>();
        // If the system has no thread to spare, there is no bar.
        _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            let runs_on = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if runs_on(PATIENCE) {
                let bar = bar(total);
                while runs_on(TICK) {
                    bar.set_position(progress.bytes());
                }
                bar.finish_and_clear();
            }
        });
        job(progress)
    })
}

fn bar(total: Option<u64>) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {bytes}/{total_bytes}, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {bytes}, {bytes_per_sec}"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("the template is valid"))
}
