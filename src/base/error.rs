//! The one error type, for jobs that cannot be done. Damage that leaves something to read is a
//! [`Diagnostic`](crate::Diagnostic) instead.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use super::text::printable;

/// The result of anything in this crate that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done. It displays as `file:line: cause; remedy`.
pub struct Error(Box<ErrorParts>);

#[derive(Debug)]
struct ErrorParts {
    kind: ErrorKind,
    cause: String,
    remedy: Option<String>,
    file: Option<PathBuf>,
    line: Option<u64>,
    offset: Option<u64>,
    source: Option<Box<dyn std::error::Error + Send + Sync>>,
}

/// The sort of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Reading or writing failed; [`Error::io_error`] has the system's reason.
    Io,
    /// Unity wrote the file in a binary format that is not known or has damaged tables, or the job
    /// needs text.
    Binary,
    /// The file is a Git LFS pointer, not the content.
    LfsPointer,
    /// The file is empty, or in some other format.
    Foreign,
    /// The content breaks its format.
    Malformed,
    /// The file changed while it was read.
    Changed,
    /// The job would pass a stated limit.
    Limit,
    /// The object, block or asset that was asked for does not exist.
    NotFound,
    /// The request itself is wrong or ambiguous.
    Usage,
    /// [`Progress::cancel`](crate::Progress::cancel) was called.
    Cancelled,
    /// A callback has failed with an error of its own; see [`Error::other`].
    Other,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        let (remedy, file, line, offset, source) = (None, None, None, None, None);
        Self(Box::new(ErrorParts { kind, cause, remedy, file, line, offset, source }))
    }

    /// An error of your own, with which a callback stops its job. It becomes the
    /// [`source`](std::error::Error::source).
    ///
    /// ```
    /// use sceneskim::{Error, ErrorKind, Input};
    ///
    /// let input = Input::open("testdata/sample/Assets/Scenes/Main.unity")?;
    /// let stopped = input.scan(|block| Some(block.id()), |_| Err(Error::other("seen enough")));
    /// assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Other);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn other(source: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        let source = source.into();
        let mut error = Self::new(ErrorKind::Other, source.to_string());
        error.0.source = Some(source);
        error
    }

    pub(crate) fn with_remedy(mut self, remedy: impl Into<String>) -> Self {
        self.0.remedy = Some(remedy.into());
        self
    }

    /// Names the file, unless a layer closer to the fault already has.
    pub(crate) fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.0.file.get_or_insert_with(|| file.as_ref().to_owned());
        self
    }

    /// Gives the file another name.
    #[cfg(feature = "cli")]
    pub(crate) fn renamed(mut self, file: impl Into<PathBuf>) -> Self {
        self.0.file = Some(file.into());
        self
    }

    /// Line 0 is none.
    pub(crate) fn at_line(mut self, line: u64) -> Self {
        self.0.line = Some(line).filter(|&line| line > 0);
        self
    }

    pub(crate) fn at_offset(mut self, offset: u64) -> Self {
        self.0.offset = Some(offset);
        self
    }

    /// The same error once more, for a cache that must tell it to many callers.
    pub(crate) fn again(&self) -> Self {
        let ErrorParts { kind, line, offset, ref cause, ref remedy, ref file, .. } = *self.0;
        let same = |io: &io::Error| {
            io.raw_os_error().map_or(io.kind().into(), io::Error::from_raw_os_error).into()
        };
        let (cause, remedy, file) = (cause.clone(), remedy.clone(), file.clone());
        let source = self.io_error().map(same);
        Self(Box::new(ErrorParts { kind, cause, remedy, file, line, offset, source }))
    }

    /// Says the cause in other words.
    pub(crate) fn with_cause(mut self, cause: String) -> Self {
        self.0.cause = cause;
        self
    }

    /// Whether the system kept us from a file that is there, so that its content is unknown.
    pub(crate) fn is_obstacle(&self) -> bool {
        self.io_error().is_some_and(|io| match io.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => false,
            // On Windows no file can have such a name. Elsewhere the path is too long to follow.
            io::ErrorKind::InvalidFilename => !cfg!(windows),
            _ => true,
        })
    }

    /// The cause and the remedy, apart.
    pub(crate) fn wording(&self) -> (&str, Option<&str>) {
        (&self.0.cause, self.0.remedy.as_deref())
    }

    /// The cause and the remedy, without the place.
    pub(crate) fn reason(&self) -> String {
        match &self.0.remedy {
            Some(remedy) => format!("{}; {remedy}", self.0.cause),
            None => self.0.cause.clone(),
        }
    }

    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file at fault.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The line at fault in a text file, counted from 1.
    pub fn line(&self) -> Option<u64> {
        self.0.line
    }

    /// The byte offset of the fault.
    pub fn offset(&self) -> Option<u64> {
        self.0.offset
    }

    /// The system's error, for [`ErrorKind::Io`].
    pub fn io_error(&self) -> Option<&io::Error> {
        self.0.source.as_ref().filter(|_| self.kind() != ErrorKind::Other)?.downcast_ref()
    }
}

/// Whether Windows keeps us from a file because another program has it open.
pub(crate) fn is_in_use(error: &io::Error) -> bool {
    const SHARING_AND_LOCK_VIOLATION: [Option<i32>; 2] = [Some(32), Some(33)];
    cfg!(windows) && SHARING_AND_LOCK_VIOLATION.contains(&error.raw_os_error())
}

impl From<io::Error> for Error {
    fn from(io: io::Error) -> Self {
        let mut error = Self::new(ErrorKind::Io, io.to_string());
        error.0.remedy = match io.kind() {
            _ if is_in_use(&io) => Some("close it in the program that has it open"),
            io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename => Some("check the path"),
            io::ErrorKind::PermissionDenied => Some("check its permissions"),
            io::ErrorKind::IsADirectory => Some("name a file"),
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                Some("free some space, or write elsewhere")
            }
            io::ErrorKind::FileTooLarge => Some("raise `ulimit -f`, or write elsewhere"),
            io::ErrorKind::OutOfMemory => Some("allow it more memory"),
            _ => None,
        }
        .map(String::from);
        error.0.source = Some(io.into());
        error
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file().map(Path::to_string_lossy);
        match (file.as_deref().map(printable), self.line()) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        if let (Some(offset), None) = (self.offset(), self.line()) {
            write!(f, "at byte {offset}: ")?;
        }
        f.write_str(&printable(&self.reason()))
    }
}

/// A `main` that returns an error prints this. `{:#?}` gives its parts.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() { self.0.fmt(f) } else { fmt::Display::fmt(self, f) }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&**self.0.source.as_ref()?)
    }
}
