//! The output folder: claiming it for a run, and replacing its tables when the run is complete.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use tempfile::TempDir;

use super::plan::ExportPlan;
use super::schema::{DOCUMENTS, FILES, Format, TABLES};
use super::stage;
use crate::base::{Error, ErrorKind, Result};
use crate::files::absolute;

/// Holds the lock and the stage. It is hidden, so that no reader's pattern leads into it.
const WORKSHOP: &str = ".sceneskim";
const STAGE_PREFIX: &str = "run-";
/// Where the earlier export waits while it is replaced: as its tables leave, and once all have.
const LEAVING: &str = "leaving";
const LEFT: &str = "left";
/// In each table's folder: the files that the export put there, each ended by a zero byte.
const MANIFEST: &str = ".sceneskim-files";
/// What file managers leave in any folder that they show.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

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
    pub(crate) fn claim(path: &Path) -> Result<Self> {
        Self::try_claim(path).map_err(|error| error.in_file(path))
    }

    fn try_claim(path: &Path) -> Result<Self> {
        if path.exists() && !path.is_dir() {
            let error = Error::new(ErrorKind::Usage, "the output is a file, not a folder");
            return Err(error.with_remedy("name a folder, which need not exist"));
        }
        let workshop = absolute(path).join(WORKSHOP);
        // A folder that was never ours is refused before anything is left in it.
        if !workshop.exists() {
            expect_only_ours(path)?;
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
        expect_only_ours(path)?;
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
    pub(crate) fn publish(self, plan: &ExportPlan, format: Format) -> Result<()> {
        self.try_publish(plan, format).map_err(|error| error.in_file(&self.path))
    }

    fn try_publish(&self, plan: &ExportPlan, format: Format) -> Result<()> {
        let new = self.stage().join("new");
        let written = stage::gather(self.stage(), plan, format, &new)?;
        for (table, files) in &written {
            let list: String = files.iter().flat_map(|file| [file, "\0"]).collect();
            fs::write(new.join(table).join(MANIFEST), list)?;
        }
        expect_only_ours(&self.path)?;
        let [leaving, left] = [LEAVING, LEFT].map(|name| self.path.join(WORKSHOP).join(name));
        // Each table moves in one step. All the old ones leave before a new one comes, so no two
        // runs are ever mixed, and `files` is there only while all the others are.
        let replace = || {
            fs::create_dir(&leaving)?;
            move_tables(names(), &self.path, &leaving)?;
            fs::rename(&leaving, &left).map_err(|error| Error::from(error).in_file(&leaving))?;
            move_tables(names().rev(), &new, &self.path)
        };
        replace().and(settle(&self.path))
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

/// The folders that an export of either format owns, `files` first.
fn names() -> impl DoubleEndedIterator<Item = &'static str> {
    debug_assert_eq!(TABLES[0].name, FILES.name);
    TABLES.iter().map(|table| table.name).chain([DOCUMENTS])
}

/// Fails if replacing the tables would take anything with it that no export wrote.
fn expect_only_ours(out: &Path) -> Result<()> {
    for table in names().map(|name| out.join(name)) {
        let stranger = match table.symlink_metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            found if !found.as_ref().is_ok_and(fs::Metadata::is_dir) => {
                found.map(|_| Some(table))?
            }
            _ => stranger_in(&table)?,
        };
        if let Some(stranger) = stranger {
            let cause = "the export replaces its tables' folders, but no export wrote this";
            let error = Error::new(ErrorKind::Usage, cause).in_file(stranger);
            return Err(error.with_remedy("move it away, or name another output folder"));
        }
    }
    Ok(())
}

fn stranger_in(table: &Path) -> io::Result<Option<PathBuf>> {
    let manifest = fs::read_to_string(table.join(MANIFEST)).unwrap_or_default();
    let ours: HashSet<_> = manifest.split('\0').chain([MANIFEST]).map(Path::new).collect();
    let mut folders = vec![table.to_owned()];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let path = entry.path();
            if entry.file_type()?.is_dir() {
                folders.push(path);
            } else if !path.strip_prefix(table).is_ok_and(|file| ours.contains(file))
                && !LITTER.iter().any(|name| entry.file_name() == *name)
            {
                return Ok(Some(path));
            }
        }
    }
    Ok(None)
}
