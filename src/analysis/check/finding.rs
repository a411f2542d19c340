//! What a check yields.

use std::borrow::Cow;
use std::path::PathBuf;

use crate::unity::{Cause, Code, FileId, Guid, Problem, Severity};

/// One fault, at one place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The file, relative to its project and with `/`.
    pub file: String,
    /// The file, as it can be opened from the working directory.
    pub location: PathBuf,
    /// Counted from 1.
    pub line: u64,
    /// The path of the object in the expanded hierarchy, if the block belongs to one. A path of
    /// more than 4 KiB has `…` in place of its start.
    pub path: Option<String>,
    /// The block that the fault is in.
    pub id: Option<FileId>,
    /// An error fails the check.
    pub severity: Severity,
    /// The kind of fault.
    pub code: Code,
    /// What is wrong.
    pub message: String,
    /// The line as written, cut off after 200 bytes. Empty for a file that is not text.
    pub excerpt: String,
    /// What to do about it.
    pub remedy: String,
    pub(crate) subject: Subject,
}

/// The totals of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The files that were looked at.
    pub files: u64,
    /// The errors that were reported.
    pub errors: u64,
    /// The warnings that were reported.
    pub warnings: u64,
    /// The findings that the baseline accepted.
    pub baselined: u64,
    /// The files that should have been checked and could not be. Each is one of the errors.
    pub failed: u64,
}

/// What a finding is about, in terms that outlast edits to the file and rewordings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    None,
    Block(FileId),
    Asset(Guid),
}

/// A finding that has no file, path or excerpt yet.
pub(super) struct Note {
    pub(super) line: u64,
    /// Null outside any block.
    pub(super) id: FileId,
    /// The GameObject that the block names, in case none lists it.
    pub(super) owner: FileId,
    pub(super) verdict: Verdict,
}

/// What is wrong, wherever it is.
pub(super) struct Verdict {
    pub(super) code: Code,
    pub(super) severity: Severity,
    pub(super) subject: Subject,
    pub(super) message: String,
    pub(super) remedy: Cow<'static, str>,
}

impl Verdict {
    pub(super) fn error(code: Code, about: Subject, message: String, remedy: &'static str) -> Self {
        Self { code, severity: Severity::Error, subject: about, message, remedy: remedy.into() }
    }

    pub(super) fn softened(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub(super) fn of_problem(Problem { cause, count, .. }: &Problem) -> Self {
        let (mut message, remedy) = cause.wording();
        let mut remedy = Cow::Borrowed(remedy);
        // The reason why a source is unreadable ends in its own remedy.
        if remedy.is_empty() {
            remedy = match message.rsplit_once("; ") {
                Some((cause, own)) => {
                    let (len, own) = (cause.len(), own.to_owned());
                    message.truncate(len);
                    own.into()
                }
                None => "restore the source from version control".into(),
            };
        }
        if *count > 1 {
            message += &format!(" ({count} times in this block)");
        }
        let subject = match *cause {
            Cause::Dangling(_, id) => Subject::Block(id),
            Cause::MissingSource(Some(guid)) => Subject::Asset(guid),
            _ => Subject::None,
        };
        Self { code: cause.code(), severity: cause.severity(), subject, message, remedy }
    }
}
