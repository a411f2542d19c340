//! From the command line to a subcommand.

use clap::{CommandFactory, Parser, Subcommand};
use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;

use super::commands::geometry::verbs;
use super::commands::{check, diff, dump, export, find, hierarchy, inspect, refs, stats, tree};
use super::exit::{Exit, say};
use super::signals;
use crate::base::{Error, ErrorKind, Result};

#[derive(Parser)]
#[command(name = "sceneskim", bin_name = "sceneskim", version, about, max_term_width = 100)]
#[command(after_help = "\
Examples:
  sceneskim hierarchy Assets/Scenes/Main.unity --pretty
  sceneskim help hierarchy

Exit codes: 0 done, perhaps with warnings; 1 the input is damaged; 2 the job could not be done.")]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// How many threads to use [default: one per core]. The output is the same for any number
    #[arg(long, global = true, value_name = "N", display_order = 100)]
    threads: Option<NonZeroUsize>,
}

#[derive(Subcommand)]
enum Command {
    /// Print the hierarchy of a scene or prefab as JSON
    Hierarchy(hierarchy::HierarchyArgs),
    /// Show one object's components and field values, with all overrides applied
    Inspect(inspect::InspectArgs),
    /// Draw the Hierarchy window as text, within a budget of lines if you like
    Tree(tree::TreeArgs),
    /// Find objects by name, component, prefab or field value, in files or folders
    Find(find::FindArgs),
    /// List what uses an asset, or what a file needs
    Refs(refs::RefsArgs),
    /// Show where the bytes of a file go
    Stats(stats::StatsArgs),
    /// Find damage, broken references and missing scripts in files and folders
    Check(check::CheckArgs),
    /// Compare two versions of a scene, prefab or asset, object by object
    Diff(diff::DiffArgs),
    /// Print every block of a Unity YAML file, one JSON object a line
    Dump(dump::DumpArgs),
    /// Write many scenes and prefabs as Parquet tables or JSON documents
    Export(export::ExportArgs),
    /// Read and write the shapes of Cities: Skylines II objects (ObjectGeometryData)
    Geometry(verbs::GeometryArgs),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(sceneskim completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// Runs the command line `args`, program name first, and returns the exit code.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let outcome = match parse(args.into_iter().collect()) {
        Ok(cli) => dispatch(cli),
        Err(usage) => {
            let _ = usage.print();
            Ok(if usage.use_stderr() { Exit::Failed } else { Exit::Done })
        }
    };
    outcome.unwrap_or_else(|error| {
        if error.io_error().is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe) {
            return Exit::Done;
        }
        say(format_args!("error: {error}"));
        Exit::Failed
    }) as u8
}

fn parse(args: Vec<OsString>) -> Result<Cli, clap::Error> {
    Cli::try_parse_from(&args).or_else(|error| {
        // Git appends seven or nine arguments, and a path among them may start with a dash.
        let flag = args.iter().position(|arg| arg == "--git").unwrap_or(args.len());
        let starts = [7, 9].into_iter().filter_map(|count| args.len().checked_sub(count));
        let parted = |at| [&args[..at], &["--".into()], &args[at..]].concat();
        let mut tries = starts.filter(|&at| at > flag).map(|at| Cli::try_parse_from(parted(at)));
        tries.find(Result::is_ok).unwrap_or(Err(error))
    })
}

fn dispatch(cli: Cli) -> Result<Exit> {
    signals::survive_size_limit();
    if let Some(threads) = cli.threads {
        start_threads(threads.get())?;
    }
    match cli.command {
        Command::Hierarchy(args) => hierarchy::run(args),
        Command::Inspect(args) => inspect::run(args),
        Command::Tree(args) => tree::run(args),
        Command::Find(args) => find::run(args),
        Command::Refs(args) => refs::run(args),
        Command::Stats(args) => stats::run(args),
        Command::Check(args) => check::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Dump(args) => dump::run(args),
        Command::Export(args) => export::run(args),
        Command::Geometry(args) => verbs::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "sceneskim", &mut script);
            io::stdout().write_all(&script)?;
            Ok(Exit::Done)
        }
    }
}

fn start_threads(threads: usize) -> Result<()> {
    // Far past any machine's cores, idle threads spend the run looking for work.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(512));
    pool.build_global().map_err(|error| {
        Error::new(ErrorKind::Usage, format!("cannot start {threads} threads: {error}"))
            .with_remedy("lower --threads")
    })
}
