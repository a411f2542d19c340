//! Where results go: standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use clap::Args;

use super::descriptor;
use super::exit::IS_CLOSED;
use crate::base::{Error, Result};
use crate::files::write_whole;
use crate::output::indented::Indented;

/// What a command writes its result to.
pub(crate) type Sink<'a> = &'a mut (dyn Write + Send);

#[derive(Args)]
pub(crate) struct OutputArgs {
    /// Write to FILE, which appears whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputArgs {
    /// Whether the result goes to a terminal.
    pub(super) fn is_terminal(&self) -> bool {
        self.output.is_none() && io::IsTerminal::is_terminal(&io::stdout())
    }

    /// Runs `job` on the destination. If it fails, an earlier file of that name is untouched.
    ///
    /// If the reader of a pipe leaves, the job goes on unheard, so that it reaches its verdict.
    pub(super) fn write<T>(&self, job: impl FnOnce(Sink<'_>) -> Result<T>) -> Result<T> {
        write_file(self.output.as_deref().unwrap_or(Path::new("-")), job)
    }

    /// As [`Self::write`], indenting the JSON that `job` writes if `pretty` is set.
    pub(super) fn write_json<T>(
        &self,
        pretty: bool,
        job: impl FnOnce(Sink<'_>) -> Result<T>,
    ) -> Result<T> {
        self.write(|out| if pretty { job(&mut Indented::new(out)) } else { job(out) })
    }
}

/// For a job whose verdict is known before it writes, and that so may end with its reader.
pub(super) fn while_read(out: Sink<'_>, job: impl FnOnce(Sink<'_>) -> Result<()>) -> Result<()> {
    job(&mut WhileRead(out))
        .or_else(|error| if IS_CLOSED.load(Relaxed) { Ok(()) } else { Err(error) })
}

/// Replaces the file at `path` in one step. `-` is standard output.
pub(crate) fn write_file<T>(path: &Path, job: impl FnOnce(Sink<'_>) -> Result<T>) -> Result<T> {
    if path == Path::new("-") {
        return buffered(stdout()?, job).map_err(|error| blame(error, Path::new("<stdout>")));
    }
    let attempt = || {
        if let Some(open) = descriptor::named_by(path) {
            return buffered(open?, job);
        }
        // A device or a named pipe cannot be replaced, and a link should stay a link.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return buffered(File::options().write(true).open(path)?, job);
        }
        write_whole(path, |file| buffered(file, job))
    };
    attempt().map_err(|error| blame(error, path))
}

/// Drops what comes after the reader has left.
struct Closable<W>(Option<W>);

impl<W: Write> Write for Closable<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.0.as_mut().map(|out| out.write(bytes)) {
            Some(Err(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.0 = None;
                IS_CLOSED.store(true, Relaxed);
                Ok(bytes.len())
            }
            written => written.unwrap_or(Ok(bytes.len())),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.as_mut().map_or(Ok(()), Write::flush)
    }
}

/// Fails once the reader has left.
struct WhileRead<'a>(Sink<'a>);

impl Write for WhileRead<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if IS_CLOSED.load(Relaxed) {
            Err(io::ErrorKind::BrokenPipe.into())
        } else {
            self.0.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn buffered<T>(out: impl Write + Send, job: impl FnOnce(Sink<'_>) -> Result<T>) -> Result<T> {
    let mut out = BufWriter::with_capacity(1 << 16, Closable(Some(out)));
    match job(&mut out) {
        Ok(result) => out.flush().map(|()| result).map_err(Error::from),
        Err(error) => {
            // Dropping the writer would flush it, and print the start of a failed result.
            drop(out.into_parts());
            Err(error)
        }
    }
}

/// Input errors name their file, so a nameless I/O error is the output's.
fn blame(error: Error, output: &Path) -> Error {
    if error.io_error().is_some() { error.in_file(output) } else { error }
}

/// Standard output without the line buffer, which would search every byte for newlines.
#[cfg(unix)]
fn stdout() -> io::Result<File> {
    Ok(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?.into())
}

/// A console takes UTF-16, to which only the standard library's writer converts.
#[cfg(windows)]
fn stdout() -> io::Result<Box<dyn Write + Send>> {
    if io::IsTerminal::is_terminal(&io::stdout()) {
        return Ok(Box::new(io::stdout()));
    }
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned()?;
    Ok(Box::new(File::from(handle)))
}
