//! The outcome of a review.

use crate::analysis::diff::Change;
use crate::base::Error;
use crate::unity::Guid;

/// What a range of revisions changes. See [`Reviewer`](crate::Reviewer).
#[derive(Debug)]
#[non_exhaustive]
pub struct Review {
    /// The Unity files that differ, and any other asset that has lost its guid, in order of path.
    pub files: Vec<ChangedFile>,
    /// How many other files differ, such as scripts and textures. An asset and its `.meta` file
    /// count as one.
    pub other_files: u64,
    /// What could not be looked into: a submodule that is not checked out, or a file that may be
    /// missing from [`ChangedFile::reaches`].
    pub warnings: Vec<Error>,
}

/// One file of a [`Review`].
#[derive(Debug)]
#[non_exhaustive]
pub struct ChangedFile {
    /// Its path from its project, in the new revision unless it is deleted.
    pub file: String,
    /// The way from the top of the repository to that project. It is empty for the top itself.
    pub project: String,
    /// What happened to the file as a whole.
    pub status: FileStatus,
    /// Its former path, if it is renamed.
    pub old_file: Option<String>,
    /// The guid in its `.meta` file.
    pub guid: Option<Guid>,
    /// Its former guid, if it has lost that, so that references to the file break.
    pub old_guid: Option<Guid>,
    /// What changed inside it. An added or a deleted file is not read, and has none.
    pub changes: Vec<Change>,
    /// How many changes are [the editor's](crate::Diff::with_upgrades), and left out.
    pub left_out: u64,
    /// For a prefab that is edited, the scenes that hold or name it, directly or through other
    /// prefabs. For one that is deleted or has lost its guid, those that still do.
    pub reaches: Option<Vec<String>>,
    /// Whether it may reach more, through files that could not be searched.
    pub may_reach_more: bool,
    /// Why a version could not be read, or where it is damaged. The changes are then incomplete.
    pub errors: Vec<Error>,
}

/// What happened to a [`ChangedFile`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FileStatus {
    /// Only the new revision has it.
    Added,
    /// Only the old revision has it.
    Deleted,
    /// Its guid has gone to another path. It may have changes too.
    Renamed,
    /// It has changes, another guid, or errors.
    Modified,
    /// Its bytes differ, but in nothing that a person changed.
    Resaved,
}

impl FileStatus {
    /// The name used in JSON, such as `renamed`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Added => "added",
            Self::Deleted => "deleted",
            Self::Renamed => "renamed",
            Self::Modified => "modified",
            Self::Resaved => "resaved",
        }
    }
}

impl Review {
    /// Whether any file is more than [resaved](FileStatus::Resaved).
    pub fn has_changes(&self) -> bool {
        self.files.iter().any(|file| file.status != FileStatus::Resaved)
    }
}
