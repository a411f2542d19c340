//! Damage as data: what was wrong with a file that could still be read.

use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;

pub use crate::code::Code;
use crate::id::{FileId, Guid};
use crate::text::printable;
use crate::yaml::{Block, Damage, Fault, SyntaxError};

/// How many distinct subjects of one code are listed. The rest are counted in one more entry.
const GROUPS_PER_CODE: usize = 100;

/// Whether a [`Diagnostic`] is about this file or about something it depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Something outside this file is missing or damaged, or something in it is merely odd.
    Warning,
    /// This file is damaged.
    Error,
}

/// Something that was wrong, and how often.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether the file itself is damaged.
    pub severity: Severity,
    /// The kind of fault.
    pub code: Code,
    /// The project-relative path of the file with the fault, if that is another file.
    pub file: Option<String>,
    /// The first line at fault, counted from 1.
    pub line: u64,
    /// How many times the fault occurs.
    pub count: u64,
    /// The cause and the remedy.
    pub message: String,
}

impl Severity {
    /// The name used in JSON: `warning` or `error`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// Displays as `error[code]: message`. The place is left to the caller, who knows the file.
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (severity, code) = (self.severity.as_str(), self.code.as_str());
        write!(f, "{severity}[{code}]: {}", printable(&self.message))?;
        if self.count > 1 { write!(f, " ({} times)", self.count) } else { Ok(()) }
    }
}

/// One fault, before it is worded and grouped.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) cause: Cause,
    pub(crate) line: u64,
    /// The block that the fault is in, or null.
    pub(crate) block: FileId,
    pub(crate) count: u64,
}

/// What is wrong. Problems with equal causes are reported as one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Cause {
    Text(Fault),
    NoBlocks,
    /// The last line has no newline, and its value may have gone on.
    OpenEnd,
    /// A block lacks a field that the hierarchy needs.
    MissingField(&'static str),
    /// A block lacks a field that has a default.
    DefaultedField(&'static str),
    Dangling(Link, FileId),
    NoTransform,
    SecondTransform,
    DuplicateId(FileId),
    /// The ID that two objects of a prefab get once its instances are resolved.
    ClashingId(FileId),
    Cycle(FileId),
    MissingSource(Option<Guid>),
    /// With the reason, which names the source.
    UnreadableSource(Arc<str>),
    /// An instance's source, named here, is part of a cycle that this file is not.
    CyclicSource(Arc<str>),
    /// This file contains itself, through the source named here.
    ContainsItself(Arc<str>),
    /// Something is added to an object that the source, named here, does not have.
    StaleAnchor(Arc<str>),
}

/// A field that must lead to a block of the same file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Link {
    Parent,
    Child,
    Component,
    GameObject,
    Instance,
    Root,
}

impl Problem {
    pub(crate) fn new(cause: Cause, line: u64, block: FileId) -> Self {
        Self { cause, line, block, count: 1 }
    }

    /// A fault inside `block`, whose header is on `line`.
    pub(crate) fn in_block(block: Block<'_>, line: u64, error: SyntaxError) -> Self {
        Self::new(Cause::Text(error.fault), line + block.lines_before(error.at), block.id())
    }

    /// What the splitter found. The line counts from the start of its chunk.
    pub(crate) fn from_damage(damage: &Damage, block: FileId) -> Self {
        Self {
            cause: Cause::Text(damage.fault),
            line: damage.line as u64,
            block,
            count: damage.count,
        }
    }
}

impl Cause {
    pub(crate) fn code(&self) -> Code {
        match self {
            Self::Text(Fault::ConflictMarker) => Code::MergeConflict,
            Self::Text(_) | Self::NoBlocks | Self::SecondTransform => Code::Malformed,
            Self::MissingField(_) | Self::DefaultedField(_) | Self::OpenEnd => Code::Malformed,
            Self::Dangling(..) | Self::NoTransform | Self::StaleAnchor(_) => {
                Code::DanglingReference
            }
            Self::DuplicateId(_) | Self::ClashingId(_) => Code::DuplicateId,
            Self::Cycle(_) => Code::Cycle,
            Self::MissingSource(_) => Code::MissingPrefab,
            Self::UnreadableSource(_) => Code::UnreadablePrefab,
            Self::CyclicSource(_) | Self::ContainsItself(_) => Code::PrefabCycle,
        }
    }

    pub(crate) fn severity(&self) -> Severity {
        match self {
            Self::NoBlocks | Self::DefaultedField(_) | Self::StaleAnchor(_) => Severity::Warning,
            Self::MissingSource(_) | Self::UnreadableSource(_) => Severity::Warning,
            Self::CyclicSource(_) | Self::OpenEnd => Severity::Warning,
            _ => Severity::Error,
        }
    }

