//! Telling a side that was cut off from one that has deleted its last objects.

use foldhash::HashSet;

use super::table::VersionTable;
use crate::analysis::diff::is_cut_off;
use crate::base::{Error, ErrorKind, Result};
use crate::scene::Loader;
use crate::unity::{Cause, Problem};

/// Fails if `side` is the start of a file. What it lacks would pass for deleted.
pub(super) fn expect_uncut(base: &VersionTable, side: &VersionTable) -> Result<()> {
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
