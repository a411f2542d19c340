//! `m_RootOrder`, which follows from the order of siblings and is not merged as a value.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::bonds::{self, Bond};
use super::conflict::{Choice, ConflictKind};
use super::docket::{Judge, Site, Stakes};
use super::lists::Listed;
use super::order;
use super::parents::link_field;
use super::result::DraftBlocks;
use super::same::ROOT_ORDER;
use super::table::BlockText;
use super::trio::{BASE, Three, Trio, View};
use crate::base::{Progress, Result};
use crate::blocks::{BlockScan, MODIFICATION};
use crate::fields::FieldValue;
use crate::files::Splice;
use crate::unity::{FileId, class};

/// The children of one parent that have a number, with their numbers.
type SiblingNumbers = BTreeMap<FileId, i64>;

/// The children that no side has changed, of the parents that have no list. They are looked for
/// once, and only if they are needed.
#[derive(Default)]
pub(super) struct Bystanders(HashMap<FileId, Vec<FileId>>);

/// The parent of a transform or an instance, and its number if it has one.
fn seat(text: &BlockText) -> Option<(FileId, Option<i64>)> {
    let block = text.block();
    Some((
        Bond::Parent.of(block)?,
        bonds::numbers(block).first().and_then(|it| it.value.as_i64().ok()),
    ))
}

impl Bystanders {
    fn find(&mut self, trio: &Trio, parents: &[FileId], progress: &Progress) -> Result<()> {
        if parents.iter().all(|parent| self.0.contains_key(parent)) {
            return Ok(());
        }
        let child = |block: crate::blocks::Block<'_>| {
            let link = match block.class_id() {
                class::TRANSFORM | class::RECT_TRANSFORM => block.field("m_Father"),
                class::PREFAB_INSTANCE => block.field(MODIFICATION)?.get("m_TransformParent"),
                _ => None,
            };
            let parent = link?.as_reference().ok()?.file_id;
            let is_wanted =
                parents.binary_search(&parent).is_ok() && !trio.changed.contains_key(&block.id());
            is_wanted.then_some((parent, block.id()))
        };
        self.0.extend(parents.iter().map(|&parent| (parent, Vec::new())));
        for (parent, id) in BlockScan::new(progress).collect(&trio.frame.input, child)? {
            self.0.entry(parent).or_default().push(id);
        }
        Ok(())
    }
}

