//! `sceneskim refs`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::analysis::refs::{Users, Using, needs_of};
use crate::base::text::{counted, printable};
use crate::base::{ErrorKind, Result};
use crate::cli::config::{ConfigArgs, RootArgs};
use crate::cli::exit::{Exit, complain, say};
use crate::cli::files::InputArgs;
use crate::cli::listing::ListingArgs;
use crate::cli::loading::{self, ProjectArgs};
use crate::cli::progress;
use crate::output::listing::{Listing, OutputBuffer};
use crate::output::{Quoted, refs as view, unused};
use crate::unity::Diagnostic;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sceneskim refs Assets/Materials/Iron.mat
  sceneskim refs Bulb.prefab --transitive
  sceneskim refs Rust.png --why
  sceneskim refs 61c90d40290000000000000000000001 Assets/Scenes --format ndjson
  sceneskim refs --from Assets/Scenes/Main.unity --transitive")]
pub(crate) struct RefsArgs {
    /// The asset: a path, a file name that only it has, or a guid. A folder means all in it
    #[arg(required_unless_present = "from", conflicts_with = "from")]
    asset: Option<PathBuf>,

    /// The files or folders to search [default: the project, with its local packages]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// List what this file needs instead, or - for standard input
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,

    /// Add the users of the assets that use it, or the needs of those that are needed
    #[arg(long)]
    transitive: bool,
    /// Show one chain from a root of the project to the asset, or exit 1 if it is unused
    #[arg(long, conflicts_with_all = ["from", "transitive", "paths"])]
    why: bool,
    #[command(flatten)]
    config: ConfigArgs,
    #[command(flatten)]
    roots: RootArgs,

    #[command(flatten)]
    listing: ListingArgs,
    #[command(flatten)]
    project: ProjectArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: RefsArgs) -> Result<Exit> {
    let mut unsearched = Unsearched::default();
    let asset = args.asset.as_deref().unwrap_or(Path::new(""));
    match &args.from {
        Some(file) => needs(&args, file, &mut unsearched)?,
        None if args.why => return why(&args, asset),
        None => users(&args, asset, &mut unsearched)?,
    }
    Ok(unsearched.finish())
}

fn why(args: &RefsArgs, asset: &Path) -> Result<Exit> {
    let (loader, config) =
        (args.project.loader(&[asset])?, args.roots.added_to(args.config.open()?)?);
    let chain =
        progress::shown(None, |progress| loader.progress(progress.clone()).why(asset, &config))?;
    args.listing.write(|format, out| unused::write_chain(chain.as_ref(), format, out))?;
    if chain.is_none() {
        say(format_args!("note: no root reaches {}", printable(&asset.to_string_lossy())));
    }
    Ok(if chain.is_some() { Exit::Done } else { Exit::Flagged })
}

fn users(args: &RefsArgs, asset: &Path, unsearched: &mut Unsearched) -> Result<()> {
    let loader = args.project.loader(&[args.paths.first().map_or(asset, PathBuf::as_path)])?;
    let (loader, project, selection) = loader.around_asset(asset, &args.paths)?;
    let users = Users::of(asset, &loader, &project, args.transitive)?;
    let selection = args.input.mapping(selection);
    let is_used = args.listing.write(|format, out| {
        let head = BTreeMap::from([("guid", users.guid.map(Quoted))]);
        let (mut listing, mut buffer) =
            (Listing::open(format, out, head, "uses")?, OutputBuffer::new(format));
        let sink = |using: Using<'_>| {
            match using {
                Using::At(place) => view::user(&mut buffer, &place),
                Using::Searched(file, outcome) => unsearched.add(file, outcome),
            }
            listing.write(&mut buffer)
        };
        args.listing
            .with_progress(selection.size(), |progress| users.search(&selection, progress, sink))?;
        listing.close()
    })?;
    if !is_used {
        let (files, root) = (
            counted(selection.jobs.len() as u64 - unsearched.count, "file"),
            project.root().unwrap_or(asset),
        );
        let root = root.to_string_lossy();
        let rest = if unsearched.count > 0 { ", but others could not be searched" } else { "" };
        let sought = users.guid.map_or("anything in the folder".into(), |guid| guid.to_string());
        say(format_args!("note: no use of {sought} in {files} of {}{rest}", printable(&root)));
    }
    Ok(())
}

fn needs(args: &RefsArgs, file: &Path, unsearched: &mut Unsearched) -> Result<()> {
    let (loader, input) = args.project.open(file, &args.input)?;
    let needs = progress::shown(input.size(), |progress| {
        needs_of(input, &loader, args.transitive, progress, |file, outcome| {
            unsearched.add(file, outcome)
        })
    })?;
    args.listing.write(|format, out| {
        let (mut listing, mut buffer) =
            (Listing::open(format, out, (), "needs")?, OutputBuffer::new(format));
        view::needs(&mut buffer, &needs);
        listing.write(&mut buffer)?;
        listing.close().map(drop)
    })
}

#[derive(Default)]
struct Unsearched {
    is_damaged: bool,
    /// Whether the system kept us from a file, which may well have a use.
    has_failed: bool,
    count: u64,
}

impl Unsearched {
    fn add(&mut self, file: &Path, outcome: Result<Vec<Diagnostic>>) {
        self.count += u64::from(outcome.is_err());
        match outcome {
            Ok(found) => self.is_damaged |= loading::report(file, &found) != Exit::Done,
            Err(error) if error.is_obstacle() || error.kind() == ErrorKind::Changed => {
                self.has_failed = true;
                complain(&error);
            }
            Err(error) => say(format_args!("warning: not searched: {error}")),
        }
    }

    fn finish(self) -> Exit {
        match (self.has_failed, self.is_damaged) {
            (true, _) => Exit::Failed,
            (_, true) => Exit::Flagged,
            _ => Exit::Done,
        }
    }
}
