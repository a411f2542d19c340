//! A run over many files: the baseline, the totals, and the files that cannot be read.

use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::baseline::UnusedBaseline;
use super::checker::Checker;
use super::file::{EachFinding, Surroundings};
use super::finding::{Finding, Summary};
use super::unread;
use crate::base::{ErrorKind, Result};
use crate::files::driver::{Emit, Event};
use crate::files::{AssetType, Input, Job, Selection, absolute};
use crate::project::Project;
use crate::unity::Severity;

/// The end of a run that all findings pass through, in order.
struct FindingSink<'a> {
    checker: &'a Checker,
    unused: UnusedBaseline,
    summary: Summary,
    /// The files whose problems have been reported, or will be.
    covered: HashSet<PathBuf>,
    /// The warning about the first scene or prefab in an unknown format or left as an LFS pointer.
    first_unread: Option<Finding>,
    has_read_hierarchy: bool,
    each: EachFinding<'a>,
}

impl Checker {
    /// Checks files, folders and globs in parallel. The findings reach `each` by file and then by
    /// line, one at a time but on any thread; it must not use rayon. Its error ends the run.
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
        self.run_selection(&self.loader.select(&paths, Some(AssetType::is_serialized))?, each)
    }

    /// [`Self::run`] for one stream or buffer. A stream is copied to a temporary file.
    pub fn run_input(
        &self,
        input: Input,
        each: impl FnMut(Finding) -> Result<()> + Send,
    ) -> Result<Summary> {
        self.run_selection(&self.loader.select(&[], None)?.with_input(input), each)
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

    /// Checks the files of a selection.
    pub(crate) fn run_selection(
        &self,
        selection: &Selection,
        mut each: impl FnMut(Finding) -> Result<()> + Send,
    ) -> Result<Summary> {
        let checker = &Self { loader: self.loader.over(selection).for_checking(), ..self.clone() };
        let mut sink = FindingSink {
            checker,
            unused: self.baseline.unused(),
            summary: Summary::default(),
            covered: selection.jobs.iter().map(|job| absolute(&job.path)).collect(),
            first_unread: None,
            has_read_hierarchy: false,
            each: &mut each,
        };
        let work = |(): &mut (), input, emit: Emit<'_, Finding>| {
            checker.file(input, &mut |finding| emit(finding, 1))
        };
        selection.run(work, |event| match event {
            Event::Item(finding) => sink.pass(finding),
            Event::Done(job, outcome) => sink.end_file(job, outcome, selection.is_alone()),
        })?;
        sink.finish()
    }
}

impl FindingSink<'_> {
    fn end_file(&mut self, job: &Job, outcome: Result<Surroundings>, is_alone: bool) -> Result<()> {
        self.summary.files += 1;
        let has_hierarchy = job.given || AssetType::of(&job.path).has_hierarchy();
        let error = match outcome {
            Ok(Surroundings { project, damaged_sources }) => {
                self.has_read_hierarchy |= has_hierarchy;
                return self.blind_spots(&project).and_then(|()| self.sources(damaged_sources));
            }
            Err(error) => error,
        };
        if job.given || error.kind() == ErrorKind::Usage {
            return Err(error);
        }
        let Some(finding) = unread::finding(&*self.checker.loader.store, job, &error) else {
            return Ok(());
        };
        let Some(severity) = self.checker.severity(finding.code, finding.severity) else {
            return Ok(());
        };
        let file = self.checker.loader.project_of(&job.path)?.relative(&job.path);
        let finding = Finding { file, location: job.path.clone(), severity, ..finding };
        if !self.admits(&finding) {
            return Ok(());
        }
        if has_hierarchy
            && severity == Severity::Warning
            && !self.checker.levels.contains_key(&finding.code)
        {
            self.first_unread.get_or_insert_with(|| finding.clone());
        }
        let is_content =
            matches!(error.kind(), ErrorKind::Binary | ErrorKind::LfsPointer | ErrorKind::Foreign);
        if severity == Severity::Error && (job.named || !is_content) {
            if job.named && is_alone {
                return Err(error);
            }
            self.summary.failed += 1;
        }
        self.deliver(finding)
    }

    /// A run that could read none of its scenes and prefabs has not shown them to be sound.
    fn finish(mut self) -> Result<Summary> {
        if let Some(first) = self.first_unread.take().filter(|_| !self.has_read_hierarchy) {
            let message = format!("no scene or prefab could be checked: {}", first.message);
            self.summary.failed += 1;
            self.deliver(Finding { severity: Severity::Error, message, ..first })?;
        }
        Ok(self.summary)
    }

    /// Reports each part of a project that cannot be read once.
    fn blind_spots(&mut self, project: &Project) -> Result<()> {
        for spot in project.blind_spots() {
            let Some(path) = spot.error().file().filter(|&path| !self.covered.contains(path))
            else {
                continue;
            };
            self.covered.insert(path.into());
            let Some(severity) = self.checker.severity(spot.code, Severity::Error) else {
                continue;
            };
            let (file, location) = (project.relative(path), from_here(path));
            let finding =
                Finding { file, location, severity, ..unread::blind_spot(project.store(), spot) };
            if self.admits(&finding) {
                self.summary.failed +=
                    u64::from(severity == Severity::Error && spot.error().is_obstacle());
                self.deliver(finding)?;
            }
        }
        Ok(())
    }

    /// Reports each damaged source once, unless it is checked in its own right.
    fn sources(&mut self, sources: Vec<PathBuf>) -> Result<()> {
        for source in sources {
            if self.covered.insert(source.clone()) {
                let input = self.checker.loader.store.open_regular(&from_here(&source))?;
                self.checker.source(input, &mut |finding| self.pass(finding))?;
            }
        }
        Ok(())
    }

    fn pass(&mut self, finding: Finding) -> Result<()> {
        if self.admits(&finding) { self.deliver(finding) } else { Ok(()) }
    }

    fn admits(&mut self, finding: &Finding) -> bool {
        let is_known = self.unused.spend(finding);
        self.summary.baselined += u64::from(is_known);
        !is_known
    }

    fn deliver(&mut self, finding: Finding) -> Result<()> {
        match finding.severity {
            Severity::Error => self.summary.errors += 1,
            Severity::Warning => self.summary.warnings += 1,
        }
        (self.each)(finding)
    }
}

/// An absolute path, without the working directory if it lies below that.
fn from_here(path: &Path) -> PathBuf {
    path.strip_prefix(absolute(Path::new("."))).unwrap_or(path).into()
}
