//! Making every reference to one asset name another.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashSet;

use super::edit::{Edit, EditedFile, expect_sound, expect_text};
use super::holdings::{Holdings, reference_type};
use crate::analysis::diff::{Change, ChangeKind, Diff, raw_changes};
use crate::analysis::graph::SearchMode;
use crate::base::text::LineCounter;
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::blocks::guid_set::{GuidSet, use_in_text};
use crate::blocks::{BlockScan, ScannedBlock, Skimmer};
use crate::files::driver::{Emit, Event};
use crate::files::{AssetType, Input, Splice, absolute, spliced};
use crate::project::{Project, meta};
use crate::scene::Loader;
use crate::unity::{FileId, Guid, Severity};

struct Retargeting<'a> {
    loader: &'a Loader,
    project: &'a Arc<Project>,
    old: Guid,
    wanted: GuidSet,
    /// The old asset may be long gone, which is a good reason to retarget.
    old_file: Option<PathBuf>,
    /// What the old asset holds, unless it may hide objects that the new one lacks.
    former: Option<Holdings>,
    new: Holdings,
    is_copy: bool,
}

/// Where a file has the old guid, and which objects it names with it, on which lines.
#[derive(Default)]
struct GuidPlaces {
    offsets: Vec<u64>,
    named: Vec<(FileId, u64)>,
}

impl Loader {
    /// Plans to make every reference to the asset `old` name `new`, also those in `.meta` files
    /// and in strings. Each asset is a path, a file name that only it has, or a guid. Without
    /// `paths`, the edit covers the project with its local packages.
    ///
    /// Fails if `new` lacks an object that a reference names, or if a file that may have one is
    /// binary, damaged or cannot be read.
    ///
    /// ```no_run
    /// let edit = sceneskim::Loader::new().retarget("Iron 1.mat", "Iron.mat", &["Assets"])?;
    /// edit.files.iter().for_each(|it| println!("{}: {} changes", it.file, it.changes.len()));
    /// edit.apply()?;
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn retarget(
        &self,
        old: impl AsRef<Path>,
        new: impl AsRef<Path>,
        paths: &[impl AsRef<Path>],
    ) -> Result<Edit> {
        let (mut edit, paths) =
            (Edit::new(self)?, Vec::from_iter(paths.iter().map(|it| it.as_ref().into())));
        let (loader, project, selection) = self.around_asset(new.as_ref(), &paths)?;
        let job = Retargeting::new(&loader, &project, old.as_ref(), new.as_ref())?;
        let work = |(): &mut (), input: Input, emit: Emit<'_, Error>| job.file(input, emit);
        selection.run(work, |event| {
            match event {
                Event::Item(warning) => edit.warnings.push(warning),
                Event::Done(job, file) => {
                    edit.files.extend(file?);
                    loader.progress.advance(job.size);
                }
            }
            Ok(())
        })?;
        Ok(Edit { matched: edit.files.len() as u64, ..edit })
    }
}

impl<'a> Retargeting<'a> {
    fn new(
        loader: &'a Loader,
        project: &'a Arc<Project>,
        old_name: &Path,
        new_name: &Path,
    ) -> Result<Self> {
        let (old, new) = (project.guid_of(old_name)?, project.guid_of(new_name)?);
        let new = Holdings::of(loader, project, new)?;
        let old_file = project.asset(old).map(|it| it.file);
        let refusal = match &old_file {
            _ if old == new.guid => {
                Some(("both assets have one guid", "name two different assets"))
            }
            _ if old.is_builtin() => Some((
                "all built-in resources share this guid",
                "use `sceneskim set` on the fields that name one",
            )),
            Some(file) if reference_type(file) != new.reference_type() => Some((
                "the new asset is of another kind",
                "name one that can take the old one's place",
            )),
            _ => None,
        };
        if let Some((cause, remedy)) = refusal {
            return Err(Error::new(ErrorKind::Usage, cause).with_remedy(remedy).in_file(old_name));
        }
        let is_copy = old_file.as_ref().map(|file| new.is_copy_of(file)).transpose()? == Some(true);
        let former =
            Holdings::of(loader, project, old).ok().filter(|it| it.hides_no_more_than(&new));
        let wanted = GuidSet::new([old]);
        Ok(Self { loader, project, old, wanted, old_file, former, new, is_copy })
    }

