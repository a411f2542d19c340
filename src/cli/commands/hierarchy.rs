//! `sceneskim hierarchy`.

use std::mem::ManuallyDrop;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::geometry::AttachedRecords;
use crate::base::{Error, ErrorKind, Json, Result};
use crate::cli::exit::{Exit, say};
use crate::cli::files::InputArgs;
use crate::cli::loading::{self, ProjectArgs};
use crate::cli::output::{OutputArgs, while_read};
use crate::hierarchy::{Node, World};
use crate::output::geometry::attached;
use crate::output::hierarchy::{Extra, HierarchyOptions, write};
use crate::unity::Severity;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sceneskim hierarchy Assets/Scenes/Main.unity --pretty
  sceneskim hierarchy Assets/Scenes/Main.unity --expand --details -o main.json
  sceneskim hierarchy Assets/Scenes/Main.unity --expand --root Street/Lamp --depth 1
  git show HEAD~:Assets/Lamp.prefab | sceneskim hierarchy - --stdin-path Assets/Lamp.prefab")]
pub(crate) struct HierarchyArgs {
    /// A scene or a prefab, or - for standard input
    file: PathBuf,

    /// Replace prefab instances by their objects, as Unity does when it loads the scene
    #[arg(long)]
    expand: bool,

    /// Add layers, tags, transforms, world positions and the IDs of components
    #[arg(long)]
    details: bool,

    /// Attach geometry records, with world bounds: a save, or JSON lines keyed by id, guid or name
    #[arg(long, value_name = "RECORDS")]
    geometry: Option<PathBuf>,

    /// Only the object at this path, such as Street/Lamp, and what is below it
    #[arg(long, value_name = "PATH")]
    root: Option<String>,

    /// Only this many levels below the roots; 0 gives the roots alone
    #[arg(long, value_name = "N")]
    depth: Option<usize>,

    #[arg(long, value_enum, default_value_t = HierarchyFormat::Json)]
    format: HierarchyFormat,

    /// Indent the JSON document
    #[arg(long)]
    pretty: bool,

    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    project: ProjectArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum HierarchyFormat {
    /// One document, with nested nodes
    Json,
    /// One node a line, parents first
    Ndjson,
}

pub(crate) fn run(args: HierarchyArgs) -> Result<Exit> {
    let flat = args.format == HierarchyFormat::Ndjson;
    if flat && args.pretty {
        let error =
            Error::new(ErrorKind::Usage, "ndjson has one node a line, and cannot be indented");
        return Err(error.with_remedy("drop --pretty or --format ndjson"));
    }
    let records =
        args.geometry.as_deref().map(|file| AttachedRecords::open(file, &args.file, &args.input));
    let records = records.transpose()?;
    let details = args.details || records.is_some();
    let (loader, input) = args.project.open(&args.file, &args.input)?;
    let loader = loader.expand(args.expand).details(details);
    // The process ends with this job, and the system frees a large scene faster than we could.
    let scene = ManuallyDrop::new(loading::load(loader, input)?);
    let root = args.root.as_deref().map(|path| scene.require_path(path)).transpose()?;
    let geometry = records.as_ref().map(|records| {
        let record_of = records.catalogue.matcher(&scene);
        move |json: &mut Json, node: Node<'_>, world: &World| {
            record_of(node, world).inspect(|record| attached(json, record));
        }
    });
    let extra = geometry.as_ref().map(|geometry| geometry as Extra<'_>);
    let options = HierarchyOptions { flat, root, depth: args.depth, brief: !args.details, extra };
    args.output
        .write_json(args.pretty, |out| while_read(out, |out| write(&scene, options, out)))?;
    records.iter().for_each(|records| records.report(args.expand));

    // The document has them all, so only those that explain the exit code are repeated.
    let (shown, rest): (Vec<_>, Vec<_>) =
        scene.diagnostics().iter().partition(|found| flat || found.severity == Severity::Error);
    let exit = loading::report(scene.path(), shown);
    if !rest.is_empty() {
        let warnings = if rest.len() == 1 { "warning" } else { "warnings" };
        say(format_args!("note: {} {warnings} under \"diagnostics\"", rest.len()));
    }
    Ok(exit)
}
