//! What a check looks for, and how it rates each kind of finding.

use super::baseline::Baseline;
use crate::analysis::config::{Config, Level};
use crate::scene::Loader;
use crate::unity::Code;

/// Parses every byte of Unity's files, and follows every reference in them.
#[derive(Clone, Debug, Default)]
pub struct Checker {
    pub(super) loader: Loader,
    pub(super) config: Config,
    pub(super) levels: Vec<(Code, Level)>,
    /// Without one, that of each project's settings is used.
    pub(super) baseline: Option<Baseline>,
    pub(super) since: Option<String>,
    pub(super) forces_exclusions: bool,
}

impl Checker {
    /// A checker that follows each project's `sceneskim.toml`. Without one, it reports all but
    /// [`Code::StaleOverride`] and [`Code::MetaOnly`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the project, the limits and the progress from `loader`, and shares what it has learnt.
    #[must_use]
    pub fn loader(mut self, loader: Loader) -> Self {
        self.loader = loader;
        self
    }

    /// Takes the exclusions, the levels and the baseline from `config`.
    #[must_use]
    pub fn config(mut self, config: Config) -> Self {
        self.config = config;
        self
    }

    /// Silences a code, or sets the severity of all its findings, except in the paths that have a
    /// level of their own.
    #[must_use]
    pub fn level(mut self, code: Code, level: Level) -> Self {
        self.levels.push((code, level));
        self
    }

    /// Leaves out the findings that `baseline` lists, and not those of the configured one.
    #[must_use]
    pub fn baseline(mut self, baseline: Baseline) -> Self {
        self.baseline = Some(baseline);
        self
    }

    /// Leaves out the findings that this git revision had too, and makes an error of each use of
    /// a guid that it had and that is gone. `main...` is where `HEAD` has parted from `main`.
    ///
    /// The findings that may be new are held in memory until the revision has been looked at.
    ///
    /// ```no_run
    /// let checker = sceneskim::check::Checker::new().since("origin/main...");
    /// let summary = checker.run(["Assets"], |finding| Ok(println!("{}", finding.message)))?;
    /// println!("this branch brings {} errors", summary.errors);
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    #[must_use]
    pub fn since(mut self, revision: &str) -> Self {
        self.since = Some(revision.into());
        self
    }

    /// Gives a file that is named the verdict that it would get as part of its folder: it is
    /// passed over if it is excluded, hidden or none of Unity's. This suits a commit hook.
    #[must_use]
    pub fn force_exclude(mut self, force: bool) -> Self {
        self.forces_exclusions = force;
        self
    }
}
