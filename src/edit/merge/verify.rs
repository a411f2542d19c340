//! Checking the result of a merge, as `check` would.

use foldhash::HashSet;

use super::trio::Trio;
use crate::analysis::check::{Checker, Finding, Level};
use crate::analysis::config::Config;
use crate::base::Result;
use crate::files::Input;
use crate::scene::Loader;
use crate::unity::{Code, Severity};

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

fn faults(loader: &Loader, input: Input) -> Result<Vec<Finding>> {
    let others = Code::ALL.iter().filter(|code| !STRUCTURAL.contains(code));
    let checker = Checker::new().loader(loader.clone()).config(Config::isolated());
    let mut found = Vec::new();
    others.fold(checker, |it, &code| it.level(code, Level::Allow)).run_input(input, |finding| {
        let is_fault = finding.severity == Severity::Error && STRUCTURAL.contains(&finding.code);
        found.extend(is_fault.then_some(finding));
        Ok(())
    })?;
    Ok(found)
}

/// What `check` finds in the result, apart: what is new, and what a side had too.
pub(super) fn faults_of(loader: &Loader, trio: &Trio, result: Input) -> Result<[Vec<Finding>; 2]> {
    let (found, path) = (faults(loader, result)?, trio.inputs[1].path());
    let mut known = HashSet::default();
    for side in trio.inputs[1..].iter().filter(|_| !found.is_empty()) {
        let faults = faults(loader, side.edited(Vec::new()).named(path))?;
        known.extend(faults.into_iter().map(|it| (it.code, it.id, it.subject)));
    }
    let (old, new) =
        found.into_iter().partition(|it| known.contains(&(it.code, it.id, it.subject)));
    Ok([new, old])
}
