//! Where each block of one version lies, and its hash.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use crate::base::parallel::Threads;
use crate::base::text::LineCounter;
use crate::base::{Error, IdIndex, Progress, Result};
use crate::blocks::{BlockScan, ScannedBlock};
use crate::files::{FileKind, Input, changed};
use crate::unity::{Cause, FileId, Problem, Severity, class};
use crate::yaml::{OwnedText, newline_of};

/// A block whose last line is ended, and whose lines end as those of the result do.
pub(super) type BlockText = Arc<OwnedText>;

#[derive(Clone, Copy)]
pub(super) struct BlockRow {
    pub(super) id: FileId,
    pub(super) hash: u64,
    start: u64,
    pub(super) kind: RowKind,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum RowKind {
    GameObject,
    Instance,
    Stripped,
    Other,
}

pub(super) struct VersionTable {
    pub(super) input: Arc<Input>,
    pub(super) rows: Vec<BlockRow>,
    /// IDs that ascend need none.
    index: Option<IdIndex>,
    pub(super) newline: &'static str,
}

impl VersionTable {
    /// Fails for what is not Unity YAML, and for damage that shows without parsing. Git gives an
    /// empty ancestor for a file that both sides have added.
    pub(super) fn read(input: Arc<Input>, is_base: bool, progress: &Progress) -> Result<Self> {
        let start = input.copy(0..FileKind::HEAD as u64)?;
        let mut table = Self { input, rows: Vec::new(), index: None, newline: newline_of(&start) };
        match FileKind::of(&start) {
            FileKind::Empty if is_base => Ok(()),
            kind => kind.expect_yaml().and_then(|()| table.scan(progress)),
        }
        .map_err(|error| error.in_file(table.input.path()))?;
        Ok(table)
    }

    fn scan(&mut self, progress: &Progress) -> Result<()> {
        let visit = |scratch: &mut Vec<u8>, rows: &mut Vec<_>, scanned: ScannedBlock<'_>| {
            let ScannedBlock { block, offset: start, .. } = scanned;
            let kind = match block.class_id() {
                _ if block.is_stripped() => RowKind::Stripped,
                class::GAME_OBJECT => RowKind::GameObject,
                class::PREFAB_INSTANCE => RowKind::Instance,
                _ => RowKind::Other,
            };
            rows.push(BlockRow { id: block.id(), hash: block.hash(scratch), start, kind });
            Ok(())
        };
        BlockScan::new(progress).run(&self.input, visit, |batch| {
            self.rows.extend(batch.output);
            let damage = batch.problems.iter().find(|it| it.cause.severity() == Severity::Error);
            damage.map_or(Ok(()), |damage| Err(damage.into()))
        })?;
        if self.rows.is_sorted_by(|a, b| a.id < b.id) {
            return Ok(());
        }
        let rows = &self.rows;
        let index = IdIndex::new(rows.len().try_into().unwrap_or(u32::MAX), Threads::All);
        let insert =
            |(row, at): (&BlockRow, _)| index.insert(row.id.0, at, |at| rows[at as usize].id.0);
        if let Some(at) = rows.par_iter().zip(0..u32::MAX).filter_map(insert).min() {
            return Err(self.damage(at as usize, 0, Cause::DuplicateId(rows[at as usize].id)));
        }
        self.index = Some(index);
        Ok(())
    }

    pub(super) fn ascends(&self) -> bool {
        self.index.is_none()
    }

    pub(super) fn position(&self, id: FileId) -> Option<usize> {
        match &self.index {
            Some(index) => index.get(id.0, |at| self.rows[at as usize].id.0).map(|at| at as usize),
            None => self.rows.binary_search_by_key(&id, |row| row.id).ok(),
        }
    }

    /// Where a block starts. Past the last, that is the end of the file.
    pub(super) fn start(&self, at: usize) -> u64 {
        self.rows.get(at).map_or(self.input.size().unwrap_or(0), |row| row.start)
    }

    pub(super) fn span(&self, at: usize) -> Range<u64> {
        self.start(at)..self.start(at + 1)
    }

    /// The IDs of the blocks that differ from those of `base`, or that only one of the two has.
    pub(super) fn changes_from(&self, base: &Self) -> Vec<FileId> {
        let (mut ids, mut is_kept, mut next) = (Vec::new(), vec![false; base.rows.len()], 0);
        for row in &self.rows {
            let is_next = base.rows.get(next).is_some_and(|it| it.id == row.id);
            let twin = if is_next { Some(next) } else { base.position(row.id) };
            if let Some(twin) = twin {
                (is_kept[twin], next) = (true, twin + 1);
            }
            ids.extend(twin.is_none_or(|twin| base.rows[twin].hash != row.hash).then_some(row.id));
        }
        ids.extend(base.rows.iter().zip(is_kept).filter(|it| !it.1).map(|it| it.0.id));
        ids
    }

    /// Reads a block again, with its lines ended by `newline`.
    pub(super) fn text(&self, at: usize, newline: &str) -> Result<BlockText> {
        let mut text = self.input.copy(self.span(at))?;
        if newline != self.newline {
            text = with_newline(&text, newline);
        }
        if !text.ends_with(b"\n") {
            text.extend(newline.as_bytes());
        }
        let text = OwnedText::new(text).filter(|it| it.block().id() == self.rows[at].id);
        text.map(Arc::new).ok_or_else(|| changed(self.input.path()))
    }

    /// The error for a fault that lies `lines` below the header of a block.
    pub(super) fn damage(&self, at: usize, lines: u64, cause: Cause) -> Error {
        let mut line = 1 + lines;
        for start in (0..self.start(at)).step_by(1 << 20) {
            match self.input.copy(start..self.start(at).min(start + (1 << 20))) {
                Ok(piece) => line += LineCounter::new(&piece).line_of(piece.len()) - 1,
                Err(error) => return error,
            }
        }
        Error::from(&Problem::new(cause, self.rows[at].id, line, 0)).in_file(self.input.path())
    }
}

pub(super) fn with_newline(text: &[u8], newline: &str) -> Vec<u8> {
    let lines = text.split(|&byte| byte == b'\n');
    let lines: Vec<_> = lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line)).collect();
    lines.join(newline.as_bytes())
}
