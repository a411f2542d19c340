//! `sceneskim stats`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use crate::analysis::stats::Breakdown;
use crate::base::Result;
use crate::cli::exit::Exit;
use crate::cli::files::InputArgs;
use crate::cli::listing::{self, ListingArgs};
use crate::cli::loading::{self, ProjectArgs};
use crate::cli::{output, progress};
use crate::output::{stats, treemap};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sceneskim stats Assets/Scenes/Main.unity
  sceneskim stats Assets/Scenes/Main.unity --html main.html
  sceneskim stats Assets/Scenes/Main.unity --top 100 --format json | jq .prefabs")]
pub(crate) struct StatsArgs {
    /// A scene, prefab or asset, or - for standard input
    file: PathBuf,

    /// How many rows each table has; the rest is summed in one more
    #[arg(long, value_name = "N", default_value = "10")]
    top: NonZeroUsize,

    /// Also write a page with a zoomable treemap, which needs no other file and no network
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,

    #[command(flatten)]
    listing: ListingArgs,
    #[command(flatten)]
    project: ProjectArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: StatsArgs) -> Result<Exit> {
    let (loader, input) = args.project.open(&args.file, &args.input)?;
    let scene = loading::load(loader, input.spooled()?)?;
    let keep = args.top.get().max(treemap::LIMITS.examples);
    let found =
        progress::shown(scene.input.size(), |progress| Breakdown::new(&scene, keep, progress))?;
    // The names of some blocks are read only as they are written.
    let checked = |written: Result<()>| scene.input.check_unchanged().and(written);
    if let Some(buffer) = &args.html {
        output::write_file(buffer, |out| checked(treemap::write(&found, out)))?;
    }
    args.listing.write(|format, out| checked(stats::write(&found, args.top.get(), format, out)))?;
    Ok(listing::report(&scene))
}
