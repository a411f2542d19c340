//! Watching and stopping a long job from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::error::{Error, ErrorKind, Result};

/// A shared count of input bytes read, and a way to stop the job. Clones share their state.
///
/// ```
/// use sceneskim::{ErrorKind, Loader, Progress};
///
/// let progress = Progress::new();
/// let loader = Loader::new().progress(progress.clone());
/// let scene = loader.open("testdata/sample/Assets/Scenes/Main.unity")?;
/// assert!(progress.bytes() > 0);
/// progress.cancel();
/// assert_eq!(loader.open(scene.path()).unwrap_err().kind(), ErrorKind::Cancelled);
/// # Ok::<(), sceneskim::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<ProgressState>);

#[derive(Debug, Default)]
struct ProgressState {
    bytes: AtomicU64,
    cancelled: AtomicBool,
    /// The job that this is a step of, and how many of these bytes count as one there.
    whole: Option<(Progress, u64)>,
}

impl Progress {
    /// A count of zero, not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many bytes of the input files have been read. Prefabs and models that they pull in
    /// do not count, so the total is known beforehand.
    pub fn bytes(&self) -> u64 {
        self.0.bytes.load(Relaxed)
    }

    /// Makes the job fail soon with [`ErrorKind::Cancelled`].
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// The progress of one of `shares` steps that each go through the same bytes.
    pub(crate) fn share(&self, shares: u64) -> Self {
        Self(Arc::new(ProgressState {
            whole: Some((self.clone(), shares)),
            ..ProgressState::default()
        }))
    }

    pub(crate) fn advance(&self, bytes: u64) {
        self.0.bytes.fetch_add(bytes, Relaxed);
        if let Some((whole, shares)) = &self.0.whole {
            whole.advance(bytes / shares);
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.0.cancelled.load(Relaxed) {
            return Err(Error::new(ErrorKind::Cancelled, "cancelled"));
        }
        self.0.whole.as_ref().map_or(Ok(()), |(whole, _)| whole.check())
    }
}

/// A writer that fails once the job is cancelled.
#[cfg(feature = "export")]
pub(crate) struct Watched<'a, W>(pub(crate) W, pub(crate) &'a Progress);

#[cfg(feature = "export")]
impl<W: std::io::Write> std::io::Write for Watched<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.1.check().map_err(std::io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.0.flush()
    }
}
