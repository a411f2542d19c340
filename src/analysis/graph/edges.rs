//! The guids that one file has.

use rayon::prelude::*;

use super::mode::SearchMode;
use crate::base::{Progress, Result};
use crate::blocks::{BlockScan, ScannedBlock, Skimmer};
use crate::files::{FileKind, Input, window, windows};
use crate::unity::{Guid, Severity};

/// A file of this size is read in one step, and looked at in memory.
const SMALL: u64 = 1 << 20;

pub(super) fn held(input: Input) -> Result<Input> {
    match input.stamp().and(input.size()) {
        Some(..SMALL) => Ok(Input::from_bytes(input.path(), input.copy(0..SMALL)?)),
        _ => Ok(input),
    }
}

/// Each once, in order. Text is not parsed, so no damage to it hides one. Fails for a file that
/// may have some and is in no form to be searched.
pub(super) fn guids_in(input: Input, progress: &Progress) -> Result<Vec<Guid>> {
    let (mode, input) = SearchMode::of(input)?;
    let of_piece = |number| -> Result<_> {
        let (window, piece) = window(&input, number, progress)?;
        Ok(distinct(
            Guid::all_in(&window).filter(|(at, _)| piece.contains(at)).map(|it| it.1).collect(),
        ))
    };
    let guids = match mode {
        SearchMode::Skip => Vec::new(),
        _ if FileKind::is_serialized(&input)? => stored_guids(&input, progress)?,
        _ if windows(&input).len() == 1 => of_piece(0)?,
        _ => windows(&input).into_par_iter().map(of_piece).collect::<Result<Vec<_>>>()?.concat(),
    };
    input.check_unchanged().map(|()| distinct(guids))
}

fn stored_guids(input: &Input, progress: &Progress) -> Result<Vec<Guid>> {
    let visit = |skimmer: &mut Skimmer, found: &mut Vec<_>, scanned: ScannedBlock<'_>| {
        skimmer
            .read_with_text(scanned.block)
            .for_each_reference(|used| found.extend(used.reference.guid))
    };
    let mut all = Vec::new();
    BlockScan::new(progress).run(input, visit, |batch| {
        all.extend(distinct(batch.output));
        let damage = batch.problems.iter().find(|it| it.cause.severity() == Severity::Error);
        damage.map_or(Ok(()), |damage| Err(crate::base::Error::from(damage).in_file(input.path())))
    })?;
    Ok(all)
}

fn distinct(mut guids: Vec<Guid>) -> Vec<Guid> {
    guids.dedup();
    guids.sort_unstable();
    guids.dedup();
    guids
}
