//! Objects that one side has removed from an instance, and that the other has begun to use.

use foldhash::{HashMap, HashSet};

use super::bonds::{instance_of, source_of};
use super::conflict::Choice;
use super::docket::Objection;
use super::references::gained;
use super::table::BlockText;
use super::trio::{BASE, Trio};
use crate::base::Result;
use crate::blocks::{Block, OverrideList};
use crate::unity::FileId;

/// An entry of an instance's `m_RemovedGameObjects` or `m_RemovedComponents`: the instance, and the
/// object in its source.
pub(super) type RemovalEntry = (FileId, FileId);

/// For a stripped block of one side, the IDs in the source of what it stands for and of the objects
/// above that, as far as the source can be read.
pub(super) type SourceLineage<'l> = &'l mut dyn FnMut(Choice, FileId) -> Result<Vec<FileId>>;

fn removals(text: &Option<BlockText>) -> HashSet<FileId> {
    let of = |text: &BlockText, list| {
        Vec::from_iter(
            Block::from(text.block()).overrides(list).flatten().map(|it| it.target.file_id),
        )
    };
    text.iter()
        .flat_map(|text| OverrideList::REMOVALS.map(|list| of(text, list)))
        .flatten()
        .collect()
}

/// The stripped blocks that stand for such objects, each with its new use and its removal.
pub(super) fn in_dispute(
    trio: &Trio,
    lineage: SourceLineage<'_>,
) -> Result<HashMap<FileId, (Objection, RemovalEntry)>> {
    let mut found = HashMap::default();
    for side in Choice::BOTH {
        let (own, other) = (side.at(), side.other().at());
        let (mut instances, mut stripped) = (HashMap::default(), HashMap::default());
        for (&id, three) in trio.changed.iter().filter(|it| it.1[other].is_none()) {
            let Some((text, instance)) =
                three[own].as_ref().and_then(|it| Some((it, instance_of(it.block())?)))
            else {
                continue;
            };
            let removed = instances.entry(instance).or_insert_with(|| {
                let new = |it: &[_; 3]| {
                    &(&removals(&it[other]) - &removals(&it[BASE])) - &removals(&it[own])
                };
                trio.changed.get(&instance).map(new).unwrap_or_default()
            });
            let source = source_of(text.block()).filter(|_| !removed.is_empty());
            stripped.extend(source.map(|source| (id, (instance, source))));
        }
        for (&block, three) in trio.changed.iter().filter(|_| !stripped.is_empty()) {
            let used = three[own]
                .iter()
                .flat_map(|new| gained(three[BASE].as_ref(), new, |id| stripped.contains_key(&id)));
            for id in used {
                let (instance, source) = stripped[&id];
                let mut way = [source].into_iter().chain(lineage(side, id)?);
                if let Some(removed) = way.find(|it| instances[&instance].contains(it)) {
                    found
                        .insert(id, (Objection { side, block, is_use: true }, (instance, removed)));
                }
            }
        }
    }
    Ok(found)
}
