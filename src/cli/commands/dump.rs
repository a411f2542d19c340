//! `sceneskim dump`.

use std::path::PathBuf;

use clap::Args;

use crate::base::{Progress, Result};
use crate::blocks::BlockScan;
use crate::cli::exit::{Exit, say};
use crate::cli::files::InputArgs;
use crate::cli::loading::{self, ProjectArgs};
use crate::cli::output::OutputArgs;
use crate::cli::progress;
use crate::output::dump::{Filter, write};
use crate::unity::FileId;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sceneskim dump Assets/Scenes/Main.unity --class Light
  sceneskim dump ProjectSettings/TagManager.asset | jq .fields.layers
  sceneskim dump Assets/Lamp.prefab --id -8679921383154817045")]
#[command(mut_arg("project", |arg| arg.hide(true)), mut_arg("max_objects", |arg| arg.hide(true)))]
pub(crate) struct DumpArgs {
    /// A scene, prefab or asset, or - for standard input
    file: PathBuf,

    /// Only the block with this fileID
    #[arg(long, allow_negative_numbers = true, value_parser = |id: &str| id.trim_start_matches('&').parse::<i64>())]
    id: Option<i64>,

    /// Only the blocks of this class, by name or by number
    #[arg(long, value_name = "NAME")]
    class: Option<String>,

    #[command(flatten)]
    output: OutputArgs,
    /// A dump resolves no guid, so only the revision matters.
    #[command(flatten)]
    project: ProjectArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: DumpArgs) -> Result<Exit> {
    let (_, input) = args.project.open(&args.file, &args.input)?;
    let filter = Filter { id: args.id.map(FileId), class: args.class.as_deref() };
    let job = |progress: &Progress| {
        args.output.write(|out| write(&input, filter, BlockScan::new(progress), out))
    };
    // A bar would be drawn between the lines.
    let (any, diagnostics) = match args.output.is_terminal() {
        true => job(&Progress::new())?,
        false => progress::shown(input.size(), job)?,
    };
    if !any {
        say("note: no block matches");
    }
    Ok(loading::report(input.path(), &diagnostics))
}
