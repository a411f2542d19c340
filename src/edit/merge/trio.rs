//! The three versions, with the text of each block that a side has changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::conflict::Choice;
use super::cut::expect_uncut;
use super::layout::{self, BlockSlot};
use super::table::{BlockText, RowKind, VersionTable, with_newline};
use crate::base::{Progress, Result};
use crate::files::Input;
use crate::unity::{Cause, FileId};

/// The place of the common ancestor, before ours and theirs.
pub(super) const BASE: usize = 0;

/// One thing in base, ours and theirs.
pub(super) type Three<T> = [Option<T>; 3];

pub(super) struct Trio {
    pub(super) inputs: [Arc<Input>; 3],
    /// The version that the result is spliced into: ours, unless that is the base.
    pub(super) frame: VersionTable,
    pub(super) framer: Choice,
    /// False for a file that both sides have added.
    pub(super) has_base: bool,
    pub(super) changed: BTreeMap<FileId, Three<BlockText>>,
    /// Where each block would go that only the other side has.
    pub(super) slots: HashMap<FileId, BlockSlot>,
    /// The lines before the first block, if only the other side has changed them.
    pub(super) preamble: Option<Vec<u8>>,
}

/// A version, or a draft of the result.
pub(super) trait View {
    fn block(&self, id: FileId) -> Result<Option<BlockText>>;

    fn trio(&self) -> &Trio;
}

/// One of the three.
#[derive(Clone, Copy)]
pub(super) struct VersionView<'t>(pub(super) &'t Trio, pub(super) usize);

impl Trio {
    /// Fails if a version is damaged where that bears on the merge.
    pub(super) fn read(inputs: [Arc<Input>; 3], progress: &Progress) -> Result<Self> {
        let table = |at: usize| VersionTable::read(inputs[at].clone(), at == BASE, progress);
        let tables = [table(0)?, table(1)?, table(2)?];
        let [base, ours, theirs] = &tables;
        let preamble = |table: &VersionTable| table.input.copy(0..table.start(0));
        let preambles = [preamble(base)?, preamble(ours)?, preamble(theirs)?];
        let is_base = ours.input.size() == base.input.size()
            && preambles[1] == preambles[0]
            && ours.rows.iter().map(|it| it.hash).eq(base.rows.iter().map(|it| it.hash));
        let framer = if is_base { Choice::Theirs } else { Choice::Ours };
        let (frame, other) = (&tables[framer.at()], &tables[framer.other().at()]);

        let (mut ids, more) = rayon::join(|| ours.changes_from(base), || theirs.changes_from(base));
        ids.extend(more);
        ids.par_sort_unstable();
        ids.dedup();
        let read =
            |&id: &FileId| progress.check().and_then(|()| versions(&tables, id, frame.newline));
        let changed: Vec<_> = ids.par_iter().map(read).collect();
        let changed = ids.into_iter().zip(changed).map(|(id, three)| Ok((id, three?)));
        let changed = changed.collect::<Result<BTreeMap<_, _>>>()?;
        for side in Choice::BOTH {
            expect_uncut(base, &tables[side.at()])?;
        }

        let lacked = changed.iter().filter(|(_, three)| three[framer.at()].is_none());
        let slots = layout::slots(frame, other, lacked.map(|(&id, _)| id));
        let [old, own, new] = [BASE, framer.at(), framer.other().at()]
            .map(|at| with_newline(&preambles[at], frame.newline));
        let preamble = (own == old && new != old).then_some(new);
        let has_base = !base.rows.is_empty();
        let [_, ours, theirs] = tables;
        let frame = if is_base { theirs } else { ours };
        Ok(Self { inputs, frame, framer, has_base, changed, slots, preamble })
    }

    pub(super) fn version(&self, at: usize) -> VersionView<'_> {
        VersionView(self, at)
    }

    /// A block that no side has changed.
    pub(super) fn unchanged(&self, id: FileId) -> Result<Option<BlockText>> {
        self.frame.position(id).map(|at| self.frame.text(at, self.frame.newline)).transpose()
    }

    /// False only if no version has a stripped block of this ID. This reads nothing.
    pub(super) fn may_be_stripped(&self, id: FileId) -> bool {
        let row = self.frame.position(id).map(|at| self.frame.rows[at]);
        self.changed.contains_key(&id) || row.is_some_and(|row| row.kind == RowKind::Stripped)
    }

    pub(super) fn check_unchanged(&self) -> Result<()> {
        self.inputs.iter().try_for_each(|input| input.check_unchanged())
    }
}

/// The versions of a block. Equal ones share their text.
fn versions(tables: &[VersionTable; 3], id: FileId, newline: &str) -> Result<Three<BlockText>> {
    let (mut three, mut hashes) = (Three::<BlockText>::default(), [None; 3]);
    for (version, table) in tables.iter().enumerate() {
        let Some(at) = table.position(id) else { continue };
        let (text, hash) = (table.text(at, newline)?, Some(table.rows[at].hash));
        let twin = hashes.iter().position(|&it| it == hash).and_then(|at| three[at].clone());
        if twin.is_none()
            && let Err(error) = text.block().member().expect_whole()
        {
            let lines = text.block().lines(0).line_of(error.offset());
            return Err(table.damage(at, lines, Cause::of_text(error).0));
        }
        let twin = twin.filter(|it| it.block().bytes() == text.block().bytes());
        (three[version], hashes[version]) = (twin.or(Some(text)), hash);
    }
    Ok(three)
}

impl View for VersionView<'_> {
    fn block(&self, id: FileId) -> Result<Option<BlockText>> {
        match self.0.changed.get(&id) {
            Some(three) => Ok(three[self.1].clone()),
            None => self.0.unchanged(id),
        }
    }

    fn trio(&self) -> &Trio {
        self.0
    }
}
