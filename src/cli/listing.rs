//! What `tree`, `stats`, `find` and `refs` share: their formats, and how they speak of damage.

use std::io;
use std::path::Path;

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use clap::Args;

use super::exit::{Exit, say};
use super::output::{OutputArgs, Sink};
use super::{loading, progress};
use crate::base::text::{counted, printable};
use crate::base::{Progress, Result};
use crate::output::listing::{ListFormat, OutputFormat};
use crate::scene::Scene;
use crate::unity::Severity;

#[derive(Args)]
pub(crate) struct ListingArgs {
    #[arg(long, value_enum, default_value_t = OutputFormat::Text)]
    format: OutputFormat,

    #[command(flatten)]
    pub(super) output: OutputArgs,
}

impl ListingArgs {
    pub(super) fn format(&self) -> ListFormat {
        list_format(self.format, &self.output)
    }

    pub(super) fn write<T>(
        &self,
        job: impl FnOnce(ListFormat, Sink<'_>) -> Result<T>,
    ) -> Result<T> {
        self.output.write(|out| job(self.format(), out))
    }

    /// Runs a job that prints as it goes, with a progress bar unless the two would share a screen.
    pub(super) fn with_progress<T>(
        &self,
        size: Option<u64>,
        job: impl FnOnce(&Progress) -> T,
    ) -> T {
        match self.output.is_terminal() {
            true => job(&Progress::new()),
            false => progress::shown(size, job),
        }
    }
}

pub(super) fn list_format(format: OutputFormat, output: &OutputArgs) -> ListFormat {
    match format {
        OutputFormat::Text => {
            ListFormat::Text { colour: output.is_terminal() && takes_colour(io::stdout()) }
        }
        OutputFormat::Json => ListFormat::Json,
        OutputFormat::Ndjson => ListFormat::Ndjson,
    }
}

/// Whether a terminal shows colour codes. A console of Windows is told to here, and may refuse.
pub(super) fn takes_colour(terminal: impl RawStream) -> bool {
    AutoStream::auto(terminal).current_choice() == ColorChoice::AlwaysAnsi
}

/// Prints a scene's errors, and returns the exit code that they mean.
fn report_errors(scene: &Scene) -> Exit {
    let errors = scene.diagnostics().iter().filter(|found| found.severity == Severity::Error);
    loading::report(scene.path(), errors)
}

/// Prints a scene's errors. Its warnings are only counted, since they would bury a short answer.
pub(crate) fn report(scene: &Scene) -> Exit {
    let exit = report_errors(scene);
    let warnings = scene.diagnostics().iter().filter(|found| found.severity == Severity::Warning);
    if let Some(first) = warnings.clone().next() {
        let count = counted(warnings.map(|found| found.count).sum(), "warning");
        let (code, message) = (first.code.as_str(), printable(&first.message));
        note_warnings(&format!("{count}, such as {code} ({message})"), scene.path());
    }
    exit
}

pub(crate) fn note_warnings(what: &str, example: &Path) {
    let file = example.to_string_lossy();
    say(format_args!("note: {what}; see `sceneskim check '{}'`", printable(&file)));
}
