//! Checking the result of a merge, as `check` would.

use std::collections::BTreeSet;
use std::path::Path;

use foldhash::HashSet;

use super::references::for_each_local;
use super::trio::Trio;
use crate::analysis::check::{Checker, Finding};
use crate::base::{Progress, Result};
use crate::files::{Input, NAMELESS};
use crate::scene::Loader;
use crate::unity::{Code, FileId, Severity};

/// The faults that a file has whatever else is in its project.
const STRUCTURAL: [Code; 7] = [
    Code::DanglingReference,
    Code::DuplicateId,
    Code::Cycle,
    Code::MergeConflict,
    Code::Malformed,
    Code::ParentMismatch,
    Code::ComponentMismatch,
];

/// What is wrong with the result, apart: what is new, and what a side had too.
///
/// All of the hierarchy is checked. Of the rest, a merge can only have broken the blocks that a
/// side has changed, and those that they are linked to.
pub(super) fn faults_of(
    trio: &Trio,
    result: Input,
    progress: &Progress,
) -> Result<[Vec<Finding>; 2]> {
    let (mut blocks, path): (BTreeSet<FileId>, _) =
        (trio.changed.keys().copied().collect(), result.path().to_owned());
    for text in trio.changed.values().flatten().flatten() {
        for_each_local(text, |to, used| blocks.extend(used.role.map(|_| to)));
    }
    let checker = Checker::new().loader(Loader::new().progress(progress.clone()));
    let faults = |input: Input| -> Result<_> {
        // Without a name it has no project, whose state in the middle of a merge means nothing.
        let mut found = checker.some_blocks(input.named(Path::new(NAMELESS)), &blocks)?;
        found.retain(|it| it.severity == Severity::Error && STRUCTURAL.contains(&it.code));
        Ok(found)
    };
    let (mut found, mut known) = (faults(result)?, HashSet::default());
    for side in trio.inputs[1..].iter().filter(|_| !found.is_empty()) {
        known.extend(
            faults(side.edited(Vec::new()))?.into_iter().map(|it| (it.code, it.id, it.subject)),
        );
    }
    found
        .iter_mut()
        .for_each(|it| (it.file, it.location) = (path.to_string_lossy().into(), path.clone()));
    let (old, new) =
        found.into_iter().partition(|it| known.contains(&(it.code, it.id, it.subject)));
    Ok([new, old])
}
