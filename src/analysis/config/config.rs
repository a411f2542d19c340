//! Where the settings come from.

use std::path::Path;

use super::file::parse;
use super::settings::{Configured, Level};
use crate::base::Result;
use crate::files::{Disk, Store};
use crate::project::Project;
use crate::unity::Code;

const FILE: &str = "sceneskim.toml";

/// The settings of a check, or of a search for unused assets: those of a file, and then those that
/// are added here.
///
/// A glob starts from the project, and matches a path and all that is below it. Without a `/`, it
/// matches a name at any depth.
///
/// ```
/// use sceneskim::check::{Checker, Level};
/// use sceneskim::{Code, Config};
///
/// let config = Config::new().exclude("Assets/ThirdParty")?;
/// let config = config.level_in("Assets/Demo", Code::MissingAsset, Level::Warn)?;
/// assert_eq!(Checker::new().config(config).findings(["testdata/sample"])?, []);
/// # Ok::<(), sceneskim::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Config {
    /// Without these, each project's own file is read.
    base: Option<Configured>,
    added: Configured,
}

impl Config {
    /// Starts from the `sceneskim.toml` at the root of each project, where there is one.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts from no file.
    pub fn isolated() -> Self {
        Self { base: Some(Configured::default()), ..Self::default() }
    }

    /// Starts from this file, in place of the project's.
    pub fn open(file: impl AsRef<Path>) -> Result<Self> {
        let base = parse(file.as_ref(), &Disk.open(file.as_ref(), None)?.bytes()?)?;
        Ok(Self { base: Some(base), ..Self::default() })
    }

    /// Leaves out what matches: it is not checked as part of a folder, nor listed as unused.
    pub fn exclude(mut self, glob: &str) -> Result<Self> {
        self.added.exclude.push(glob.parse()?);
        Ok(self)
    }

    /// Counts what matches as used, such as the assets that code loads by their paths.
    pub fn root(mut self, glob: &str) -> Result<Self> {
        self.added.roots.push(glob.parse()?);
        Ok(self)
    }

    /// Sets the level of a code in the files that match. Of several, the last wins.
    ///
    /// ```
    /// use sceneskim::check::{Checker, Level};
    /// use sceneskim::{Code, Config};
    ///
    /// let config = Config::new().level_in("Assets/Demo", Code::MissingAsset, Level::Allow)?;
    /// let checker = Checker::new().config(config);
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn level_in(mut self, glob: &str, code: Code, level: Level) -> Result<Self> {
        self.added.levels.push((Some(glob.parse()?), code, level));
        Ok(self)
    }

    pub(crate) fn settings_of(&self, project: &Project) -> Result<Configured> {
        self.settings_with(project, &[])
    }

    /// `levels` hold in every file, and win over those that the settings give to every file.
    pub(crate) fn settings_with(
        &self,
        project: &Project,
        levels: &[(Code, Level)],
    ) -> Result<Configured> {
        let file =
            project.root().map(|root| root.join(FILE)).filter(|file| project.store().has(file));
        let mut settings = match (&self.base, file) {
            (None, Some(file)) => parse(&file, &project.store().read(&file)?)?,
            (base, _) => base.clone().unwrap_or_default(),
        };
        let added = self.added.clone();
        settings.exclude.extend(added.exclude);
        settings.roots.extend(added.roots);
        settings
            .levels
            .extend(levels.iter().map(|&(code, level)| (None, code, level)).chain(added.levels));
        // What is said of some paths holds there, whoever has set the level for all.
        settings.levels.sort_by_key(|(glob, ..)| glob.is_some());
        Ok(settings)
    }
}
