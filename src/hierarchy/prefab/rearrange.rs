//! The lists of children and components that an instance changes, rewritten by Unity's rules.

use std::collections::BTreeMap;
use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use super::changed_lists::{Attached, ChangedLists, Child};
use super::instance::Instance;
use super::order;
use super::template::{ComponentIx, ComponentRef, PartIx, Target, TargetKind, Template};
use crate::hierarchy::link::{Addition, Attachment};
use crate::records::{RootOrder, TreeProperty};

/// What the file puts into one instance.
#[derive(Clone, Copy)]
pub(crate) struct InstanceAdditions<'a> {
    /// With the `m_RootOrder` of attached instances filled in.
    pub(crate) attachments: &'a [Attachment],
    pub(crate) additions: &'a [Addition],
    /// The class ID of each class of the file.
    pub(crate) class_ids: &'a [u32],
}

impl ChangedLists {
    pub(crate) fn new(instance: Instance<'_>, added_by_file: InstanceAdditions<'_>) -> Self {
        let mut removed_parts = HashSet::default();
        for (part, change) in instance.rearranging_hits() {
            if change.property() == TreeProperty::RemoveObject {
                removed_parts.insert(part);
            }
        }
        let survives = |target: &Target| {
            removed_parts.is_empty()
                || !instance.lineage(target.part).any(|part| removed_parts.contains(&part))
        };
        let anchor = |id| instance.find_anchor(id).filter(survives);
        let attached = added_by_file.attachments.iter().map(|attachment| {
            let target = anchor(attachment.anchor);
            let parent_unknown = target.is_some_and(|target| target.what == TargetKind::Inside);
            Attached {
                node: attachment.child,
                part: target.map(|target| target.part),
                position: 0,
                parent_unknown,
            }
        });
        let mut changed_lists = Self { attached: attached.collect(), ..Self::default() };
        let InstanceAdditions { attachments, additions, .. } = added_by_file;
        if instance.overlay.rearranges || !attachments.is_empty() {
            changed_lists.order_children(instance, attachments, &removed_parts);
            changed_lists.sort_attached(instance.template());
        }
        if instance.overlay.rearranges || !additions.is_empty() {
            let parts = additions.iter().map(|added| Some(anchor(added.target)?.part));
            changed_lists.order_components(instance, added_by_file, parts);
        }
        changed_lists
    }

    fn order_children(
        &mut self,
        instance: Instance<'_>,
        attachments: &[Attachment],
        removed: &HashSet<PartIx>,
    ) {
        let template = instance.template();
        let listed = listed_additions(instance, |edit| match edit {
            TreeProperty::AddObject { index, added } => {
                Some((index, instance.records.added[added].resolved().1))
            }
            _ => None,
        });
        // Before Unity 2022.2, `m_RootOrder` places additions and moves the source's children.
        let may_move = listed.is_empty() && instance.overlay.rearranges;
        let moved_to = |part| if may_move { instance.root_order(part) } else { RootOrder::UNSET };
        let mut parents: BTreeMap<PartIx, Vec<(Insertion, Child)>> = BTreeMap::new();
        for (part, change) in instance.rearranging_hits() {
            if matches!(change.property(), TreeProperty::RemoveObject | TreeProperty::RootOrder(_))
                && let Some(parent) = template.part(part).parent
            {
                parents.entry(parent).or_default();
            }
        }
        for (at, (attached, attachment)) in (0..).zip(self.attached.iter().zip(attachments)) {
            let by_order = Insertion::by_order(attachment.order);
            let insertion = listed.get(&Some(attached.node)).copied().unwrap_or(by_order);
            if let Some(part) = attached.part {
                parents.entry(part).or_default().push((insertion, Child::Attached(at)));
            }
        }
        let (mut lists, mut positions) = (Vec::with_capacity(parents.len()), Vec::new());
        for (parent, added) in parents {
            let (own, mut insertions) = (template.part(parent).children.clone(), Vec::new());
            let mut staying = Vec::with_capacity(own.len() + added.len());
            positions.reserve(own.len());
            for part in own {
                match moved_to(part) {
                    _ if removed.contains(&part) => positions.push((part, None)),
                    RootOrder::UNSET => staying.push(Child::Part(part)),
                    order => insertions.push((Insertion::by_order(order), Child::Part(part))),
                }
            }
            insertions.extend(added);
            let children = insert_in_turn(staying, insertions);
            for (position, &child) in (0..).zip(&children) {
                match child {
                    Child::Part(part) => positions.push((part, Some(position))),
                    Child::Attached(at) => self.attached[at as usize].position = position,
                }
            }
            lists.push((parent, children));
        }
        positions.sort_unstable();
        (self.children, self.positions) = (lists.into(), positions.into());
    }

