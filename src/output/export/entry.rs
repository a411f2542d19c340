//! One file on its way through a shard, in either format.

use std::io;

use super::plan::{PlannedFile, Shard};
use super::summary::Fault;
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::project::meta;
use crate::scene::{Loader, Scene};
use crate::unity::line;
use crate::unity::{Diagnostic, Guid, Severity};

/// One file on its way through a shard.
pub(super) struct FileEntry<'a> {
    pub(super) shard: &'a Shard,
    pub(super) item: &'a PlannedFile,
    /// Its name in the tables.
    pub(super) file: String,
    pub(super) guid: Option<Guid>,
    /// Reaches the file's size when the entry is dropped, however far the work got.
    pub(super) progress: Progress,
}

impl<'a> FileEntry<'a> {
    pub(super) fn new(
        shard: &'a Shard,
        item: &'a PlannedFile,
        loader: &Loader,
        progress: &Progress,
    ) -> Self {
        Self {
            shard,
            item,
            file: shard.label(&item.path),
            guid: meta::guid_of(&*loader.store, &item.path),
            progress: progress.share(1),
        }
    }

    /// Loads the file, which counts as one of `shares` of the work. The inner error is the file's
    /// own, and the outer one ends the run.
    pub(super) fn load(&self, loader: &Loader, shares: u64) -> Result<Result<Scene, Fault>> {
        self.progress.check()?;

        let loader = loader.clone().project(&self.item.project);
        let loader = loader.progress(self.progress.share(shares));
        let input = match self.item.may_map {
            None => loader.store.open_regular(&self.item.path),
            may_map => loader.store.open(&self.item.path, may_map),
        };
        match input.and_then(|input| loader.load(input)) {
            Ok(scene) => Ok(Ok(scene)),
            Err(error) => self.failure(error).map(Err),
        }
    }

    /// The file's row for an error, unless that says nothing of the file and ends the run.
    pub(super) fn failure(&self, error: Error) -> Result<Fault> {
        let lacks_memory =
            error.io_error().is_some_and(|io| io.kind() == io::ErrorKind::OutOfMemory);
        if lacks_memory || error.kind() == ErrorKind::Cancelled {
            return Err(error);
        }
        let reason = on_line(error.line(), &error.reason());
        Ok(Fault { path: self.item.path.clone(), failed: true, reason })
    }

    pub(super) fn damage(&self, diagnostics: &[Diagnostic]) -> Option<Fault> {
        let errors = diagnostics.iter().filter(|found| found.severity == Severity::Error);
        let first = errors.min_by_key(|found| found.line)?;
        let reason = on_line(line::shown(first.line), &first.message);
        Some(Fault { path: self.item.path.clone(), failed: false, reason })
    }

    pub(super) fn project(&self) -> String {
        let label = self.shard.label(&self.item.project);
        if label.is_empty() { ".".into() } else { label }
    }

    pub(super) fn status(fault: Option<&Fault>) -> &'static str {
        fault.map_or("ok", |fault| if fault.failed { "failed" } else { "damaged" })
    }
}

impl Drop for FileEntry<'_> {
    fn drop(&mut self) {
        self.progress.advance(self.item.size.saturating_sub(self.progress.bytes()));
    }
}

fn on_line(line: Option<u64>, reason: &str) -> String {
    line.map_or(reason.into(), |line| format!("line {line}: {reason}"))
}
