//! What all JSON documents share.

use crate::base::Json;
use crate::unity::Diagnostic;

/// The `schemaVersion` of JSON documents. Keys are added without a new version.
pub(crate) const SCHEMA_VERSION: u32 = 1;

impl Json {
    pub(crate) fn diagnostic(&mut self, found: &Diagnostic) -> &mut Self {
        self.raw("{").key("severity").string(found.severity.as_str());
        self.key("code").string(found.code.as_str());
        if let Some(file) = &found.file {
            self.key("file").string(file);
        }
        self.key("line").integer(found.line).key("count").integer(found.count);
        self.key("message").string(&found.message).raw("}")
    }
}
