//! `sceneskim setup-git`.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::base::Result;
use crate::base::text::{counted, printable};
use crate::cli::exit::{Exit, say};
use crate::files::drivers::{self, DriverSetup};
use crate::files::{absolute, slashed};

#[derive(Args)]
#[command(after_help = "\
It defines the diff and merge drivers in the repository's own settings, and adds Unity's extensions
to .gitattributes. Commit that file. Settings are not cloned, so each clone runs this once.")]
pub(crate) struct SetupGitArgs {
    /// Any folder of the repository
    #[arg(default_value = ".")]
    folder: PathBuf,
}

/// `program` is the name that this one was started by.
pub(crate) fn run(args: SetupGitArgs, program: &Path) -> Result<Exit> {
    // A bare name was found on the PATH, where git will find it too.
    let program = if program.iter().count() > 1 { absolute(program) } else { program.into() };
    let DriverSetup { attributes, added, kept } =
        drivers::set_up(&args.folder, &slashed(&program))?;
    let (file, lines) = (attributes.to_string_lossy(), counted(added as u64, "line"));
    match added {
        0 => say(format_args!("the drivers are set up, and {} needs no change", printable(&file))),
        _ => say(format_args!(
            "the drivers are set up; commit {}, which has {lines} more",
            printable(&file)
        )),
    }
    if !kept.is_empty() {
        say(format_args!("note: left as binary or to Git LFS: {}", kept.join(" ")));
    }
    Ok(Exit::Done)
}
