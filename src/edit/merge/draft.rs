//! The result for one set of choices.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;

use super::bonds::Bond;
use super::claims::Claims;
use super::conflict::{Choice, Discard};
use super::docket::{Judge, Site, Stakes};
use super::family::Bystanders;
use super::fields::FieldMerge;
use super::groups::{BlockKind, Group, Groups};
use super::references::for_each_local;
use super::result::{DraftBlocks, link_to};
use super::table::BlockText;
use super::trio::{BASE, Three, Trio};
use crate::base::{Progress, Result};
use crate::files::Splice;
use crate::unity::{FileId, Reference};

pub(super) struct Draft<'t> {
    pub(super) blocks: DraftBlocks<'t>,
    /// The disputes that bear on it.
    pub(super) met: BTreeSet<usize>,
    /// The siblings' numbers that were worked out.
    pub(super) numbers: BTreeMap<FileId, i64>,
    pub(super) cleared: Vec<ClearedLink>,
}

/// A reference that is now null, since its object is gone.
pub(super) struct ClearedLink {
    pub(super) block: FileId,
    /// For an override, the object of the source.
    pub(super) target: Option<Reference>,
    pub(super) field: String,
    pub(super) to: FileId,
}

impl<'t> Draft<'t> {
    pub(super) fn new(
        trio: &'t Trio,
        groups: &Groups,
        mut judge: Judge<'_>,
        bystanders: &mut Bystanders,
        progress: &Progress,
    ) -> Result<Self> {
        let mut blocks = DraftBlocks { trio, texts: BTreeMap::new(), decided: HashSet::default() };
        let mut claims = Claims::default();
        for group in &groups.disputed {
            blocks.take_group(group, decide(&mut judge, group), &mut claims);
        }
        for (&id, three) in &trio.changed {
            progress.check()?;
            if groups.spare.contains(&id) {
                blocks.texts.insert(id, three[1].clone().or(three[2].clone()));
            } else if !blocks.decided.contains(&id) {
                blocks.merge(&mut judge, &claims, id, three)?;
            }
        }
        for bond in [Bond::Parent, Bond::Owner] {
            let relinked = trio.relinked(bond);
            // Where both sides have moved an object, the choice of its link was a dispute.
            let is_torn =
                |links: &Three<FileId>| !links[1..].contains(&links[BASE]) && links[1] != links[2];
            blocks.decided.extend(relinked.iter().filter(|it| is_torn(&it.1)).map(|it| it.0));
            blocks.rehang(bond, &relinked)?;
            if bond == Bond::Parent {
                blocks.break_cycles(&mut judge, &relinked)?;
            }
            blocks.relist(&mut judge, bond, &relinked)?;
        }
        let numbers = blocks.renumber(&mut judge, bystanders, progress)?;
        // Without a choice to blame, a reference to nothing is for the last check to find.
        let cleared =
            if judge.met.is_empty() { Vec::new() } else { blocks.clear_links(&claims)? };
        blocks.drop_unused(&groups.spare);
        Ok(Self { blocks, met: judge.met, numbers, cleared })
    }

    /// Gives a sibling the higher of its numbers in both drafts, so that an object that only one
    /// has puts no markers around all that follow it. A gap in the numbers does no harm.
    pub(super) fn level_numbers(&mut self, other: &mut Self) -> Result<()> {
        for (&id, &own) in &self.numbers {
            let rival = other.numbers.get(&id).copied();
            if let Some(rival) = rival.filter(|&rival| rival != own)
                && Bond::Parent.in_view(&self.blocks, id)?
                    == Bond::Parent.in_view(&other.blocks, id)?
            {
                self.blocks.set_number(id, own.max(rival))?;
                other.blocks.set_number(id, own.max(rival))?;
            }
        }
        Ok(())
    }
}

fn decide(judge: &mut Judge<'_>, group: &Group) -> Choice {
    let drops = group.is_drift && judge.docket.rules.contains(&Discard::Drift);
    let ruling = group.objection.filter(|_| drops).map(|it| (Discard::Drift, it.side.other()));
    let note = group
        .collides
        .then_some("the sides have given one ID to different things, and only one can stay");
    judge.decide(Site::new(group.kind, group.top), || Stakes {
        cause: group.objection,
        ruling,
        note,
        ..Stakes::default()
    })
}

