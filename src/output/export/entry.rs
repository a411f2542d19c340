//! One file on its way through a shard, in either format.

use std::io;
use std::time::Duration;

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
        let loader = loader.clone().project(&self.item.project);
        let loader = loader.progress(self.progress.share(shares));
        let load = || {
            self.progress.check()?;
            loader.load(match self.item.may_map {
                None => loader.store.open_regular(&self.item.path)?,
                may_map => loader.store.open(&self.item.path, may_map)?,
            })
        };
        let mut tries = 0;
        loop {
            match load() {
                Ok(scene) => return Ok(Ok(scene)),
                Err(error) if self.is_worth_retrying(&error, &mut tries, &loader) => {}
                Err(error) => return self.failure(error).map(Err),
            }
        }
    }

    /// Whether an error may pass, as on network storage. If so, this waits a little first.
    pub(super) fn is_worth_retrying(
        &self,
        error: &Error,
        tries: &mut usize,
        loader: &Loader,
    ) -> bool {
        use io::ErrorKind::{InvalidFilename, IsADirectory, OutOfMemory, PermissionDenied};
        const PAUSES: [Duration; 2] = [Duration::from_millis(100), Duration::from_millis(500)];
        let lasts = |io: &io::Error| {
            matches!(io.kind(), InvalidFilename | IsADirectory | OutOfMemory | PermissionDenied)
        };
        let may_pass = error.is_obstacle() && !error.io_error().is_some_and(lasts);
        let Some(&pause) = PAUSES.get(*tries).filter(|_| may_pass) else { return false };
        *tries += 1;
        // The loader would remember that a source or a `.meta` file could not be read.
        if error.file() != Some(&self.item.path) {
            loader.forget(&self.item.project);
        }
        std::thread::sleep(pause);
        true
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

    /// The same for a block whose fields could not be read, in the file or in one of its sources.
    pub(super) fn damaged_field(&self, error: &Error) -> Fault {
        let mut reason = on_line(error.line(), &error.reason());
        if let Some(source) = error.file().filter(|&file| file != self.item.path) {
            reason = format!("{}: {reason}", self.shard.label(source));
        }
        Fault { path: self.item.path.clone(), failed: false, reason }
    }

    pub(super) fn project(&self) -> String {
        self.shard.project_label(&self.item.project)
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

#[cfg(test)]
mod tests {
    use std::ffi::OsString;
    use std::path::{Path, PathBuf};
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;
    use crate::files::{Disk, EntryKind, Input, MayMap, Store};

    /// The disk, where the first few tries to open `Lamp.prefab` fail.
    struct Stale(AtomicUsize);

    impl Store for Stale {
        fn open(&self, file: &Path, may_map: Option<MayMap>) -> Result<Input> {
            let fails = || self.0.fetch_update(SeqCst, SeqCst, |left| left.checked_sub(1)).is_ok();
            if file.ends_with("Lamp.prefab") && fails() {
                let stale = io::Error::from(io::ErrorKind::StaleNetworkFileHandle);
                return Err(Error::from(stale).in_file(file));
            }
            Disk.open(file, may_map)
        }

        fn list(&self, folder: &Path) -> io::Result<Vec<(OsString, EntryKind)>> {
            Disk.list(folder)
        }

        fn stat(&self, path: &Path) -> io::Result<(EntryKind, u64)> {
            Disk.stat(path)
        }

        fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
            Disk.resolve(path)
        }

        fn read_start(&self, file: &Path, buffer: &mut [u8]) -> io::Result<usize> {
            Disk.read_start(file, buffer)
        }
    }

    #[test]
    fn a_file_or_its_source_is_tried_three_times() {
        for file in ["Prefabs/Lamp.prefab", "Scenes/Main.unity"] {
            let faults = [2, 3].map(|failures| {
                let loader = Loader::new().expand(true).reading(Stale(failures.into()));
                let (file, out) = (format!("testdata/sample/Assets/{file}"), tempfile::tempdir());
                crate::export::Export::new(loader).run([file], out.unwrap()).unwrap().faults.len()
            });
            assert_eq!(faults, [0, 1], "{file}");
        }
    }
}
