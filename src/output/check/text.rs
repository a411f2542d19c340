//! Findings for people.

use std::io::{self, Write};

use foldhash::HashSet;

use crate::analysis::check::{Finding, Subject, Weight};
use crate::base::text::{counted, printable};
use crate::unity::line;
use crate::unity::{Code, Guid, Severity};

/// Of the warnings that come in crowds, how many are shown, and what the rest are called.
const CROWDS: [(u64, &str); 4] = [
    (0, "about guids that may belong to packages that are not in the checkout"),
    (3, "about references that Unity does not use"),
    (10, "about missing .meta files"),
    (10, "about .meta files without an asset"),
];

const LISTS_ALL: &str = "--format ndjson lists all";

/// Keeps the warnings from burying the errors: it shows one about an asset once in each file, and
/// sums up the [crowds](CROWDS) at the end.
#[derive(Default)]
pub(super) struct FindingText {
    location: String,
    warned_of: HashSet<Guid>,
    repeats: u64,
    crowds: [u64; CROWDS.len()],
}

fn crowd_of(finding: &Finding) -> Option<usize> {
    match (finding.weight, finding.code) {
        _ if finding.severity == Severity::Error => None,
        (Weight::MayBePackaged, _) => Some(0),
        (Weight::Idle, _) => Some(1),
        (_, Code::MissingMeta) => Some(2),
        (_, Code::OrphanMeta) => Some(3),
        _ => None,
    }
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
        if let Some(crowd) = crowd_of(finding) {
            self.crowds[crowd] += 1;
            if self.crowds[crowd] > CROWDS[crowd].0 {
                return Ok(());
            }
        } else if let (Severity::Warning, Subject::Asset(guid)) = (severity, finding.subject)
            && !self.warned_of.insert(guid)
        {
            self.repeats += 1;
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

    fn end_file(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.warned_of = HashSet::default();
        let repeats @ 1.. = std::mem::take(&mut self.repeats) else { return Ok(()) };
        let (file, more) = (printable(&self.location), counted(repeats, "more warning"));
        writeln!(out, "{file}: {more} about the same assets; {LISTS_ALL}\n")
    }

    pub(super) fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.end_file(out)?;
        for (count, (shown, about)) in
            self.crowds.into_iter().zip(CROWDS).filter(|(count, (shown, _))| count > shown)
        {
            let warnings =
                counted(count - shown, if shown == 0 { "warning" } else { "more warning" });
            writeln!(out, "{warnings} {about}; {LISTS_ALL}")?;
        }
        Ok(())
    }
}

/// The whole finding in one sentence, for formats that have no place for its parts.
pub(super) fn sentence(Finding { path, message, remedy, .. }: &Finding) -> String {
    match path {
        Some(path) => format!("{path}: {message}; {remedy}"),
        None => format!("{message}; {remedy}"),
    }
}
