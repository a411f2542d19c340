//! Writing findings as they come.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::sarif;
use super::text::{FindingText, sentence};
use crate::analysis::check::{Finding, Summary};
use crate::base::text::printable;
use crate::base::{Json, Result};
use crate::files::absolute;
use crate::output::document::SCHEMA_VERSION;

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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
    json: Json,
    is_empty: bool,
    text: FindingText,
}

impl<W: Write> FindingWriter<W> {
    pub(crate) fn start(mut out: W, format: FindingFormat) -> Result<Self> {
        let mut json = Json::default();
        match format {
            FindingFormat::Json => {
                json.raw("{").key("schemaVersion").integer(SCHEMA_VERSION).key("findings").raw("[");
            }
            FindingFormat::Sarif => sarif::start(&mut json),
            _ => {}
        }
        out.write_all(json.as_bytes())?;
        let here = absolute(Path::new("."));
        Ok(Self { out, format, here, json, is_empty: true, text: FindingText::default() })
    }

    pub(crate) fn add(&mut self, finding: &Finding) -> Result<()> {
        // Editors and code hosts look for a file from the working directory, not the project.
        let location = finding.location.strip_prefix(&self.here).unwrap_or(&finding.location);
        let location = location.strip_prefix(".").unwrap_or(location);
        let shown = location.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let comma = if std::mem::take(&mut self.is_empty) { "" } else { "," };
        let json = &mut self.json;
        json.truncate(0);
        match self.format {
            FindingFormat::Text => return Ok(self.text.add(&mut self.out, finding, &shown)?),
            FindingFormat::Github => return Ok(annotate(&mut self.out, finding, &shown)?),
            FindingFormat::Json => json.raw(comma).finding(finding, &shown),
            FindingFormat::Ndjson => json.finding(finding, &shown).raw("\n"),
            FindingFormat::Sarif => sarif::result(json.raw(comma), finding, &shown),
        };
        Ok(self.out.write_all(json.as_bytes())?)
    }

    pub(crate) fn finish(mut self, summary: &Summary) -> Result<()> {
        let json = &mut self.json;
        json.truncate(0);
        match self.format {
            FindingFormat::Text => self.text.end_file(&mut self.out)?,
            FindingFormat::Json => {
                let Summary { files, errors, warnings, baselined, failed } = *summary;
                json.raw("]").key("summary").raw("{").key("files").integer(files);
                json.key("errors").integer(errors).key("warnings").integer(warnings);
                json.key("baselined").integer(baselined).key("failed").integer(failed).raw("}}\n");
            }
            FindingFormat::Sarif => sarif::finish(json, summary),
            FindingFormat::Ndjson | FindingFormat::Github => {}
        }
        Ok(self.out.write_all(json.as_bytes())?)
    }
}

impl Json {
    fn finding(&mut self, finding: &Finding, location: &str) -> &mut Self {
        self.raw("{").key("file").string(&finding.file).key("line").integer(finding.line);
        self.key("path").nullable(finding.path.as_deref(), Self::string);
        self.key("severity").string(finding.severity.as_str());
        self.key("code").string(finding.code.as_str()).key("message").string(&finding.message);
        self.key("remedy").string(&finding.remedy).key("excerpt").string(&finding.excerpt);
        self.key("id").nullable(finding.id, |json, id| json.string(&id.to_string()));
        self.key("location").string(location).raw("}")
    }
}

/// A workflow command, escaped so that no name can end it or start another.
fn annotate(out: &mut impl Write, finding: &Finding, location: &str) -> std::io::Result<()> {
    let data = |text: &str| {
        printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")).into_owned()
    };
    let file = data(location).replace(':', "%3A").replace(',', "%2C");
    let message = data(format!("{}\n{}", sentence(finding), finding.excerpt).trim_end());
    let (level, code, line) = (finding.severity.as_str(), finding.code.as_str(), finding.line);
    writeln!(out, "::{level} file={file},line={line},title={code}::{message}")
}
