//! The findings that a project has accepted.
//!
//! The file has a line with its version, and then one JSON object for each finding. An entry
//! names the file, the code, the block and what the block refers to: nothing that moves when lines
//! are added, objects are renamed or messages are reworded.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use simd_json::Node;
use simd_json::prelude::*;

use super::finding::{Finding, Subject};
use crate::base::{Error, ErrorKind, Json, Result};
use crate::files::{Store, without_bom};

const VERSION: u64 = 1;

/// No entry comes near this, so a longer line is not read to its end.
const MAX_LINE: u64 = 1 << 20;

/// Known findings, which a [`Checker`](super::Checker) leaves out. Each entry accepts one.
///
/// ```
/// use sceneskim::check::{Baseline, BaselineWriter, Checker};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("baseline.ndjson");
/// let mut writer = BaselineWriter::new(std::fs::File::create(&path)?)?;
/// Checker::new().run(["testdata/sample"], |finding| writer.add(&finding))?;
///
/// let checker = Checker::new().baseline(Baseline::open(&path)?);
/// assert_eq!(checker.findings(["testdata/sample"])?, []);
/// # Ok::<(), sceneskim::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Baseline(Arc<Counts>);

/// How many entries have each fingerprint.
type Counts = HashMap<u128, u64>;

/// The entries that no finding of a run has used yet.
#[derive(Default)]
pub(super) struct UnusedBaseline(Counts);

/// Writes the file that [`Baseline::open`] reads, one finding at a time.
#[derive(Debug)]
pub struct BaselineWriter<W>(W);

impl Baseline {
    /// Reads a baseline that this or any earlier release wrote.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let counts = File::open(path).map_err(Error::from).and_then(read);
        counts.map(|counts| Self(Arc::new(counts))).map_err(|error| error.in_file(path))
    }

    /// The same for one of a project, which may be that of a revision.
    pub(super) fn of_stored(store: &dyn Store, file: &Path) -> Result<Self> {
        let bytes = store.read(file).map_err(|error| match error.is_obstacle() {
            true => error,
            false => error.with_remedy("write it with --write-baseline, or correct the settings"),
        })?;
        Ok(Self(Arc::new(read(&bytes[..]).map_err(|error| error.in_file(file))?)))
    }
}

impl std::fmt::Debug for Baseline {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Baseline").field("len", &self.0.values().sum::<u64>()).finish()
    }
}

impl UnusedBaseline {
    pub(super) fn add_all(&mut self, baseline: &Baseline) {
        baseline.0.iter().for_each(|(&entry, count)| *self.0.entry(entry).or_default() += count);
    }

    pub(super) fn add(&mut self, finding: &Finding) {
        *self.0.entry(finding.fingerprint()).or_default() += 1;
    }

    /// Uses up an entry for `finding`, if one is left.
    pub(super) fn spend(&mut self, finding: &Finding) -> bool {
        let left = (!self.0.is_empty()).then(|| self.0.get_mut(&finding.fingerprint())).flatten();
        left.filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    }
}

impl<W: Write> BaselineWriter<W> {
    /// Starts a baseline. `out` gets one write for each entry, so it should be buffered.
    pub fn new(mut out: W) -> Result<Self> {
        out.write_all(
            Json::default().value(&BaselineHeader { version: VERSION }).raw("\n").as_bytes(),
        )?;
        Ok(Self(out))
    }

    /// Accepts one finding.
    pub fn add(&mut self, finding: &Finding) -> Result<()> {
        Ok(self.0.write_all(Json::default().value(&finding.identity()).raw("\n").as_bytes())?)
    }
}

impl Finding {
    fn identity(&self) -> BaselineEntry {
        let subject = match self.subject {
            Subject::None => String::new(),
            Subject::Block(id) => id.to_string(),
            Subject::Asset(guid) => guid.to_string(),
        };
        let id = self.id.map(|id| id.to_string()).unwrap_or_default();
        BaselineEntry { file: self.file.clone(), code: self.code.as_str().into(), id, subject }
    }

    pub(crate) fn fingerprint(&self) -> u128 {
        self.identity().fingerprint()
    }
}

#[derive(Serialize, Deserialize)]
struct BaselineHeader {
    #[serde(rename = "sceneskimBaseline")]
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct BaselineEntry {
    file: String,
    code: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    id: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    subject: String,
}

impl BaselineEntry {
    fn fingerprint(&self) -> u128 {
        let Self { file, code, id, subject } = self;
        xxhash_rust::xxh3::xxh3_128(format!("{file}\0{code}\0{id}\0{subject}").as_bytes())
    }
}

/// Reads one object. Serde would recurse into the value of an unknown key, however deep.
fn flat<T: DeserializeOwned>(line: &mut [u8]) -> Option<T> {
    let tape = simd_json::to_tape(line).ok()?;
    let nested =
        tape.0.iter().filter(|node| !matches!(node, Node::String(_) | Node::Static(_))).count();
    (tape.as_value().is_object() && nested <= 64).then(|| tape.deserialize().ok())?
}

fn read(file: impl Read) -> Result<Counts> {
    let (mut file, mut line) = (BufReader::new(file), Vec::new());
    let (mut counts, mut has_version) = (Counts::default(), false);
    let malformed = |cause: &str, line| {
        let error = Error::new(ErrorKind::Malformed, cause).at_line(line);
        error.with_remedy("write the baseline again with --write-baseline")
    };
    for number in 1.. {
        line.clear();
        if file.by_ref().take(MAX_LINE).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let start = line.len() - without_bom(&line).len();
        if line[start..].trim_ascii().is_empty() {
            continue;
        }
        let line = &mut line[start..];
        if !has_version {
            match flat(line).map(|BaselineHeader { version }| version) {
                Some(VERSION) => has_version = true,
                Some(later @ VERSION..) => {
                    let cause = format!("the baseline has version {later}, from a later release");
                    return Err(malformed(&cause, number).with_remedy("update sceneskim"));
                }
                _ => return Err(malformed("this is not a baseline of sceneskim", number)),
            }
            continue;
        }
        match flat::<BaselineEntry>(line) {
            Some(entry) if !entry.file.is_empty() && !entry.code.is_empty() => {
                *counts.entry(entry.fingerprint()).or_default() += 1;
            }
            _ => return Err(malformed("this line is not an entry of a baseline", number)),
        }
    }
    if has_version { Ok(counts) } else { Err(malformed("the baseline is empty", 1)) }
}
