//! The blocks that come, go or change their class together, and whether the sides agree on that.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
use petgraph::unionfind::UnionFind;

use super::bonds::{Bond, SCENE_ROOTS, instance_of, source_of};
use super::conflict::{Choice, ConflictKind};
use super::docket::Objection;
use super::references::{for_each_local, gained};
use super::removals::{self, RemovalEntry, SourceLineage};
use super::same::{ROOT_ORDER, Sameness};
use super::table::BlockText;
use super::trio::{BASE, Three, Trio};
use crate::base::Result;
use crate::unity::keys::KeyRole;
use crate::unity::{FileId, class};
use crate::yaml::Member;

/// An object with all that is on it and below it, which is taken whole from one side.
pub(super) struct Group {
    pub(super) blocks: Vec<FileId>,
    /// The block by which it is named.
    pub(super) top: FileId,
    pub(super) kind: ConflictKind,
    /// `None` if the sides have given a block different classes.
    pub(super) objection: Option<Objection>,
    /// Whether the objection is no more than numbers that have drifted.
    pub(super) is_drift: bool,
    /// Whether the IDs that both sides have added stand for other things on each.
    pub(super) collides: bool,
    /// The entries by which a side has removed it from an instance.
    pub(super) removals: Vec<RemovalEntry>,
}

pub(super) struct Groups {
    pub(super) disputed: Vec<Group>,
    /// The stripped blocks that a side has dropped, though their instances stay. Each comes back
    /// if the result refers to it.
    pub(super) spare: HashSet<FileId>,
}

/// Why a block's fate is in dispute.
#[derive(Clone, Copy)]
struct Grievance {
    kind: ConflictKind,
    objection: Option<Objection>,
    is_drift: bool,
}

impl Grievance {
    fn of_use(objection: Objection) -> Self {
        Self { kind: ConflictKind::Removed, objection: Some(objection), is_drift: false }
    }
}

/// What a block is. The editor gives the ID of a stripped block that it has dropped to the next.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct BlockKind {
    pub(super) class_id: u32,
    /// What it stands for, if it is stripped.
    source: Option<FileId>,
}

impl BlockKind {
    pub(super) fn of(three: &Three<BlockText>) -> Three<Self> {
        let blocks = three.each_ref().map(|it| Some(it.as_ref()?.block()));
        blocks
            .map(|it| it.map(|block| Self { class_id: block.class_id(), source: source_of(block) }))
    }

    /// Whether what refers to one can do with the other, as with a Transform that has become a
    /// RectTransform, or part of an instance.
    fn serves_as(self, other: Self) -> bool {
        let is_transform =
            |it: Self| matches!(it.class_id, class::TRANSFORM | class::RECT_TRANSFORM);
        (self.class_id == other.class_id || is_transform(self) && is_transform(other))
            && self.source.zip(other.source).is_none_or(|(own, other)| own == other)
    }
}

fn are_alike(three: &Three<BlockText>, [a, b]: [usize; 2], allows_drift: bool) -> bool {
    let [a, b] = [a, b].map(|at| three[at].as_ref().map(|it| it.block()));
    let sameness = Sameness { class_id: a.map_or(0, |it| it.class_id()), allows_drift };
    sameness.holds(a.map(|it| it.member()).as_ref(), b.map(|it| it.member()).as_ref())
}

