//! Writing findings as they come.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::sarif;
use super::text::{FindingText, sentence};
use crate::analysis::check::{Finding, Summary};
use crate::base::text::printable;
use crate::base::{Json, Result};
use crate::files::absolute;
use crate::output::document::{Quoted, SCHEMA_VERSION, around_list};
use crate::unity::FileId;
use crate::unity::line;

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
}

impl<W: Write> FindingWriter<W> {
    pub(crate) fn start(mut out: W, format: FindingFormat) -> Result<Self> {
        out.write_all(&format.frame(Summary::default())[0])?;
        let (json, location) = Default::default();
        let here = absolute(Path::new("."));
        Ok(Self { out, format, here, location, json, is_empty: true, text: FindingText::default() })
    }

    pub(crate) fn add(&mut self, finding: &Finding) -> Result<()> {
        if self.location.0.as_os_str() != finding.location.as_os_str() {
            // Editors and code hosts look for a file from the working directory, not the project.
            let location = finding.location.strip_prefix(&self.here).unwrap_or(&finding.location);
            let location = location.strip_prefix(".").unwrap_or(location);
            let shown = location.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            self.location = (finding.location.clone(), shown);
        }
        let shown = &self.location.1;
        let comma = if std::mem::take(&mut self.is_empty) { "" } else { "," };
        let json = &mut self.json;
        json.truncate(0);
        match self.format {
            FindingFormat::Text => return Ok(self.text.add(&mut self.out, finding, shown)?),
            FindingFormat::Github => return Ok(annotate(&mut self.out, finding, shown)?),
            FindingFormat::Json => json.raw(comma).value(&FindingRecord::new(finding, shown)),
            FindingFormat::Ndjson => json.value(&FindingRecord::new(finding, shown)).raw("\n"),
            FindingFormat::Sarif => json.raw(comma).value(&sarif::result(finding, shown)),
        };
        Ok(self.out.write_all(json.as_bytes())?)
    }

    pub(crate) fn finish(mut self, summary: &Summary) -> Result<()> {
        self.text.finish(&mut self.out)?;
        Ok(self.out.write_all(&self.format.frame(*summary)[1])?)
    }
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
    fn frame(self, summary: Summary) -> [Vec<u8>; 2] {
        match self {
            Self::Json => around_list(
                &CheckDocument { schema_version: SCHEMA_VERSION, findings: [], summary },
                "findings",
            ),
            Self::Sarif => around_list(&sarif::log(&summary), "results"),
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
