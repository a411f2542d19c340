//! Finding the blocks that differ.

use foldhash::HashMap;
use rayon::prelude::*;

use super::cut::is_resaved;
use super::digest::{heading, meaning, ordering};
use super::side::Side;
use crate::base::{Progress, Result};
use crate::blocks::{Block, OwnedBlock, Skimmer};
use crate::scene::{BlockIx, BlockRole};
use crate::unity::{Code, Problem, Severity, SyntaxError};

/// The numbers of one block in the two versions, at least one of which has it.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub(crate) old: Option<BlockIx>,
    pub(crate) new: Option<BlockIx>,
    /// Whether the difference bears on the order of siblings. Where no field settles that order
    /// it is the file's, and moving blocks about is no change.
    pub(crate) may_reorder: bool,
    /// Whether either has a fault after which its fields would be a guess.
    pub(crate) is_malformed: bool,
    /// Whether its keys show that another version of the editor has saved it.
    pub(crate) is_resaved: bool,
    /// Whether the ID has passed to another class, or to or from a stripped block.
    pub(crate) is_replaced: bool,
}

/// The first fault in each version of a block.
type PairProblems = [Option<Box<Problem>>; 2];

impl Pair {
    fn new(old: Option<BlockIx>, new: Option<BlockIx>) -> Self {
        Self {
            old,
            new,
            may_reorder: false,
            is_malformed: false,
            is_resaved: false,
            is_replaced: false,
        }
    }

    /// Blocks that share nothing but an ID are one that goes and one that comes.
    fn split(self) -> impl Iterator<Item = Self> {
        let halves = [Self { new: None, ..self }, Self { old: None, ..self }];
        let is_split = self.is_replaced && !self.is_malformed;
        (!is_split)
            .then_some(self)
            .into_iter()
            .chain(is_split.then_some(halves).into_iter().flatten())
    }
}

/// The blocks that have no identical twin, given the hashes of all.
pub(crate) fn by_id(old: (&Side, Vec<u64>), new: (&Side, Vec<u64>)) -> Vec<Pair> {
    let ((old, old_hashes), (new, new_hashes)) = (old, new);
    let mut diagnostics = old.scene.diagnostics().iter().chain(new.scene.diagnostics());
    let are_unique = !diagnostics.any(|found| found.code == Code::DuplicateId);
    // Of the blocks with one ID, the first is paired with the first, and so on.
    let mut namesakes = HashMap::<_, Vec<BlockIx>>::default();
    if !are_unique {
        let later = |&at: &BlockIx| new.scene.block_of(new.scene.id_of(at)) != Some(at);
        for block in new.scene.blocks().rev().filter(later) {
            namesakes.entry(new.scene.id_of(block)).or_default().push(block);
        }
    }
    let (mut pairs, mut is_taken, mut next) = (Vec::new(), vec![false; new_hashes.len()], 0);
    for (block, hash) in old.scene.blocks().zip(&old_hashes) {
        // The hash covers the ID, and the twin mostly follows the last one.
        let twin = if are_unique && new_hashes.get(next) == Some(hash) {
            Some(BlockIx::new(next))
        } else {
            let first = new.scene.block_of(old.scene.id_of(block));
            first
                .filter(|&at| !is_taken[at.at()])
                .or_else(|| namesakes.get_mut(&old.scene.id_of(block))?.pop())
        };
        if let Some(twin) = twin {
            (is_taken[twin.at()], next) = (true, twin.at() + 1);
        }
        if twin.is_none_or(|twin| new_hashes[twin.at()] != *hash) {
            pairs.push(Pair::new(Some(block), twin));
        }
    }
    let added = new.scene.blocks().zip(is_taken).filter(|(_, is_taken)| !is_taken);
    pairs.extend(added.map(|(block, _)| Pair::new(None, Some(block))));
    pairs
}

/// Drops the pairs that differ only in how they are written. The others are parsed whole, and
/// each side is told of the faults in its blocks.
pub(crate) fn that_differ(
    pairs: Vec<Pair>,
    [old, new]: [&mut Side; 2],
    progress: &Progress,
) -> Result<Vec<Pair>> {
    let compare = |skimmer: &mut Skimmer, pair: Pair| {
        progress.check()?;
        let fetch = |side: &Side, at: Option<_>| at.map(|at| side.scene.fetch(at)).transpose();
        let blocks = [fetch(old, pair.old)?, fetch(new, pair.new)?];
        let may_reorder = match &blocks {
            [Some(before), Some(after)] => {
                let differ = |digest: fn(Block<'_>) -> Result<u64, SyntaxError>| {
                    let of = |text: &OwnedBlock| digest(text.sound()?).ok();
                    of(before).is_none_or(|known| Some(known) != of(after))
                };
                if !differ(meaning) {
                    return Ok(None);
                }
                differ(ordering)
            }
            // Of the blocks that come or go, only the list of roots orders others.
            _ => [(&*old, pair.old), (&*new, pair.new)].into_iter().any(|(side, block)| {
                block.is_some_and(|block| side.scene.role_of(block) == BlockRole::Other)
            }),
        };
        let (is_resaved, is_replaced) = match blocks.each_ref().map(|it| it.as_ref()?.sound()) {
            [Some(old), Some(new)] if heading(old) == heading(new) => (is_resaved(old, new), false),
            [Some(old), Some(new)] => (false, !(old.is_stripped() && new.is_stripped())),
            _ => (false, false),
        };
        let problems = blocks.map(|block| block?.problem(skimmer).map(Box::new));
        let mut faults = problems.iter().flatten();
        let is_malformed = faults.any(|found| found.cause.severity() == Severity::Error);
        Ok(Some((Pair { may_reorder, is_malformed, is_resaved, is_replaced, ..pair }, problems)))
    };
    let compared = pairs.into_par_iter().map_init(Skimmer::default, compare);
    let (pairs, mut problems): (Vec<Pair>, Vec<PairProblems>) =
        compared.filter_map(Result::transpose).collect::<Result<_>>()?;
    for (version, side) in [old, new].into_iter().enumerate() {
        side.scene.add_problems(problems.iter_mut().filter_map(|of| Some(*of[version].take()?)));
    }
    if pairs.iter().any(|pair| pair.is_replaced) {
        return Ok(pairs.into_iter().flat_map(Pair::split).collect());
    }
    Ok(pairs)
}
