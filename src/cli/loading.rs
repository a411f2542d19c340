//! The flags that say how scenes are loaded, and what is said of the outcome.

use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::{Exit, say};
use super::files::InputArgs;
use super::progress;
use crate::base::Result;
use crate::base::text::printable;
use crate::files::{Disk, Input, Store};
use crate::scene::{Loader, Scene};
use crate::unity::line;
use crate::unity::{Diagnostic, Severity};

#[derive(Args)]
pub(crate) struct ProjectArgs {
    /// The folder whose .meta files resolve guids [default: the Unity project above the file]
    #[arg(long, value_name = "DIR", help_heading = "Input")]
    project: Option<PathBuf>,

    /// Read the files and their project from this git revision, without a checkout
    #[arg(long, value_name = "REV", help_heading = "Input")]
    pub(super) rev: Option<String>,
    /// Refuse to expand a scene to more objects than this
    #[arg(long, value_name = "N", default_value_t = Loader::MAX_OBJECTS, help_heading = "Input")]
    max_objects: u64,
}

impl ProjectArgs {
    /// The loader for `paths`, the first of which tells the repository.
    pub(super) fn loader(&self, paths: &[impl AsRef<Path>]) -> Result<Loader> {
        let first = paths.first().map_or(Path::new("."), AsRef::as_ref);
        let (loader, place) =
            (self.loader_of_working_tree(), self.project.as_deref().unwrap_or(first));
        self.rev.iter().try_fold(loader, |loader, rev| loader.revision(place, rev))
    }

    /// The one file of a command, and the loader for it.
    pub(super) fn open(&self, file: &Path, input: &InputArgs) -> Result<(Loader, Input)> {
        let loader = self.loader(&[file])?;
        let input = input.open_in(&*loader.store, file)?;
        Ok((loader, input))
    }

    pub(super) fn loader_of_working_tree(&self) -> Loader {
        let project = self.project.iter().map(|typed| <dyn Store>::respelt(&Disk, typed));
        project.fold(Loader::new().max_objects(self.max_objects), Loader::project)
    }
}

/// Loads one file, with a progress bar if that takes a while.
pub(crate) fn load(loader: Loader, input: Input) -> Result<Scene> {
    progress::shown(input.size(), |progress| loader.progress(progress.clone()).load(input))
}

/// Prints the diagnostics of `file` to standard error, and returns the exit code that they mean.
pub(crate) fn report<'a>(
    file: &Path,
    diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
) -> Exit {
    let (file, mut exit) = (file.to_string_lossy(), Exit::Done);
    for found in diagnostics {
        let file = printable(found.file.as_deref().unwrap_or(&file));
        say(format_args!("{file}{}: {found}", line::suffix(found.line)));
        if found.severity == Severity::Error {
            exit = Exit::Flagged;
        }
    }
    exit
}
