//! Findings for people.

use std::io::{self, Write};

use foldhash::{HashMap, HashSet};

use crate::analysis::check::{Finding, Subject, Weight};
use crate::base::text::{counted, printable};
use crate::unity::line;
use crate::unity::{Code, Guid, Severity};

/// Of the warnings that come in crowds, how many are shown, and what the rest are called.
const CROWDS: [(u64, &str); 4] = [
    (0, "about guids that may belong to packages that are not in the checkout"),
    (0, "about references that Unity does not use"),
    (10, "about missing .meta files"),
    (10, "about .meta files without an asset"),
];

const LISTS_ALL: &str = "--format ndjson lists all";

/// In how many files a warning about one asset is shown.
const MOST_FILES: u8 = 3;

/// Keeps the warnings from burying the errors: it shows one about an asset once in each of a few
/// files, and sums up the [crowds](CROWDS) at the end.
#[derive(Default)]
pub(super) struct FindingText {
    location: String,
    warned_of: HashSet<Guid>,
    /// In how many files each has been warned of.
    files: HashMap<(Code, Guid), u8>,
    repeats: u64,
    later_repeats: u64,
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
        } else if let (Severity::Warning, Subject::Asset(guid)) = (severity, finding.subject) {
            let files = self.files.entry((*code, guid)).or_default();
            if self.warned_of.contains(&guid) {
                self.repeats += 1;
                return Ok(());
            } else if *files == MOST_FILES {
                self.later_repeats += 1;
                return Ok(());
            }
            *files += 1;
            self.warned_of.insert(guid);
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
        let crowds = self.crowds.into_iter().zip(CROWDS);
        for (count, (shown, about)) in
            crowds.chain([(self.later_repeats, (0, "about the same assets in other files"))])
        {
            if count > shown {
                let noun = if shown == 0 { "warning" } else { "more warning" };
                writeln!(out, "{} {about}; {LISTS_ALL}", counted(count - shown, noun))?;
            }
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
