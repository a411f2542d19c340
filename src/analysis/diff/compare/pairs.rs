//! Finding the blocks that differ.

use foldhash::HashMap;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::side::Side;
use crate::base::{Progress, Result};
use crate::blocks::{Block, OverrideList, OwnedBlock, Setting, Shape, Value};
use crate::scene::{BlockIx, BlockRole};
use crate::unity::keys::{self, KeyRole};
use crate::unity::{Code, SyntaxError, class};

/// The numbers of one block in the two versions, at least one of which has it.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub(crate) old: Option<BlockIx>,
    pub(crate) new: Option<BlockIx>,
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
            pairs.push(Pair { old: Some(block), new: twin, may_reorder: false });
        }
    }
    let added = new.scene.blocks().zip(is_taken).filter(|(_, is_taken)| !is_taken);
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
    let compare = |pair: Pair| {
        progress.check()?;
        let (Some(before), Some(after)) = (pair.old, pair.new) else {
            // Of the blocks that come or go, only the list of roots orders others.
            let is_list = |side: &Side, block| side.scene.role_of(block) == BlockRole::Other;
            let may_reorder = pair.old.is_some_and(|block| is_list(old, block))
                || pair.new.is_some_and(|block| is_list(new, block));
            return Ok(Some(Pair { may_reorder, ..pair }));
        };
        let (before, after) = (old.scene.block(before)?, new.scene.block(after)?);
        let differ = |digest: fn(Block<'_>) -> Result<u64, SyntaxError>| {
            let of = |text: &OwnedBlock| digest(text.sound()?).ok();
            of(&before).is_none_or(|known| Some(known) != of(&after))
        };
        Ok(differ(meaning).then(|| Pair { may_reorder: differ(ordering), ..pair }))
    };
    pairs.into_par_iter().filter_map(|pair| compare(pair).transpose()).collect()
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

/// A hash of the fields that put siblings, or the components that an instance adds, in order.
fn ordering(block: Block<'_>) -> Result<u64, SyntaxError> {
    let roles = block
        .fields()
        .entries()?
        .flatten()
        .filter_map(|(key, value)| Some((keys::role(block.class_id(), &*key)?, value)));
    let mut own: Vec<_> = roles
        .filter(|(role, _)| matches!(role, KeyRole::Children | KeyRole::RootOrder | KeyRole::Roots))
        .collect();
    own.sort_by_key(|&(role, _)| role);
    let mut values: Vec<_> = own.into_iter().map(|(_, value)| value).collect();
    if block.class_id() == class::PREFAB_INSTANCE {
        values.extend(
            OverrideList::ADDITIONS
                .into_iter()
                .flat_map(|list| block.override_entries(list))
                .flatten(),
        );
        for setting in block.settings() {
            let (_, Setting { path, value, .. }) = setting?;
            values.extend(
                (keys::role(class::TRANSFORM, &*path.as_str()?) == Some(KeyRole::RootOrder))
                    .then_some(value),
            );
        }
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
