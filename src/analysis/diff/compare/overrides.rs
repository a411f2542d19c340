//! The two versions of an instance's block, with the overrides taken apart from the rest.

use foldhash::HashMap;

use super::values::parse;
use crate::blocks::{Block, MODIFICATION, OverrideList, Setting, Value};
use crate::fields::{Field, FieldValue, Link};

/// Each array has the old version and the new.
pub(crate) struct Versions {
    /// All fields but the overrides.
    pub(crate) rest: [Field; 2],
    /// All that differ, and some that do not.
    pub(crate) overrides: Vec<OverrideVersions>,
    /// Whether these differ at all, if only in order.
    pub(crate) differ: bool,
}

/// The entries of `m_Modifications` for one field of one target. Of several, the last counts.
pub(crate) struct OverrideVersions {
    pub(crate) target: Link,
    pub(crate) path: String,
    pub(crate) entries: [Vec<Field>; 2],
}

impl Versions {
    /// `None` if a block is malformed.
    pub(crate) fn read(old: Block<'_>, new: Block<'_>) -> Option<Self> {
        let ((old_rest, old), (new_rest, new)) = (split(old)?, split(new)?);
        // One instance can have a million overrides, so the unchanged ends are not parsed.
        let same = |(old, new): &(&Value<'_>, &Value<'_>)| old.is_stored_as(**new);
        let head = old.iter().zip(&new).take_while(same).count();
        let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(same).count();
        let [old, new] = [old, new].map(|all| {
            let middle = all[head..all.len() - tail].iter();
            middle.map(|&entry| read_entry(entry)).collect::<Option<Vec<_>>>()
        });
        let (old, new) = (old?, new?);
        let differ = old != new || old_rest != new_rest;
        let (mut overrides, mut places) = (Vec::new(), HashMap::default());
        let (old, new) = (old.into_iter().map(|it| (0, it)), new.into_iter().map(|it| (1, it)));
        for (version, (target, path, entry)) in new.chain(old) {
            let at = *places.entry((target, path.clone())).or_insert_with(|| {
                overrides.push(OverrideVersions { target, path, entries: Default::default() });
                overrides.len() - 1
            });
            overrides[at].entries[version].push(entry);
        }
        Some(Self { rest: [old_rest, new_rest], overrides, differ })
    }
}

impl OverrideVersions {
    /// What it sets its field to, in each version that has it.
    pub(crate) fn values(&self) -> [Option<Field>; 2] {
        self.entries.each_ref().map(|all| all.last()?.set_by_entry().cloned())
    }

    /// Its entries in full, as a list for each version.
    pub(crate) fn lists(&self) -> [Field; 2] {
        self.entries.clone().map(|all| FieldValue::Sequence(all).into())
    }
}

/// One of the lists beside the overrides, such as `m_RemovedComponents`.
pub(crate) fn list(rest: &mut Field, list: OverrideList) -> Option<&mut Vec<Field>> {
    let found = [MODIFICATION, list.key()].into_iter().try_fold(rest, |field, key| {
        let FieldValue::Mapping(entries) = &mut field.value else { return None };
        entries.iter_mut().find(|(name, _)| name == key).map(|(_, inner)| inner)
    })?;
    if let FieldValue::Sequence(items) = &mut found.value { Some(items) } else { None }
}

fn split(block: Block<'_>) -> Option<(Field, Vec<Value<'_>>)> {
    let section = block.field(MODIFICATION)?;
    let mut rest = parse(block.fields(), Some(MODIFICATION))?;
    if let FieldValue::Mapping(entries) = &mut rest.value {
        entries.push((MODIFICATION.into(), parse(section, Some(OverrideList::Properties.key()))?));
    }
    Some((rest, block.override_entries(OverrideList::Properties).collect::<Result<_, _>>().ok()?))
}

/// The target and the path of an override, and all of its entry.
fn read_entry(entry: Value<'_>) -> Option<(Link, String, Field)> {
    let (target, Setting { path, value, .. }) = Setting::parse(entry).ok()?;
    value.as_str().ok()?;
    Some((Link::new(target, Into::into), path.as_str().ok()?.into(), parse(entry, None)?))
}
