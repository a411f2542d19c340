//! Reviews of revisions, and the editor's changes in a diff.

use std::fmt::Debug;
use std::hash::Hash;
use std::path::Path;

use sceneskim::{
    Change, ChangeKind, ChangedFile, Diff, Error, FileStatus, Guid, Loader, Result, Review,
    Reviewer,
};

use crate::Auto;

implements!(Reviewer: Clone + Debug + Default + Auto);
implements!(Review: Debug + Send + Sync + Unpin);
implements!(ChangedFile: Debug + Send + Sync + Unpin);
implements!(FileStatus: Clone + Copy + Debug + PartialEq + Eq + Hash + Auto);

fn run(loader: Loader, range: &str, paths: &[impl AsRef<Path>]) -> Result<Review> {
    Reviewer::new().loader(loader).with_upgrades(true).run(range, paths)
}

fn review(it: Review) -> (bool, Vec<ChangedFile>, u64, Vec<Error>) {
    (it.has_changes(), it.files, it.other_files, it.warnings)
}

fn identity(it: ChangedFile) -> (String, String, Option<String>, [Option<Guid>; 2]) {
    (it.file, it.project, it.old_file, [it.guid, it.old_guid])
}

fn content(it: ChangedFile) -> (FileStatus, Vec<Change>, u64, Option<Vec<String>>, Vec<Error>) {
    (it.status, it.changes, it.left_out, it.reaches, it.errors)
}

fn may_reach_more(it: ChangedFile) -> bool {
    it.may_reach_more
}

fn statuses() -> [&'static str; 5] {
    use FileStatus::{Added, Deleted, Modified, Renamed, Resaved};
    [Added, Deleted, Renamed, Modified, Resaved].map(FileStatus::as_str)
}

fn upgrades(it: Diff) -> (u64, Diff, ChangeKind) {
    (it.left_out(), it.with_upgrades(true), ChangeKind::Prefab)
}
