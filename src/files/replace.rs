//! Replacing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use tempfile::TempPath;

use crate::base::{Error, Result};

/// Writes the file at `path` in one step. A link stays a link.
pub(crate) fn write_whole<T>(
    path: &Path,
    job: impl FnOnce(&mut (dyn Write + Send)) -> Result<T>,
) -> Result<T> {
    let file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
    let result = job(&mut WriteBehind { file: &file, unsent: 0 })?;
    file.commit()?;
    Ok(result)
}

/// Keeps the disk busy while a large file is written, so that the final sync has little to do.
struct WriteBehind<'f> {
    file: &'f File,
    unsent: usize,
}

impl Write for WriteBehind<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unsent >= 32 << 20 {
            #[cfg(target_os = "linux")]
            crate::base::sys::start_writeback(self.file);
            self.unsent = 0;
        }
        self.file.write(bytes).inspect(|len| self.unsent += len)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// The next version of a file, which lies on disk beside it until all others do too. It has a
/// name that Unity ignores, holds nothing open, and goes when it is dropped.
pub(crate) struct Staged {
    copy: TempPath,
    file: PathBuf,
}

impl Staged {
    pub(crate) fn new(
        file: &Path,
        job: impl FnOnce(&mut (dyn Write + Send)) -> Result<()>,
    ) -> Result<Self> {
        let attempt = || {
            let file = fs::canonicalize(file)?;
            let (found, folder) = (fs::metadata(&file)?, file.parent().unwrap_or(&file));
            let mut names = tempfile::Builder::new();
            let copy = names.prefix(".sceneskim-").suffix(".tmp").make_in(folder, |_| Ok(()))?;
            let copy = copy.into_temp_path();
            write_whole(&copy, job)?;
            // Only root may give a file away, and others get their own.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, chown};
                _ = chown(&copy, Some(found.uid()), Some(found.gid()));
            }
            fs::set_permissions(&copy, found.permissions())?;
            Ok(Self { copy, file })
        };
        attempt().map_err(|error: Error| error.in_file(file))
    }

    /// Puts it in the place of the file.
    pub(crate) fn commit(self) -> Result<()> {
        self.copy.persist(&self.file).map_err(|it| Error::from(it.error).in_file(&self.file))
    }
}
