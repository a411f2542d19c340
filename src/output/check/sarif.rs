//! Findings as a SARIF 2.1.0 log with one run.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::text::sentence;
use crate::analysis::check::{Finding, Summary};
use crate::base::Json;
use crate::unity::Code;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// Everything up to the first result.
pub(super) fn start(json: &mut Json) {
    json.raw("{").key("$schema").string("https://json.schemastore.org/sarif-2.1.0.json");
    json.key("version").string("2.1.0").key("runs").raw("[{");
    json.key("tool").raw("{").key("driver").raw("{").key("name").string(env!("CARGO_PKG_NAME"));
    json.key("version").string(env!("CARGO_PKG_VERSION"));
    json.key("rules").array(Code::ALL, |json, code| {
        json.raw("{").key("id").string(code.as_str());
        text(json.key("shortDescription"), code.description()).raw("}")
    });
    json.raw("}}").key("results").raw("[");
}

pub(super) fn result<'j>(json: &'j mut Json, finding: &Finding, location: &str) -> &'j mut Json {
    json.raw("{").key("ruleId").string(finding.code.as_str());
    json.key("level").string(finding.severity.as_str());
    // In a message, braces mark placeholders and `[text](target)` is a link.
    let message = sentence(finding).replace('{', "{{").replace('}', "}}");
    text(json.key("message"), &message.replace("](", "] ("));
    json.key("locations").raw("[{").key("physicalLocation").raw("{");
    json.key("artifactLocation").raw("{").key("uri").string(&uri(location)).raw("}");
    json.key("region").raw("{").key("startLine").integer(finding.line);
    if !finding.excerpt.is_empty() {
        text(json.key("snippet"), &finding.excerpt);
    }
    json.raw("}}");
    if let Some(path) = &finding.path {
        json.key("logicalLocations").raw("[{").key("fullyQualifiedName").string(path).raw("}]");
    }
    json.raw("}]").key("partialFingerprints").raw("{");
    json.key("sceneskim/v1").string(&format!("{:032x}", finding.fingerprint())).raw("}}")
}

pub(super) fn finish(json: &mut Json, summary: &Summary) {
    json.raw("]").key("invocations").raw("[{");
    json.key("executionSuccessful").boolean(summary.failed == 0).raw("}]}]}\n");
}

fn text<'j>(json: &'j mut Json, text: &str) -> &'j mut Json {
    json.raw("{").key("text").string(text).raw("}")
}

fn uri(location: &str) -> String {
    let escaped = utf8_percent_encode(location, ESCAPED).to_string();
    match Path::new(location).is_absolute() {
        false => escaped,
        true if location.starts_with('/') => format!("file://{escaped}"),
        true => format!("file:///{}", escaped.replacen("%3A", ":", 1)),
    }
}