    /// What is wrong, and what to do about it.
    pub(crate) fn wording(&self) -> (String, &'static str) {
        const RESTORE: &str = "restore the file from version control";
        const RESTORE_BLOCK: &str =
            "restore the missing block from version control, or remove the link";
        const BREAK_CYCLE: &str = "remove the instance that closes the loop";
        match self {
            Self::Text(fault) => (fault.cause().into(), fault.remedy()),
            Self::NoBlocks => ("the file holds no objects, so it may be cut off".into(), RESTORE),
            Self::OpenEnd => (
                "the last line has no newline, so the file may be cut off".into(),
                "compare it with the one in version control",
            ),
            Self::MissingField(key) => {
                (format!("the block has no {key}, so it may be cut off"), RESTORE)
            }
            Self::DefaultedField(key) => (
                format!("the block has no {key}, so the default is used"),
                "save the file again in Unity",
            ),
            Self::Dangling(link, id) => {
                let (field, wanted) = match link {
                    Link::Parent => ("the parent link", "transform"),
                    Link::Child => ("m_Children", "transform"),
                    Link::Component => ("m_Component", "component"),
                    Link::GameObject => ("m_GameObject", "GameObject"),
                    Link::Instance => ("m_PrefabInstance", "prefab instance"),
                    Link::Root => ("the list of roots", "transform or prefab instance"),
                };
                (format!("{field} names &{id}, but this file has no such {wanted}"), RESTORE_BLOCK)
            }
            Self::NoTransform => (
                "no transform belongs to this GameObject".into(),
                "restore its Transform block from version control, or delete the object",
            ),
            Self::SecondTransform => {
                ("a second transform belongs to one GameObject".into(), "delete one of the two")
            }
            Self::DuplicateId(id) => (
                format!("an earlier block has the ID &{id} too, so this one is ignored"),
                "delete one of the two, or give it an unused ID",
            ),
            Self::ClashingId(id) => (
                format!("two objects get the ID &{id} here, so overrides reach only one of them"),
                "delete this object or instance in Unity, and add it again",
            ),
            Self::Cycle(id) => (
                format!("&{id} is its own ancestor"),
                "point one parent link of the loop elsewhere",
            ),
            Self::MissingSource(Some(guid)) => (
                format!("no asset of the project has the guid {guid} of this instance's source"),
                "restore the prefab with its .meta file, fetch its package, or pass --project",
            ),
            Self::MissingSource(None) => {
                ("the instance names no source".into(), "delete it, or replace it in Unity")
            }
            Self::UnreadableSource(reason) => (reason.to_string(), ""),
            Self::CyclicSource(path) => (format!("{path} contains itself"), BREAK_CYCLE),
            Self::ContainsItself(path) => {
                (format!("this file contains itself, through {path}"), BREAK_CYCLE)
            }
            Self::StaleAnchor(path) => (
                format!("the instance adds to an object that cannot be found in {path}"),
                "make the source readable, or attach the addition again in Unity",
            ),
        }
    }

    pub(crate) fn message(&self) -> String {
        match self.wording() {
            (cause, "") => cause,
            (cause, remedy) => format!("{cause}; {remedy}"),
        }
    }
}

/// Groups problems into diagnostics, in the order that they are added.
#[derive(Default)]
pub(crate) struct Grouper<'a> {
    diagnostics: Vec<Diagnostic>,
    groups: HashMap<(Option<&'a str>, Cause), usize>,
    /// For each code, how many groups it has and which one counts the rest.
    codes: HashMap<Code, (usize, Option<usize>)>,
}

impl<'a> Grouper<'a> {
    /// Adds a problem of the file itself, or of the other `file`, which makes it a warning.
    pub(crate) fn add(&mut self, problem: &Problem, file: Option<&'a str>) {
        let Problem { cause, line, count, .. } = problem;
        let (code, next) = (cause.code(), self.diagnostics.len());
        let severity = if file.is_some() { Severity::Warning } else { cause.severity() };
        let (groups, rest) = self.codes.entry(code).or_default();
        let key = (file, cause.clone());
        let at = match self.groups.get(&key) {
            Some(&at) => at,
            None if *groups == GROUPS_PER_CODE => *rest.get_or_insert(next),
            None => {
                *groups += 1;
                *self.groups.entry(key).or_insert(next)
            }
        };
        if at == next {
            let message = match rest {
                Some(_) => {
                    "more of this kind, not listed; run `sceneskim check` to see each".into()
                }
                None => cause.message(),
            };
            let file = file.map(String::from);
            self.diagnostics.push(Diagnostic {
                severity,
                code,
                file,
                line: *line,
                count: 0,
                message,
            });
        }
        let group = &mut self.diagnostics[at];
        group.count += count;
        group.severity = group.severity.max(severity);
    }

    pub(crate) fn finish(self) -> Vec<Diagnostic> {
        self.diagnostics
    }
}
