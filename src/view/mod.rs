//! Results in the forms that commands print. A view asks the library, and decides nothing.

pub(crate) mod check;
pub(crate) mod diff;
pub(crate) mod dump;
pub(crate) mod find;
pub(crate) mod hierarchy;
pub(crate) mod inspect;
pub(crate) mod listing;
pub(crate) mod node;
pub(crate) mod refs;
pub(crate) mod stats;
pub(crate) mod tree;
pub(crate) mod treemap;
pub(crate) mod value;

use crate::diagnostic::Diagnostic;
use crate::json::Json;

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
