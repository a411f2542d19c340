//! The list of the files that exports have put in a folder, so that no run deletes any other.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::schema::{DOCUMENTS, EXTRA_TABLES, FILES, TABLES};
use crate::base::{Error, ErrorKind, Result};
use crate::files::write_whole;

/// Holds the lock, the stage and the list. It is hidden, so that no reader's pattern leads into it.
pub(super) const WORKSHOP: &str = ".sceneskim";
/// Each path in it ends in a zero byte. It lies apart from the tables, since Polars reads a folder
/// only if all in it is Parquet.
const LIST: &str = "files";
/// Earlier releases kept such a list in each table's folder.
const TABLES_LIST: &str = ".sceneskim-files";
/// What file managers leave in any folder that they show.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

/// Paths from the output folder, of files and of the tables' folders.
#[derive(Clone)]
pub(super) struct ExportedFiles(pub(super) BTreeSet<String>);

impl ExportedFiles {
    pub(super) fn read(out: &Path) -> Self {
        Self(entries(&out.join(WORKSHOP).join(LIST)).collect())
    }

    pub(super) fn write(&self, out: &Path) -> Result<()> {
        let list: String = self.0.iter().flat_map(|file| [file, "\0"]).collect();
        write_whole(&out.join(WORKSHOP).join(LIST), |out| Ok(out.write_all(list.as_bytes())?))
    }

    /// The folders that a run replaces, `files` first. One with the name of an extra table is the
    /// user's until an export writes that: on Windows, `assets` may well be `Assets`.
    pub(super) fn folders(&self) -> Vec<&'static str> {
        debug_assert_eq!(TABLES[0].name, FILES.name);
        let extras = EXTRA_TABLES.iter().map(|table| table.name).filter(|&it| self.0.contains(it));
        TABLES.iter().map(|table| table.name).chain([DOCUMENTS]).chain(extras).collect()
    }

    /// The same, and these too.
    pub(super) fn with(&self, more: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(self.0.iter().cloned().chain(more.into_iter().map(Into::into)).collect())
    }

    /// Fails if replacing the folders would take anything with it that no export wrote.
    pub(super) fn expect_only_ours(&self, out: &Path) -> Result<()> {
        for name in self.folders() {
            let table = out.join(name);
            let stranger = match table.symlink_metadata() {
                Err(error) if error.kind() == io::ErrorKind::NotFound => None,
                found if !found.as_ref().is_ok_and(fs::Metadata::is_dir) => {
                    found.map(|_| Some(table))?
                }
                _ => self.stranger_in(&table, name)?,
            };
            if let Some(stranger) = stranger {
                let cause = "the export replaces its tables' folders, but no export wrote this";
                let error = Error::new(ErrorKind::Usage, cause).in_file(stranger);
                return Err(error.with_remedy("move it away, or name another output folder"));
            }
        }
        Ok(())
    }

    fn stranger_in(&self, table: &Path, name: &str) -> io::Result<Option<PathBuf>> {
        let listed = self.0.iter().filter_map(|file| file.strip_prefix(name)?.strip_prefix('/'));
        let earlier = entries(&table.join(TABLES_LIST)).chain([TABLES_LIST.into()]);
        let ours: BTreeSet<_> =
            listed.map(PathBuf::from).chain(earlier.map(PathBuf::from)).collect();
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
}

fn entries(list: &Path) -> impl Iterator<Item = String> + use<> {
    let text = fs::read_to_string(list).unwrap_or_default();
    text.split_terminator('\0').map(String::from).collect::<Vec<_>>().into_iter()
}