impl DraftBlocks<'_> {
    /// Numbers the children of each parent among which both sides, or a dispute, have had a say.
    /// Returns those that it has numbered.
    pub(super) fn renumber(
        &mut self,
        judge: &mut Judge<'_>,
        bystanders: &mut Bystanders,
        progress: &Progress,
    ) -> Result<SiblingNumbers> {
        let (mut touched, mut members) =
            (BTreeMap::<_, [bool; 2]>::new(), HashMap::<_, BTreeSet<_>>::default());
        for (&id, three) in &self.trio.changed {
            let seats = three.each_ref().map(|it| seat(it.as_ref()?));
            let own = self.block(id)?.as_ref().and_then(seat);
            for (parent, number) in seats.into_iter().chain([own]).flatten() {
                members.entry(parent).or_default().insert(id);
                let is_decided = self.decided.contains(&id) || self.decided.contains(&parent);
                let here = |seat: &(FileId, _)| seat.0 == parent;
                for side in Choice::BOTH.into_iter().filter(|_| number.is_some()) {
                    let is_here = [seats[BASE], seats[side.at()], own].iter().flatten().any(here);
                    let has_changed = seats[side.at()] != seats[BASE] && seats[1] != seats[2];
                    touched.entry(parent).or_default()[side.at() - 1] |=
                        is_decided || has_changed && is_here;
                }
            }
        }
        let (mut numbers, mut unlisted) = (SiblingNumbers::new(), Vec::new());
        for (parent, _) in touched.into_iter().filter(|it| it.1 == [true; 2]) {
            match Listed::of(
                self,
                if parent.is_null() { bonds::SCENE_ROOTS } else { parent },
                Bond::Parent,
            )? {
                Some(list) => numbers.extend(list.ids.into_iter().zip(0..)),
                None if self.is_gone(parent) => {}
                None => unlisted.push(parent),
            }
        }
        bystanders.find(self.trio, &unlisted, progress)?;
        for parent in unlisted {
            let ids = members[&parent].iter().chain(&bystanders.0[&parent]);
            numbers.append(&mut self.numbers_below(
                judge,
                parent,
                &Vec::from_iter(ids.copied()),
            )?);
        }
        numbers.iter().try_for_each(|(&id, &number)| self.set_number(id, number))?;
        Ok(numbers)
    }

    pub(super) fn set_number(&mut self, id: FileId, number: i64) -> Result<()> {
        let Some(text) = self.block(id)? else { return Ok(()) };
        let stale =
            bonds::numbers(text.block()).into_iter().filter(|it| it.value.as_i64() != Ok(number));
        let splices: Vec<_> =
            stale.map(|old| Splice::new(old.value_span(), format!(" {number}"))).collect();
        if splices.is_empty() { Ok(()) } else { self.splice(&text, splices) }
    }

    /// The numbers of the roots, or of what is added to an object inside an instance.
    fn numbers_below(
        &self,
        judge: &mut Judge<'_>,
        parent: FileId,
        ids: &[FileId],
    ) -> Result<SiblingNumbers> {
        let mut is_complete = parent.is_null();
        let mut siblings = |view: &dyn View| -> Result<SiblingNumbers> {
            let mut found = SiblingNumbers::new();
            for &id in ids {
                let number = view
                    .block(id)?
                    .as_ref()
                    .and_then(seat)
                    .filter(|it| it.0 == parent)
                    .map(|it| it.1);
                is_complete &= number != Some(None);
                found.extend(number.flatten().map(|number| (id, number)));
            }
            Ok(found)
        };
        let mut of = |at| siblings(&self.trio.version(at));
        let versions = [of(0)?, of(1)?, of(2)?];
        let own = siblings(self)?;

        // Equal numbers give no order, so that of the base stands, or else the other side's.
        let sorted = |by: [usize; 3]| {
            let mut ids: Vec<_> = versions[by[0]].keys().copied().collect();
            ids.sort_by_key(|id| by.map(|at| versions[at].get(id)));
            ids
        };
        let orders = [sorted([BASE, 1, 2]), sorted([1, BASE, 2]), sorted([2, BASE, 1])];
        let [leader, again] = [&orders[0], &sorted([BASE, 2, 1])]
            .map(|base| order::leader([base, &orders[1], &orders[2]]));
        // An editor that has written a number twice has also shifted others, on both sides.
        let has_ties =
            versions.iter().any(|it| it.values().collect::<BTreeSet<_>>().len() < it.len());
        let furthest =
            || order::furthest(orders.each_ref().map(Vec::as_slice)).filter(|_| has_ties);
        let leader = leader.or_else(furthest).filter(|_| leader == again).unwrap_or_else(|| {
            let value = |ids: &Vec<FileId>| {
                FieldValue::Sequence(ids.iter().map(|&id| link_field(id)).collect())
            };
            let values: Three<_> = orders.each_ref().map(|ids| Some(value(ids).into()));
            let site = Site {
                field: Some(ROOT_ORDER.into()),
                ..Site::new(ConflictKind::Reordered, parent)
            };
            judge.decide(site, || Stakes { values, ..Stakes::default() })
        });
        let merged = order::woven([&orders[1], &orders[2]], leader);
        let rehung = own.keys().filter(|id| versions[1..].iter().all(|it| !it.contains_key(id)));
        let mut next = 0;
        let numbered =
            merged.into_iter().filter(|id| own.contains_key(id)).chain(rehung).map(|&id| {
                // Siblings that are not seen here, such as a source's own children, keep their places.
                let least =
                    versions[1..].iter().filter_map(|it| it.get(&id)).min().unwrap_or(&own[&id]);
                let number = if is_complete { next } else { next.max(*least) };
                next = number.saturating_add(1);
                (id, number)
            });
        Ok(numbered.collect())
    }
}
