//! Merges, and edits in bulk.

use std::fmt::Debug;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use sceneskim::check::Finding;
use sceneskim::{
    Change, Choice, Conflict, ConflictKind, Discard, Edit, EditedFile, Error, Input, Loader, Merge,
    Merged, Merger, ObjectId, Query, Result,
};

use crate::Auto;

implements!(Merger: Clone + Debug + Default + Auto);
implements!(Merge: Debug + Send + Sync + Unpin);
implements!(Merged: Debug + Auto);
implements!(Conflict: Clone + Debug + PartialEq + Eq + Auto);
implements!(Choice: Copy + Debug + Eq + Hash + FromStr + Auto);
implements!(Discard: Copy + Debug + Eq + Hash + FromStr + Auto);
implements!(ConflictKind: Copy + Debug + Eq + Hash + Auto);
implements!(Edit: Debug + Send + Sync + Unpin);
implements!(EditedFile: Debug + Auto);

fn merge(loader: Loader, [base, ours, theirs]: [Input; 3], file: &Path) -> Result<bool> {
    let merger = Merger::new().loader(loader).path(file).marker_size(7).labels("a", "b");
    let mut merge = merger.discard(Discard::Drift).open(base, ours, theirs)?;
    merge.prefer(Choice::Ours);
    merge.resolve(|_: &Conflict| Ok(Some(Choice::Theirs)))?.write(Vec::new())?;
    merge.settle(1, Choice::Ours)?;
    merge.result().and_then(|merged| merged.save(file).map(|()| merged.is_clean()))
}

fn merged(it: Merged) -> (Vec<Conflict>, Vec<Change>, [Vec<Finding>; 2]) {
    (it.conflicts, it.cleared, [it.faults, it.inherited])
}

fn conflict(it: Conflict) -> (usize, ConflictKind, ObjectId, [Option<String>; 7]) {
    let _: (Option<Choice>, Option<Discard>) = (it.choice, it.discard);
    (
        it.number,
        it.kind,
        it.id,
        [it.path, it.component, it.field, it.base, it.ours, it.theirs, it.note],
    )
}

fn names() -> ([&'static str; 5], [&'static str; 2]) {
    use ConflictKind::{Changed, Moved, Removed, Reordered, Replaced};
    let kinds = [Changed, Moved, Reordered, Removed, Replaced].map(ConflictKind::as_str);
    (kinds, [Choice::Ours.as_str(), Discard::Regenerated.as_str()])
}

fn edits(loader: &Loader, paths: &[impl AsRef<Path>]) -> Result<()> {
    loader.set(paths, &Query::new().object("Street/Lamp"), &["Light.m_Range=1"])?.apply()?;
    loader.retarget("Old.mat", "New.mat", paths)?.apply()
}

fn edit(it: Edit) -> (Vec<EditedFile>, u64, Vec<Error>) {
    (it.files, it.matched, it.warnings)
}

fn file(it: EditedFile) -> (String, PathBuf, Vec<Change>) {
    (it.file, it.location, it.changes)
}
