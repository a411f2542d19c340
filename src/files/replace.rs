//! Replacing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::paths::{absolute, canonical};
use crate::base::{Error, Result};

/// Writes the file at `path` in one step. A link stays a link.
pub(crate) fn write_whole<T>(
    path: &Path,
    job: impl FnOnce(&mut (dyn Write + Send)) -> Result<T>,
) -> Result<T> {
    let (staged, result) = Staged::new(path, job)?;
    staged.commit().map(|()| result)
}

/// Waits until a file is on its storage, unless that cannot tell, as an SMB share under macOS.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    const REFUSALS: [i32; 4] = [libc::ENOTSUP, libc::EOPNOTSUPP, libc::ENOTTY, libc::EINVAL];
    /// `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED`.
    #[cfg(not(unix))]
    const REFUSALS: [i32; 2] = [1, 50];
    let is_refusal =
        |error: &io::Error| error.raw_os_error().is_some_and(|it| REFUSALS.contains(&it));
    file.sync_all().or_else(|error| if is_refusal(&error) { Ok(()) } else { Err(error) })
}

/// The next version of a file, which lies on disk beside it. It has a name that Unity ignores,
/// holds nothing open, and goes when it is dropped.
pub(crate) struct Staged {
    copy: TempPath,
    file: PathBuf,
}

impl Staged {
    /// Errors of the new version name no file.
    pub(crate) fn new<T>(
        file: &Path,
        job: impl FnOnce(&mut (dyn Write + Send)) -> Result<T>,
    ) -> Result<(Self, T)> {
        let file = canonical(file).unwrap_or_else(|_| absolute(file));
        let (out, name) = create_beside(&file)?;
        // Before it has any content, so that a private file is never open to others.
        #[cfg(unix)]
        if let Ok(found) = fs::metadata(&file) {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and some storage keeps neither owners nor modes.
            _ = fchown(&out, Some(found.uid()), Some(found.gid()));
            _ = out.set_permissions(found.permissions());
        }
        let result = job(&mut WriteBehind { file: &out, unsent: 0 })?;
        sync(&out)?;
        Ok((Self { copy: name(&out)?, file }, result))
    }

    /// Puts it in the place of the file.
    pub(crate) fn commit(mut self) -> Result<()> {
        rename_over(&self.copy, &self.file).map_err(|it| Error::from(it).in_file(&self.file))?;
        self.copy.disable_cleanup(true);
        Ok(())
    }
}

/// Has `make` create something under a free name beside `file`.
fn name_beside<T>(
    file: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, TempPath)> {
    let mut names = tempfile::Builder::new();
    let made = names.prefix(".sceneskim-").suffix(".tmp").make_in(folder_of(file), make)?;
    Ok(made.into_parts())
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

type NameGiver = Box<dyn FnOnce(&File) -> io::Result<TempPath>>;

/// A new file, and what gives its name once it is written. On Linux it has none until then, so that
/// a kill leaves nothing behind.
fn create_beside(file: &Path) -> io::Result<(File, NameGiver)> {
    #[cfg(target_os = "linux")]
    if let Some(unnamed) = crate::base::sys::create_unnamed(folder_of(file)) {
        let file = file.to_owned();
        let link = move |out: &File| name_beside(&file, |name| crate::base::sys::link(out, name));
        return Ok((unnamed, Box::new(move |out| Ok(link(out)?.1))));
    }
    let (out, name) = name_beside(file, |name| File::create_new(name))?;
    Ok((out, Box::new(|_| Ok(name))))
}

#[cfg(not(windows))]
fn rename_over(new: &Path, file: &Path) -> io::Result<()> {
    fs::rename(new, file)?;
    // The file is whole either way. This only keeps a power cut from bringing back the old one.
    _ = File::open(folder_of(file)).and_then(|folder| sync(&folder));
    Ok(())
}

/// Windows may refuse to replace a file that is open, and yet let it be moved. If the program that
/// has it allows neither, that is mostly the editor's importer or a virus scanner, and soon over.
#[cfg(windows)]
fn rename_over(new: &Path, file: &Path) -> io::Result<()> {
    use crate::base::is_in_use;

    let attempt = || match fs::rename(new, file) {
        Err(denied) if denied.kind() == io::ErrorKind::PermissionDenied => {
            if !fs::metadata(file).is_ok_and(|it| it.is_file() && !it.permissions().readonly()) {
                return Err(denied);
            }
            let ((), mut old) = name_beside(file, |aside| fs::rename(file, aside))?;
            fs::rename(new, file).inspect_err(|_| {
                old.disable_cleanup(true);
                _ = fs::rename(&old, file);
            })
        }
        outcome => outcome,
    };
    for pause in [10, 50, 250, 500, 1000] {
        match attempt() {
            Err(error) if is_in_use(&error) => {
                std::thread::sleep(std::time::Duration::from_millis(pause))
            }
            outcome => return outcome,
        }
    }
    attempt()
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

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn storage_that_cannot_sync_is_no_failure() {
        let device = std::fs::File::open("/dev/null").unwrap();
        assert!(device.sync_all().is_err() && super::sync(&device).is_ok());
    }
}
