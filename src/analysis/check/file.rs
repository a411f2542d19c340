//! Checking one file: the loader's problems and those of a full pass, merged by line.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashSet;

use super::assets::Assets;
use super::context::{CheckContext, FileLevels};
use super::finding::{Finding, Subject};
use super::place::Placer;
use super::rules::{Rules, strays};
use crate::base::{Progress, Result};
use crate::blocks::{BlockScan, Excerpts, ScanBatch, ScannedBlock};
use crate::files::Input;
use crate::project::{AssetGroup, Project};
use crate::scene::Scene;
use crate::unity::line;
use crate::unity::{Cause, Code, Fault, FileId, Problem};

/// How many findings of a batch get their paths on its own thread. Paths can be long, so further
/// ones get theirs one at a time, as they are handed over.
const PLACED_EARLY: usize = 4096;

pub(super) type EachFinding<'a> = &'a mut (dyn FnMut(Finding) -> Result<()> + Send);

/// The findings in a run of blocks. Their lines count from its start.
#[derive(Default)]
struct BatchFindings {
    findings: Vec<Finding>,
    last_header: u64,
}

/// What a file that was checked draws on, and may have faults of its own.
pub(super) struct Surroundings {
    pub(super) project: Arc<Project>,
    pub(super) damaged_sources: Vec<PathBuf>,
}

/// Hands over the findings of one file in order.
struct Reporter<'a> {
    placer: Placer<'a>,
    scene: &'a Scene,
    assets: Assets<'a>,
    excerpts: Excerpts<'a>,
    /// The loader's problems that are still to come.
    pending: &'a [Problem],
    has_conflict: bool,
    /// Whether the system hides a part of the project, which is reported instead of each guid.
    is_blind: bool,
    each: EachFinding<'a>,
}

impl CheckContext<'_> {
    pub(super) fn file(&self, input: Input, each: EachFinding<'_>) -> Result<Surroundings> {
        let progress = self.loader.progress.share(2);
        let scene = self.loader.clone().progress(progress.clone()).load(input.spooled()?)?;
        let levels = self.levels_of(&scene)?;
        let mut reporter = Reporter::new(self, &levels, &scene, each);
        let (assets, has_conflict) = (reporter.assets, reporter.has_conflict);
        let (strays, wants_stale) = (&strays(&scene, assets)?, levels.wants(Code::StaleOverride));
        let rules = Rules { scene: &scene, assets, strays, wants_stale, has_conflict };
        let wants_methods = levels.wants(Code::MissingMethod);
        let visit = |state: &mut (_, _), batch: &mut BatchFindings, scanned: ScannedBlock<'_>| {
            batch.last_header = scanned.line;
            let outcome = rules.check(&mut state.0, &mut batch.findings, scanned);
            if wants_methods {
                self.listeners(&scene, &mut state.1, &mut batch.findings, scanned);
            }
            outcome
        };
        let pass = BlockScan { chunk_size: self.loader.chunk_size, ..BlockScan::new(&progress) };
        let placer = reporter.placer.clone();
        let place = |BatchFindings { findings, .. }: &mut BatchFindings| {
            let mut placer = placer.clone();
            findings.iter_mut().take(PLACED_EARLY).for_each(|finding| _ = placer.place(finding));
        };
        scene.prepare_lookups();
        pass.run_and_finish(&scene.input, visit, place, |batch| reporter.batch(batch))?;
        reporter.pending.iter().try_for_each(|problem| reporter.report_problem(problem))?;
        scene.input.check_unchanged()?;
        let sources = scene.sources().into_iter();
        let damaged = sources.filter(|(_, problems)| !problems.is_empty());
        let damaged_sources =
            damaged.filter_map(|(source, _)| Some(source.file()?.to_owned())).collect();
        Ok(Surroundings { project: scene.project.clone(), damaged_sources })
    }

    /// [`Self::file`] for the loader's problems and the rules on the blocks with these `ids` alone.
    pub(super) fn blocks(
        &self,
        input: Input,
        ids: &BTreeSet<FileId>,
        each: EachFinding<'_>,
    ) -> Result<()> {
        let scene = self.loader.load(input)?;
        let levels = self.levels_of(&scene)?;
        let mut reporter = Reporter::new(self, &levels, &scene, each);
        let (assets, has_conflict, strays) =
            (reporter.assets, reporter.has_conflict, &HashSet::default());
        let rules = Rules { scene: &scene, assets, strays, wants_stale: false, has_conflict };
        scene.prepare_few_lookups();
        let mut numbers: Vec<_> = ids.iter().filter_map(|&id| scene.block_of(id)).collect();
        numbers.sort_unstable();
        let mut state = Default::default();
        for number in numbers {
            let (owned, mut output) = (scene.fetch(number)?, BatchFindings::default());
            let scanned =
                ScannedBlock { block: owned.block(), line: 0, offset: scene.start_of(number) };
            let fault = rules.check(&mut state, &mut output.findings, scanned).err();
            let problems =
                Vec::from_iter(fault.map(|error| owned.block().problem(owned.line, error)));
            reporter.batch(ScanBatch { output, first_line: owned.line, problems })?;
        }
        reporter.pending.iter().try_for_each(|problem| reporter.report_problem(problem))?;
        scene.input.check_unchanged()
    }

    /// Reports what the loader finds in a source that was not itself asked for, as warnings.
    pub(super) fn source(&self, input: Input, each: EachFinding<'_>) -> Result<()> {
        let scene = self.loader.clone().progress(Progress::new()).load(input)?;
        let levels = self.levels_of(&scene)?;
        let mut reporter = Reporter::new(self, &levels, &scene, each);
        let findings: Vec<_> =
            scene.problems().iter().filter_map(|it| reporter.finding(it)).collect();
        findings.into_iter().try_for_each(|finding| reporter.report(finding.softened()))
    }

    fn levels_of(&self, scene: &Scene) -> Result<FileLevels> {
        Ok(self.levels(&scene.project, scene.path())?.named(scene.relative_path()))
    }
}

