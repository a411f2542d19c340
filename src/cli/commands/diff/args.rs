//! The flags of `diff`.

use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};

use crate::cli::files::InputArgs;
use crate::cli::listing::list_format;
use crate::cli::loading::ProjectArgs;
use crate::cli::output::OutputArgs;
use crate::output::listing::{ListFormat, OutputFormat};
use crate::output::review::LEAST_BYTES;

/// What git passes for the missing side of an added or a deleted file, on any system.
pub(super) fn is_no_file(file: &std::path::Path) -> bool {
    let name = file.as_os_str();
    name == "/dev/null" || cfg!(windows) && name.eq_ignore_ascii_case("nul")
}

#[derive(Args)]
#[command(override_usage = "\
sceneskim diff [OPTIONS] <OLD> <NEW>
       sceneskim diff --rev <RANGE> [OPTIONS] [PATH]...
       sceneskim diff --git [OPTIONS] <ARGUMENTS FROM GIT>...")]
#[command(mut_arg("rev", |rev| rev.value_name("RANGE").help_heading(None).help(
    "Compare every Unity file that differs in A..B, in A...B, or between A and the working tree"
)))]
#[command(after_help = "\
Examples:
  sceneskim diff --rev HEAD
  sceneskim diff --rev origin/main...HEAD --format markdown
  sceneskim diff Backup/Main.unity Assets/Scenes/Main.unity
  sceneskim setup-git    (has git diff use it)

Exit codes: 0 no changes; 1 changes; 2 a file is damaged or cannot be read.")]
pub(crate) struct DiffArgs {
    /// The old and the new version of a scene, prefab or asset. One may be - or /dev/null. With
    /// --rev, the files and folders to look at [default: the repository]
    #[arg(required_unless_present = "rev", value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,

    /// Act as a diff driver: take git's seven arguments, and exit 0
    #[arg(long, conflicts_with = "rev")]
    pub(super) git: bool,

    /// With --rev, give one line for each file, and their sum
    #[arg(long, requires = "rev")]
    pub(super) stat: bool,

    /// Also show what the editor did on saving, such as the fields that an upgrade adds
    #[arg(long)]
    pub(super) show_upgrades: bool,

    #[arg(long, value_enum, default_value_t = DiffFormat::Text, requires_if("markdown", "rev"))]
    pub(super) format: DiffFormat,

    /// The size that Markdown must fit [default: 65000, for a comment on GitHub]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(LEAST_BYTES..))]
    pub(super) max_bytes: Option<u64>,

    #[command(flatten)]
    pub(super) output: OutputArgs,
    #[command(flatten)]
    pub(super) project: ProjectArgs,
    #[command(flatten)]
    pub(super) input: InputArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum DiffFormat {
    /// For people
    Text,
    /// One JSON document
    Json,
    /// One JSON object a line
    Ndjson,
    /// A comment for a pull request. It needs --rev
    Markdown,
}

impl DiffArgs {
    pub(super) fn list_format(&self) -> ListFormat {
        let format = match self.format {
            DiffFormat::Text | DiffFormat::Markdown => OutputFormat::Text,
            DiffFormat::Json => OutputFormat::Json,
            DiffFormat::Ndjson => OutputFormat::Ndjson,
        };
        list_format(format, &self.output)
    }
}
