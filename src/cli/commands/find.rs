//! `sceneskim find`.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::analysis::find::{SearchScope, SearchedFile, UNREAD_SOURCES};
use crate::base::Result;
use crate::base::text::{counted, printable};
use crate::cli::exit::{Exit, complain, say};
use crate::cli::files::InputArgs;
use crate::cli::listing::{self, ListingArgs};
use crate::cli::loading::{self, ProjectArgs};
use crate::cli::query::QueryArgs;
use crate::files::AssetType;
use crate::output::find::{self, FindNotes};

#[derive(Args)]
#[command(after_help = "\
Instances are expanded, and an object must pass every test.
Materials, ScriptableObjects and other assets are found by their class, or with --assets.
Exit codes: 0 something was found; 1 nothing was; 2 a file is damaged or cannot be read.

Examples:
  sceneskim find Assets --name \"Lamp*\" --component Rigidbody
  sceneskim find Assets --is-a Collider --layer Water
  sceneskim find Assets/Scenes --prefab Assets/Prefabs/Lamp.prefab --format ndjson
  sceneskim find Assets --where \"BoxCollider.m_IsTrigger=1\"
  sceneskim find Assets --where \"MeshRenderer.m_Materials~Iron\"
  sceneskim find Assets --where \"Material.m_Shader~Lit\"")]
pub(crate) struct FindArgs {
    /// Scenes, prefabs, other assets or folders of them, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    query: QueryArgs,

    #[command(flatten)]
    listing: ListingArgs,
    #[command(flatten)]
    project: ProjectArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: FindArgs) -> Result<Exit> {
    let (query, loader) = (args.query.query()?, args.project.loader(&args.paths)?);
    let selection = args.input.select(&loader, &args.paths, Some(AssetType::has_hierarchy))?;
    let scope = SearchScope::new(selection, &args.paths).expect_files(&loader, &query)?;
    let (mut has_failed, mut is_unsure, mut warned, mut example) = (false, false, 0, None);
    let notice = |outcome: Result<(&Path, SearchedFile)>| match outcome {
        Ok((path, file)) => {
            has_failed |= loading::report(path, &file.errors) != Exit::Done;
            is_unsure |= file.has_unread_prefabs;
            if file.has_unread_sources {
                warned += 1;
                example.get_or_insert_with(|| path.to_owned());
            }
        }
        Err(error) => {
            has_failed = true;
            complain(&error);
        }
    };
    let FindNotes { hints, doubt } = args.listing.write(|format, out| {
        args.listing.with_progress(scope.selection.size(), |progress| {
            find::write(loader.progress(progress.clone()), &scope, &query, format, out, notice)
        })
    })?;
    if let Some(example) = example {
        let what = format!("{UNREAD_SOURCES}, in {}", counted(warned, "file"));
        listing::note_warnings(&what, &example);
    }
    let notes = doubt.iter().chain(hints.iter().flatten());
    notes.for_each(|note| say(format_args!("note: {}", printable(note))));
    Ok(match (has_failed, hints.is_none()) {
        (true, _) => Exit::Failed,
        (false, true) => Exit::Done,
        (false, false) if is_unsure => Exit::Failed,
        (false, false) => Exit::Flagged,
    })
}
