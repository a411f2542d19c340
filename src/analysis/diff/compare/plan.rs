//! From the blocks that differ to the objects that must be compared, and in what order.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::pairs::Pair;
use super::side::Side;
use crate::base::Result;
use crate::blocks::Skimmer;
use crate::fields::Link;
use crate::hierarchy::Node;
use crate::scene::{BlockIx, BlockRole};
use crate::unity::FileId;

/// An object here is one with a block: a GameObject, or an instance with all that is inside it.
#[derive(Default)]
pub(crate) struct DiffPlan {
    /// The objects to compare, each with those of its blocks that both versions have.
    objects: HashMap<FileId, Vec<Pair>>,
    /// The objects whose children may be in another order. `None` stands for the scene.
    parents: HashSet<Option<FileId>>,
    /// The blocks outside the hierarchy.
    pub(crate) loose: Vec<Pair>,
}

impl DiffPlan {
    pub(crate) fn new(pairs: &[Pair], old: &Side, new: &Side) -> Result<Self> {
        let mut plan = Self::default();
        let implied_old = implied_stripped(pairs, |pair| (pair.old, pair.new), old, new)?;
        let implied_new = implied_stripped(pairs, |pair| (pair.new, pair.old), new, old)?;
        for &pair in pairs {
            let before = pair.old.and_then(|block| old.shown(block)).map(|found| found.node);
            let after = pair.new.and_then(|block| new.shown(block)).map(|found| found.node);
            // What the file adds to an instance hangs on the instance's stripped blocks.
            for (side, block) in [(old, pair.old), (new, pair.new)] {
                _ = block.and_then(|block| side.scene.node_of_block(block)).map(|it| plan.add(it));
            }
            let is_implied = match (pair.old, pair.new) {
                (Some(block), None) => {
                    before.is_some() || implied_old.contains(&old.scene.id_of(block))
                }
                (None, Some(block)) => {
                    after.is_some() || implied_new.contains(&new.scene.id_of(block))
                }
                (Some(before), Some(after)) => {
                    !pair.is_malformed && is_converted((old, before), (new, after))
                }
                (None, None) => false,
            };
            match after.filter(|_| before.is_some()) {
                Some(node) => plan.add(node).push(pair),
                None if is_implied => {}
                None => plan.loose.push(pair),
            }
            if pair.may_reorder {
                let parent = after.and_then(Node::parent).inspect(|&node| _ = plan.add(node));
                plan.parents.extend([after, parent].map(|node| Some(node?.id().file_id)));
            }
        }
        // A twin may have taken another place among its siblings.
        for node in new.twins.holders.iter().filter_map(|&id| new.node(id)) {
            plan.add(node);
            let parent = node.parent().inspect(|&parent| _ = plan.add(parent));
            plan.parents.insert(parent.map(|parent| parent.id().file_id));
        }
        // Looking at every object takes a fifth of the time, and sound files do without it.
        let is_sound = |side: &Side| !side.scene.is_damaged() && side.scene.orphans().len() == 0;
        if !(is_sound(old) && is_sound(new) && plan.loose.is_empty()) {
            moved(old, new).into_iter().for_each(|id| _ = plan.objects.entry(id).or_default());
        }
        Ok(plan)
    }

    fn add(&mut self, node: Node<'_>) -> &mut Vec<Pair> {
        self.objects.entry(node.id().file_id).or_default()
    }

    pub(crate) fn pairs_of(&self, object: FileId) -> &[Pair] {
        self.objects.get(&object).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn may_reorder(&self, parent: Option<FileId>) -> bool {
        self.parents.contains(&parent)
    }

    /// The objects that only the old version has.
    pub(crate) fn removed<'s>(&self, old: &'s Side, new: &Side) -> Vec<Node<'s>> {
        let gone = self.objects.keys().filter(|&&id| new.node(id).is_none());
        in_hierarchy_order(gone.filter_map(|&id| old.node(id)), None)
    }

    /// The objects that the new version has.
    pub(crate) fn remaining<'s>(&self, new: &'s Side) -> Vec<Node<'s>> {
        in_hierarchy_order(self.objects.keys().filter_map(|&id| new.node(id)), None)
    }
}

