//! From a range of revisions to its review.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::changed::{ChangedFile, FileStatus, Review};
use super::compare::{FileComparer, FileOutcome};
use super::pairing::{FilePair, pairs};
use super::range::RevisionRange;
use super::scope::ReviewScope;
use crate::analysis::graph::scenes_reached;
use crate::base::parallel::in_order_on_own_threads;
use crate::base::{Error, Result};
use crate::files::{AssetType, absolute};
use crate::scene::Loader;
use crate::unity::Guid;

/// Compares every Unity file that differs between two git revisions.
///
/// Files are followed through renames by their guids, and each version is resolved against the
/// prefabs of its own revision. Nothing is checked out, written or fetched.
///
/// ```no_run
/// let review = sceneskim::Reviewer::new().run("origin/main...HEAD", &["Game/Assets"])?;
/// for file in &review.files {
///     println!("{} is {}, with {} changes", file.file, file.status.as_str(), file.changes.len());
/// }
/// # Ok::<(), sceneskim::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reviewer {
    loader: Loader,
    shows_upgrades: bool,
    folds: bool,
}

impl Reviewer {
    /// A reviewer with the defaults of a new [`Loader`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the project, the limit and the progress of `loader`.
    #[must_use]
    pub fn loader(mut self, loader: Loader) -> Self {
        self.loader = loader;
        self
    }

    /// Also reports [what the editor did on saving](crate::Diff::with_upgrades).
    #[must_use]
    pub fn with_upgrades(mut self, shown: bool) -> Self {
        self.shows_upgrades = shown;
        self
    }

    /// Makes one change of a whole subtree or vector, for people.
    #[cfg(feature = "cli")]
    pub(crate) fn folding(self, folds: bool) -> Self {
        Self { folds, ..self }
    }

    /// Reviews the files among `paths`; without any, those of the loader's project, or else of the
    /// repository around the working directory.
    ///
    /// `range` is `A..B`, `A...B` for what `B` has done since it left `A`, or `A` for the tracked
    /// files of the working tree, or the loader's [revision](Loader::revision), against `A`. A file
    /// that cannot be read does not fail the review, but has [errors](ChangedFile::errors).
    pub fn run(&self, range: &str, paths: &[impl AsRef<Path>]) -> Result<Review> {
        let paths: Vec<PathBuf> = paths.iter().map(|path| path.as_ref().into()).collect();
        let place = self.loader.named_project().or(paths.first().map(PathBuf::as_path));
        let mut range = RevisionRange::open(&self.loader, place.unwrap_or(Path::new(".")), range)?;
        let scope = ReviewScope::new(&range, &paths)?;
        let mut warnings = std::mem::take(&mut range.unlisted);
        warnings.retain(|error| error.file().is_none_or(|folder| scope.meets(folder)));
        let (mut pairs, fileless) = pairs(&range);
        pairs.retain(|pair| pair.iter().flatten().any(|version| scope.has(&version.file)));

        let Self { shows_upgrades, folds, .. } = *self;
        let comparer = FileComparer { range: &range, shows_upgrades, folds };
        let is_counted = |path: &&PathBuf| {
            scope.has(path) && matches!(comparer.other([path, path]), FileOutcome::Counted)
        };
        let other_files = fileless.iter().filter(is_counted).count() as u64;
        let mut review = Review { files: Vec::new(), other_files, warnings };
        let compare = |(): &mut (), pair: &FilePair| {
            self.loader.progress.check().and_then(|()| comparer.pair(pair))
        };
        in_order_on_own_threads(pairs.iter(), 16, compare, |outcome| {
            match outcome {
                FileOutcome::Unchanged => {}
                FileOutcome::Counted => review.other_files += 1,
                FileOutcome::Listed(file) => review.files.push(*file),
            }
            Ok(())
        })?;
        add_reaches(&range, &mut review).map(|()| review)
    }
}

/// Searches the scenes of each project once, for all its prefabs.
fn add_reaches(range: &RevisionRange, review: &mut Review) -> Result<()> {
    let mut projects = BTreeMap::<_, (Vec<Guid>, Vec<&mut ChangedFile>)>::new();
    for file in &mut review.files {
        let is_edited = file.status == FileStatus::Deleted
            || !(file.changes.is_empty() && file.errors.is_empty());
        let guid = file.old_guid.or(file.guid.filter(|_| is_edited));
        if let Some(guid) = guid.filter(|_| AssetType::of(file.file.as_ref()) == AssetType::Prefab)
        {
            let (guids, files) = projects.entry(file.project.clone()).or_default();
            guids.push(guid);
            files.push(file);
        }
    }
    let loader = &range.ends[1].loader;
    for (project, (guids, files)) in projects {
        let root = absolute(&range.top.join(project));
        // A project that is gone has no scenes.
        let Ok(project) = loader.clone().project(&root).project_of(&root) else { continue };
        let (reached, faults) = scenes_reached(&project, &guids, &loader.progress)?;
        for (file, scenes) in files.into_iter().zip(reached) {
            file.reaches = Some(scenes.into_iter().collect());
            file.may_reach_more = !faults.is_empty();
        }
        review.warnings.extend(faults.iter().map(|fault| {
            let cause = format!("not searched for the changed prefabs: {}", fault.reason());
            Error::new(fault.kind(), cause).in_file(project.relative(fault.file().unwrap_or(&root)))
        }));
    }
    Ok(())
}
