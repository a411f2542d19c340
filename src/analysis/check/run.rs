//! A run over many files: in parallel, in order, and with few findings in memory.

use std::path::{Path, PathBuf};

use foldhash::HashSet;

use super::baseline::UnusedBaseline;
use super::checker::Checker;
use super::file::EachFinding;
use super::finding::{Finding, Summary, Verdict};
use super::unread;
use crate::base::{Error, ErrorKind, Result};
use crate::files::select::{self, Job};
use crate::files::{Input, absolute, driver};
use crate::unity::Severity;

/// The extensions under which Unity writes its YAML.
#[rustfmt::skip]
const EXTENSIONS: &[&str] = &[
    "unity", "prefab", "asset", "mat", "anim", "controller", "overrideController", "mask",
    "playable", "signal", "mixer", "preset", "physicMaterial", "physicsMaterial",
    "physicsMaterial2D", "renderTexture", "cubemap", "flare", "fontsettings", "guiskin",
    "giparams", "lighting", "terrainlayer", "brush", "spriteatlas", "spriteatlasv2",
    "shadervariants", "scenetemplate", "mesh", "ht", "vfx", "vfxblock", "vfxoperator",
];

/// A file with more bytes or findings than these waits for its turn, and is then streamed.
const MAX_BYTES_AHEAD: u64 = 16 << 20;
const MAX_FINDINGS_AHEAD: usize = 5000;

/// What a run is to check.
pub(crate) struct Work {
    input: Option<Input>,
    jobs: Vec<Job>,
    folders: Vec<PathBuf>,
}

impl Work {
    pub(crate) fn new(paths: &[PathBuf], input: Option<Input>) -> Result<Self> {
        let folders = paths.iter().filter(|path| path.is_dir());
        let folders = folders.map(|folder| absolute(folder)).collect();
        Ok(Self { input, jobs: select::collect(paths, EXTENSIONS)?, folders })
    }

    /// How many bytes there are, if that is known.
    pub(crate) fn size(&self) -> Option<u64> {
        let piped = self.input.as_ref().map_or(Some(0), Input::size)?;
        Some(piped + self.jobs.iter().map(|job| job.size).sum::<u64>())
    }
}

/// The findings of a file that was checked ahead of its turn, and how that ended.
type Ahead = (Vec<Finding>, Result<Vec<PathBuf>>);

/// The end of a run that all findings pass through, in order.
struct FindingSink<'a> {
    checker: &'a Checker,
    unspent: UnusedBaseline,
    summary: Summary,
    /// The files whose problems have been reported, or will be.
    covered: HashSet<PathBuf>,
    /// Whether `each` has failed, which no file is to blame for.
    closed: bool,
    each: EachFinding<'a>,
}

impl Checker {
    pub(crate) fn run_work(
        &self,
        Work { input, jobs, folders }: Work,
        mut each: impl FnMut(Finding) -> Result<()> + Send,
    ) -> Result<Summary> {
        let checker = &Self { loader: self.loader.for_checking(folders), ..self.clone() };
        let paths = jobs.iter().map(|job| &*job.path).chain(input.as_ref().map(Input::path));
        let mut outlet = FindingSink {
            checker,
            unspent: self.baseline.unspent(),
            summary: Summary::default(),
            covered: paths.map(absolute).collect(),
            closed: false,
            each: &mut each,
        };
        let is_alone = jobs.len() == 1 && input.is_none();
        if let Some(input) = input {
            outlet.summary.files += 1;
            let sources = checker.file(input, &mut |finding| outlet.pass(finding))?;
            outlet.sources(sources)?;
        }
        let work = |_: &mut (), job| Ok((job, checker.ahead(job)));
        driver::for_each(&jobs, work, |(job, ahead)| outlet.file(job, ahead, is_alone))?;
        Ok(outlet.summary)
    }

    fn ahead(&self, job: &Job) -> Option<Ahead> {
        // What has no size may be a pipe, which cannot be read again.
        (1..=MAX_BYTES_AHEAD).contains(&job.size).then_some(())?;
        let mut findings = Vec::new();
        let outcome = self.path(&job.path, &mut |finding| {
            findings.push(finding);
            match findings.len() {
                ..MAX_FINDINGS_AHEAD => Ok(()),
                _ => Err(Error::new(ErrorKind::Limit, "too many findings to hold")),
            }
        });
        (findings.len() < MAX_FINDINGS_AHEAD).then_some((findings, outcome))
    }

    fn path(&self, path: &Path, each: EachFinding<'_>) -> Result<Vec<PathBuf>> {
        self.file(Input::open(path)?, each)
    }
}

impl FindingSink<'_> {
    fn file(&mut self, job: &Job, ahead: Option<Ahead>, is_alone: bool) -> Result<()> {
        self.summary.files += 1;
        let outcome = match ahead {
            Some((findings, outcome)) => {
                findings.into_iter().try_for_each(|finding| self.pass(finding)).and(outcome)
            }
            None => self.checker.path(&job.path, &mut |finding| self.pass(finding)),
        };
        let error = match outcome {
            Ok(sources) => return self.sources(sources),
            Err(error) => error,
        };
        if self.closed || matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::Usage) {
            return Err(error);
        }
        let Some(verdict) = unread::judge(job, &error) else { return Ok(()) };
        let Verdict { code, severity, subject, message, remedy } = verdict;
        let Some(severity) = self.checker.severity(code, severity) else { return Ok(()) };
        let finding = Finding {
            file: self.checker.loader.project_of(&job.path)?.relative(&job.path),
            location: job.path.clone(),
            line: 1,
            path: None,
            id: None,
            severity,
            code,
            message,
            excerpt: String::new(),
            remedy: remedy.into_owned(),
            subject,
        };
        if !self.admits(&finding) {
            return Ok(());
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

    /// Reports each damaged source once, unless it is checked in its own right.
    fn sources(&mut self, sources: Vec<PathBuf>) -> Result<()> {
        let here = absolute(Path::new("."));
        for source in sources {
            if self.covered.insert(source.clone()) {
                let input = Input::open(source.strip_prefix(&here).unwrap_or(&source))?;
                self.checker.source(input, &mut |finding| self.pass(finding))?;
            }
        }
        Ok(())
    }

    fn pass(&mut self, finding: Finding) -> Result<()> {
        if self.admits(&finding) { self.deliver(finding) } else { Ok(()) }
    }

    fn admits(&mut self, finding: &Finding) -> bool {
        let is_known = self.unspent.spend(finding);
        self.summary.baselined += u64::from(is_known);
        !is_known
    }

    fn deliver(&mut self, finding: Finding) -> Result<()> {
        match finding.severity {
            Severity::Error => self.summary.errors += 1,
            Severity::Warning => self.summary.warnings += 1,
        }
        (self.each)(finding).inspect_err(|_| self.closed = true)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_hook_takes_the_files_that_a_folder_stands_for() {
        let hooks = std::fs::read_to_string(".pre-commit-hooks.yaml").unwrap();
        assert!(hooks.contains(&format!("({})$", super::EXTENSIONS.join("|"))));
    }
}
