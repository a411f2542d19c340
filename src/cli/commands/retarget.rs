//! `sceneskim retarget`.

use std::path::PathBuf;

use clap::Args;

use crate::base::Result;
use crate::cli::editing::EditArgs;
use crate::cli::exit::Exit;
use crate::cli::loading::ProjectArgs;
use crate::cli::progress;

#[derive(Args)]
#[command(mut_arg("rev", |rev| rev.hide(true)))]
#[command(after_help = "\
Exit codes: 0 changed; 1 nothing refers to OLD; 2 refused, and no file has changed.

Examples:
  sceneskim retarget \"Iron 1.mat\" Iron.mat --dry-run
  sceneskim retarget 61c90d40290000000000000000000001 Assets/Prefabs/Lamp.prefab Assets/Scenes")]
pub(crate) struct RetargetArgs {
    /// The asset that is named now: a path, a file name that only it has, or a guid
    old: PathBuf,

    /// The asset to name instead
    new: PathBuf,

    /// The files or folders to edit [default: the project, with its local packages]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    edit: EditArgs,

    #[command(flatten)]
    project: ProjectArgs,
}

pub(crate) fn run(args: RetargetArgs) -> Result<Exit> {
    let loader = args.project.loader(&args.paths)?;
    let edit = progress::shown(None, |it| {
        loader.progress(it.clone()).retarget(&args.old, &args.new, &args.paths)
    })?;
    args.edit.finish(edit, "no file has a reference to the old asset")
}
