//! What `tree`, `stats`, `find` and `refs` share: their formats, and how they speak of damage.

use std::path::Path;

use clap::Args;

use super::output::{Format, OutputArgs, Sink};
use super::{Exit, loading, say};
use crate::diagnostic::Severity;
use crate::error::Result;
use crate::load::Scene;
use crate::text::{counted, printable};
use crate::view::listing::Form;

#[derive(Args)]
pub(super) struct ListingArgs {
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    pub(super) output: OutputArgs,
}

impl ListingArgs {
    pub(super) fn form(&self) -> Form {
        let is_plain = || {
            std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
                || std::env::var_os("TERM").is_some_and(|terminal| terminal == "dumb")
        };
        match self.format {
            Format::Text => Form::Text { colour: self.output.is_terminal() && !is_plain() },
            Format::Json => Form::Json,
            Format::Ndjson => Form::Ndjson,
        }
    }

    pub(super) fn write<T>(&self, job: impl FnOnce(Form, Sink<'_>) -> Result<T>) -> Result<T> {
        self.output.write(|out| job(self.form(), out))
    }
}

/// Prints a scene's errors. Its warnings are only counted, since they would bury a short answer.
pub(super) fn report(scene: &Scene) -> Exit {
    let (errors, warnings): (Vec<_>, Vec<_>) =
        scene.diagnostics().iter().partition(|found| found.severity == Severity::Error);
    let exit = loading::report(scene.path(), errors);
    if !warnings.is_empty() {
        note_warnings(&counted(warnings.len() as u64, "warning"), scene.path());
    }
    exit
}

pub(super) fn note_warnings(what: &str, example: &Path) {
    let file = example.to_string_lossy();
    say(format_args!("note: {what}; see `sceneskim check '{}'`", printable(&file)));
}
