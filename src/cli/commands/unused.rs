//! `sceneskim unused`.

use std::path::PathBuf;

use clap::Args;
use indicatif::HumanBytes;

use crate::base::Result;
use crate::base::text::{counted, printable};
use crate::cli::config::{ConfigArgs, RootArgs};
use crate::cli::exit::{Exit, say};
use crate::cli::listing::ListingArgs;
use crate::cli::loading::ProjectArgs;
use crate::cli::progress;
use crate::output::unused::write;

#[derive(Args)]
#[command(after_help = "\
The roots are the enabled scenes of the build, the project's settings, Resources, StreamingAssets,
Addressables, asset bundles, plugins, code, and what the editor loads by name or place.

Examples:
  sceneskim unused
  sceneskim unused Assets/Art --root \"Assets/Levels/*.unity\" --format json
  sceneskim refs Assets/Art/Rust.png --why

Exit codes: 0 done, whether or not any are unused; 2 a file that could use assets cannot be read.")]
pub(crate) struct UnusedArgs {
    /// List only what is among these files and folders [default: the project's Assets]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    listing: ListingArgs,
    #[command(flatten)]
    config: ConfigArgs,
    #[command(flatten)]
    roots: RootArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

pub(crate) fn run(args: UnusedArgs) -> Result<Exit> {
    let (loader, config) =
        (args.project.loader(&args.paths)?, args.roots.added_to(args.config.open()?)?);
    let unused = progress::shown(None, |progress| {
        loader.progress(progress.clone()).unused(&args.paths, &config)
    })?;
    args.listing.write(|format, out| write(&unused.assets, format, out))?;
    let bytes = HumanBytes(unused.assets.iter().map(|asset| asset.bytes).sum());
    say(format_args!("{}, {bytes}", counted(unused.assets.len() as u64, "unused asset")));
    unused.notes.iter().for_each(|note| say(format_args!("note: {}", printable(note))));
    if !unused.assets.is_empty() {
        say(
            "note: what code finds by its type, or by a path that it builds, cannot be seen; name that with --root",
        );
    }
    Ok(Exit::Done)
}
