//! `sceneskim geometry derive`.

use std::convert::Infallible;
use std::path::{Path, PathBuf};

use clap::Args;

use super::args::{FileArgs, FormatArgs};
use crate::analysis::bounds::{DerivedGeometry, UnknownPart, derive_with};
use crate::base::text::printable;
use crate::base::{Error, ErrorKind, Result};
use crate::cli::exit::{Exit, complain, say};
use crate::cli::loading::{self, ProjectArgs};
use crate::files::AssetType;
use crate::files::driver::{Emit, Event};
use crate::output::geometry::write_derived;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sceneskim geometry derive Assets/Models/Bench.fbx --format text
  sceneskim geometry derive Assets/Prefabs -o records.ndjson
  sceneskim hierarchy Assets/Scenes/Main.unity --geometry records.ndjson")]
pub(crate) struct DeriveArgs {
    /// Prefabs, FBX or OBJ files, or folders of them; - for standard input
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    style: FormatArgs,
    #[command(flatten)]
    files: FileArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

pub(crate) fn run(args: DeriveArgs) -> Result<Exit> {
    let is_measurable = |of| matches!(of, AssetType::Prefab | AssetType::Fbx | AssetType::Obj);
    let loader = args.project.loader(&args.paths)?;
    let selection = args.files.input.select(&loader, &args.paths, Some(is_measurable))?;
    if selection.jobs.is_empty() {
        let error = Error::new(ErrorKind::NotFound, "found no prefab, FBX or OBJ file");
        return Err(error.with_remedy("name such a file, or a folder that has some"));
    }
    let loader = loader.over(&selection);
    let (mut records, mut exit) = (Vec::new(), Exit::Done);
    selection.run(
        |meshes: &mut _, input, _: Emit<'_, Infallible>| derive_with(&loader, input, meshes),
        |Event::Done(job, outcome)| {
            match outcome {
                Ok(record) => {
                    exit = exit.max(report(&job.path, &record));
                    records.push(record);
                }
                Err(error) if job.named => return Err(error),
                // One bad file in a folder should not cost the user the rest.
                Err(error) => {
                    complain(&error);
                    exit = exit.max(if error.is_obstacle() { Exit::Failed } else { Exit::Flagged });
                }
            }
            Ok(())
        },
    )?;
    args.files.output.write(|out| write_derived(&records, args.style.format, out))?;
    Ok(exit)
}

fn report(file: &Path, record: &DerivedGeometry) -> Exit {
    let exit = loading::report(file, &record.diagnostics);
    let warn = |text: &str| say(printable(&format!("{}: warning: {text}", file.display())));
    for UnknownPart { path, count, reason } in &record.unknown {
        let more = if *count > 1 { format!(" and {} more", count - 1) } else { String::new() };
        warn(&format!("the record leaves out `{path}`{more}: {reason}"));
    }
    if record.meshes == 0 && record.unknown.is_empty() {
        warn("it shows no mesh, so its record is all zero");
    }
    exit
}
