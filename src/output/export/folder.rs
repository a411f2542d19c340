//! The output folder: claiming it for a run, and replacing its tables when the run is complete.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::job::ExportJob;
use super::manifest::{ExportedFiles, WORKSHOP};
use super::plan::ExportPlan;
use super::schema::FILES;
use super::stage;
use crate::base::{Error, ErrorKind, Result};
use crate::files::absolute;

const STAGE_PREFIX: &str = "run-";
/// Where the earlier export waits while it is replaced: as its tables leave, and once all have.
const LEAVING: &str = "leaving";
const LEFT: &str = "left";

/// An output folder that this run has to itself. Dropping it removes what is not published.
pub(crate) struct OutputFolder {
    path: PathBuf,
    stage: TempDir,
    _lock: Lock,
}

struct Lock(File);

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough if a child process has inherited the file.
        let _ = self.0.unlock();
    }
}

impl OutputFolder {
    pub(crate) fn claim(path: &Path, job: &ExportJob) -> Result<Self> {
        Self::try_claim(path, job).map_err(|error| error.in_file(path))
    }

    fn try_claim(path: &Path, job: &ExportJob) -> Result<Self> {
        if path.exists() && !path.is_dir() {
            let error = Error::new(ErrorKind::Usage, "the output is a file, not a folder");
            return Err(error.with_remedy("name a folder, which need not exist"));
        }
        let workshop = absolute(path).join(WORKSHOP);
        let expect_only_ours =
            || ExportedFiles::read(path).with(job.folders()).expect_only_ours(path);
        // A folder that was never ours is refused before anything is left in it.
        if !workshop.exists() {
            expect_only_ours()?;
        }
        fs::create_dir_all(&workshop)?;
        // Windows locks only a file that is open for reading or for writing anywhere.
        let lock =
            Lock(File::options().read(true).append(true).create(true).open(workshop.join("lock"))?);
        // Storage without locks goes on. A rival run then loses its stage below, and fails.
        if let Err(TryLockError::WouldBlock) = lock.0.try_lock() {
            let error = Error::new(ErrorKind::Usage, "another export is writing to this folder");
            return Err(error.with_remedy("wait for it, or name another folder"));
        }
        expect_only_ours()?;
        settle(path)?;
        for left in fs::read_dir(&workshop)?.flatten() {
            if left.file_name().to_string_lossy().starts_with(STAGE_PREFIX) {
                // The worker of a killed run may still be writing there. The next run tries again.
                let _ = fs::remove_dir_all(left.path());
            }
        }
        let stage = tempfile::Builder::new().prefix(STAGE_PREFIX).tempdir_in(workshop)?;
        Ok(Self { path: path.to_owned(), stage, _lock: lock })
    }

    /// Where shards are written: an absolute path that no other run has had.
    pub(crate) fn stage(&self) -> &Path {
        self.stage.path()
    }

    /// Puts the staged shards in the place of the earlier export.
    pub(crate) fn publish(self, plan: &ExportPlan, job: &ExportJob) -> Result<()> {
        self.try_publish(plan, job).map_err(|error| error.in_file(&self.path))
    }

    fn try_publish(&self, plan: &ExportPlan, job: &ExportJob) -> Result<()> {
        let new = self.stage().join("new");
        let written = stage::gather(self.stage(), plan, job, &new)?.into_iter().collect();
        let written = ExportedFiles(written).with(job.folders());
        let earlier = ExportedFiles::read(&self.path);
        earlier.with(job.folders()).expect_only_ours(&self.path)?;
        // Until it is settled, the folder may hold the files of either.
        let both = earlier.with(&written.0);
        both.write(&self.path)?;
        let names = || both.folders().into_iter();
        let [leaving, left] = [LEAVING, LEFT].map(|name| self.path.join(WORKSHOP).join(name));
        // Each table moves in one step. All the old ones leave before a new one comes, so no two
        // runs are ever mixed, and `files` is there only while all the others are.
        let replace = || {
            fs::create_dir(&leaving)?;
            move_tables(names(), &self.path, &leaving)?;
            fs::rename(&leaving, &left).map_err(|error| Error::from(error).in_file(&leaving))?;
            move_tables(names().rev(), &new, &self.path)
        };
        let replaced = replace();
        settle(&self.path)?;
        let listed = if replaced.is_ok() { written } else { earlier }.write(&self.path);
        replaced.and(listed)
    }
}

fn move_tables(tables: impl Iterator<Item = &'static str>, from: &Path, to: &Path) -> Result<()> {
    tables.filter(|table| from.join(table).exists()).try_for_each(|table| {
        let moved = fs::rename(from.join(table), to.join(table));
        moved.map_err(|error| Error::from(error).in_file(from.join(table)))
    })
}

/// Ends a replacement, also one that failed or was killed. Unless the new export is whole, the
/// earlier one is put back. If this is cut short in turn, the next run goes on with it.
fn settle(out: &Path) -> Result<()> {
    let names = || ExportedFiles::read(out).folders().into_iter();
    let [leaving, left] = [LEAVING, LEFT].map(|name| out.join(WORKSHOP).join(name));
    if left.exists() && out.join(FILES.name).exists() {
        // Under this name it is cleared away later, should a file of it resist.
        let done = tempfile::Builder::new().prefix(STAGE_PREFIX).tempdir_in(out.join(WORKSHOP))?;
        fs::rename(&left, done.path().join(LEFT))?;
    } else if left.exists() {
        names()
            .map(|table| out.join(table))
            .filter(|new| new.exists())
            .try_for_each(fs::remove_dir_all)?;
        fs::rename(&left, &leaving)?;
    }
    if leaving.exists() {
        move_tables(names().rev(), &leaving, out)?;
        fs::remove_dir(&leaving)?;
    }
    Ok(())
}
