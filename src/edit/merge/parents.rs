//! Giving each object of a draft a parent that exists, and that is not below it.

use foldhash::{HashMap, HashSet};

use super::bonds::{Bond, anchor};
use super::conflict::{Choice, ConflictKind};
use super::docket::{Judge, Site, Stakes};
use super::result::{DraftBlocks, link_to};
use super::trio::{BASE, Three, Trio, View};
use crate::base::Result;
use crate::fields::{Field, FieldValue, Link};
use crate::files::Splice;
use crate::unity::FileId;

impl Trio {
    /// Where a link of a changed block leads in each version.
    pub(super) fn links(&self, id: FileId, bond: Bond) -> Three<FileId> {
        let three = self.changed.get(&id);
        [0, 1, 2].map(|at| bond.of(three?[at].as_ref()?.block()))
    }

    /// The blocks that a side has added, deleted or linked elsewhere.
    pub(super) fn relinked(&self, bond: Bond) -> Vec<(FileId, Three<FileId>)> {
        let all = self.changed.keys().map(|&id| (id, self.links(id, bond)));
        all.filter(|(_, [base, ours, theirs])| base != ours || base != theirs).collect()
    }
}

impl DraftBlocks<'_> {
    fn relink(&mut self, id: FileId, bond: Bond, to: FileId) -> Result<()> {
        let Some(text) = self.block(id)? else { return Ok(()) };
        let link = bond.member(text.block()).map(|it| it.value_span());
        self.decided.insert(id);
        self.splice(
            &text,
            Vec::from_iter(link.map(|it| Splice::new(it, format!(" {}", link_to(to))))),
        )
    }

    /// `to`, or the nearest of its ancestors in `version` that the draft has.
    fn surviving(&self, mut to: FileId, version: usize) -> Result<FileId> {
        let view = self.trio.version(version);
        for _ in 0..=self.texts.len() {
            if !self.is_gone(to) {
                return Ok(to);
            }
            to = Bond::Parent.in_view(&view, anchor(&view, to)?)?.unwrap_or(FileId::NULL);
        }
        Ok(FileId::NULL)
    }

    /// Takes what hangs on a block that is gone to where another version has it, or else up.
    pub(super) fn rehang(
        &mut self,
        bond: Bond,
        relinked: &[(FileId, Three<FileId>)],
    ) -> Result<()> {
        for &(id, links) in relinked {
            let Some(to) = bond.in_view(self, id)?.filter(|&to| self.is_gone(to)) else { continue };
            let has_it =
                |&at: &usize| links[at] == Some(to) && self.trio.changed[&to][at].is_some();
            // A link that led nowhere on its own side is not the merge's to mend.
            let Some(version) = [1, 2, BASE].into_iter().find(has_it) else { continue };
            let other =
                [1, 2, BASE].into_iter().filter_map(|at| links[at]).find(|&it| !self.is_gone(it));
            match other {
                Some(other) => self.relink(id, bond, other)?,
                None if bond == Bond::Parent => {
                    self.relink(id, bond, self.surviving(to, version)?)?
                }
                None => {}
            }
        }
        Ok(())
    }

    /// Finds the loops that the moves of both sides make together. The members of each go where
    /// one side has them, which has no loop.
    pub(super) fn break_cycles(
        &mut self,
        judge: &mut Judge<'_>,
        moved: &[(FileId, Three<FileId>)],
    ) -> Result<()> {
        let (mut rooted, mut pinned) = (HashSet::default(), HashMap::<FileId, Choice>::default());
        let mut open: Vec<_> = moved.iter().rev().map(|it| it.0).collect();
        while let Some(start) = open.pop() {
            let Some(cycle) = self.cycle_above(start, &mut rooted)? else { continue };
            let links = |id| self.trio.links(id, Bond::Parent);
            let mut movers: Vec<_> =
                cycle.iter().copied().filter(|&id| links(id)[1] != links(id)[2]).collect();
            movers.sort_unstable();
            let parents = movers.iter().map(|&id| Bond::Parent.in_view(self, id));
            let parents = parents.collect::<Result<Vec<_>>>()?;
            let has_it =
                |at: usize| movers.iter().map(|&id| links(id)[at]).eq(parents.iter().copied());
            // A loop that a side has by itself is not the merge's to mend.
            if has_it(1) || has_it(2) {
                rooted.extend(cycle);
                continue;
            }
            // Two sides that took turns could undo each other for ever.
            let earlier = movers.iter().filter_map(|id| pinned.get(id)).min_by_key(|it| it.at());
            let side = earlier.copied().unwrap_or_else(|| {
                judge.decide(Site::new(ConflictKind::Moved, movers[0]).in_cycle(), || Stakes {
                    values: links(movers[0]).map(|it| it.map(link_field)),
                    note: Some("with both sides' moves it would be its own ancestor"),
                    ..Stakes::default()
                })
            });
            let homes = movers.iter().filter_map(|&id| Some((id, links(id)[side.at()]?)));
            let homes: Vec<_> =
                homes.filter(|it| pinned.insert(it.0, side) != Some(side)).collect();
            for &(id, to) in &homes {
                self.relink(id, Bond::Parent, self.surviving(to, side.at())?)?;
                open.push(id);
            }
            // A loop that no move can undo is for the last check to find.
            rooted.extend(cycle.into_iter().filter(|_| homes.is_empty()));
        }
        Ok(())
    }

    /// The loop that the parents of `start` run into. If there is none, they join `rooted`.
    fn cycle_above(
        &self,
        start: FileId,
        rooted: &mut HashSet<FileId>,
    ) -> Result<Option<Vec<FileId>>> {
        let (mut way, mut places, mut next) = (Vec::new(), HashMap::default(), Some(start));
        while let Some(id) = next.filter(|id| !id.is_null() && !rooted.contains(id)) {
            if let Some(at) = places.insert(id, way.len()) {
                return Ok(Some(way.split_off(at)));
            }
            way.push(id);
            next = Bond::Parent.in_view(self, id)?.map(|to| anchor(self, to)).transpose()?;
        }
        rooted.extend(way);
        Ok(None)
    }
}

impl Site {
    /// Sets it apart from a dispute about the same object's own link.
    fn in_cycle(self) -> Self {
        Self { field: Some("m_Father".into()), ..self }
    }
}

pub(super) fn link_field(id: FileId) -> Field {
    FieldValue::Link(if id.is_null() { Link::Null } else { Link::Object(id.into()) }).into()
}
