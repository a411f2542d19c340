//! `sceneskim export`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use indicatif::{HumanBytes, HumanCount};

use crate::base::Result;
use crate::base::text::printable;
use crate::cli::exit::{Exit, say};
use crate::cli::loading::ProjectArgs;
use crate::cli::{progress, signals};
use crate::output::export::{Export, Format, Summary};

/// How many faulty files are named. The `files` table has them all.
const NAMED: usize = 20;

#[derive(Args)]
#[command(after_help = "\
The tables are files, objects, components, references and diagnostics, each as
DIR/TABLE/*.parquet. They replace those of an earlier export once they are complete.

Examples:
  sceneskim export Assets -o tables --expand --details
  sceneskim export Assets -o tables --assets --meshes --fields Light.m_Shadows.m_Type
  sceneskim export \"Assets/Levels/**/*.unity\" -o levels --format json
  duckdb -c \"SELECT name, count(*) FROM 'tables/components/*.parquet' GROUP BY name\"

Exit 1 means that some file is damaged or could not be read. All others are exported.")]
pub(crate) struct ExportArgs {
    /// Scenes, prefabs, folders to search for them, or globs
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The folder to write to
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// Replace prefab instances by their objects, as Unity does when it loads the scene
    #[arg(long)]
    expand: bool,

    /// Add layers, tags, transforms, world positions and whether components are enabled
    #[arg(long)]
    details: bool,

    /// Add the table fields, of values after all overrides: Light.m_Shadows.m_Type, "Light.*" or
    /// "*.m_Enabled". It implies --expand
    #[arg(long, value_name = "PATTERN", num_args = 1.., value_delimiter = ',')]
    fields: Vec<String>,

    /// Add the tables assets and edges: every file of the project, and which uses which
    #[arg(long)]
    assets: bool,

    /// Add the table meshes, and the vertices and triangles of components. It implies --expand
    #[arg(long)]
    meshes: bool,

    #[arg(long, value_enum, default_value_t = ExportFormat::Parquet)]
    format: ExportFormat,

    #[command(flatten)]
    project: ProjectArgs,

    /// Read with ordinary system calls, also if there is only one file
    #[arg(long, help_heading = "Input")]
    no_mmap: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum ExportFormat {
    /// Tables
    Parquet,
    /// Each file's hierarchy document, below DIR/hierarchy
    Json,
}

pub(crate) fn run(args: ExportArgs) -> Result<Exit> {
    let loader = args.project.loader(&args.paths)?.expand(args.expand).details(args.details);
    let format = match args.format {
        ExportFormat::Parquet => Format::Parquet,
        ExportFormat::Json => Format::Json,
    };
    let export = Export::new(loader).format(format).assets(args.assets).meshes(args.meshes);
    let export = args.fields.iter().try_fold(export, |export, pattern| export.fields(pattern))?;
    let mut plan = export.plan(&args.paths, None)?;
    if !args.no_mmap {
        plan.map_lone_file(signals::guard_mapping);
    }
    let Summary { files, bytes, faults } = progress::shown(Some(plan.bytes()), |progress| {
        export.watched(progress).run_plan(&plan, &args.output)
    })?;

    for pattern in export.unmatched().map(printable) {
        say(format_args!(
            "note: no field matches `{pattern}`; `sceneskim inspect` shows their names"
        ));
    }
    for fault in faults.iter().take(NAMED) {
        let status = if fault.failed { "failed" } else { "damaged" };
        say(printable(&format!("{status}: {}: {}", fault.path.display(), fault.reason)));
    }
    if faults.len() > NAMED {
        say(format_args!("note: {} more under `files`", faults.len() - NAMED));
    }
    let failed = faults.iter().filter(|fault| fault.failed).count() as u64;
    let damaged = faults.len() as u64 - failed;
    say(format_args!(
        "{} {} ({}) exported to {}: {} ok, {} damaged, {} failed",
        HumanCount(files),
        if files == 1 { "file" } else { "files" },
        HumanBytes(bytes),
        printable(&args.output.to_string_lossy()),
        HumanCount(files - damaged - failed),
        HumanCount(damaged),
        HumanCount(failed),
    ));
    Ok(if faults.is_empty() { Exit::Done } else { Exit::Flagged })
}
