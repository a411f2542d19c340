//! Where bytes come from: a mapped file, positioned reads, memory or a stream.

use std::borrow::Cow;
use std::fs::{File, Metadata};
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use sync_file::{ReadAt, SyncFile};

use super::archive::Archive;
use super::map::{Map, MayMap};
use super::player::archive_of;
use super::splice::{Splice, Spliced};
use crate::base::parallel::lock;
use crate::base::{Error, ErrorKind, Progress, Result, sys};

/// An open file, stream or buffer. Every kind gives the same results.
pub struct Input {
    path: PathBuf,
    bytes: InputBytes,
}

enum InputBytes {
    Mapped(Map, Opened),
    File(Opened),
    Memory(Vec<u8>),
    Stream(StreamReader),
    /// Another input, which is no stream, as it is after an edit.
    Edited(Arc<Input>, Spliced),
}

/// How the bytes of an input can be reached.
pub(crate) enum Access<'a> {
    Mapped(&'a Map),
    Memory(&'a [u8]),
    /// Through [`Input::fill`].
    Positioned,
    Stream(&'a StreamReader),
}

pub(crate) type StreamReader = Mutex<Box<dyn Read + Send>>;

/// A regular file, and how it looked when it was opened.
struct Opened {
    file: SyncFile,
    stamp: Stamp,
}

/// What tells one version of a file from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp {
    len: u64,
    modified: Option<SystemTime>,
}

impl From<Metadata> for Stamp {
    fn from(found: Metadata) -> Self {
        Self { len: found.len(), modified: found.modified().ok() }
    }
}

impl Input {
    /// Opens a file for positioned reads, or a named pipe as a stream. A level that a build has
    /// packed in `data.unity3d` is named as if it lay beside that.
    ///
    /// If the file changes while it is read, the job fails with [`ErrorKind::Changed`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path.as_ref(), None)
    }

    /// Maps a file into memory, which is the fastest way to read it. What cannot be mapped is
    /// read as by [`Input::open`].
    ///
    /// # Safety
    ///
    /// The file must not be truncated or written to while this input, or a scene loaded from
    /// it, lives. On Unix, truncation kills the process with `SIGBUS`.
    #[allow(unsafe_code)]
    pub unsafe fn map(path: impl AsRef<Path>) -> Result<Self> {
        // SAFETY: the caller makes the same promise.
        Self::open_with(path.as_ref(), Some(unsafe { MayMap::new() }))
    }

    /// Reads from a stream, once. `path` names it in messages and decides its project.
    ///
    /// ```no_run
    /// let input = sceneskim::Input::from_reader("Assets/Scenes/Main.unity", std::io::stdin());
    /// println!("{} roots", sceneskim::Loader::new().load(input)?.roots().len());
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn from_reader(path: impl Into<PathBuf>, reader: impl Read + Send + 'static) -> Self {
        Self { path: path.into(), bytes: InputBytes::Stream(Mutex::new(Box::new(reader))) }
    }

    /// Reads from memory. `path` names the bytes in messages and decides their project.
    pub fn from_bytes(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: InputBytes::Memory(bytes.into()) }
    }

    /// The path that this input was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The size in bytes, or `None` for a stream.
    pub fn size(&self) -> Option<u64> {
        match &self.bytes {
            InputBytes::Mapped(_, opened) | InputBytes::File(opened) => Some(opened.stamp.len),
            InputBytes::Memory(bytes) => Some(bytes.len() as u64),
            InputBytes::Edited(old, edit) => Some(edit.size(old.size()?)),
            InputBytes::Stream(_) => None,
        }
    }

    /// The whole content: borrowed if it is mapped or in memory, and read otherwise.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        let InputBytes::Stream(reader) = &self.bytes else { return self.read(0..u64::MAX) };
        let mut bytes = Vec::new();
        lock(reader).read_to_end(&mut bytes).map_err(|error| self.blame(error))?;
        Ok(Cow::Owned(bytes))
    }

    pub(crate) fn open_with(path: &Path, may_map: Option<MayMap>) -> Result<Self> {
        let file = File::open(path).or_else(|error| {
            // Windows only says that access is denied.
            let error = if path.is_dir() { io::ErrorKind::IsADirectory.into() } else { error };
            let unpacked =
                Self::packed(path, |archive, place| temporary(|file| archive.unpack(place, file)));
            unpacked?.ok_or_else(|| Error::from(error).in_file(path))
        });
        Self::from_file(path, file?, may_map)
    }

    /// Runs `job` if `path` names a file that a build has packed in the archive beside it.
    pub(super) fn packed<T>(
        path: &Path,
        job: impl FnOnce(&Archive<'_>, Range<u64>) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some((archive, name)) = archive_of(path).filter(|(archive, _)| archive.is_file())
        else {
            return Ok(None);
        };
        let input = Self::open(&archive)?;
        let (read, len) = (|range| input.copy(range), input.size().unwrap_or(0));
        let outcome = Archive::open(&read, len)
            .and_then(|opened| opened.find(name).map(|place| job(&opened, place)).transpose());
        input.check_unchanged().and(outcome).map_err(|error| error.in_file(archive))
    }

    /// Opens another file of the build that this one is of.
    pub(crate) fn beside(&self, name: &str) -> Result<Self> {
        let path = self.path.with_file_name(name);
        // A pipe would wait for a writer.
        if path.exists() && !path.is_file() {
            return Err(Error::from(io::Error::from(io::ErrorKind::NotFound)).in_file(path));
        }
        Self::open(path)
    }

    /// A regular file is read from its start, and anything else as a stream.
    pub(crate) fn from_file(path: &Path, file: File, may_map: Option<MayMap>) -> Result<Self> {
        let found = file.metadata().map_err(|error| Error::from(error).in_file(path))?;
        if !found.is_file() {
            #[cfg(target_os = "linux")]
            let file = super::pipe::Relay::new(file);
            return Ok(Self::from_reader(path, file));
        }
        let map = may_map.and_then(|may_map| Map::new(&file, may_map).ok());
        let opened = Opened { file: file.into(), stamp: found.into() };
        let bytes = match map.filter(|map| map.len() as u64 == opened.stamp.len) {
            Some(map) => InputBytes::Mapped(map, opened),
            None => InputBytes::File(opened),
        };
        Ok(Self { path: path.to_owned(), bytes })
    }

    /// The same bytes, standing for the file at `path`.
    pub(crate) fn named(self, path: &Path) -> Self {
        Self { path: path.to_owned(), ..self }
    }

    /// The bytes as they are after `splices`, which are not copied. It must be no stream.
    pub(crate) fn edited(self: &Arc<Self>, splices: Vec<Splice>) -> Self {
        let bytes = InputBytes::Edited(self.clone(), Spliced::new(splices));
        Self { path: self.path.clone(), bytes }
    }

    /// Copies all of it to `out`, a piece at a time. It must be no stream.
    pub(crate) fn write_to(&self, out: &mut dyn Write, progress: &Progress) -> Result<()> {
        let (size, mut buffer) = (self.size().unwrap_or(0), vec![0; 1 << 18]);
        for start in (0..size).step_by(buffer.len()) {
            progress.check()?;
            buffer.truncate((size - start).try_into().unwrap_or(usize::MAX));
            self.fill(start, &mut buffer)?;
            out.write_all(&buffer)?;
        }
        self.check_unchanged()
    }

    /// Copies a stream to a temporary file, for jobs that go back to earlier bytes.
    pub(crate) fn spooled(self) -> Result<Self> {
        Ok(self.spool()?.unwrap_or(self))
    }

    /// The copy that [`Self::spooled`] makes, if this is a stream.
    pub(crate) fn spool(&self) -> Result<Option<Self>> {
        let InputBytes::Stream(reader) = &self.bytes else { return Ok(None) };
        let copy = temporary(|file| Ok(io::copy(&mut *lock(reader), file).map(drop)?));
        Self::from_file(&self.path, copy.map_err(|it| it.in_file(&self.path))?, None).map(Some)
    }

    /// The first bytes. A stream gives them again.
    pub(super) fn peek(&self, len: u64) -> Result<Cow<'_, [u8]>> {
        let InputBytes::Stream(reader) = &self.bytes else { return self.read(0..len) };
        let (mut reader, mut start) = (lock(reader), Vec::new());
        (&mut *reader).take(len).read_to_end(&mut start).map_err(|error| self.blame(error))?;
        let rest = std::mem::replace(&mut *reader, Box::new(io::empty()));
        *reader = Box::new(io::Cursor::new(start.clone()).chain(rest));
        Ok(start.into())
    }

    /// The bytes of `range`, cut short at the end of the input.
    pub(crate) fn read(&self, range: Range<u64>) -> Result<Cow<'_, [u8]>> {
        let Some(bytes) = self.in_memory() else { return self.copy(range).map(Cow::Owned) };
        let end = range.end.min(bytes.len() as u64);
        Ok(Cow::Borrowed(&bytes[range.start.min(end) as usize..end as usize]))
    }

    /// The same as [`Self::read`], but it goes around a mapping, whose pages would stay resident.
    pub(crate) fn copy(&self, range: Range<u64>) -> Result<Vec<u8>> {
        if let InputBytes::Memory(_) = self.bytes {
            return self.read(range).map(Cow::into_owned);
        }
        let size = self.size().ok_or_else(|| {
            let error = Error::new(ErrorKind::Usage, "a stream cannot be read a second time");
            error.with_remedy("load it from a file or from bytes").in_file(&self.path)
        })?;
        let (end, mut bytes) = (range.end.min(size), Vec::new());
        let len = usize::try_from(end.saturating_sub(range.start)).unwrap_or(usize::MAX);
        sys::fallible(|| bytes.try_reserve_exact(len)).map_err(|error| self.blame(error.into()))?;
        bytes.resize(len, 0);
        self.fill(range.start, &mut bytes)?;
        Ok(bytes)
    }

    /// Fails if the file is no longer what was opened. Call it before trusting what was read.
    pub(crate) fn check_unchanged(&self) -> Result<()> {
        let opened = match &self.bytes {
            InputBytes::Mapped(_, opened) | InputBytes::File(opened) => opened,
            InputBytes::Edited(old, _) => return old.check_unchanged(),
            InputBytes::Memory(_) | InputBytes::Stream(_) => return Ok(()),
        };
        if opened.stamp == opened.file.metadata().map_err(|error| self.blame(error))?.into() {
            return Ok(());
        }
        Err(changed(&self.path))
    }

    /// That of the file when it was opened. Memory and streams have none.
    pub(crate) fn stamp(&self) -> Option<Stamp> {
        match &self.bytes {
            InputBytes::Mapped(_, opened) | InputBytes::File(opened) => Some(opened.stamp),
            InputBytes::Memory(_) | InputBytes::Stream(_) | InputBytes::Edited(..) => None,
        }
    }

    pub(crate) fn access(&self) -> Access<'_> {
        match &self.bytes {
            InputBytes::Mapped(map, _) => Access::Mapped(map),
            InputBytes::Memory(bytes) => Access::Memory(bytes),
            InputBytes::Edited(old, edit) if edit.is_empty() => old.access(),
            InputBytes::File(_) | InputBytes::Edited(..) => Access::Positioned,
            InputBytes::Stream(reader) => Access::Stream(reader),
        }
    }

    fn in_memory(&self) -> Option<&[u8]> {
        match &self.bytes {
            InputBytes::Mapped(map, _) => Some(map),
            InputBytes::Memory(bytes) => Some(bytes),
            InputBytes::File(_) | InputBytes::Stream(_) | InputBytes::Edited(..) => None,
        }
    }

    /// Fills `buffer` from `offset` of a file that was long enough when it was opened.
    pub(crate) fn fill(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        let opened = match &self.bytes {
            InputBytes::Mapped(_, opened) | InputBytes::File(opened) => opened,
            InputBytes::Memory(bytes) => {
                return bytes.read_exact_at(buffer, offset).map_err(|error| self.blame(error));
            }
            InputBytes::Edited(old, edit) => {
                return edit.fill(offset, buffer, |offset, part| old.fill(offset, part));
            }
            InputBytes::Stream(_) => return Err(self.blame(io::ErrorKind::NotSeekable.into())),
        };
        opened.file.read_exact_at(buffer, offset).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => changed(&self.path),
            _ => self.blame(error),
        })
    }

    pub(crate) fn blame(&self, error: io::Error) -> Error {
        Error::from(error).in_file(&self.path)
    }
}

/// A file without a name, with what `fill` writes.
fn temporary(fill: impl FnOnce(&mut File) -> Result<()>) -> Result<File> {
    let elsewhere = |error: Error| {
        let folder = std::env::temp_dir();
        let (folder, variable) = (folder.display(), if cfg!(windows) { "TMP" } else { "TMPDIR" });
        error.with_remedy(format!("it is copied to {folder}; set {variable} to another folder"))
    };
    let mut file = tempfile::tempfile().map_err(|error| elsewhere(error.into()))?;
    fill(&mut file).map(|()| file).map_err(|error| match error.io_error().map(io::Error::kind) {
        Some(io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded) => elsewhere(error),
        _ => error,
    })
}

impl std::fmt::Debug for Input {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Input").field("path", &self.path).field("size", &self.size()).finish()
    }
}

/// The error for a file that was truncated or rewritten under us.
pub(crate) fn changed(path: &Path) -> Error {
    Error::new(ErrorKind::Changed, "the file changed while it was read")
        .with_remedy("run again once nothing is writing to it")
        .in_file(path)
}
