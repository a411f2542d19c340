//! Writing findings as they come.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::sarif;
use super::selection::ResultSelection;
use super::text::{FindingText, sentence};
use crate::analysis::check::{Finding, Summary};
use crate::base::text::{counted, printable};
use crate::base::{Json, Result};
use crate::files::{NAMELESS, absolute, relative, slashed};
use crate::output::document::{Quoted, SCHEMA_VERSION, around_list};
use crate::unity::FileId;
use crate::unity::line;

/// For each step of a workflow and each level.
const SHOWN_ANNOTATIONS: u64 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command has them all"))]
pub(crate) enum FindingFormat {
    /// For people
    Text,
    /// One JSON document
    Json,
    /// One JSON object a line
    Ndjson,
    /// SARIF 2.1.0, for code scanning
    Sarif,
    /// Annotations for GitHub Actions
    Github,
}

pub(crate) struct FindingWriter<W> {
    out: W,
    format: FindingFormat,
    here: PathBuf,
    /// That of the last finding, and how it is shown.
    location: (PathBuf, String),
    json: Json,
    is_empty: bool,
    text: FindingText,
    results: ResultSelection,
}

impl<W: Write> FindingWriter<W> {
    pub(crate) fn start(mut out: W, format: FindingFormat) -> Result<Self> {
        out.write_all(&format.frame(Summary::default(), None)[0])?;
        let (json, location, text, results) = Default::default();
        let here = absolute(Path::new("."));
        Ok(Self { out, format, here, location, json, is_empty: true, text, results })
    }

    pub(crate) fn add(&mut self, finding: &Finding) -> Result<()> {
        if self.location.0.as_os_str() != finding.location.as_os_str() {
            self.location = (finding.location.clone(), self.shown(&finding.location));
        }
        let shown = &self.location.1;
        let comma = if std::mem::take(&mut self.is_empty) { "" } else { "," };
        let json = &mut self.json;
        json.truncate(0);
        match self.format {
            FindingFormat::Text => return Ok(self.text.add(&mut self.out, finding, shown)?),
            FindingFormat::Github => return Ok(annotate(&mut self.out, finding, shown)?),
            FindingFormat::Sarif => {
                let result = || json.value(&sarif::result(finding, shown)).as_bytes().to_vec();
                self.results.add(finding.severity, result);
                return Ok(());
            }
            FindingFormat::Json => json.raw(comma).value(&FindingRecord::new(finding, shown)),
            FindingFormat::Ndjson => json.value(&FindingRecord::new(finding, shown)).raw("\n"),
        };
        Ok(self.out.write_all(json.as_bytes())?)
    }

    /// Editors look for a file from the working directory, and code hosts from the repository.
    fn shown(&self, location: &Path) -> String {
        let in_repository = || {
            let file = absolute(location);
            let top = top_of_repository(&self.here).filter(|top| file.starts_with(top));
            Some(relative(top.or_else(|| top_of_repository(&file))?, &file))
        };
        let is_for_host = matches!(self.format, FindingFormat::Sarif | FindingFormat::Github);
        let is_file = location.as_os_str() != NAMELESS;
        (is_for_host && is_file).then(in_repository).flatten().unwrap_or_else(|| {
            let location = location.strip_prefix(&self.here).unwrap_or(location);
            slashed(location.strip_prefix(".").unwrap_or(location))
        })
    }

    /// Returns a note for the user, if the output lacks some findings.
    pub(crate) fn finish(mut self, summary: &Summary) -> Result<Option<String>> {
        self.text.finish(&mut self.out)?;
        let (results, left_out) = self.results.finish()?;
        self.out.write_all(&results.join(&b','))?;
        let note = (left_out > 0).then(|| {
            let count = counted(left_out, "finding");
            format!("the log leaves out {count}, or GitHub would reject it; --format json has all")
        });
        self.out.write_all(&self.format.frame(*summary, note.as_deref())[1])?;
        Ok(note)
    }
}

fn top_of_repository(place: &Path) -> Option<&Path> {
    place.ancestors().find(|folder| folder.join(".git").exists())
}

#[derive(Serialize)]
struct FindingRecord<'a> {
    file: &'a str,
    line: Option<u64>,
    path: Option<&'a str>,
    severity: &'a str,
    code: &'a str,
    message: &'a str,
    remedy: &'a str,
    excerpt: &'a str,
    id: Option<Quoted<FileId>>,
    location: &'a str,
}

impl<'a> FindingRecord<'a> {
    fn new(finding: &'a Finding, location: &'a str) -> Self {
        let Finding { file, line, message, remedy, excerpt, .. } = finding;
        let (severity, code) = (finding.severity.as_str(), finding.code.as_str());
        let (path, id) = (finding.path.as_deref(), finding.id.map(Quoted));
        Self {
            file,
            line: line::shown(*line),
            path,
            severity,
            code,
            message,
            remedy,
            excerpt,
            id,
            location,
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CheckDocument {
    schema_version: u32,
    findings: [(); 0],
    #[serde(with = "SummaryRecord")]
    summary: Summary,
}

#[derive(Serialize)]
#[serde(remote = "Summary")]
struct SummaryRecord {
    files: u64,
    errors: u64,
    warnings: u64,
    baselined: u64,
    failed: u64,
}

impl FindingFormat {
    /// What comes before the findings, and after them.
    fn frame(self, summary: Summary, note: Option<&str>) -> [Vec<u8>; 2] {
        match self {
            Self::Json => around_list(
                &CheckDocument { schema_version: SCHEMA_VERSION, findings: [], summary },
                "findings",
            ),
            Self::Sarif => around_list(&sarif::log(&summary, note), "results"),
            Self::Github if summary.errors.max(summary.warnings) > SHOWN_ANNOTATIONS => {
                let notice = format!(
                    "::notice title=sceneskim::{} and {}. GitHub shows {SHOWN_ANNOTATIONS} of each; \
                     the log of this step has all.\n",
                    counted(summary.errors, "error"),
                    counted(summary.warnings, "warning"),
                );
                [Vec::new(), notice.into()]
            }
            Self::Text | Self::Ndjson | Self::Github => Default::default(),
        }
    }
}

/// A workflow command, escaped so that no name can end it or start another.
fn annotate(out: &mut impl Write, finding: &Finding, location: &str) -> std::io::Result<()> {
    let data = |text: &str| {
        printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
    };
    let file = data(location).replace(':', "%3A").replace(',', "%2C");
    let message = data(format!("{}\n{}", sentence(finding), finding.excerpt).trim_end());
    let (level, code) = (finding.severity.as_str(), finding.code.as_str());
    let line = line::shown(finding.line).map(|line| format!(",line={line}")).unwrap_or_default();
    writeln!(out, "::{level} file={file}{line},title={code}::{message}")
}