/// Whether a block differs only because what it stands for has another ID now: a stripped one, or
/// that of an instance which only one version has written in full.
fn is_converted((old, before): (&Side, BlockIx), (new, after): (&Side, BlockIx)) -> bool {
    let has_twins =
        |side: &Side, block| side.scene.node_of_block(block).is_some_and(|it| side.holds_twins(it));
    let link = Link::Object(old.scene.id_of(before).into());
    match (old.scene.role_of(before), new.scene.role_of(after)) {
        (BlockRole::Stripped, BlockRole::Stripped) => {
            has_twins(new, after) && new.is_same_link(link, (old, link))
        }
        (BlockRole::Instance, _) => has_twins(old, before),
        (_, BlockRole::Instance) => has_twins(new, after),
        _ => false,
    }
}

/// The objects that have another parent. Their own blocks need not differ: a parent may be lost or
/// restored, a stripped block may stand for another object, and a cycle may be cut elsewhere.
fn moved(old: &Side, new: &Side) -> Vec<FileId> {
    let blocks = (0..new.scene.blocks().len()).into_par_iter().map(BlockIx::new);
    let is_object = |&block: &BlockIx| {
        matches!(new.scene.role_of(block), BlockRole::GameObject | BlockRole::Instance)
    };
    let differs =
        |&id: &FileId| old.node(id).zip(new.node(id)).is_some_and(|(a, b)| has_moved(a, b));
    blocks.filter(is_object).map(|block| new.scene.id_of(block)).filter(differs).collect()
}

pub(crate) fn has_moved(old: Node<'_>, new: Node<'_>) -> bool {
    old.parent().map(Node::id) != new.parent().map(Node::id)
}

/// The stripped blocks that only `side` has, and that came or went with their instance, with a
/// reference to them or in place of a full block. `blocks` gives a pair's block on that side, and
/// on the other.
fn implied_stripped(
    pairs: &[Pair],
    blocks: fn(&Pair) -> (Option<BlockIx>, Option<BlockIx>),
    side: &Side,
    other: &Side,
) -> Result<HashSet<FileId>> {
    let (mut implied, mut open) = (HashSet::default(), HashSet::default());
    let lone = pairs.iter().filter(|pair| blocks(pair).1.is_none());
    let lone = lone.filter_map(|pair| Some((blocks(pair).0?, pair.is_replaced)));
    for (block, is_replaced) in
        lone.filter(|&(block, _)| side.scene.role_of(block) == BlockRole::Stripped)
    {
        match side.scene.node_of_block(block) {
            _ if is_replaced => implied.insert(side.scene.id_of(block)),
            Some(instance) if other.node(instance.id()).is_none() => {
                implied.insert(side.scene.id_of(block))
            }
            _ => open.insert(side.scene.id_of(block)),
        };
    }
    if open.is_empty() {
        return Ok(implied);
    }
    let mentions = pairs.par_iter().filter_map(|pair| blocks(pair).0).map(|block| {
        let mut found = Vec::new();
        // A malformed block is reported in its own right.
        let _ =
            Skimmer::default().read(side.scene.fetch(block)?.block()).for_each_reference(|used| {
                let id = used.reference.file_id;
                found.extend((used.reference.guid.is_none() && open.contains(&id)).then_some(id));
            });
        Ok(found)
    });
    implied.extend(mentions.collect::<Result<Vec<_>>>()?.into_iter().flatten());
    Ok(implied)
}

/// Sorts nodes as a walk would meet them, visiting only them and their ancestors. With a `top`,
/// they all lie below it.
pub(crate) fn in_hierarchy_order<'s>(
    nodes: impl Iterator<Item = Node<'s>>,
    top: Option<Node<'s>>,
) -> Vec<Node<'s>> {
    let (mut is_wanted, mut children) = (HashMap::default(), HashMap::<_, Vec<_>>::default());
    for node in nodes {
        let mut unseen = is_wanted.insert(node.key(), true).is_none().then_some(node);
        while let Some(child) = unseen {
            children.entry(child.parent().map(Node::key)).or_default().push(child);
            unseen =
                child.parent().filter(|&up| Some(up) != top && !is_wanted.contains_key(&up.key()));
            is_wanted.extend(unseen.map(|parent| (parent.key(), false)));
        }
    }
    let mut last_first = |parent| {
        let mut found = children.remove(&parent).unwrap_or_default();
        found.sort_by_cached_key(|node| Reverse((node.orphan().is_some(), node.sibling_index())));
        found
    };
    let (mut sorted, mut stack) = (Vec::new(), last_first(top.map(Node::key)));
    while let Some(node) = stack.pop() {
        sorted.extend(is_wanted[&node.key()].then_some(node));
        stack.extend(last_first(Some(node.key())));
    }
    sorted
}
