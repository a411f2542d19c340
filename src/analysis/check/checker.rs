//! What a check looks for, and how it rates each kind of finding.

use foldhash::HashMap;

use super::baseline::Baseline;
use crate::analysis::config::Level;
use crate::scene::Loader;
use crate::unity::{Code, Severity};

/// Parses every byte of Unity's files, and follows every reference in them.
#[derive(Clone, Debug)]
pub struct Checker {
    pub(super) loader: Loader,
    pub(super) levels: HashMap<Code, Level>,
    pub(super) baseline: Baseline,
}

impl Default for Checker {
    fn default() -> Self {
        let on_request = [Code::StaleOverride, Code::MetaOnly];
        let levels = on_request.into_iter().map(|code| (code, Level::Allow)).collect();
        Self { loader: Loader::new(), levels, baseline: Baseline::default() }
    }
}

impl Checker {
    /// A checker that reports all but [`Code::StaleOverride`] and [`Code::MetaOnly`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the project, the limits and the progress from `loader`, and shares what it has learnt.
    #[must_use]
    pub fn loader(mut self, loader: Loader) -> Self {
        self.loader = loader;
        self
    }

    /// Silences a code, or sets the severity of all its findings.
    #[must_use]
    pub fn level(mut self, code: Code, level: Level) -> Self {
        self.levels.insert(code, level);
        self
    }

    /// Leaves out the findings that `baseline` lists.
    #[must_use]
    pub fn baseline(mut self, baseline: Baseline) -> Self {
        self.baseline = baseline;
        self
    }

    pub(super) fn wants(&self, code: Code) -> bool {
        self.levels.get(&code) != Some(&Level::Allow)
    }

    /// The severity of a finding that is `usual` by default, or `None` if it is allowed.
    pub(crate) fn severity(&self, code: Code, usual: Severity) -> Option<Severity> {
        self.levels.get(&code).map_or(Some(usual), |level| match level {
            Level::Allow => None,
            Level::Warn => Some(Severity::Warning),
            Level::Deny => Some(Severity::Error),
        })
    }
}