    /// `warn` gets the uses that stay.
    fn file(&self, input: Input, warn: Emit<'_, Error>) -> Result<Option<EditedFile>> {
        let (location, stamp, progress) =
            (input.path().to_owned(), input.stamp(), &Progress::new());
        let asset = absolute(&meta::subject_of(&location));
        if Some(&asset) == self.old_file.as_ref() {
            return Ok(None);
        }
        let (mode, input) = SearchMode::of(input)?;
        let note = |cause: &str, remedy| {
            Error::new(ErrorKind::Usage, cause).with_remedy(remedy).in_file(&location)
        };
        let has_guid = mode != SearchMode::Skip && self.wanted.is_in_file(&input, progress)?;
        for mention in
            self.project.mentions_in(&input, progress)?.found.iter().filter(|_| !has_guid)
        {
            if Some(&self.project.inventory().items[mention.item].file) == self.old_file.as_ref() {
                warn(
                    note("it uses the old asset by its path or name", "change that by hand")
                        .at_line(mention.line),
                    1,
                )?;
            }
        }
        if !has_guid {
            return Ok(None);
        }
        if asset == self.new.file || self.new.sources.contains(&asset) {
            let cause = "it is part of the new asset, which would come to contain itself";
            return warn(note(cause, "it still uses the old one"), 1).map(|()| None);
        }
        let input = Arc::new(input);
        let (splices, changes) = match mode {
            SearchMode::Blocks => self.in_blocks(&input)?,
            // It has been decoded.
            _ if input.stamp() != stamp => {
                return Err(note("the file is UTF-16", "save it as UTF-8"));
            }
            _ => self.in_text(&input)?,
        };
        input.check_unchanged()?;
        let file = self.project.relative(&location);
        Ok((!splices.is_empty()).then_some(EditedFile { file, location, changes, splices, stamp }))
    }

    fn in_blocks(&self, input: &Arc<Input>) -> Result<(Vec<Splice>, Vec<Change>)> {
        expect_text(input)?;
        let visit = |skimmer: &mut Skimmer, found: &mut GuidPlaces, scanned: ScannedBlock<'_>| {
            let ScannedBlock { block, line, offset } = scanned;
            if !self.wanted.may_be_in(block) {
                return Ok(());
            }
            found.offsets.extend(
                self.wanted.places_in(block).map(|(at, _)| offset + (at - block.offset()) as u64),
            );
            let mut lines = block.lines(line);
            skimmer.read(block).for_each_reference(|used| {
                let is_old = used.reference.guid == Some(self.old);
                found
                    .named
                    .extend(is_old.then(|| (used.reference.file_id, lines.line_of(used.offset))));
            })
        };
        let mut all = GuidPlaces::default();
        BlockScan::new(&Progress::new()).run(input, visit, |mut batch| {
            all.offsets.append(&mut batch.output.offsets);
            all.named
                .extend(batch.output.named.iter().map(|&(id, line)| (id, line + batch.first_line)));
            let damage = batch.problems.iter().find(|it| it.cause.severity() == Severity::Error);
            damage.map_or(Ok(()), |damage| Err(Error::from(damage).in_file(input.path())))
        })?;
        let splices = self.checked(all, input.path())?;
        let loader = &self.loader.clone().progress(Progress::new());
        let [old, new] = [Vec::new(), splices.clone()].map(|it| (loader, Some(input.edited(it))));
        let diff = Diff::between(old, new)?.with_upgrades(true);
        diff.old_scene().into_iter().chain(diff.new_scene()).try_for_each(expect_sound)?;
        // An override whose target has another guid looks like one that went and one that came.
        let is_same_override =
            |it: &Change| it.kind == ChangeKind::Override && (it.old.is_none() || it.new.is_none());
        Ok((splices, diff.changes()?.into_iter().filter(|it| !is_same_override(it)).collect()))
    }

    fn in_text(&self, input: &Input) -> Result<(Vec<Splice>, Vec<Change>)> {
        let (text, is_meta) =
            (input.copy(0..u64::MAX)?, AssetType::of(input.path()) == AssetType::Meta);
        let (mut all, mut lines) = (GuidPlaces::default(), LineCounter::new(&text));
        for (at, _) in Guid::all_in(&text).filter(|it| it.1 == self.old) {
            if let Some((_, id)) = use_in_text(&text, at, is_meta) {
                all.offsets.push(at as u64);
                all.named.push((id, lines.line_of(at)));
            }
        }
        let splices = self.checked(all, input.path())?;
        Ok((splices.clone(), raw_changes(&text, &spliced(&text, splices))))
    }

    /// The splices, if the new asset has all that the file names.
    fn checked(
        &self,
        GuidPlaces { offsets, named }: GuidPlaces,
        file: &Path,
    ) -> Result<Vec<Splice>> {
        // What the old asset lacks too, such as the target of a stale override, gets no worse.
        let is_stale = |id| self.former.as_ref().is_some_and(|it| !it.holds(id));
        let is_lacked =
            |id: FileId| !(self.is_copy || id.is_null() || self.new.holds(id) || is_stale(id));
        let mut seen = HashSet::default();
        if let Some((id, line)) =
            named.into_iter().find(|&(id, _)| seen.insert(id) && is_lacked(id))
        {
            let lacks = if self.new.are_all_known() { "lacks" } else { "is not known to have" };
            let cause = format!(
                "it names the object &{id}, which {} {lacks}",
                self.project.relative(&self.new.file)
            );
            let remedy = "point that reference elsewhere first, or leave this file out";
            return Err(Error::new(ErrorKind::NotFound, cause)
                .with_remedy(remedy)
                .at_line(line)
                .in_file(file));
        }
        let splice = |at| Splice {
            range: at..at + Guid::DIGITS as u64,
            text: self.new.guid.to_hex().into(),
        };
        Ok(offsets.into_iter().map(splice).collect())
    }
}
