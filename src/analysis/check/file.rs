//! Checking one file: the loader's problems and those of a full pass, merged by line.

use std::path::PathBuf;

use foldhash::HashSet;

use super::assets::Assets;
use super::checker::Checker;
use super::finding::{Finding, Subject};
use super::rules::Rules;
use crate::base::{Progress, Result};
use crate::blocks::{BlockScan, Excerpts, ScanBatch, ScannedBlock};
use crate::files::Input;
use crate::hierarchy::Node;
use crate::scene::Scene;
use crate::unity::{Cause, Code, FileId, Problem};

/// Longer paths lose their start, or findings on a deep chain would take quadratic time.
const LONGEST_PATH: usize = 4096;

pub(super) type EachFinding<'a> = &'a mut (dyn FnMut(Finding) -> Result<()> + Send);

/// The findings in a run of blocks, with no more of a place than their line.
#[derive(Default)]
struct BatchFindings {
    findings: Vec<Finding>,
    last_header: u64,
}

/// Gives the findings of one file their places.
struct Reporter<'a> {
    checker: &'a Checker,
    scene: &'a Scene,
    assets: Assets<'a>,
    file: String,
    excerpts: Excerpts<'a>,
    /// The loader's problems that are still to come.
    pending: &'a [Problem],
    last_path: Option<((Node<'a>, Option<FileId>), String)>,
    each: EachFinding<'a>,
}

impl Checker {
    /// Checks one file, and returns those of its sources that have problems of their own.
    pub(super) fn file(&self, input: Input, each: EachFinding<'_>) -> Result<Vec<PathBuf>> {
        let progress = self.loader.progress.share(2);
        let scene = self.loader.clone().progress(progress.clone()).load(input.spooled()?)?;
        let mut reporter = Reporter::new(self, &scene, each);
        let wants_stale = self.wants(Code::StaleOverride);
        let has_conflict = scene
            .diagnostics()
            .iter()
            .any(|found| found.code == Code::MergeConflict && found.file.is_none());
        let rules = Rules { scene: &scene, assets: reporter.assets, wants_stale, has_conflict };
        let visit = |cache: &mut _, batch: &mut BatchFindings, scanned: ScannedBlock<'_>| {
            batch.last_header = scanned.line;
            rules.check(cache, &mut batch.findings, scanned)
        };
        let pass = BlockScan { chunk_size: self.loader.chunk_size, ..BlockScan::new(&progress) };
        pass.run(&scene.input, visit, |batch| reporter.batch(batch))?;
        reporter
            .pending
            .iter()
            .try_for_each(|problem| reporter.report(reporter.finding(problem)))?;
        scene.input.check_unchanged()?;
        let sources = scene.sources().into_iter();
        let damaged = sources.filter(|(_, problems)| !problems.is_empty());
        Ok(damaged.filter_map(|(source, _)| Some(source.file()?.to_owned())).collect())
    }

    /// Reports what the loader finds in a source that was not itself asked for, as warnings.
    pub(super) fn source(&self, input: Input, each: EachFinding<'_>) -> Result<()> {
        let scene = self.loader.clone().progress(Progress::new()).load(input)?;
        let mut reporter = Reporter::new(self, &scene, each);
        scene
            .problems()
            .iter()
            .try_for_each(|problem| reporter.report(reporter.finding(problem).softened()))
    }
}

impl<'a> Reporter<'a> {
    fn new(checker: &'a Checker, scene: &'a Scene, each: EachFinding<'a>) -> Self {
        scene.project.prepare_assets();
        Self {
            checker,
            scene,
            assets: Assets { project: &scene.project, wants_files: checker.wants(Code::MetaOnly) },
            file: scene.relative_path(),
            excerpts: Excerpts::new(&scene.input),
            pending: scene.problems(),
            last_path: None,
            each,
        }
    }

    fn batch(
        &mut self,
        ScanBatch { output, first_line, problems }: ScanBatch<BatchFindings>,
    ) -> Result<()> {
        let BatchFindings { mut findings, last_header } = output;
        findings.iter_mut().for_each(|finding| finding.line += first_line);
        // Both readers see links to nothing. The scan knows the very line, so its finding stays.
        let dangling = findings.iter().filter(|finding| finding.code == Code::DanglingReference);
        let dangling: HashSet<_> = dangling.map(|finding| (finding.id, finding.subject)).collect();
        let is_new = |problem: &&Problem| match problem.cause {
            Cause::Dangling(_, id) => {
                !dangling.contains(&(Some(problem.block), Subject::Block(id)))
            }
            _ => true,
        };
        findings
            .extend(problems.iter().filter(|new| !self.is_known(new)).map(|new| self.finding(new)));
        findings.sort_by_key(|finding| finding.line);

        let end = findings.last().map_or(0, |finding| finding.line).max(first_line + last_header);
        let due = self.pending.partition_point(|problem| problem.line <= end);
        let mut known =
            self.pending.split_off(..due).unwrap_or_default().iter().filter(is_new).peekable();
        for finding in findings {
            while let Some(problem) = known.next_if(|problem| problem.line <= finding.line) {
                self.report(self.finding(problem))?;
            }
            self.report(finding)?;
        }
        known.try_for_each(|problem| self.report(self.finding(problem)))
    }

    /// Whether the loader has found a fault in the text of the same line.
    fn is_known(&self, problem: &Problem) -> bool {
        let all = self.scene.problems();
        let from = all[all.partition_point(|known| known.line < problem.line)..].iter();
        let mut on_line = from.take_while(|known| known.line == problem.line);
        on_line.any(|known| matches!(known.cause, Cause::Text(_)))
    }

    fn finding(&self, problem: &Problem) -> Finding {
        match problem.cause {
            Cause::MissingSource(Some(_)) => self.assets.weigh(Finding::of_problem(problem)),
            _ => Finding::of_problem(problem),
        }
    }

    fn report(&mut self, finding: Finding) -> Result<()> {
        let Some(severity) = self.checker.severity(finding.code, finding.severity) else {
            return Ok(());
        };
        let path = self.path(finding.id.unwrap_or_default(), finding.owner);
        let excerpt = self.excerpts.of_line(finding.line, self.scene.block_above(finding.line))?;
        let (file, location) = (self.file.clone(), self.scene.path().to_owned());
        (self.each)(Finding { file, location, path, severity, excerpt, ..finding })
    }

    /// The path of the object that has the block `id`, or else of the one that it names.
    fn path(&mut self, id: FileId, owner: FileId) -> Option<String> {
        let scene = self.scene;
        let node = |id: FileId| scene.node_of_block(scene.block_of(id).filter(|_| !id.is_null())?);
        let outer = node(id).or_else(|| node(owner))?;
        // What stands for, or is added to, an object of an instance lies further in.
        let inner = outer.prefab().map(|_| if node(owner) == Some(outer) { owner } else { id });
        let key = (outer, inner);
        if self.last_path.as_ref().is_none_or(|(last, _)| *last != key) {
            let node =
                inner.and_then(|id| scene.find_id(id.into())).map_or(outer, |found| found.node);
            self.last_path = Some((key, node.path_within(LONGEST_PATH)));
        }
        self.last_path.as_ref().map(|(_, path)| path.clone())
    }
}
