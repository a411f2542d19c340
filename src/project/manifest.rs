//! The JSON files that list packages: `manifest.json`, `packages-lock.json` and `package.json`.

use std::collections::BTreeMap;
use std::path::Path;

use simd_json::prelude::*;
use simd_json::tape;

use super::blind_spot::BlindSpot;
use crate::base::text::LineCounter;
use crate::base::{Error, ErrorKind};
use crate::files::{Store, decode};
use crate::unity::Code;

/// What any of the three says. Only a package's own file has a name and a version.
#[derive(Default)]
pub(super) struct Manifest {
    pub(super) name: Option<String>,
    pub(super) version: Option<String>,
    pub(super) dependencies: BTreeMap<String, Dependency>,
}

/// Only the lock file has more than the version.
#[derive(Clone, Default)]
pub(super) struct Dependency {
    /// A number, a URL or `file:` and a path.
    pub(super) version: String,
    /// The commit of a package from git.
    pub(super) hash: Option<String>,
    /// Whether it comes with the editor, which then decides on the version.
    pub(super) is_builtin: bool,
    pub(super) needs: Vec<String>,
}

impl Manifest {
    /// `None` if there is no such file.
    pub(super) fn read(store: &dyn Store, file: &Path) -> Result<Option<Self>, BlindSpot> {
        let bytes = match store.read(file) {
            Ok(bytes) => bytes,
            Err(error) => return BlindSpot::of_obstacle(error).map_or(Ok(None), Err),
        };
        let text = decode(&bytes).0;
        // The tape is flat, so no nesting can overflow the stack.
        match simd_json::to_tape(&mut text.to_vec()) {
            Ok(tape) => Ok(Some(Self::of(tape.as_value()))),
            Err(error) => Err(fault(file, &text, error.index())),
        }
    }

    fn of(json: tape::Value<'_, '_>) -> Self {
        let text = |json: tape::Value<'_, '_>, key| Some(String::from(json.get(key)?.as_str()?));
        let dependency = |entry: tape::Value<'_, '_>| Dependency {
            version: entry
                .as_str()
                .map(String::from)
                .or_else(|| text(entry, "version"))
                .unwrap_or_default(),
            hash: text(entry, "hash"),
            is_builtin: text(entry, "source").is_some_and(|source| source == "builtin"),
            needs: listed(entry, |_| ()).into_keys().collect(),
        };
        Self {
            name: text(json, "name"),
            version: text(json, "version"),
            dependencies: listed(json, dependency),
        }
    }
}

fn listed<T>(
    json: tape::Value<'_, '_>,
    read: impl Fn(tape::Value<'_, '_>) -> T,
) -> BTreeMap<String, T> {
    let listed = json.get("dependencies").and_then(|listed| listed.as_object());
    listed
        .iter()
        .flat_map(|listed| listed.iter())
        .map(|(name, entry)| (name.into(), read(entry)))
        .collect()
}

/// What is wrong with a file that the parser gave up at `offset`.
fn fault(file: &Path, text: &[u8], offset: usize) -> BlindSpot {
    let markers = ["<<<<<<<", "=======", ">>>>>>>"]
        .map(|marker| memchr::memmem::find(text, marker.as_bytes()));
    let (code, at, cause, remedy) = match markers.into_iter().flatten().min() {
        Some(at) => (Code::MergeConflict, at, "merge conflict marker", "finish the merge"),
        None => (
            Code::Malformed,
            offset,
            "this is not valid JSON",
            "correct it, or restore it from version control",
        ),
    };
    let error = Error::new(ErrorKind::Malformed, cause).with_remedy(remedy).in_file(file);
    BlindSpot::new(code, error.at_line(LineCounter::new(text).line_of(at)))
}