impl Groups {
    pub(super) fn of(trio: &Trio, lineage: SourceLineage<'_>) -> Result<Self> {
        let removed = removals::in_dispute(trio, lineage)?;
        let is_unsettled = |id: FileId| {
            trio.changed.get(&id).is_some_and(|three| {
                let [base, ours, theirs] = BlockKind::of(three);
                let is_new = |now: BlockKind| base.is_none_or(|base| base.source != now.source);
                ours != theirs || ours.is_some_and(is_new) && id != SCENE_ROOTS
            })
        };
        let (mut ids, mut grievances, mut spare) =
            (Vec::new(), HashMap::default(), HashSet::default());
        for (&id, three) in trio.changed.iter().filter(|it| is_unsettled(*it.0)) {
            let removal = removed.get(&id).map(|it| Grievance::of_use(it.0));
            let grievance = grievance(id, three).or(removal);
            let mut instances = three.iter().flatten().map(|it| instance_of(it.block()));
            let kinds: Vec<_> = BlockKind::of(three).into_iter().flatten().collect();
            if grievance.is_none()
                && kinds.iter().all(|&it| it == kinds[0])
                && instances.all(|it| it.is_some_and(|id| !is_unsettled(id)))
            {
                spare.extend(three[BASE].is_some().then_some(id));
                continue;
            }
            grievances.extend(grievance.map(|it| (id, it)));
            ids.push(id);
        }
        let places: HashMap<_, _> = ids.iter().copied().zip(0..).collect();
        add_new_uses(trio, &places, &mut grievances);
        if grievances.is_empty() {
            return Ok(Self { disputed: Vec::new(), spare });
        }
        let mut sets = BTreeMap::<_, Vec<_>>::new();
        for (&id, set) in ids.iter().zip(joined(trio, &ids, &places)) {
            sets.entry(set).or_default().push(id);
        }
        let groups = sets.into_values().filter_map(|blocks| Group::of(trio, blocks, &grievances));
        let mut disputed: Vec<_> = groups.collect();
        disputed.sort_by_key(|group| group.top);
        for group in &mut disputed {
            group.removals.extend(group.blocks.iter().filter_map(|id| Some(removed.get(id)?.1)));
        }
        Ok(Self { disputed, spare })
    }
}

/// What the versions of a block say by themselves.
fn grievance(id: FileId, three: &Three<BlockText>) -> Option<Grievance> {
    let of = BlockKind::of(three);
    let kind = if of[1..].contains(&None) { ConflictKind::Removed } else { ConflictKind::Replaced };
    let objection = |side| Some(Objection { side, block: id, is_use: false });
    match Choice::BOTH.into_iter().find(|side| of[side.at()] == of[BASE]) {
        Some(side) => (!are_alike(three, [BASE, side.at()], false)).then(|| {
            let is_drift = are_alike(three, [BASE, side.at()], true);
            Grievance { kind, objection: objection(side), is_drift }
        }),
        None if of[1] == of[2] && are_one(three) => None,
        None => {
            let side = if of[2].is_none() { Choice::Ours } else { Choice::Theirs };
            let is_telling = of[1] == of[2] || kind == ConflictKind::Removed;
            Some(Grievance {
                kind,
                objection: objection(side).filter(|_| is_telling),
                is_drift: false,
            })
        }
    }
}

/// Whether both sides have added the very same thing, though one may have saved more of its fields.
fn are_one(three: &Three<BlockText>) -> bool {
    let [_, Some(ours), Some(theirs)] = three else { return false };
    let (sameness, theirs) = (Sameness::exact(ours.block().class_id()), theirs.block().member());
    let agrees = |own: &Member<'_>| {
        let key = own.key.as_deref().filter(|&key| key != ROOT_ORDER);
        key.and_then(|key| theirs.get(key))
            .is_none_or(|other| sameness.holds(Some(own), Some(&other)))
    };
    are_alike(three, [1, 2], false) || ours.block().member().children().iter().all(agrees)
}

/// Notes each block that one side has deleted, or given another class, and the other begun to use.
fn add_new_uses(
    trio: &Trio,
    places: &HashMap<FileId, usize>,
    grievances: &mut HashMap<FileId, Grievance>,
) {
    for side in Choice::BOTH {
        let is_gone = |id: &&FileId| {
            let of = BlockKind::of(&trio.changed[*id]);
            let is_there =
                |side: Choice| of[BASE].zip(of[side.at()]).is_some_and(|it| it.0.serves_as(it.1));
            is_there(side) && !is_there(side.other())
        };
        let gone: HashSet<_> = places.keys().filter(is_gone).copied().collect();
        for (&block, three) in trio.changed.iter().filter(|_| !gone.is_empty()) {
            let (old, Some(new)) = (three[BASE].as_ref(), &three[side.at()]) else { continue };
            if old.is_some_and(|old| std::sync::Arc::ptr_eq(old, new)) {
                continue;
            }
            for id in gained(old, new, |id| gone.contains(&id)) {
                let new = Grievance::of_use(Objection { side, block, is_use: true });
                let known = grievances.entry(id).or_insert(new);
                *known = if known.is_drift { new } else { *known };
            }
        }
    }
}

