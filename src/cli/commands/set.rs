//! `sceneskim set`.

use std::path::PathBuf;

use clap::Args;

use crate::analysis::find::SearchScope;
use crate::base::Result;
use crate::cli::editing::EditArgs;
use crate::cli::exit::Exit;
use crate::cli::files::InputArgs;
use crate::cli::loading::ProjectArgs;
use crate::cli::progress;
use crate::cli::query::QueryArgs;
use crate::files::AssetType;

#[derive(Args)]
#[command(mut_arg("rev", |rev| rev.hide(true)), mut_arg("stdin_path", |path| path.hide(true)))]
#[command(after_help = "\
It changes the objects that pass every test, in place. Inside an instance it writes an override.
Exit codes: 0 changed, or so already; 1 nothing matched; 2 refused, and no file has changed.

Examples:
  sceneskim set Assets --component Light --value \"Light.m_Shadows.m_Type=0\" --dry-run
  sceneskim set Main.unity --object Street/Lamp --value \"Transform.m_LocalPosition={x: 1, z: 4}\"
  sceneskim set Assets --name \"Pole*\" --value \"MeshRenderer.m_Materials[0]=Iron.mat\"")]
pub(crate) struct SetArgs {
    /// Scenes, prefabs, other assets or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Component.field=value. A reference is None, an asset's path or an object's
    #[arg(long = "value", required = true, value_name = "ASSIGNMENT")]
    values: Vec<String>,

    #[command(flatten)]
    edit: EditArgs,

    #[command(flatten)]
    query: QueryArgs,

    #[command(flatten)]
    project: ProjectArgs,

    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: SetArgs) -> Result<Exit> {
    let (query, loader) = (args.query.query()?, args.project.loader(&args.paths)?);
    let selection = args.input.mapping(loader.select(&args.paths, Some(AssetType::has_hierarchy))?);
    let (size, scope) = (selection.size(), SearchScope::new(selection, &args.paths));
    let edit = progress::shown(size, |it| {
        loader.progress(it.clone()).set_in(&scope, &query, &args.values)
    })?;
    args.edit
        .finish(edit, "no object passes the tests; `sceneskim find` takes the same, and says why")
}
