//! Checking one file: the loader's problems and those of a full pass, merged by line.

use std::path::PathBuf;

use foldhash::HashSet;

use super::assets::Assets;
use super::checker::Checker;
use super::excerpt::Excerpts;
use super::finding::{Finding, Note, Subject, Verdict};
use super::rules::Rules;
use crate::base::{Progress, Result};
use crate::blocks::{BlockScan, ScanBatch, ScannedBlock};
use crate::files::Input;
use crate::hierarchy::Node;
use crate::scene::Scene;
use crate::unity::{Cause, Code, Fault, FileId, Problem};

/// Longer paths lose their start, or findings on a deep chain would take quadratic time.
const LONGEST_PATH: usize = 4096;

pub(super) type EachFinding<'a> = &'a mut (dyn FnMut(Finding) -> Result<()> + Send);

/// The notes on a run of blocks.
#[derive(Default)]
struct Notes {
    notes: Vec<Note>,
    last_header: u64,
}

/// Turns the notes on one file into findings.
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
        let progress = self.loader.watcher().share(2);
        let scene = self.loader.clone().progress(progress.clone()).load(input.spooled()?)?;
        let mut reporter = Reporter::new(self, &scene, each);
        let wants_stale = self.wants(Code::StaleOverride);
        let has_conflict = scene
            .diagnostics()
            .iter()
            .any(|found| found.code == Code::MergeConflict && found.file.is_none());
        let rules = Rules { tree: &scene.tree, assets: reporter.assets, wants_stale, has_conflict };
        let visit = |memory: &mut _, notes: &mut Notes, reached: ScannedBlock<'_>| {
            notes.last_header = reached.line;
            rules.judge(memory, &mut notes.notes, reached)
        };
        let pass = BlockScan { chunk_size: self.loader.chunk_size, ..BlockScan::new(&progress) };
        pass.run(&scene.input, visit, |batch| reporter.batch(batch))?;
        reporter.pending.iter().try_for_each(|problem| reporter.report(reporter.note(problem)))?;
        scene.input.check_unchanged()?;
        let sources = scene.sources().into_iter();
        let damaged =
            sources.filter(|found| found.tree().is_some_and(|of| !of.problems.is_empty()));
        Ok(damaged.filter_map(|source| Some(source.file()?.to_owned())).collect())
    }

    /// Reports what the loader finds in a source that was not itself asked for, as warnings.
    pub(super) fn source(&self, input: Input, each: EachFinding<'_>) -> Result<()> {
        let scene = self.loader.clone().progress(Progress::new()).load(input)?;
        let mut reporter = Reporter::new(self, &scene, each);
        scene.tree.problems.iter().try_for_each(|problem| {
            let note = reporter.note(problem);
            reporter.report(Note { verdict: note.verdict.softened(), ..note })
        })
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
            excerpts: Excerpts::new(&scene.input, &scene.tree.blocks),
            pending: &scene.tree.problems,
            last_path: None,
            each,
        }
    }

    fn batch(
        &mut self,
        ScanBatch { output, first_line, problems }: ScanBatch<Notes>,
    ) -> Result<()> {
        let Notes { mut notes, last_header } = output;
        notes.iter_mut().for_each(|note| note.line += first_line);
        // Both readers see links to nothing. The pass knows the very line, so its note stays.
        let dangling = notes.iter().filter(|note| note.verdict.code == Code::DanglingReference);
        let dangling: HashSet<_> = dangling.map(|note| (note.id, note.verdict.subject)).collect();
        let is_new = |problem: &&Problem| match problem.cause {
            Cause::Dangling(_, id) => !dangling.contains(&(problem.block, Subject::Block(id))),
            _ => true,
        };
        notes.extend(problems.iter().filter(|new| !self.is_known(new)).map(|new| self.note(new)));
        notes.sort_by_key(|note| note.line);

        let end = notes.last().map_or(0, |note| note.line).max(first_line + last_header);
        let due = self.pending.partition_point(|problem| problem.line <= end);
        let mut known =
            self.pending.split_off(..due).unwrap_or_default().iter().filter(is_new).peekable();
        for note in notes {
            while let Some(problem) = known.next_if(|problem| problem.line <= note.line) {
                self.report(self.note(problem))?;
            }
            self.report(note)?;
        }
        known.try_for_each(|problem| self.report(self.note(problem)))
    }

    /// Whether the loader has found a fault in the text of the same line.
    fn is_known(&self, problem: &Problem) -> bool {
        let all = &self.scene.tree.problems;
        let from = all[all.partition_point(|known| known.line < problem.line)..].iter();
        let mut on_line = from.take_while(|known| known.line == problem.line);
        on_line.any(|known| matches!(known.cause, Cause::Text(_)))
    }

    fn note(&self, problem: &Problem) -> Note {
        let mut verdict = Verdict::of_problem(problem);
        let mut id = problem.block;
        match problem.cause {
            Cause::MissingSource(Some(_)) => verdict = self.assets.weigh(verdict),
            // Text without a header is no part of the block above it.
            Cause::Text(Fault::BrokenHeader) => id = FileId::NULL,
            _ => {}
        }
        Note { line: problem.line, id, owner: FileId::NULL, verdict }
    }

    fn report(&mut self, Note { line, id, owner, verdict }: Note) -> Result<()> {
        let Verdict { code, severity, subject, message, remedy } = verdict;
        let Some(severity) = self.checker.severity(code, severity) else { return Ok(()) };
        let path = self.path(id, owner);
        (self.each)(Finding {
            file: self.file.clone(),
            location: self.scene.path().to_owned(),
            line,
            path,
            id: (!id.is_null()).then_some(id),
            severity,
            code,
            message,
            excerpt: self.excerpts.of_line(line)?,
            remedy: remedy.into_owned(),
            subject,
        })
    }

    /// The path of the object that has the block `id`, or else of the one that it names.
    fn path(&mut self, id: FileId, owner: FileId) -> Option<String> {
        let tree = &self.scene.tree;
        let node = |id: FileId| tree.node_of_block(tree.block_of(id).filter(|_| !id.is_null())?);
        let outer = node(id).or_else(|| node(owner))?;
        // What stands in for, or is added to, an object of an instance lies further in.
        let inner = outer.prefab().map(|_| if node(owner) == Some(outer) { owner } else { id });
        let key = (outer, inner);
        if self.last_path.as_ref().is_none_or(|(last, _)| *last != key) {
            let node = inner.and_then(|id| tree.find(id.into())).map_or(outer, |found| found.node);
            self.last_path = Some((key, node.path_within(LONGEST_PATH)));
        }
        self.last_path.as_ref().map(|(_, path)| path.clone())
    }
}
