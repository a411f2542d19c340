//! Findings for people.

use std::io::{self, Write};

use foldhash::HashSet;

use crate::analysis::check::{Finding, Subject};
use crate::base::text::{counted, printable};
use crate::unity::line;
use crate::unity::{Guid, Severity};

/// Shows a warning about one asset once in each file: a package that is not in the checkout would
/// otherwise bury the errors.
#[derive(Default)]
pub(super) struct FindingText {
    location: String,
    warned_of: HashSet<Guid>,
    folded: u64,
}

impl FindingText {
    pub(super) fn add(
        &mut self,
        out: &mut impl Write,
        finding: &Finding,
        location: &str,
    ) -> io::Result<()> {
        if self.location != location {
            self.end_file(out)?;
            self.location = location.into();
        }
        let Finding { line, severity, code, message, excerpt, remedy, .. } = finding;
        if let (Severity::Warning, Subject::Asset(guid)) = (severity, finding.subject)
            && !self.warned_of.insert(guid)
        {
            self.folded += 1;
            return Ok(());
        }
        let (file, severity, code) = (printable(location), severity.as_str(), code.as_str());
        let place = line::suffix(*line);
        writeln!(out, "{file}{place}: {severity}[{code}]: {}", printable(message))?;
        if let Some(path) = &finding.path {
            writeln!(out, "  object: {}", printable(path))?;
        }
        if !excerpt.is_empty() {
            writeln!(out, "  {line:>6} | {}", printable(excerpt))?;
        }
        writeln!(out, "  remedy: {}\n", printable(remedy))
    }

    pub(super) fn end_file(&mut self, out: &mut impl Write) -> io::Result<()> {
        let Self { location, folded, .. } = std::mem::take(self);
        if folded == 0 {
            return Ok(());
        }
        let (file, more) = (printable(&location), counted(folded, "more warning"));
        writeln!(out, "{file}: {more} about the same assets; --format ndjson lists all\n")
    }
}

/// The whole finding in one sentence, for formats that have no place for its parts.
pub(super) fn sentence(Finding { path, message, remedy, .. }: &Finding) -> String {
    match path {
        Some(path) => format!("{path}: {message}; {remedy}"),
        None => format!("{message}; {remedy}"),
    }
}
