//! `sceneskim inspect`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;

use crate::base::{Error, ErrorKind, Result};
use crate::cli::exit::{Exit, say};
use crate::cli::files::InputArgs;
use crate::cli::loading::{self, ProjectArgs};
use crate::cli::output::OutputArgs;
use crate::hierarchy::Prefab;
use crate::output::inspect::Inspection;
use crate::output::listing::OutputFormat;
use crate::unity::{ObjectId, Severity};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sceneskim inspect Assets/Scenes/Main.unity Street/Lamp/Arm/Bulb
  sceneskim inspect Assets/Scenes/Main.unity --id 3000 --format json")]
pub(crate) struct InspectArgs {
    /// A scene or a prefab, or - for standard input
    file: PathBuf,

    /// The object's path in the expanded scene, such as Street/Lamp/Arm
    #[arg(required_unless_present = "id", conflicts_with = "id")]
    path: Option<String>,

    /// The ID of the object or of one of its components, such as 400 or 400/77
    #[arg(long, allow_hyphen_values = true)]
    id: Option<ObjectId>,

    #[arg(long, value_enum, default_value_t = OutputFormat::Text)]
    format: OutputFormat,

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

pub(crate) fn run(args: InspectArgs) -> Result<Exit> {
    let loader = args.project.loader(&[&args.file])?.expand(true).details(true);
    let scene = loading::load(loader, args.input.open(&args.file)?.spooled()?)?;
    let node = match args.id {
        None => scene.require_path(args.path.as_deref().unwrap_or(""))?,
        Some(id) => scene.node(id).ok_or_else(|| {
            let error =
                Error::new(ErrorKind::NotFound, format!("no object or component has the ID {id}"));
            error.with_remedy("for other blocks, use `sceneskim dump --id`").in_file(scene.path())
        })?,
    };
    let inspection = Inspection::new(&scene, node)?;
    match args.format {
        OutputFormat::Text => args.output.write(|out| inspection.write_text(out))?,
        json => args.output.write_json(args.pretty && json == OutputFormat::Json, |out| {
            inspection.write_json(out)
        })?,
    }
    // Warnings about other instances have no bearing on this object.
    let sources = std::iter::successors(node.prefab(), |prefab| prefab.base());
    let own: Vec<_> = sources.filter_map(Prefab::fault).collect();
    let diagnostics = scene.diagnostics().iter();
    let diagnostics = diagnostics
        .filter(|found| found.severity == Severity::Error || own.contains(&found.message));
    let exit = loading::report(scene.path(), diagnostics);
    let faults: BTreeSet<_> = inspection.faults().map(ToString::to_string).collect();
    faults.iter().for_each(|fault| say(format_args!("error: {fault}")));
    Ok(if faults.is_empty() { exit } else { Exit::Flagged })
}
