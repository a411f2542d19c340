//! Findings as a SARIF 2.1.0 log with one run.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

use super::text::sentence;
use crate::analysis::check::{Finding, Summary};
use crate::unity::Code;
use crate::unity::line;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// The log without its results.
pub(super) fn log(summary: &Summary, note: Option<&str>) -> impl Serialize + use<> {
    let rule = |code: &Code| Rule {
        id: code.as_str(),
        short_description: Message { text: code.description().into() },
        full_description: Message { text: code.description().into() },
        help: Message { text: code.help().into() },
    };
    let driver = Driver {
        name: env!("CARGO_PKG_NAME"),
        version: env!("CARGO_PKG_VERSION"),
        rules: Code::ALL.iter().map(rule).collect(),
    };
    let notification = |text: &str| [Notification { message: Message { text: text.into() } }];
    let invocations = [Invocation {
        execution_successful: summary.failed == 0,
        tool_execution_notifications: note.map(notification),
    }];
    Log {
        schema: "https://json.schemastore.org/sarif-2.1.0.json",
        version: "2.1.0",
        runs: [Run { tool: Tool { driver }, results: [], invocations }],
    }
}

pub(super) fn result(finding: &Finding, location: &str) -> impl Serialize {
    // In a message, braces mark placeholders and `[text](target)` is a link.
    let text = sentence(finding).replace('{', "{{").replace('}', "}}").replace("](", "] (");
    let snippet = (!finding.excerpt.is_empty()).then(|| Message { text: finding.excerpt.clone() });
    // The excerpt starts the line, and columns count UTF-16 units.
    let (start_column, end_column) = (1, 1 + finding.excerpt.encode_utf16().count());
    let region =
        |line| TextRegion { start_line: line, start_column, end_line: line, end_column, snippet };
    let physical_location = PhysicalLocation {
        artifact_location: Artifact { uri: uri(location) },
        region: line::shown(finding.line).map(region),
    };
    let logical_locations =
        finding.path.clone().map(|fully_qualified_name| [LogicalLocation { fully_qualified_name }]);
    RunResult {
        rule_id: finding.code.as_str(),
        level: finding.severity.as_str(),
        message: Message { text },
        locations: [Location { physical_location, logical_locations }],
        partial_fingerprints: Fingerprints { own: format!("{:032x}", finding.fingerprint()) },
    }
}

fn uri(location: &str) -> String {
    let escaped = utf8_percent_encode(location, ESCAPED).to_string();
    match Path::new(location).is_absolute() {
        false => escaped,
        true if location.starts_with('/') => format!("file://{escaped}"),
        true => format!("file:///{}", escaped.replacen("%3A", ":", 1)),
    }
}

#[derive(Serialize)]
struct Log {
    #[serde(rename = "$schema")]
    schema: &'static str,
    version: &'static str,
    runs: [Run; 1],
}

#[derive(Serialize)]
struct Run {
    tool: Tool,
    results: [(); 0],
    invocations: [Invocation; 1],
}

#[derive(Serialize)]
struct Tool {
    driver: Driver,
}

#[derive(Serialize)]
struct Driver {
    name: &'static str,
    version: &'static str,
    rules: Vec<Rule>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Rule {
    id: &'static str,
    short_description: Message,
    full_description: Message,
    help: Message,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Invocation {
    execution_successful: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    tool_execution_notifications: Option<[Notification; 1]>,
}

#[derive(Serialize)]
struct Notification {
    message: Message,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RunResult {
    rule_id: &'static str,
    level: &'static str,
    message: Message,
    locations: [Location; 1],
    partial_fingerprints: Fingerprints,
}

#[derive(Serialize)]
struct Message {
    text: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Location {
    physical_location: PhysicalLocation,
    #[serde(skip_serializing_if = "Option::is_none")]
    logical_locations: Option<[LogicalLocation; 1]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PhysicalLocation {
    artifact_location: Artifact,
    #[serde(skip_serializing_if = "Option::is_none")]
    region: Option<TextRegion>,
}

#[derive(Serialize)]
struct Artifact {
    uri: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TextRegion {
    start_line: u64,
    start_column: usize,
    end_line: u64,
    end_column: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    snippet: Option<Message>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LogicalLocation {
    fully_qualified_name: String,
}

#[derive(Serialize)]
struct Fingerprints {
    #[serde(rename = "sceneskim/v1")]
    own: String,
}