    fn sort_attached(&mut self, template: &Template) {
        if self.attached.len() < 2 {
            return;
        }
        let mut order: Vec<usize> = (0..self.attached.len()).collect();
        order.sort_by_cached_key(|&at| self.deep_index(template, self.attached[at]).ok_or(()));
        let mut new_place = vec![0; order.len()];
        (0..).zip(&order).for_each(|(place, &at)| new_place[at] = place);
        for child in self.children.iter_mut().flat_map(|(_, children)| children) {
            if let Child::Attached(at) = child {
                *at = new_place[*at as usize];
            }
        }
        self.attached = order.into_iter().map(|at| self.attached[at]).collect();
    }

    /// `parts` has the part of each addition.
    fn order_components(
        &mut self,
        instance: Instance<'_>,
        added_by_file: InstanceAdditions<'_>,
        parts: impl Iterator<Item = Option<PartIx>>,
    ) {
        let template = instance.template();
        let listed = listed_additions(instance, |edit| match edit {
            TreeProperty::AddComponent { index, added } => {
                Some((index, instance.records.added[added].resolved().0))
            }
            _ => None,
        });
        // What has no known part sorts last.
        let mut objects: BTreeMap<Result<PartIx, ()>, Vec<(Insertion, ComponentRef)>> =
            BTreeMap::new();
        let (mut removed, mut replaced) = (HashSet::default(), HashSet::default());
        for target in instance.removed_components() {
            objects.entry(Ok(target.part)).or_default();
            removed.extend(target.component());
        }
        for (&Addition { block, class, .. }, part) in added_by_file.additions.iter().zip(parts) {
            let class_id = added_by_file.class_ids[class.at()];
            let by_group =
                Insertion { turn: (1, order::component_group(class_id).into()), index: None };
            let insertion = listed.get(&Some(block)).copied().unwrap_or(by_group);
            objects
                .entry(part.ok_or(()))
                .or_default()
                .push((insertion, ComponentRef::Own { block, class }));
            if order::is_single_use(class_id) {
                replaced.insert((part, class_id));
            }
        }
        let (mut lists, mut all_added) =
            (Vec::with_capacity(objects.len()), Vec::with_capacity(added_by_file.additions.len()));
        for (part, added) in objects {
            let part = part.ok();
            let own = part.map(|part| template.part(part).components.clone()).unwrap_or_default();
            let stays = |&at: &ComponentIx| {
                let class_id = template.components[at].class.class_id;
                !removed.contains(&at) && !replaced.contains(&(part, class_id))
            };
            let components =
                insert_in_turn(own.filter(stays).map(ComponentRef::Source).collect(), added);
            let added = components
                .iter()
                .filter(|component_ref| matches!(component_ref, ComponentRef::Own { .. }));
            all_added.extend(added.map(|&component_ref| (part, component_ref)));
            lists.extend(part.map(|part| (part, components)));
        }
        (self.components, self.added) = (lists.into(), all_added.into());
    }
}

#[derive(Clone, Copy)]
struct Insertion {
    /// Lower turns go first: those that the instance lists, in its order, and then the others.
    turn: (u8, u32),
    /// `None` appends.
    index: Option<u32>,
}

impl Insertion {
    fn by_order(order: RootOrder) -> Self {
        Self { turn: (1, order.get().unwrap_or(u32::MAX)), index: order.get() }
    }
}

/// The entries of `m_AddedGameObjects` or `m_AddedComponents`, by what they add.
fn listed_additions<Added: Eq + Hash>(
    instance: Instance<'_>,
    entry: impl Fn(TreeProperty) -> Option<(i32, Added)>,
) -> HashMap<Added, Insertion> {
    let entries =
        (0..).zip(instance.changes().iter().filter_map(|change| entry(change.property())));
    let insertion = |(turn, (index, added)): (u32, (i32, Added))| {
        (added, Insertion { turn: (0, turn), index: index.try_into().ok() })
    };
    entries.map(insertion).collect()
}

fn insert_in_turn<T: Copy>(list: Vec<T>, mut insertions: Vec<(Insertion, T)>) -> Box<[T]> {
    insertions.sort_by_key(|(insertion, _)| insertion.turn);
    let insertions: Vec<_> =
        insertions.into_iter().map(|(at, item)| (at.index.unwrap_or(u32::MAX), item)).collect();
    order::insert_all(list, &insertions).into()
}
