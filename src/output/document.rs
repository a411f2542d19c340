//! What all JSON documents share.

use serde::Serialize;

use crate::unity::Diagnostic;
use crate::unity::line;

/// The `schemaVersion` of JSON documents. Keys are added without a new version.
pub(crate) const SCHEMA_VERSION: u32 = 1;

/// Serializes as the text that it displays as. IDs do, since most pass 2^53.
#[cfg(any(feature = "export", feature = "internals"))]
pub(crate) struct Quoted<T>(pub(crate) T);

#[cfg(any(feature = "export", feature = "internals"))]
impl<T: std::fmt::Display> Serialize for Quoted<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

#[derive(Serialize)]
pub(crate) struct DiagnosticRecord<'a> {
    severity: &'a str,
    code: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    line: Option<u64>,
    count: u64,
    message: &'a str,
}

impl<'a> DiagnosticRecord<'a> {
    pub(crate) fn all(diagnostics: &'a [Diagnostic]) -> Vec<Self> {
        let record = |found: &'a Diagnostic| Self {
            severity: found.severity.as_str(),
            code: found.code.as_str(),
            file: found.file.as_deref(),
            line: line::shown(found.line),
            count: found.count,
            message: &found.message,
        };
        diagnostics.iter().map(record).collect()
    }
}

/// The text of `document` before and after the items of its empty list `key`, so that those can be
/// written as they come.
#[cfg(any(feature = "cli", feature = "internals"))]
pub(crate) fn around_list(document: &impl Serialize, key: &str) -> [Vec<u8>; 2] {
    let (mut json, list) = (crate::base::Json::default(), format!("\"{key}\":["));
    let text = json.value(document).raw("\n").as_bytes();
    let at = memchr::memmem::find(text, list.as_bytes()).expect("the document has the list")
        + list.len();
    [text[..at].to_vec(), text[at..].to_vec()]
}
