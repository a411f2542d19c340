//! `sceneskim inspect`.

use std::path::PathBuf;

use clap::Args;

use super::Exit;
use super::files::InputArgs;
use super::loading::{self, ProjectArgs};
use super::output::{Format, OutputArgs};
use crate::diagnostic::Severity;
use crate::error::{Error, ErrorKind, Result};
use crate::hierarchy::{ObjectId, Prefab};
use crate::view::inspect::Inspection;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sceneskim inspect Assets/Scenes/Main.unity Street/Lamp/Arm/Bulb
  sceneskim inspect Assets/Scenes/Main.unity --id 3000 --format json")]
pub(super) struct InspectArgs {
    /// A scene or a prefab, or - for standard input
    file: PathBuf,

    /// The object's path in the expanded scene, such as Street/Lamp/Arm
    #[arg(required_unless_present = "id", conflicts_with = "id")]
    path: Option<String>,

    /// The ID of the object or of one of its components, such as 400 or 400/77
    #[arg(long, allow_hyphen_values = true)]
    id: Option<ObjectId>,

    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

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

pub(super) fn run(args: InspectArgs) -> Result<Exit> {
    let loader = args.project.loader().expand(true).details(true);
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
        Format::Text => args.output.write(|out| inspection.write_text(out))?,
        json => args
            .output
            .write_json(args.pretty && json == Format::Json, |out| inspection.write_json(out))?,
    }
    // Warnings about other instances have no bearing on this object.
    let sources = std::iter::successors(node.prefab(), |prefab| prefab.base());
    let own: Vec<_> = sources.filter_map(Prefab::fault).collect();
    let diagnostics = scene.diagnostics().iter();
    let diagnostics = diagnostics
        .filter(|found| found.severity == Severity::Error || own.contains(&found.message));
    Ok(loading::report(scene.path(), diagnostics))
}
