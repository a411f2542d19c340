//! Hashes of what a block or a value says, however it is written.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::blocks::{Block, OverrideList, Setting, Shape, Value};
use crate::unity::keys::{self, KeyRole};
use crate::unity::{SyntaxError, class, float};

/// What a block's header says besides its ID.
pub(crate) fn heading(block: Block<'_>) -> (u32, bool) {
    (block.class_id(), block.is_stripped())
}

/// A hash of what the block says, whatever its wrapping, quoting and order of keys.
pub(super) fn meaning(block: Block<'_>) -> Result<u64, SyntaxError> {
    let ((class_id, is_stripped), name) = (heading(block), block.type_name());
    let seed = u64::from(class_id) << 1 | u64::from(is_stripped);
    Ok(chain(xxh3_64_with_seed(name.as_bytes(), seed), digest(block.fields(), 0)?))
}

/// A hash of the fields that put siblings, or the components that an instance adds, in order.
pub(super) fn ordering(block: Block<'_>) -> Result<u64, SyntaxError> {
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

pub(super) fn digest(value: Value<'_>, depth: usize) -> Result<u64, SyntaxError> {
    match value.shape_at(depth)? {
        Shape::Scalar(text) => Ok(scalar(&text)),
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

/// Floats count as numbers.
pub(super) fn scalar(text: &str) -> u64 {
    match float::spelt(text) {
        Some(number) => xxh3_64_with_seed(&number.to_le_bytes(), 1),
        None => xxh3_64_with_seed(text.as_bytes(), 0),
    }
}

fn chain(hash: u64, next: u64) -> u64 {
    xxh3_64_with_seed([hash.to_le_bytes(), next.to_le_bytes()].as_flattened(), 0)
}
