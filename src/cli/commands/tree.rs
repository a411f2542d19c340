//! `sceneskim tree`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use crate::base::Result;
use crate::cli::exit::{Exit, say};
use crate::cli::files::InputArgs;
use crate::cli::listing::{self, ListingArgs};
use crate::cli::loading::{self, ProjectArgs};
use crate::cli::output::while_read;
use crate::output::tree::{OutlineOptions, write};

#[derive(Args)]
#[command(after_help = "\
A line reads:  Name ×copies (inactive) @deep-sibling-index  <source>  [components]  (+left out)

Examples:
  sceneskim tree Assets/Scenes/Main.unity
  sceneskim tree Assets/Scenes/Main.unity --expand --max-lines 60
  sceneskim tree Assets/Scenes/Main.unity --expand --root Street/Lamp --depth 1")]
pub(crate) struct TreeArgs {
    /// A scene or a prefab, or - for standard input
    file: PathBuf,

    /// Replace prefab instances by their objects, as Unity does when it loads the scene
    #[arg(long)]
    expand: bool,

    /// Only the object at this path, such as Street/Lamp, and what is below it
    #[arg(long, value_name = "PATH")]
    root: Option<String>,

    /// Only this many levels below the roots; 0 gives the roots alone
    #[arg(long, value_name = "N")]
    depth: Option<usize>,

    /// Print at most N lines: top levels first, like siblings folded, and the rest counted
    #[arg(long, value_name = "N")]
    max_lines: Option<NonZeroUsize>,

    #[command(flatten)]
    listing: ListingArgs,
    #[command(flatten)]
    project: ProjectArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: TreeArgs) -> Result<Exit> {
    let (loader, input) = args.project.open(&args.file, &args.input)?;
    let scene = loading::load(loader.expand(args.expand), input)?;
    let root = args.root.as_deref().map(|path| scene.require_path(path)).transpose()?;
    let options = OutlineOptions { root, depth: args.depth, max_lines: args.max_lines };
    args.listing.write(|format, out| while_read(out, |out| write(&scene, options, format, out)))?;
    if scene.roots().len() + scene.orphans().len() == 0 {
        say("note: the file has no GameObjects; `sceneskim dump` shows its blocks");
    }
    Ok(listing::report(&scene))
}
