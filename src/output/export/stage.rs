//! Where shards wait for each other. A shard's folder appears whole, and only once however often
//! it is tried. Its files have no extension, so not even a pattern with `**` finds them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::job::ExportJob;
use super::plan::{ExportPlan, Shard};
use super::schema::{DOCUMENTS, FILES, Format};
use crate::base::{Error, ErrorKind, Result};

/// One try at writing a shard.
pub(super) struct Attempt {
    folder: TempDir,
    goal: PathBuf,
}

impl Attempt {
    pub(super) fn start(stage: &Path, shard: &Shard) -> Result<Self> {
        if !stage.is_dir() {
            return Err(lost(stage));
        }
        let folder = tempfile::Builder::new().prefix("attempt-").tempdir_in(stage)?;
        Ok(Self { folder, goal: shard_folder(stage, shard) })
    }

    /// Creates the file with this number of a table, or of the documents.
    pub(super) fn create(&self, table: &str, number: usize) -> Result<File> {
        Ok(File::create(part(self.folder.path(), table, number))?)
    }

    pub(super) fn finish(mut self) -> Result<()> {
        match fs::rename(self.folder.path(), &self.goal) {
            Ok(()) => self.folder.disable_cleanup(true),
            // An earlier attempt has finished too, with the same rows.
            Err(_) if self.goal.is_dir() => {}
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }
}

/// Moves the files of all shards below `new`, under their final names, which it returns.
pub(super) fn gather(
    stage: &Path,
    plan: &ExportPlan,
    job: &ExportJob,
    new: &Path,
) -> Result<Vec<String>> {
    let (mut tables, mut written) = (job.folders(), Vec::new());
    tables.iter().try_for_each(|table| fs::create_dir_all(new.join(table)))?;
    let documents = tables.pop_if(|last| *last == DOCUMENTS);
    let extension = if job.format == Format::Json { "ndjson" } else { "parquet" };
    let mut made = PathBuf::new();
    let mut take = |from: PathBuf, table: &'static str, name: String| -> Result<()> {
        let to = new.join(table).join(&name);
        if let Some(folder) = to.parent().filter(|folder| *folder != made) {
            fs::create_dir_all(folder)?;
            folder.clone_into(&mut made);
        }
        written.push(format!("{table}/{name}"));
        Ok(fs::rename(from, to)?)
    };
    for shard in &plan.shards {
        let folder = shard_folder(stage, shard);
        let last = job.extras.tables().last().filter(|_| shard.survey.is_some());
        if !part(&folder, last.unwrap_or(FILES.name), 0).try_exists()? {
            return Err(lost(stage));
        }
        for &table in &tables {
            for number in 0.. {
                let from = part(&folder, table, number);
                if !from.try_exists()? {
                    break;
                }
                take(from, table, format!("part-{:05}-{number:03}.{extension}", shard.number))?;
            }
        }
        for (number, item) in shard.items.iter().enumerate().filter(|_| documents.is_some()) {
            // A file that failed has none.
            let from = part(&folder, DOCUMENTS, number);
            if from.try_exists()? {
                take(from, DOCUMENTS, item.document.clone())?;
            }
        }
    }
    Ok(written)
}

fn shard_folder(stage: &Path, shard: &Shard) -> PathBuf {
    stage.join(format!("shard-{}", shard.number))
}

fn part(folder: &Path, table: &str, number: usize) -> PathBuf {
    folder.join(format!("{table}-{number}"))
}

fn lost(stage: &Path) -> Error {
    Error::new(ErrorKind::NotFound, "the work in progress of this export is not there")
        .with_remedy("run one export at a time, on storage that all workers see at one path")
        .in_file(stage)
}
