//! One fault of a file, before it is worded.

use std::sync::Arc;

use super::code::Code;
use super::diagnostic::Severity;
use super::fault::{Fault, SyntaxError};
use super::id::{FileId, Guid};
use super::line;
use crate::base::{Error, ErrorKind};

/// One fault, before it is worded and grouped.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) cause: Cause,
    pub(crate) line: u64,
    /// In bytes. Like the line, it counts from its chunk until [`Self::after`] has placed it.
    pub(crate) offset: u64,
    /// The block that the fault is in, or null.
    pub(crate) block: FileId,
    pub(crate) count: u64,
}

/// What is wrong. Problems with equal causes are reported as one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Cause {
    Text(Fault),
    NoBlocks,
    /// The size of a binary file, and the other size that its header gives.
    Resized([u64; 2]),
    /// Why a file of a build does not give a level's scripts, and the remedy.
    LostScripts(Box<[String; 2]>),
    /// The last line has no newline, and its value may have gone on.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only a dump looks for it"))]
    OpenEnd,
    /// A block lacks a field that the hierarchy needs.
    MissingField(&'static str),
    /// A block lacks a field that has a default.
    DefaultedField(&'static str),
    /// An instance sets `m_IsActive` of this GameObject of its source to something else than a flag.
    NoFlag(FileId),
    Dangling(LinkKind, FileId),
    NoTransform,
    SecondTransform,
    DuplicateId(FileId),
    /// The ID that two objects of a prefab get once its instances are resolved.
    ClashingId(FileId),
    Cycle(FileId),
    MissingSource(Option<Guid>),
    /// With the cause, which names the source, and the remedy if there is one.
    UnreadableSource(Arc<[String; 2]>),
    /// An instance's source, named here, is part of a cycle that this file is not.
    CyclicSource(Arc<str>),
    /// This file contains itself, through the source named here.
    ContainsItself(Arc<str>),
    /// Something is added to an object that the source, named here, does not have.
    StaleAnchor(Arc<str>),
}

/// A field that must lead to a block of the same file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum LinkKind {
    Parent,
    Child,
    Component,
    GameObject,
    Instance,
    Root,
}

impl Problem {
    pub(crate) fn new(cause: Cause, block: FileId, line: u64, offset: u64) -> Self {
        Self { cause, line, offset, block, count: 1 }
    }

    /// What is said of the problem, after its block if no line tells where it is.
    pub(crate) fn located(&self, said: String) -> String {
        line::located(self.line, (!self.block.is_null()).then_some(self.block), said)
    }

    /// The same problem, in a chunk that starts on `line` and at `offset`.
    pub(crate) fn after(self, line: u64, offset: u64) -> Self {
        Self { line: line + self.line, offset: offset + self.offset, ..self }
    }
}

impl From<&Problem> for Error {
    fn from(problem: &Problem) -> Self {
        let (cause, remedy) = problem.cause.wording();
        let error = Self::new(ErrorKind::Malformed, problem.located(cause)).with_remedy(remedy);
        error.at_line(line::or_zero(problem.line))
    }
}

impl Cause {
    /// The cause of a fault in the text, and its offset.
    pub(crate) fn of_text(error: SyntaxError) -> (Self, usize) {
        (Self::Text(error.fault), error.at)
    }

    pub(crate) fn unreadable_source(error: &Error) -> Self {
        let (cause, remedy) = error.wording();
        Self::UnreadableSource(Arc::new([cause, remedy.unwrap_or_default()].map(String::from)))
    }

    pub(crate) fn code(&self) -> Code {
        match self {
            Self::Text(Fault::ConflictMarker) => Code::MergeConflict,
            Self::Text(_) | Self::NoBlocks | Self::SecondTransform | Self::NoFlag(_) => {
                Code::Malformed
            }
            Self::MissingField(_) | Self::DefaultedField(_) | Self::OpenEnd => Code::Malformed,
            Self::Resized(_) | Self::LostScripts(_) => Code::Malformed,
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
            Self::CyclicSource(_) | Self::OpenEnd | Self::Resized(_) => Severity::Warning,
            Self::Text(Fault::RepeatedScriptField) | Self::LostScripts(_) => Severity::Warning,
            _ => Severity::Error,
        }
    }

    /// What is wrong, and what to do about it.
    pub(crate) fn wording(&self) -> (String, &str) {
        const RESTORE: &str = "restore the file from version control";
        const RESTORE_BLOCK: &str =
            "restore the missing block from version control, or remove the link";
        const BREAK_CYCLE: &str = "remove the instance that closes the loop";
        match self {
            Self::Text(fault) => (fault.cause().into(), fault.remedy()),
            Self::NoBlocks => ("the file holds no objects, so it may be cut off".into(), RESTORE),
            Self::Resized([now, written]) => (
                format!(
                    "the file has {now} bytes but was written with {written}, so it was cut off \
                     or had its line endings converted"
                ),
                "restore it from version control, and mark it `binary` in .gitattributes",
            ),
            Self::LostScripts(why) => {
                (format!("cannot read the names of scripts in {}", why[0]), &why[1])
            }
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
            Self::NoFlag(id) => (
                format!("the override of m_IsActive on the GameObject &{id} is no whole number"),
                "set it to 0 or 1",
            ),
            Self::Dangling(link, id) => {
                let (field, wanted) = match link {
                    LinkKind::Parent => ("the parent link", "transform"),
                    LinkKind::Child => ("m_Children", "transform"),
                    LinkKind::Component => ("m_Component", "component"),
                    LinkKind::GameObject => ("m_GameObject", "GameObject"),
                    LinkKind::Instance => ("m_PrefabInstance", "prefab instance"),
                    LinkKind::Root => ("the list of roots", "transform or prefab instance"),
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
            Self::UnreadableSource(reason) => (reason[0].clone(), &reason[1]),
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
