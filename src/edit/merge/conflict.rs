//! What a merge cannot decide, and the ways to decide it.

use std::str::FromStr;

use crate::base::{Error, ErrorKind};
use crate::unity::ObjectId;

/// One side of a merge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Choice {
    /// The version that is merged into.
    Ours = 1,
    /// The version that is merged in.
    Theirs = 2,
}

/// Two changes that cannot both be kept.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// Counted from 1. The same three versions give the same numbers.
    pub number: usize,
    /// What is at issue, which decides what the three values hold.
    pub kind: ConflictKind,
    /// The object's path. `None` outside the hierarchy, as for a material.
    pub path: Option<String>,
    /// The object, or a block outside the hierarchy.
    pub id: ObjectId,
    /// The name of the component, or the class of the block. `None` for the object as a whole.
    pub component: Option<String>,
    /// The path of the field, such as `m_LocalPosition` or `m_Materials[0]`.
    pub field: Option<String>,
    /// What the common ancestor has, if anything.
    pub base: Option<String>,
    /// What ours has, if anything.
    pub ours: Option<String>,
    /// What theirs has, if anything.
    pub theirs: Option<String>,
    /// A remark for people, such as why a deletion is at issue. Its wording may change.
    pub note: Option<String>,
    /// The side that was taken. `None` while the conflict is open.
    pub choice: Option<Choice>,
    /// The rule that made that choice, and so dropped the other side's value.
    pub discard: Option<Discard>,
}

/// The sort of a [`Conflict`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ConflictKind {
    /// A field, or several that mean nothing apart.
    Changed,
    /// An object's parent.
    Moved,
    /// The order of siblings, or of components.
    Reordered,
    /// One side has deleted what the other has changed, added to or begun to use.
    Removed,
    /// The sides have different things under one ID.
    Replaced,
}

/// A rule that settles a conflict by dropping one side's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Discard {
    /// A change of numbers by no more than 0.00001, absolute or relative.
    Drift,
    /// What the editor works out again: `m_IndirectSpecularColor`, and the `randomSeed` of a
    /// particle system with `autoRandomSeed`.
    Regenerated,
}

impl Choice {
    pub(crate) const BOTH: [Self; 2] = [Self::Ours, Self::Theirs];

    /// `ours` or `theirs`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Ours => "ours",
            Self::Theirs => "theirs",
        }
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Ours => Self::Theirs,
            Self::Theirs => Self::Ours,
        }
    }

    /// Its place among base, ours and theirs.
    pub(crate) fn at(self) -> usize {
        self as usize
    }
}

impl ConflictKind {
    /// The name used in JSON, such as `removed`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Changed => "changed",
            Self::Moved => "moved",
            Self::Reordered => "reordered",
            Self::Removed => "removed",
            Self::Replaced => "replaced",
        }
    }
}

impl Discard {
    /// The name used in JSON and on the command line, such as `drift`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Drift => "drift",
            Self::Regenerated => "regenerated",
        }
    }
}

impl FromStr for Choice {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        named(name, "side", Self::BOTH, Self::as_str)
    }
}

impl FromStr for Discard {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        named(name, "rule", [Self::Drift, Self::Regenerated], Self::as_str)
    }
}

fn named<T: Copy>(
    name: &str,
    noun: &str,
    all: [T; 2],
    of: fn(T) -> &'static str,
) -> Result<T, Error> {
    all.into_iter().find(|&it| of(it) == name).ok_or_else(|| {
        Error::new(ErrorKind::Usage, format!("`{name}` is not a {noun}"))
            .with_remedy(format!("use {}", all.map(of).join(" or ")))
    })
}
