//! `sceneskim inspect`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;

use crate::base::text::is_same_name;
use crate::base::{Error, ErrorKind, Result};
use crate::cli::exit::{Exit, say};
use crate::cli::files::InputArgs;
use crate::cli::loading::{self, ProjectArgs};
use crate::cli::output::OutputArgs;
use crate::fields::LooseObject;
use crate::files::AssetType;
use crate::hierarchy::{Node, Prefab};
use crate::output::inspect::Inspection;
use crate::output::listing::OutputFormat;
use crate::scene::Scene;
use crate::unity::{ObjectId, Severity};

#[derive(Args)]
#[command(after_help = "\
Examples:
  sceneskim inspect Assets/Scenes/Main.unity Street/Lamp/Arm/Bulb
  sceneskim inspect Assets/Scenes/Main.unity --id 3000 --format json
  sceneskim inspect Assets/Materials/Iron.mat")]
pub(crate) struct InspectArgs {
    /// A scene, a prefab or another asset, or - for standard input
    file: PathBuf,

    /// The object's path in the expanded scene, such as Street/Lamp/Arm, or a sub-asset's name
    #[arg(conflicts_with = "id")]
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
    let (loader, input) = args.project.open(&args.file, &args.input)?;
    let scene = loading::load(loader.expand(true).details(true), input.spooled()?)?;
    let chosen = choose(&scene, &args)?;
    let (inspection, node) = match &chosen {
        Pick::Object(node) => (Inspection::new(&scene, *node)?, Some(*node)),
        Pick::Asset(asset, others) => (Inspection::of_asset(&scene, asset, others)?, None),
    };
    match args.format {
        OutputFormat::Text => args.output.write(|out| inspection.write_text(out))?,
        json => args.output.write_json(args.pretty && json == OutputFormat::Json, |out| {
            inspection.write_json(out)
        })?,
    }
    // Warnings about other instances have no bearing on this object.
    let sources = std::iter::successors(node.and_then(Node::prefab), |prefab| prefab.base());
    let own: Vec<_> = sources.filter_map(Prefab::fault).collect();
    let diagnostics = scene.diagnostics().iter();
    let diagnostics = diagnostics
        .filter(|found| found.severity == Severity::Error || own.contains(&found.message));
    let exit = loading::report(scene.path(), diagnostics);
    let faults: BTreeSet<_> = inspection.faults().map(ToString::to_string).collect();
    faults.iter().for_each(|fault| say(format_args!("error: {fault}")));
    Ok(if faults.is_empty() { exit } else { Exit::Flagged })
}

enum Pick<'s> {
    Object(Node<'s>),
    /// With the other objects of the file, if none was asked for.
    Asset(LooseObject, Vec<LooseObject>),
}

fn choose<'s>(scene: &'s Scene, args: &InspectArgs) -> Result<Pick<'s>> {
    let fail = |kind, cause: String, remedy: &str| {
        Err(Error::new(kind, cause).with_remedy(remedy).in_file(scene.path()))
    };
    if let Some(node) = args.id.and_then(|id| scene.node(id)) {
        return Ok(Pick::Object(node));
    }
    let has_hierarchy =
        AssetType::of(scene.path()).has_hierarchy() || scene.walk().next().is_some();
    match (&args.path, args.id) {
        (Some(path), _) if has_hierarchy => return scene.require_path(path).map(Pick::Object),
        (None, None) if has_hierarchy => {
            let remedy = "give its PATH, as `sceneskim tree --expand` shows it, or its --id";
            return fail(ErrorKind::Usage, "no object is named".into(), remedy);
        }
        _ => {}
    }
    let mut all = scene.loose_objects()?;
    let at = match (&args.path, args.id) {
        (_, Some(id)) => all.iter().position(|object| id == object.id.into()),
        (Some(path), _) => (all.iter().position(|object| is_same_name(&object.path, path)))
            .or_else(|| all.iter().position(|object| is_same_name(&object.name, path))),
        (None, None) => scene.main_among(&all),
    };
    match (at, &args.path, args.id) {
        (Some(at), None, None) => Ok(Pick::Asset(all.remove(at), all)),
        (Some(at), ..) => Ok(Pick::Asset(all.swap_remove(at), Vec::new())),
        (None, _, Some(id)) => {
            let cause = format!("no object or component has the ID {id}");
            fail(ErrorKind::NotFound, cause, "for other blocks, use `sceneskim dump --id`")
        }
        (None, Some(name), _) => {
            let remedy = "without a name, `sceneskim inspect` lists those that it has";
            fail(ErrorKind::NotFound, format!("the file has no object `{name}`"), remedy)
        }
        (None, None, None) => {
            fail(ErrorKind::NotFound, "the file has no objects".into(), "save it again in Unity")
        }
    }
}
