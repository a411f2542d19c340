//! What a check yields.

use std::path::PathBuf;

use crate::unity::{Cause, Code, Fault, FileId, Guid, Problem, Severity};

/// One fault, at one place.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The file, relative to its project and with `/`.
    pub file: String,
    /// The file, as it can be opened from the working directory.
    pub location: PathBuf,
    /// Counted from 1. A binary file has none, and gives 0.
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
    pub(crate) weight: Weight,
    /// The GameObject that the block names, which gives the path if none lists the block.
    pub(super) owner: FileId,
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
    /// The findings that the baseline accepted, or that the earlier revision had too.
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

/// What sets a finding apart from the others of its code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Weight {
    #[default]
    Usual,
    /// The guid may well be that of a package that is not in the checkout.
    MayBePackaged,
    /// Unity never uses the reference.
    Idle,
    /// A file could not be checked, which is no less so for having been so before.
    Failure,
}

impl Summary {
    /// Whether the run found nothing to look at.
    #[cfg(feature = "cli")]
    pub(crate) fn is_empty(&self) -> bool {
        self.files + self.errors + self.warnings + self.baselined == 0
    }

    pub(super) fn count(&mut self, finding: &Finding) {
        match finding.severity {
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
        }
        self.failed += u64::from(finding.weight == Weight::Failure);
    }
}

impl Finding {
    /// An error that has no place yet.
    pub(super) fn error(code: Code, subject: Subject, message: String, remedy: &str) -> Self {
        let (file, location, line, path, id, excerpt, owner, weight) = Default::default();
        let (severity, remedy) = (Severity::Error, remedy.into());
        Self {
            file,
            location,
            line,
            path,
            id,
            severity,
            code,
            message,
            excerpt,
            remedy,
            subject,
            weight,
            owner,
        }
    }

    pub(super) fn softened(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// The same about a reference that Unity never uses.
    pub(super) fn idle(self) -> Self {
        let message = self.message + "; Unity does not use this reference";
        Self { message, weight: Weight::Idle, severity: Severity::Warning, ..self }
    }

    /// Whether it says that no asset has a guid, and which.
    pub(super) fn missing_guid(&self) -> Option<Guid> {
        use Code::{MissingAsset, MissingPrefab, MissingScene, MissingScript};
        let Subject::Asset(guid) = self.subject else { return None };
        matches!(self.code, MissingAsset | MissingPrefab | MissingScene | MissingScript)
            .then_some(guid)
    }

    /// The same on `line`, in the block `id`, which is null outside any.
    pub(super) fn at(self, line: u64, id: FileId) -> Self {
        Self { line, id: (!id.is_null()).then_some(id), ..self }
    }

    pub(super) fn of_fault(fault: Fault) -> Self {
        Self::of_problem(&Problem::new(Cause::Text(fault), FileId::NULL, 1, 0))
    }

    pub(super) fn of_problem(Problem { cause, count, line, block, .. }: &Problem) -> Self {
        let (mut message, remedy) = cause.wording();
        let remedy =
            if remedy.is_empty() { "restore the source from version control" } else { remedy };
        if *count > 1 {
            message += &format!(" ({count} times in this block)");
        }
        let subject = match *cause {
            Cause::Dangling(_, id) => Subject::Block(id),
            Cause::MissingSource(Some(guid)) => Subject::Asset(guid),
            _ => Subject::None,
        };
        // Text without a header is no part of the block above it.
        let id = if *cause == Cause::Text(Fault::BrokenHeader) { FileId::NULL } else { *block };
        Self { severity: cause.severity(), ..Self::error(cause.code(), subject, message, remedy) }
            .at(*line, id)
    }
}
