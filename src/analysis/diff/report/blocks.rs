//! Changes within the file's own blocks, and in the text between them.

use std::iter::repeat_n;

use super::change::{Change, ChangeKind};
use super::objects::{ChangeReport, have_same_ids, is_implied};
use super::raw;
use crate::analysis::diff::compare::pairs::Pair;
use crate::analysis::diff::compare::values::{Difference, stored_differences};
use crate::analysis::diff::compare::{Side, heading};
use crate::base::Result;
use crate::blocks::OwnedBlock;
use crate::files::without_bom;
use crate::hierarchy::Found;
use crate::scene::{BlockIx, BlockRole};
use crate::unity::class;
use crate::unity::keys::{self, KeyRole};
use crate::unity::line;

impl<'s> ChangeReport<'s> {
    pub(crate) fn block(&mut self, pair: Pair) -> Result<()> {
        match (pair.old, pair.new) {
            (Some(before), Some(after)) => self.versions(before, after, pair.is_malformed),
            (Some(block), None) => self.whole(ChangeKind::Removed, block, pair.is_malformed),
            (None, Some(block)) => self.whole(ChangeKind::Added, block, pair.is_malformed),
            (None, None) => Ok(()),
        }
    }

    /// Reports a block outside the hierarchy that only one version has.
    fn whole(&mut self, kind: ChangeKind, number: BlockIx, is_malformed: bool) -> Result<()> {
        let is_added = kind == ChangeKind::Added;
        let side = if is_added { self.new } else { self.old };
        let owned = side.scene.fetch(number)?;
        let is_first = side.scene.block_of(side.scene.id_of(number)) == Some(number);
        let sound = owned.sound().filter(|_| !is_malformed && is_first);
        if sound.is_some_and(|block| self.leaves_out_block(block, is_added)) {
            return Ok(());
        }
        // A part of a file, such as a mesh or a state, is named without its values, as a component is.
        let is_part = side.scene.roots().len() > 0 || self.old.exists && self.new.exists;
        let is_named = self.folds && sound.is_some() && is_part;
        let text = (!is_named).then(|| raw::joined(&raw::lines(&owned.block().text()))).flatten();
        let (old, new) = if is_added { (None, text) } else { (text, None) };
        self.changes.push(Change { kind, old, new, ..side.place(number, &owned) });
        Ok(())
    }

    fn versions(&mut self, before: BlockIx, after: BlockIx, is_malformed: bool) -> Result<()> {
        let (old, new) = (self.old.scene.fetch(before)?, self.new.scene.fetch(after)?);
        let place = self.new.place(after, &new);
        let shown = self.old.shown(before).zip(self.new.shown(after));
        let is_instance = self.new.scene.role_of(after) == BlockRole::Instance;
        let blocks = old
            .sound()
            .zip(new.sound())
            .filter(|&(old, new)| !is_malformed && heading(old) == heading(new))
            // Unity has renamed classes, as `Prefab` to `PrefabInstance`.
            .filter(|(old, new)| old.type_name() == new.type_name() || self.upgrades.leaves_out());
        let is_renamed = blocks.is_some_and(|(old, new)| old.type_name() != new.type_name());
        let is_told = match (blocks, shown) {
            (None, _) => false,
            (Some(blocks), Some((old, new))) if is_instance => {
                self.instance(&place, (old.node, new.node), blocks)? || is_renamed
            }
            (Some((old, new)), _) => {
                stored_differences(old.fields(), new.fields()).is_ok_and(|stored| {
                    let mut differences = self.as_declared(shown, stored);
                    // If no field differs, the difference is one that fields miss.
                    let is_told = is_renamed || !differences.is_empty();
                    self.drop_implied(&place, shown, &mut differences);
                    self.drop_upgrades_of((old, new), &mut differences);
                    self.fields(&place, new.class_id(), &differences);
                    is_told
                })
            }
        };
        if !is_told {
            let starts = line::shown(old.line).zip(line::shown(new.line)).map(<[_; 2]>::from);
            let hunks = raw::hunks(&old.block().text(), &new.block().text(), starts);
            self.changes.extend(hunks.into_iter().map(
                |Change { kind, old, new, note, .. }| Change {
                    kind,
                    old,
                    new,
                    note,
                    ..place.clone()
                },
            ));
        }
        Ok(())
    }

    /// Leaves out the differences that show as changes to the hierarchy.
    fn drop_implied(
        &self,
        place: &Change,
        shown: Option<(Found<'s>, Found<'s>)>,
        differences: &mut Vec<Difference>,
    ) {
        let is_implied = |key: &str| match shown {
            Some(shown) => is_implied(key, shown),
            None => {
                place.component.as_deref() == Some("SceneRoots")
                    && keys::role(class::SCENE_ROOTS, key) == Some(KeyRole::Roots)
                    && !have_same_ids(self.old.scene.roots(), self.new.scene.roots())
            }
        };
        let runs = differences.chunk_by(|a, b| a.key() == b.key());
        let verdicts: Vec<_> =
            runs.flat_map(|run| repeat_n(is_implied(run[0].key()), run.len())).collect();
        let mut verdicts = verdicts.into_iter();
        differences.retain(|_| verdicts.next() != Some(true));
    }

    pub(crate) fn stray_text(&mut self) -> Result<()> {
        let (old, new) = (self.old.stray_text()?, self.new.stray_text()?);
        let are_both =
            [self.old, self.new].iter().all(|side| side.exists && !side.scene.is_binary());
        let lines = |text: &[u8]| {
            let mut lines = raw::lines(without_bom(text));
            let is_usual = |line: &[u8]| line == b"%YAML 1.1" || line.starts_with(b"%TAG !u! ");
            lines.retain(|&line| !line.trim_ascii().is_empty() && (are_both || !is_usual(line)));
            lines.join(&b'\n')
        };
        self.changes.extend(raw::hunks(&lines(&old), &lines(&new), None));
        Ok(())
    }
}

impl Side {
    /// Says where a block is, for changes to its fields.
    pub(crate) fn place(&self, number: BlockIx, text: &OwnedBlock) -> Change {
        let block = text.block();
        match self.shown(number) {
            Some(found @ Found { component: Some(_), .. }) => Change::of_fields(found),
            Some(found) => Change::of_fields(found).in_class(block.class_name()),
            None => {
                let script = block.field("m_Script").and_then(|script| script.as_reference().ok());
                let script = script.and_then(|to| self.scene.project.script_name(to));
                let note = block.name().map(String::from);
                let note = note.or_else(|| block.is_stripped().then(|| "stripped".into()));
                Change { id: Some(block.id().into()), note, ..Change::nowhere(ChangeKind::Changed) }
                    .in_class(script.as_deref().unwrap_or(block.class_name()))
            }
        }
    }

    fn stray_text(&self) -> Result<Vec<u8>> {
        let parts = self.stray.iter().map(|range| self.scene.input.copy(range.clone()));
        Ok(parts.collect::<Result<Vec<_>>>()?.concat())
    }
}
