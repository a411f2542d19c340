//! The flags that choose `sceneskim.toml`, and add to it.

use std::path::PathBuf;

use clap::Args;

use crate::analysis::config::Config;
use crate::base::Result;

#[derive(Args)]
pub(crate) struct ConfigArgs {
    /// Read the settings from FILE [default: sceneskim.toml at the root of the project]
    #[arg(long, value_name = "FILE", help_heading = "Settings")]
    config: Option<PathBuf>,
    /// Read no file of settings
    #[arg(long, conflicts_with = "config", help_heading = "Settings")]
    isolated: bool,
    /// Leave out the files that match, from the root of the project
    #[arg(long, value_name = "GLOB", help_heading = "Settings")]
    exclude: Vec<String>,
}

#[derive(Args)]
pub(crate) struct RootArgs {
    /// Count the files that match as used, with all that they use
    #[arg(long, value_name = "GLOB", help_heading = "Settings")]
    root: Vec<String>,
}

impl ConfigArgs {
    pub(super) fn open(&self) -> Result<Config> {
        let config = match &self.config {
            Some(file) => Config::open(file)?,
            None if self.isolated => Config::isolated(),
            None => Config::new(),
        };
        self.exclude.iter().map(String::as_str).try_fold(config, Config::exclude)
    }
}

impl RootArgs {
    pub(super) fn added_to(&self, config: Config) -> Result<Config> {
        self.root.iter().map(String::as_str).try_fold(config, Config::root)
    }
}
