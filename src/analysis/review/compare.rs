//! Comparing the two versions of one file.

use std::path::Path;

use super::changed::{ChangedFile, FileStatus};
use super::pairing::{FilePair, FileVersion};
use super::range::RevisionRange;
use crate::analysis::diff::{Diff, raw_changes};
use crate::base::text::grouped;
use crate::base::{Error, ErrorKind, Result};
use crate::files::{AssetType, FileKind, Input, relative};
use crate::project::meta;
use crate::unity::Severity;

/// Files are compared in pieces of this size, and smaller ones whatever their line endings.
const PIECE: u64 = 4 << 20;

pub(super) struct FileComparer<'r> {
    pub(super) range: &'r RevisionRange,
    pub(super) shows_upgrades: bool,
    pub(super) folds: bool,
}

/// What a review makes of a touched asset.
pub(super) enum FileOutcome {
    Unchanged,
    Counted,
    Listed(Box<ChangedFile>),
}

impl FileComparer<'_> {
    /// Fails only if it is cancelled. Any other error is the file's.
    pub(super) fn pair(&self, pair: &FilePair) -> Result<FileOutcome> {
        let (status, latest) = match pair {
            [Some(old), Some(new)] if old.name != new.name => (FileStatus::Renamed, new),
            [Some(_), Some(new)] => (FileStatus::Modified, new),
            [Some(old), None] => (FileStatus::Deleted, old),
            [None, Some(new)] => (FileStatus::Added, new),
            [None, None] => return Ok(FileOutcome::Unchanged),
        };
        let mut changed = ChangedFile {
            file: latest.name.clone(),
            project: relative(&self.range.top, &latest.root),
            status,
            old_file: None,
            guid: latest.guid,
            old_guid: None,
            changes: Vec::new(),
            left_out: 0,
            reaches: None,
            may_reach_more: false,
            errors: Vec::new(),
        };
        let [Some(old), Some(new)] = pair else {
            let listed = is_unitys(latest).then(|| FileOutcome::Listed(changed.into()));
            return Ok(listed.unwrap_or(FileOutcome::Counted));
        };
        changed.old_file = (status == FileStatus::Renamed).then(|| old.name.clone());
        changed.old_guid = old.guid.filter(|_| old.guid != new.guid);
        let is_unitys = is_unitys(old) || is_unitys(new);
        let differs = is_unitys
            && match self.contents([old, new], &mut changed) {
                Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
                outcome => outcome.map_err(|error| changed.errors.push(error)).unwrap_or(true),
            };
        if changed.old_guid.is_none() && !(is_unitys && status == FileStatus::Renamed) {
            if !differs {
                return Ok(self.other([&old.file, &new.file]));
            }
            if changed.changes.is_empty() && changed.errors.is_empty() {
                changed.status = FileStatus::Resaved;
            }
        }
        Ok(FileOutcome::Listed(changed.into()))
    }

    /// For an asset that is at most counted.
    pub(super) fn other(&self, [old, new]: [&Path; 2]) -> FileOutcome {
        let is_same = |file: &Path| {
            let stores = self.range.ends.each_ref().map(|end| &*end.loader.store);
            match stores.map(|store| store.has_file(file).then(|| store.open(file, None))) {
                [Some(Ok(old)), Some(Ok(new))] => have_same_content(&old, &new).unwrap_or(false),
                [old, new] => old.is_none() && new.is_none(),
            }
        };
        match !self.range.is_exact() && old == new && is_same(old) && is_same(&meta::of(old)) {
            true => FileOutcome::Unchanged,
            false => FileOutcome::Counted,
        }
    }

    /// Fills in what changed inside the file, and returns whether its bytes differ at all.
    fn contents(&self, versions: [&FileVersion; 2], changed: &mut ChangedFile) -> Result<bool> {
        let blame = |end: usize, error: Error| {
            let (cause, remedy) = error.wording();
            let cause = match &self.range.ends[end].name {
                Some(revision) => format!("in {revision}: {cause}"),
                None => cause.into(),
            };
            let blamed = Error::new(error.kind(), cause).at_line(error.line().unwrap_or(0));
            remedy.into_iter().fold(blamed, Error::with_remedy).in_file(&versions[end].name)
        };
        let [old, new] = [0, 1].map(|end| {
            let input = self.range.ends[end].loader.input(&versions[end].file);
            input.map_err(|error| blame(end, error))
        });
        let inputs = [old?, new?];
        if have_same_content(&inputs[0], &inputs[1])? {
            return Ok(false);
        }
        let mut is_foreign = false;
        for (end, input) in inputs.iter().enumerate() {
            let kind = FileKind::of(&input.copy(0..FileKind::HEAD as u64)?);
            match kind {
                FileKind::Yaml | FileKind::Serialized => {}
                // Some settings are JSON, and other programs use Unity's extensions.
                FileKind::Json | FileKind::Text | FileKind::Data
                    if !AssetType::of(input.path()).has_hierarchy() =>
                {
                    is_foreign = true
                }
                _ => kind.expect_yaml().map_err(|error| blame(end, error))?,
            }
        }
        let [old, new] = inputs;
        if is_foreign {
            changed.changes = raw_changes(&old.bytes()?, &new.bytes()?);
            return Ok(true);
        }
        let loaders =
            [0, 1].map(|end| self.range.ends[end].loader.clone().project(&versions[end].root));
        let diff = Diff::between((&loaders[0], Some(old)), (&loaders[1], Some(new)))?;
        let diff = diff.with_upgrades(self.shows_upgrades);
        for (end, scene) in [diff.old_scene(), diff.new_scene()].into_iter().flatten().enumerate() {
            for found in scene.diagnostics().iter().filter(|it| it.severity == Severity::Error) {
                let mut cause = found.message.clone();
                cause.extend(
                    (found.count > 1).then(|| format!(" ({} times)", grouped(found.count))),
                );
                let error = Error::new(ErrorKind::Malformed, cause).at_line(found.line);
                changed.errors.push(blame(end, error));
            }
        }
        diff.report(self.folds, |change| {
            changed.changes.push(change);
            Ok(())
        })?;
        changed.left_out = diff.left_out();
        Ok(true)
    }
}

/// Whether Unity saves its objects in the file, and it is none of Unity's caches.
fn is_unitys(version: &FileVersion) -> bool {
    AssetType::of(&version.file).is_serialized()
        && !["Library/", "Temp/"].iter().any(|cache| version.name.starts_with(cache))
}

/// A checkout may give text other line endings than git stores.
fn have_same_content(old: &Input, new: &Input) -> Result<bool> {
    let sizes = [old, new].map(|input| input.size().unwrap_or(0));
    if sizes[0] != sizes[1] {
        if sizes[0].max(sizes[1]) > PIECE.min(2 * sizes[0].min(sizes[1])) {
            return Ok(false);
        }
        let (old, new) = (old.bytes()?, new.bytes()?);
        let is_kept = |byte: &&u8| **byte != b'\r';
        return Ok(FileKind::of(&old).is_text()
            && old.iter().filter(is_kept).eq(new.iter().filter(is_kept)));
    }
    for start in (0..sizes[0]).step_by(PIECE as usize) {
        if old.read(start..start + PIECE)? != new.read(start..start + PIECE)? {
            return Ok(false);
        }
    }
    Ok(true)
}
