//! Finding the blocks that differ.

use foldhash::HashMap;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::side::{Side, Text};
use crate::base::{Progress, Result};
use crate::records::{Modification, Role};
use crate::unity::{Code, SyntaxError};
use crate::yaml::{Block, Shape, Value};

/// The fields that put siblings, or the components that an instance adds, in order.
const ORDERING: [&str; 6] = [
    "m_Children",
    "m_RootOrder",
    "m_Roots",
    "m_RootObjects",
    "m_Modification.m_AddedGameObjects",
    "m_Modification.m_AddedComponents",
];

/// The numbers of one block in the two versions, at least one of which has it.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub(crate) old: Option<u32>,
    pub(crate) new: Option<u32>,
    /// Whether the difference bears on the order of siblings. Where no field settles that order
    /// it is the file's, and moving blocks about is no change.
    pub(crate) may_reorder: bool,
}

/// The blocks that have no identical twin, given the hashes of all.
pub(crate) fn by_id(old: (&Side, Vec<u64>), new: (&Side, Vec<u64>)) -> Vec<Pair> {
    let ((old, old_hashes), (new, new_hashes)) = (old, new);
    let mut diagnostics = old.scene.diagnostics().iter().chain(new.scene.diagnostics());
    let are_unique = !diagnostics.any(|found| found.code == Code::DuplicateId);
    // Of the blocks with one ID, the first is paired with the first, and so on.
    let mut namesakes = HashMap::<_, Vec<u32>>::default();
    if !are_unique {
        let later = |&at: &u32| new.scene.tree.block_of(new.id(at)) != Some(at);
        for block in (0..new_hashes.len() as u32).rev().filter(later) {
            namesakes.entry(new.id(block)).or_default().push(block);
        }
    }
    let (mut pairs, mut is_taken, mut next) = (Vec::new(), vec![false; new_hashes.len()], 0);
    for (block, hash) in (0..).zip(&old_hashes) {
        // The hash covers the ID, and the twin mostly follows the last one.
        let twin = if are_unique && new_hashes.get(next as usize) == Some(hash) {
            Some(next)
        } else {
            let first = new.scene.tree.block_of(old.id(block));
            first
                .filter(|&at| !is_taken[at as usize])
                .or_else(|| namesakes.get_mut(&old.id(block))?.pop())
        };
        if let Some(twin) = twin {
            (is_taken[twin as usize], next) = (true, twin + 1);
        }
        if twin.is_none_or(|twin| new_hashes[twin as usize] != *hash) {
            pairs.push(Pair { old: Some(block), new: twin, may_reorder: false });
        }
    }
    let added = (0..).zip(is_taken).filter(|(_, is_taken)| !is_taken);
    pairs.extend(added.map(|(block, _)| Pair { old: None, new: Some(block), may_reorder: false }));
    pairs
}

/// Drops the pairs that differ only in how they are written.
pub(crate) fn that_differ(
    pairs: Vec<Pair>,
    old: &Side,
    new: &Side,
    progress: &Progress,
) -> Result<Vec<Pair>> {
    let judge = |pair: Pair| {
        progress.check()?;
        let (Some(before), Some(after)) = (pair.old, pair.new) else {
            // Of the blocks that come or go, only the list of roots orders others.
            let is_list = |side: &Side, block| side.role(block) == Role::Other;
            let may_reorder = pair.old.is_some_and(|block| is_list(old, block))
                || pair.new.is_some_and(|block| is_list(new, block));
            return Ok(Some(Pair { may_reorder, ..pair }));
        };
        let (before, after) = (old.text(before)?, new.text(after)?);
        let differ = |digest: fn(Block<'_>) -> Result<u64, SyntaxError>| {
            let of = |text: &Text| digest(text.sound()?).ok();
            of(&before).is_none_or(|known| Some(known) != of(&after))
        };
        Ok(differ(meaning).then(|| Pair { may_reorder: differ(ordering), ..pair }))
    };
    pairs.into_par_iter().filter_map(|pair| judge(pair).transpose()).collect()
}

/// What a block's first two lines say besides its ID.
pub(crate) fn heading(block: Block<'_>) -> (u32, bool, &str) {
    (block.class_id(), block.is_stripped(), block.type_name())
}

/// A hash of what the block says, whatever its wrapping, quoting and order of keys.
fn meaning(block: Block<'_>) -> Result<u64, SyntaxError> {
    let (class_id, is_stripped, name) = heading(block);
    let seed = u64::from(class_id) << 1 | u64::from(is_stripped);
    Ok(chain(xxh3_64_with_seed(name.as_bytes(), seed), digest(block.fields(), 0)?))
}

fn ordering(block: Block<'_>) -> Result<u64, SyntaxError> {
    let mut values: Vec<_> = ORDERING.iter().filter_map(|path| block.field(path)).collect();
    for modification in Modification::all(block) {
        let Modification { path, value, .. } = modification?;
        values.extend((path.as_str()? == "m_RootOrder").then_some(value));
    }
    values.into_iter().try_fold(0, |hash, value| Ok(chain(hash, digest(value, 0)?)))
}

fn digest(value: Value<'_>, depth: usize) -> Result<u64, SyntaxError> {
    match value.shape_at(depth)? {
        Shape::Scalar(text) => Ok(xxh3_64_with_seed(text.as_bytes(), 0)),
        Shape::Sequence(mut items) => {
            items.try_fold(1, |hash, item| Ok(chain(hash, digest(item?, depth + 1)?)))
        }
        Shape::Mapping(entries) => {
            let mut members = Vec::new();
            for entry in entries {
                let (key, value) = entry?;
                members.push((xxh3_64_with_seed(key.as_bytes(), 0), digest(value, depth + 1)?));
            }
            // Stable, since the values of a repeated key are a list.
            members.sort_by_key(|&(key, _)| key);
            Ok(members.into_iter().fold(2, |hash, (key, value)| chain(chain(hash, key), value)))
        }
    }
}

fn chain(hash: u64, next: u64) -> u64 {
    xxh3_64_with_seed([hash.to_le_bytes(), next.to_le_bytes()].as_flattened(), 0)
}
