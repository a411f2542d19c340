//! From the command line to a subcommand.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::commands::geometry::verbs;
use super::commands::{
    calls, check, diff, dump, export, find, hierarchy, inspect, merge, mutate, refs, retarget, set,
    setup_git, stats, tree, unused, verify,
};
use super::exit::{Exit, complain};
use super::{descriptor, help, memory, output, overwrite, signals};
use crate::base::{Error, ErrorKind, Result};

#[derive(Parser)]
#[command(name = "sceneskim", bin_name = "sceneskim", version, about, max_term_width = 100)]
#[command(after_help = "\
Examples:
  sceneskim tree Assets/Scenes/Main.unity
  sceneskim check
  sceneskim help find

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
    /// List the assets that no build and no setting reaches, with their sizes
    Unused(unused::UnusedArgs),
    /// List the methods that UnityEvents and animation events call
    Calls(calls::CallsArgs),
    /// Show where the bytes of a file go
    Stats(stats::StatsArgs),
    /// Find damage, broken references and missing scripts in files and folders
    Check(check::CheckArgs),
    /// Compare two versions of a file, or two git revisions, object by object
    Diff(diff::DiffArgs),
    /// Merge two versions of a scene, prefab or asset, also as a git merge driver
    Merge(merge::MergeArgs),
    /// Set fields of the objects that pass the tests of find, in place
    Set(set::SetArgs),
    /// Make every reference to one asset name another, in place
    Retarget(retarget::RetargetArgs),
    /// Make git use sceneskim to compare and merge Unity's files in a repository
    SetupGit(setup_git::SetupGitArgs),
    /// Compare each scene of a player build with its source
    Verify(verify::VerifyArgs),
    /// Print every block of a scene, prefab or asset, one JSON object a line
    Dump(dump::DumpArgs),
    /// Write many scenes and prefabs as Parquet tables or JSON documents
    Export(export::ExportArgs),
    /// Write damaged copies of a file, each labelled, to try on your own importer
    Mutate(mutate::MutateArgs),
    /// Read and write the shapes of Cities: Skylines II objects (ObjectGeometryData)
    Geometry(verbs::GeometryArgs),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(sceneskim completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// Runs the command line `args`, program name first, and returns the exit code.
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    memory::guard();
    let args: Vec<_> = args.into_iter().collect();
    let program = args.first().cloned().unwrap_or_default();
    let outcome = match parse(args) {
        Ok((cli, matches)) => {
            overwrite::expect_harmless(&matches).and_then(|()| dispatch(cli, program.as_ref()))
        }
        Err(usage) => {
            let _ = usage.print();
            Ok(if usage.use_stderr() { Exit::Failed } else { Exit::Done })
        }
    };
    outcome.inspect_err(complain).unwrap_or(Exit::Failed) as u8
}

fn parse(args: Vec<OsString>) -> Result<(Cli, ArgMatches), clap::Error> {
    let matches = help::grouped(Cli::command()).try_get_matches_from(&args).or_else(|error| {
        // Git appends seven or nine arguments, and a path among them may start with a dash.
        let flag = args.iter().position(|arg| arg == "--git").unwrap_or(args.len());
        let starts = [7, 9].into_iter().filter_map(|count| args.len().checked_sub(count));
        let parted = |at| [&args[..at], &["--".into()], &args[at..]].concat();
        let mut tries = starts
            .filter(|&at| at > flag)
            .map(|at| Cli::command().try_get_matches_from(parted(at)));
        tries.find(Result::is_ok).unwrap_or(Err(error))
    })?;
    Ok((Cli::from_arg_matches(&matches)?, matches))
}

fn dispatch(cli: Cli, program: &Path) -> Result<Exit> {
    signals::survive_size_limit();
    // Windows keeps it as it was typed, and paths that differ in case would seem to be two.
    #[cfg(windows)]
    if let Ok(here) = std::env::current_dir() {
        _ = std::env::set_current_dir(<dyn crate::files::Store>::respelt(
            &crate::files::Disk,
            &here,
        ));
    }
    start_threads(cli.threads)?;
    match cli.command {
        Command::Hierarchy(args) => hierarchy::run(args),
        Command::Inspect(args) => inspect::run(args),
        Command::Tree(args) => tree::run(args),
        Command::Find(args) => find::run(args),
        Command::Calls(args) => calls::run(args),
        Command::Refs(args) => refs::run(args),
        Command::Unused(args) => unused::run(args),
        Command::Stats(args) => stats::run(args),
        Command::Check(args) => check::run(args),
        Command::Diff(args) => diff::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Set(args) => set::run(args),
        Command::Retarget(args) => retarget::run(args),
        Command::SetupGit(args) => setup_git::run(args, program),
        Command::Verify(args) => verify::run(args),
        Command::Dump(args) => dump::run(args),
        Command::Export(args) => export::run(args),
        Command::Mutate(args) => mutate::run(args),
        Command::Geometry(args) => verbs::run(args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "sceneskim", &mut script);
            output::write_file(Path::new("-"), |out| Ok(out.write_all(&script)?))?;
            Ok(Exit::Done)
        }
    }
}

fn start_threads(wanted: Option<NonZeroUsize>) -> Result<()> {
    /// A thread has open its file, a copy of that, a source and what it writes.
    const FILES_A_THREAD: usize = 8;
    // Far past any machine's cores, idle threads spend the run looking for work.
    let most = (descriptor::limit() / FILES_A_THREAD).clamp(1, 512);
    let cores = || std::thread::available_parallelism().ok().filter(|cores| cores.get() > most);
    // Zero leaves the number to rayon, and so to its environment variable.
    let threads = wanted.or_else(cores).map_or(0, |threads| threads.get().min(most));
    match rayon::ThreadPoolBuilder::new().num_threads(threads).build_global() {
        // Without a source, the error says that a program around the command has started them.
        Err(error) if std::error::Error::source(&error).is_some() => {
            let cause =
                "cannot start threads, since the system is out of processes or out of memory";
            Err(Error::new(ErrorKind::Limit, cause)
                .with_remedy("allow it more memory, or lower --threads"))
        }
        _ => Ok(()),
    }
}
