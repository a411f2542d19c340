//! Where results go: standard output, or a file that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use clap::Args;

use crate::base::{Error, ErrorKind, Result};
use crate::files::{AssetType, Disk, FileKind};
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
    pub(super) fn write<T>(&self, job: impl FnOnce(Sink<'_>) -> Result<T>) -> Result<T> {
        match &self.output {
            Some(path) if path != Path::new("-") => write_file(path, job),
            _ => buffered(stdout()?, job).map_err(|error| blame(error, Path::new("<stdout>"))),
        }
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

/// Replaces the file at `path` in one step.
pub(crate) fn write_file<T>(path: &Path, job: impl FnOnce(Sink<'_>) -> Result<T>) -> Result<T> {
    let attempt = || {
        // A device or a named pipe cannot be replaced, and a link should stay a link.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return buffered(File::options().write(true).open(path)?, job);
        }
        if is_unitys(path) {
            let error = Error::new(ErrorKind::Usage, "the output would replace a Unity file");
            return Err(error.with_remedy("choose another name").in_file(path));
        }
        let mut file = AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path))?;
        let result = buffered(&mut file, job)?;
        file.commit()?;
        Ok(result)
    };
    attempt().map_err(|error| blame(error, path))
}

/// No command writes such a file, so it can only be an input that was named by mistake.
fn is_unitys(path: &Path) -> bool {
    let meant = AssetType::of(path);
    match FileKind::of_file(&Disk, path) {
        Some(FileKind::Yaml | FileKind::Serialized | FileKind::Meta | FileKind::LoneCr) => true,
        None | Some(FileKind::Empty | FileKind::Json) => false,
        Some(_) => meant.is_serialized() || meant == AssetType::Meta,
    }
}

fn buffered<T>(out: impl Write + Send, job: impl FnOnce(Sink<'_>) -> Result<T>) -> Result<T> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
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

#[cfg(not(unix))]
fn stdout() -> io::Result<io::Stdout> {
    Ok(io::stdout())
}
