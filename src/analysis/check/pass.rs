//! One pass over a scope: its files, the baseline, and what cannot be read.

use std::path::{Path, PathBuf};

use foldhash::HashSet;
use rayon::prelude::*;

use super::baseline::UnusedBaseline;
use super::context::CheckContext;
use super::file::{EachFinding, Surroundings};
use super::finding::{Finding, Summary, Weight};
use super::scope::Scope;
use super::unread;
use crate::base::{ErrorKind, Result};
use crate::files::driver::{Emit, Event};
use crate::files::{AssetType, Input, Job, absolute};
use crate::project::Project;
use crate::unity::Severity;

/// How many assets are judged at a time, whose findings wait for their turn.
const ITEMS_AT_ONCE: usize = 4096;

/// The end of a pass that all findings go through, in order.
struct FindingSink<'a> {
    context: &'a CheckContext<'a>,
    unused: UnusedBaseline,
    summary: Summary,
    /// The files whose problems have been reported, or will be.
    covered: HashSet<PathBuf>,
    /// The warning about the first scene or prefab in an unknown format or left as an LFS pointer.
    first_unread: Option<Finding>,
    has_read_hierarchy: bool,
    each: EachFinding<'a>,
}

impl CheckContext<'_> {
    /// Checks the files of a scope, and then its `.meta` files.
    pub(super) fn pass(
        &self,
        scope: &Scope,
        unused: UnusedBaseline,
        each: EachFinding<'_>,
    ) -> Result<Summary> {
        let selection = &scope.selection;
        let mut sink = FindingSink {
            context: self,
            unused,
            summary: Summary { files: scope.named_metas, ..Summary::default() },
            covered: selection.jobs.iter().map(|job| absolute(&job.path)).collect(),
            first_unread: None,
            // A few files of a commit say nothing of the other scenes.
            has_read_hierarchy: self.checker.forces_exclusions,
            each,
        };
        let work = |(): &mut (), input: Input, emit: Emit<'_, Finding>| {
            let each = &mut |finding| emit(finding, 1);
            match AssetType::of(input.path()) {
                AssetType::ShaderGraph => self.shader_graph(input, each),
                _ => self.file(input, each),
            }
        };
        selection.run(work, |event| match event {
            Event::Item(finding) => sink.pass(finding),
            Event::Done(job, outcome) => sink.end_file(job, outcome, selection.is_alone()),
        })?;
        for items in scope.items.chunks(ITEMS_AT_ONCE) {
            self.loader.progress.check()?;
            for of_one in items.chunk_by(|a, b| std::sync::Arc::ptr_eq(&a.project, &b.project)) {
                of_one[0].project.prepare_assets();
                sink.blind_spots(&of_one[0].project)?;
            }
            let findings = items.par_iter().with_min_len(16).map(|item| self.item(scope, item));
            let findings = findings.collect::<Result<Vec<_>>>()?;
            findings.into_iter().flatten().try_for_each(|finding| sink.pass(finding))?;
        }
        sink.finish()
    }
}

impl FindingSink<'_> {
    fn end_file(&mut self, job: &Job, outcome: Result<Surroundings>, is_alone: bool) -> Result<()> {
        self.summary.files += 1;
        let of = AssetType::of(&job.path);
        let has_hierarchy = job.given || of.has_hierarchy();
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
        let loader = &self.context.loader;
        let levels = self.context.levels(&*loader.project_of(&job.path)?, &job.path)?;
        let finding = unread::finding(&*loader.store, job, &error).and_then(|it| levels.placed(it));
        let Some(mut finding) = finding.filter(|finding| self.admits(finding)) else {
            return Ok(());
        };
        if has_hierarchy && finding.severity == Severity::Warning && !levels.is_set(finding.code) {
            self.first_unread.get_or_insert_with(|| finding.clone());
        }
        let is_content =
            matches!(error.kind(), ErrorKind::Binary | ErrorKind::LfsPointer | ErrorKind::Foreign);
        if finding.severity == Severity::Error && (job.named || !is_content) {
            if job.named && is_alone {
                return Err(error);
            }
            finding.weight = Weight::Failure;
        }
        self.deliver(finding)
    }

    /// A run that could read none of its scenes and prefabs has not shown them to be sound.
    fn finish(mut self) -> Result<Summary> {
        if let Some(first) = self.first_unread.take().filter(|_| !self.has_read_hierarchy) {
            let message = format!("no scene or prefab could be checked: {}", first.message);
            self.deliver(Finding {
                severity: Severity::Error,
                weight: Weight::Failure,
                message,
                ..first
            })?;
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
            let levels = self.context.levels(project, &from_here(path))?;
            let Some(mut finding) = levels.placed(unread::blind_spot(project.store(), spot)) else {
                continue;
            };
            if finding.severity == Severity::Error && spot.error().is_obstacle() {
                finding.weight = Weight::Failure;
            }
            self.pass(finding)?;
        }
        Ok(())
    }

    /// Reports each damaged source once, unless it is checked in its own right.
    fn sources(&mut self, sources: Vec<PathBuf>) -> Result<()> {
        for source in sources {
            if self.covered.insert(source.clone()) {
                let input = self.context.loader.store.open_regular(&from_here(&source))?;
                self.context.source(input, &mut |finding| self.pass(finding))?;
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
        self.summary.count(&finding);
        (self.each)(finding)
    }
}

/// An absolute path, without the working directory if it lies below that.
fn from_here(path: &Path) -> PathBuf {
    path.strip_prefix(absolute(Path::new("."))).unwrap_or(path).into()
}