impl<'a> Reporter<'a> {
    fn new(
        context: &'a CheckContext<'_>,
        levels: &'a FileLevels,
        scene: &'a Scene,
        each: EachFinding<'a>,
    ) -> Self {
        scene.project.prepare_assets();
        Self {
            placer: Placer::new(levels, scene),
            scene,
            assets: context.assets(&scene.project, levels),
            excerpts: Excerpts::new(&scene.input),
            pending: scene.problems(),
            is_blind: scene.project.expect_visible(&AssetGroup::ALL).is_err(),
            has_conflict: scene.problems().iter().any(|it| it.cause.code() == Code::MergeConflict),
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
        // It also knows which key is there twice. Between conflict markers, that is no news.
        let malformed = findings.iter().filter(|finding| finding.code == Code::Malformed);
        let malformed: HashSet<_> = malformed.map(|finding| finding.line).collect();
        let has_conflict = self.has_conflict;
        let is_new = |problem: &&Problem| match problem.cause {
            Cause::Dangling(_, id) => {
                !dangling.contains(&(Some(problem.block), Subject::Block(id)))
            }
            Cause::Text(Fault::RepeatedKey) => !has_conflict && !malformed.contains(&problem.line),
            _ => true,
        };
        findings.extend(
            problems.iter().filter(|new| !self.is_known(new)).filter_map(|new| self.finding(new)),
        );
        findings.sort_by_key(|finding| finding.line);

        let end = findings.last().map_or(0, |finding| finding.line).max(first_line + last_header);
        let due = self.pending.partition_point(|problem| problem.line <= end);
        let mut known =
            self.pending.split_off(..due).unwrap_or_default().iter().filter(is_new).peekable();
        for finding in findings {
            while let Some(problem) = known.next_if(|problem| problem.line <= finding.line) {
                self.report_problem(problem)?;
            }
            self.report(finding)?;
        }
        known.try_for_each(|problem| self.report_problem(problem))
    }

    /// Whether the loader has found a fault in the text of the same line.
    fn is_known(&self, problem: &Problem) -> bool {
        let all = self.scene.problems();
        let from = all[all.partition_point(|known| known.line < problem.line)..].iter();
        let mut on_line = from.take_while(|known| known.line == problem.line);
        on_line.any(|known| matches!(known.cause, Cause::Text(_)))
    }

    fn finding(&self, problem: &Problem) -> Option<Finding> {
        let finding = Finding::of_problem(problem);
        match problem.cause {
            Cause::MissingSource(Some(guid)) => self.assets.missing_source(guid, finding),
            _ => Some(finding),
        }
    }

    fn report_problem(&mut self, problem: &Problem) -> Result<()> {
        self.finding(problem).map_or(Ok(()), |finding| self.report(finding))
    }

    fn report(&mut self, mut finding: Finding) -> Result<()> {
        let is_guess = self.is_blind && finding.missing_guid().is_some();
        if is_guess || !self.placer.place(&mut finding) {
            return Ok(());
        }
        if finding.excerpt.is_empty() {
            finding.excerpt =
                self.excerpts.of_line(finding.line, self.scene.block_above(finding.line))?;
        }
        finding.message = line::located(finding.line, finding.id, finding.message);
        finding.line = line::or_zero(finding.line);
        (self.each)(finding)
    }
}
