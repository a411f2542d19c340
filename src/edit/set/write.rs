//! One value that is to be written, and where.

use std::ops::Range;
use std::path::PathBuf;

use crate::analysis::diff::Change;
use crate::unity::{FileId, Guid, Reference};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum FieldStep {
    Key(String),
    Index(usize),
}

#[derive(Clone)]
pub(super) enum NewValue {
    Text(String),
    /// With its `type`.
    Link(Reference, u8),
}

pub(super) enum WritePlace {
    /// In the object's own block, whose first key may go by any of these names.
    Own(Vec<String>, Vec<FieldStep>),
    /// In an instance's block. The target has the first of these IDs, and the others are aliases.
    Override { source: Option<Guid>, targets: Vec<FileId>, path: String },
}

/// A field as one file knows it: the file, the IDs of the instances down to the object and then
/// its own, and the number of the assignment.
pub(super) type FieldIdentity = (PathBuf, Vec<FileId>, usize);

pub(super) struct PlannedWrite {
    /// Where the block lies.
    pub(super) block: Range<u64>,
    pub(super) place: WritePlace,
    pub(super) value: NewValue,
    /// `None` for the parts of a rotation that are only written along with the others.
    pub(super) change: Option<Change>,
    /// The same field in the sources that the value would come through from.
    pub(super) upstream: Vec<FieldIdentity>,
}

/// `m_Materials[0].x`, or with `Array.data` as an override has it.
pub(super) fn path_of(steps: &[FieldStep], is_override: bool) -> String {
    let mut path = String::new();
    for step in steps {
        match step {
            FieldStep::Key(key) => path.extend([if path.is_empty() { "" } else { "." }, key]),
            FieldStep::Index(at) => {
                path += &format!("{}[{at}]", if is_override { ".Array.data" } else { "" })
            }
        }
    }
    path
}
