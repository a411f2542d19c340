//! The flags that all verbs of `sceneskim geometry` share.

use clap::Args;
use std::path::Path;

use crate::base::{ErrorKind, Result};
use crate::cli::exit::Exit;
use crate::cli::files::InputArgs;
use crate::cli::output::{OutputArgs, Sink};
use crate::output::listing::OutputFormat;

#[derive(Args, Clone, Copy)]
pub(crate) struct FormatArgs {
    /// How to print the list
    #[arg(long, value_enum, default_value_t = OutputFormat::Ndjson)]
    pub(super) format: OutputFormat,
}

#[derive(Args)]
pub(crate) struct FileArgs {
    #[command(flatten)]
    pub(crate) output: OutputArgs,
    #[command(flatten)]
    pub(super) input: InputArgs,
}

impl FileArgs {
    /// Runs `job` from the content of `file` to the output.
    pub(super) fn convert(
        &self,
        file: &Path,
        job: impl FnOnce(&[u8], Sink<'_>) -> Result<()>,
    ) -> Result<Exit> {
        let input = self.input.open(file)?;
        let bytes = input.bytes()?;
        self.output.write(|out| {
            let outcome = job(&bytes, out);
            input.check_unchanged()?;
            // The input is in memory by now, so an I/O error is the output's.
            outcome.map_err(|error| match error.kind() {
                ErrorKind::Io => error,
                _ => error.in_file(input.path()),
            })
        })?;
        Ok(Exit::Done)
    }
}
