//! What the files of one run share.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use super::assets::Assets;
use super::checker::Checker;
use super::earlier::Earlier;
use super::finding::Finding;
use super::subassets::Subassets;
use crate::analysis::config::{Configured, Level};
use crate::base::Result;
use crate::base::parallel::lock;
use crate::project::Project;
use crate::scene::Loader;
use crate::unity::{Code, Severity};

pub(super) struct CheckContext<'a> {
    pub(super) checker: &'a Checker,
    pub(super) loader: Loader,
    pub(super) earlier: Option<&'a Earlier>,
    /// By the root of their project.
    settings: Arc<Mutex<HashMap<Option<PathBuf>, Arc<Configured>>>>,
    subassets: Subassets,
}

/// The levels that hold in one file.
#[derive(Clone)]
pub(super) struct FileLevels {
    settings: Arc<Configured>,
    /// Relative to the project.
    file: String,
    location: PathBuf,
}

impl<'a> CheckContext<'a> {
    pub(super) fn new(checker: &'a Checker, loader: Loader, earlier: Option<&'a Earlier>) -> Self {
        let (settings, subassets) = Default::default();
        Self { checker, loader: loader.for_checking(), earlier, settings, subassets }
    }

    /// For the files of a revision, which are held to today's settings.
    pub(super) fn of_earlier(&self, earlier: &Earlier) -> Self {
        let loader = self.loader.reading(earlier.revision.clone());
        // Its bytes are no part of the total.
        let loader = loader.progress(self.loader.progress.share(u64::MAX));
        Self { settings: self.settings.clone(), ..Self::new(self.checker, loader, None) }
    }

    pub(super) fn settings(&self, project: &Project) -> Result<Arc<Configured>> {
        let (mut known, root) = (lock(&self.settings), project.root().map(PathBuf::from));
        if let Some(settings) = known.get(&root) {
            return Ok(settings.clone());
        }
        let settings = self.checker.config.settings_with(project, &self.checker.levels)?;
        Ok(known.entry(root).or_insert(Arc::new(settings)).clone())
    }

    pub(super) fn levels(&self, project: &Project, location: &Path) -> Result<FileLevels> {
        let settings = self.settings(project)?;
        Ok(FileLevels { settings, file: project.relative(location), location: location.into() })
    }

    /// The project must have been prepared.
    pub(super) fn assets<'p>(&'p self, project: &'p Project, levels: &FileLevels) -> Assets<'p> {
        let (subassets, earlier) = (&self.subassets, self.earlier);
        Assets { project, subassets, earlier, wants_files: levels.wants(Code::MetaOnly) }
    }
}

impl FileLevels {
    /// The same for a stream, whose name is no path.
    pub(super) fn named(self, file: String) -> Self {
        Self { file, ..self }
    }

    /// Whether the user has chosen a level for the code.
    pub(super) fn is_set(&self, code: Code) -> bool {
        self.settings.level(code, &self.file).is_some()
    }

    pub(super) fn wants(&self, code: Code) -> bool {
        self.severity(code, Severity::Error).is_some()
    }

    /// Gives a finding its file and its severity. Returns false if its code is allowed.
    pub(super) fn place(&self, finding: &mut Finding) -> bool {
        let Some(severity) = self.severity(finding.code, finding.severity) else { return false };
        (finding.file, finding.location) = (self.file.clone(), self.location.clone());
        finding.severity = severity;
        true
    }

    pub(super) fn placed(&self, mut finding: Finding) -> Option<Finding> {
        self.place(&mut finding).then_some(finding)
    }

    fn severity(&self, code: Code, usual: Severity) -> Option<Severity> {
        match self.settings.level(code, &self.file) {
            None if matches!(code, Code::StaleOverride | Code::MetaOnly) => None,
            None => Some(usual),
            Some(Level::Allow) => None,
            Some(Level::Warn) => Some(Severity::Warning),
            Some(Level::Deny) => Some(Severity::Error),
        }
    }
}
