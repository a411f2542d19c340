//! Checking what goes into a merge, and what comes out.

use foldhash::HashSet;

use super::table::BlockTable;
use super::trio::Trio;
use crate::analysis::check::{Checker, Finding, Level};
use crate::analysis::config::Config;
use crate::analysis::diff::is_cut_off;
use crate::base::{Error, ErrorKind, Result};
use crate::files::Input;
use crate::scene::Loader;
use crate::unity::{Cause, Code, Problem, Severity};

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

/// Fails if `side` is the start of a file. What it lacks would pass for deleted.
pub(super) fn expect_uncut(base: &BlockTable, side: &BlockTable) -> Result<()> {
    let cut = |cause: &str| {
        let error = Error::new(ErrorKind::Malformed, format!("{cause}, so it may be cut off"));
        Err(error.with_remedy("restore the file from version control").in_file(side.input.path()))
    };
    let Some(last) = side.rows.len().checked_sub(1) else {
        return cut("the file holds no objects");
    };
    let twin = base.position(side.rows[last].id);
    if let Some(twin) = twin {
        let (old, new) = (base.text(twin, "\n")?, side.text(last, "\n")?);
        let [whole, start] = [&old, &new].map(|it| it.block().bytes().trim_ascii_end());
        let is_start = whole.len() > start.len() && whole.starts_with(start);
        let ends_line = side.input.copy(side.start(last + 1) - 1..u64::MAX)? == b"\n";
        let lacks_more =
            twin + 1 < base.rows.len() && side.position(base.rows[twin + 1].id).is_none();
        if is_start
            && (!ends_line
                || lacks_more && is_cut_off(old.block().into(), new.block().into(), false))
        {
            return cut("the file ends within a block");
        }
    }
    if base.rows.last().is_none_or(|row| side.position(row.id).is_some()) {
        return Ok(());
    }
    let loader = Loader::new();
    let tail =
        base.rows.iter().rev().map(|row| row.id).take_while(|&id| side.position(id).is_none());
    let (tail, scene): (HashSet<_>, _) =
        (tail.collect(), loader.load(side.input.edited(Vec::new()))?);
    let is_lost = |it: &&Problem| matches!(it.cause, Cause::Dangling(_, id) if tail.contains(&id));
    match scene.problems().iter().find(is_lost) {
        Some(problem) => Err(Error::from(problem).in_file(side.input.path())),
        None => Ok(()),
    }
}