impl DraftBlocks<'_> {
    fn take_group(&mut self, group: &Group, winner: Choice, claims: &mut Claims) {
        if group.objection.is_some_and(|it| it.side == winner) {
            for &(instance, object) in &group.removals {
                claims.revived.entry(instance).or_default().push(object);
            }
        }
        for &id in &group.blocks {
            let three = &self.trio.changed[&id];
            match [winner, winner.other()].map(|side| three[side.at()].is_some()) {
                [true, false] => _ = claims.kept.insert(id, winner),
                [true, true] if !group.collides => {}
                _ => _ = claims.lost.insert(id, winner),
            }
            self.texts.insert(id, three[winner.at()].clone());
            self.decided.insert(id);
        }
    }

    /// A block whose existence and class are in no dispute.
    fn merge(
        &mut self,
        judge: &mut Judge<'_>,
        claims: &Claims,
        id: FileId,
        three: &Three<BlockText>,
    ) -> Result<()> {
        let [base, ours, theirs] = BlockKind::of(three);
        let Some(BlockKind { class_id, .. }) = ours.filter(|_| ours == theirs) else {
            self.texts.insert(id, three[if base == ours { 2 } else { 1 }].clone());
            return Ok(());
        };
        let block = &three.each_ref().map(|it| Some(it.as_ref()?.block().member()));
        let newline = self.trio.frame.newline;
        let text = FieldMerge { judge, claims, id, class_id, block, newline }.run();
        match three.iter().flatten().find(|it| it.block().bytes() == text) {
            Some(known) => _ = self.texts.insert(id, Some(known.clone())),
            None => self.put(id, text)?,
        }
        Ok(())
    }

    /// Sets each reference to a block that a choice has done away with to null, as Unity would.
    fn clear_links(&mut self, claims: &Claims) -> Result<Vec<ClearedLink>> {
        let mut cleared = Vec::new();
        let texts: Vec<_> = self.texts.values().flatten().cloned().collect();
        for text in texts {
            let (block, bytes, mut splices) = (text.block().id(), text.block().bytes(), Vec::new());
            // The sides' own references, each with the side.
            let mut known = None;
            for_each_local(&text, |to, used| {
                let winner = claims.lost.get(&to).copied();
                if winner.is_none() && !self.is_gone(to) {
                    return;
                }
                let known = known.get_or_insert_with(|| self.uses_on_sides(block));
                let is_at_fault = |side: Choice| match self.is_gone(to) {
                    true => self.trio.changed[&to][side.at()].is_none(),
                    false => Some(side) == winner,
                };
                let is_own = Choice::BOTH
                    .into_iter()
                    .any(|side| is_at_fault(side) && known.contains(&(side, to)));
                let find =
                    |byte| memchr::memchr(byte, &bytes[used.offset..]).map(|it| used.offset + it);
                if let Some((open, close)) = find(b'{').zip(find(b'}')).filter(|_| !is_own) {
                    splices.push(Splice::new(open..close + 1, link_to(FileId::NULL)));
                    let (target, field) = used
                        .sets()
                        .map_or_else(|| (None, used.field()), |it| (Some(it.0), it.1.into()));
                    cleared.push(ClearedLink { block, target, field, to });
                }
            });
            if !splices.is_empty() {
                self.splice(&text, splices)?;
            }
        }
        Ok(cleared)
    }

    /// The blocks that each side's version of `block` refers to.
    fn uses_on_sides(&self, block: FileId) -> HashSet<(Choice, FileId)> {
        let mut uses = HashSet::default();
        for side in Choice::BOTH {
            let text =
                self.trio.changed.get(&block).map_or(&self.texts[&block], |it| &it[side.at()]);
            text.iter().for_each(|text| for_each_local(text, |to, _| _ = uses.insert((side, to))));
        }
        uses
    }

    /// Lets go of the `spare` stripped blocks that only their own side's changes had a use for.
    fn drop_unused(&mut self, spare: &HashSet<FileId>) {
        let mut unused = spare.clone();
        for (&id, text) in self.texts.iter().filter(|it| !spare.is_empty() && !spare.contains(it.0))
        {
            let is_on = |at: usize, text: &BlockText| {
                self.trio.changed.get(&id).is_none_or(|it| {
                    it[at].as_ref().is_some_and(|it| std::sync::Arc::ptr_eq(it, text))
                })
            };
            let Some(text) = text else { continue };
            for_each_local(text, |to, _| {
                // A link that led nowhere on its own side is not the merge's to mend.
                let is_used =
                    |to| (1..3).all(|at| self.trio.changed[to][at].is_some() || !is_on(at, text));
                if spare.contains(&to) && is_used(&to) {
                    unused.remove(&to);
                }
            });
        }
        self.texts.extend(unused.into_iter().map(|id| (id, None)));
    }
}
