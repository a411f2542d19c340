//! Starting a run: from paths to a scope, its baseline, and the revision to compare with.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::baseline::{Baseline, UnusedBaseline};
use super::checker::Checker;
use super::context::CheckContext;
use super::earlier::Earlier;
use super::finding::{Finding, Summary};
use super::scope::Scope;
use crate::base::Result;
use crate::files::{AssetType, Input, Selection};
use crate::unity::FileId;

impl Checker {
    /// Checks files, folders and globs in parallel. The findings reach `each` by file and then by
    /// line, with those on `.meta` files last. They come one at a time but on any thread, and
    /// `each` must not use rayon. Its error ends the run.
    ///
    /// A file that cannot be read is a finding, unless it is the one file that was asked for.
    /// Findings are handed over as they are made, so they need not fit in memory together.
    ///
    /// ```
    /// use sceneskim::Code;
    /// use sceneskim::check::{Checker, Level};
    ///
    /// let checker = Checker::new().level(Code::MissingAsset, Level::Deny);
    /// let summary = checker.run(["testdata/sample/Assets"], |finding| {
    ///     println!("{}:{}: {}", finding.file, finding.line, finding.message);
    ///     Ok(())
    /// })?;
    /// assert_eq!(summary.errors, 0);
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn run(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        each: impl FnMut(Finding) -> Result<()> + Send,
    ) -> Result<Summary> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
        self.run_selection(self.loader.select(&paths, Some(AssetType::is_checked))?, each)
    }

    /// [`Self::run`] for one stream or buffer. A stream is copied to a temporary file.
    pub fn run_input(
        &self,
        input: Input,
        each: impl FnMut(Finding) -> Result<()> + Send,
    ) -> Result<Summary> {
        self.run_selection(self.loader.select(&[], None)?.with_input(input), each)
    }

    /// All the findings of [`Self::run`] at once.
    pub fn findings(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        self.run(paths, |finding| {
            findings.push(finding);
            Ok(())
        })?;
        Ok(findings)
    }

    /// The findings on the hierarchy of `input`, and on the blocks with these IDs.
    pub(crate) fn some_blocks(&self, input: Input, ids: &BTreeSet<FileId>) -> Result<Vec<Finding>> {
        let mut findings = Vec::new();
        CheckContext::new(self, self.loader.clone(), None).blocks(input, ids, &mut |finding| {
            findings.push(finding);
            Ok(())
        })?;
        Ok(findings)
    }

    /// Checks the files of a selection.
    pub(crate) fn run_selection(
        &self,
        selection: Selection,
        mut each: impl FnMut(Finding) -> Result<()> + Send,
    ) -> Result<Summary> {
        let places = selection.folders.iter().chain(selection.jobs.iter().map(|job| &job.path));
        let place = places.chain(&selection.metas).next().map_or(Path::new("."), PathBuf::as_path);
        let earlier = self.since.as_ref().map(|name| Earlier::open(&self.loader, place, name));
        let earlier = earlier.transpose()?;
        let context = CheckContext::new(self, self.loader.over(&selection), earlier.as_ref());
        let scope = Scope::new(&context, selection)?;
        let baseline = self.accepted(&context, &scope)?;
        match &earlier {
            Some(earlier) => context.pass_since(earlier, &scope, baseline, &mut each),
            None => context.pass(&scope, baseline, &mut each),
        }
    }

    /// The baseline that was given, or else those that the projects' settings name.
    fn accepted(&self, context: &CheckContext<'_>, scope: &Scope) -> Result<UnusedBaseline> {
        let (mut accepted, mut files) = (UnusedBaseline::default(), Vec::new());
        for project in scope.projects.iter().filter(|_| self.baseline.is_none()) {
            let file = context.settings(project)?.baseline.clone();
            if let Some(file) = file.filter(|file| !files.contains(file)) {
                accepted.add_all(&Baseline::of_stored(project.store(), &file)?);
                files.push(file);
            }
        }
        self.baseline.iter().for_each(|baseline| accepted.add_all(baseline));
        Ok(accepted)
    }
}