/// For each block a number that it shares with those that it belongs with, on either side.
fn joined(trio: &Trio, ids: &[FileId], places: &HashMap<FileId, usize>) -> Vec<usize> {
    // An embedded mesh, or a state of an animator, belongs to what refers to it.
    let is_loose = |text: &BlockText| {
        let block = text.block();
        !class::is_structure(block.class_id())
            && !block.is_stripped()
            && Bond::Owner.of(block).is_none()
    };
    let loose: Vec<_> =
        ids.iter().map(|id| trio.changed[id].iter().flatten().all(is_loose)).collect();
    let mut sets = UnionFind::new(ids.len());
    for (at, id) in ids.iter().enumerate().filter(|it| *it.1 != SCENE_ROOTS) {
        for text in trio.changed[id][1..].iter().flatten() {
            for_each_local(text, |to, used| {
                let is_bond = used.role.is_some_and(KeyRole::is_structural);
                if let Some(&to) = places.get(&to).filter(|&&to| is_bond || loose[to]) {
                    sets.union(at, to);
                }
            });
        }
    }
    sets.into_labeling()
}

impl Group {
    fn of(
        trio: &Trio,
        blocks: Vec<FileId>,
        grievances: &HashMap<FileId, Grievance>,
    ) -> Option<Self> {
        let all: Vec<_> =
            blocks.iter().filter_map(|&id| Some((id, *grievances.get(&id)?))).collect();
        // A change says more than a use, and what is replaced is not simply gone.
        let rank = |it: &&(_, Grievance)| {
            (
                it.1.is_drift,
                it.1.kind == ConflictKind::Removed,
                it.1.objection.is_some_and(|it| it.is_use),
            )
        };
        let &(first, Grievance { kind, objection, is_drift }) = all.iter().min_by_key(rank)?;
        let collides = all.iter().any(|(id, _)| is_collision(&trio.changed[id]));
        let top = if kind == ConflictKind::Removed { top_of(trio, &blocks, first) } else { first };
        Some(Self { blocks, top, kind, objection, is_drift, collides, removals: Vec::new() })
    }
}

/// Whether both sides have a block that is plainly not the same thing on each.
fn is_collision(three: &Three<BlockText>) -> bool {
    let [base, Some(ours), Some(theirs)] = three else { return false };
    let [ours, theirs] = [ours.block(), theirs.block()];
    let differs =
        |key: &&str| ours.field(key).map(|it| it.raw()) != theirs.field(key).map(|it| it.raw());
    let [_, own, other] = BlockKind::of(three);
    own.zip(other).is_some_and(|(own, other)| !own.serves_as(other))
        || base.is_none()
            && ["m_Name", "m_Script", "m_SourcePrefab", "m_ParentPrefab"].iter().any(differs)
}

/// The highest of the sorted `blocks` above `from` that the base has.
fn top_of(trio: &Trio, blocks: &[FileId], from: FileId) -> FileId {
    let above = |id: &FileId| {
        let block = trio.changed[id][1..].iter().flatten().next()?.block();
        let is_in =
            |id: &FileId| blocks.binary_search(id).is_ok() && trio.changed[id][BASE].is_some();
        let transform = || Bond::Owner.list(block)?.local_ids().first().copied();
        let up = match block.class_id() {
            _ if block.is_stripped() => instance_of(block),
            class::GAME_OBJECT => transform(),
            _ => Bond::Parent.of(block).or_else(|| Bond::Owner.of(block)),
        };
        up.filter(is_in)
    };
    std::iter::successors(Some(from), above).take(blocks.len()).last().unwrap_or(from)
}
