//! `sceneskim verify`.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::analysis::verify::SceneStatus;
use crate::base::{Error, ErrorKind, Result};
use crate::cli::exit::{Exit, complain};
use crate::cli::listing::ListingArgs;
use crate::cli::loading::{self, ProjectArgs};
use crate::cli::progress;
use crate::output::verify;
use crate::unity::Severity;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sceneskim verify Build/Game_Data
  sceneskim verify ~/Downloads/Game.app --project MyGame --format json

Exit codes: 0 all scenes that both have are equal; 1 some differ; 2 a file cannot be read, or no
scene could be compared.")]
pub(crate) struct VerifyArgs {
    /// The player's data folder, such as Game_Data, or the folder or program beside it
    build: PathBuf,

    /// How many differences of each scene the text shows. JSON has all
    #[arg(long, value_name = "N", default_value_t = 10)]
    limit: usize,

    #[command(flatten)]
    listing: ListingArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

pub(crate) fn run(args: VerifyArgs) -> Result<Exit> {
    let loader = args.project.loader(&[] as &[&Path])?;
    let scenes =
        progress::shown(None, |progress| loader.progress(progress.clone()).verify(&args.build))?;
    args.listing.write(|format, out| verify::write(&scenes, args.limit, format, out))?;
    let mut exit = Exit::Done;
    for scene in &scenes {
        // Unity builds a scene with a broken link, so its damage decides nothing here.
        let damage = scene.diagnostics.iter().filter(|found| found.severity == Severity::Error);
        loading::report(Path::new(&scene.file), damage);
        exit = exit.max(match &scene.error {
            Some(error) if error.kind() != ErrorKind::NotFound => {
                complain(error);
                Exit::Failed
            }
            _ if scene.status == SceneStatus::Differs => Exit::Flagged,
            _ => Exit::Done,
        });
    }
    if exit == Exit::Done && scenes.iter().all(|scene| scene.status == SceneStatus::Skipped) {
        let error = Error::new(ErrorKind::NotFound, "no scene has both its level and its source");
        return Err(error.with_remedy("name the project with --project").in_file(&args.build));
    }
    Ok(exit)
}
