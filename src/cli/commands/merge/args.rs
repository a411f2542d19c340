//! The flags of `merge`.

use std::path::PathBuf;

use clap::Args;

use crate::cli::files::InputArgs;
use crate::cli::loading::ProjectArgs;
use crate::edit::{Choice, Discard};
use crate::output::listing::OutputFormat;

#[derive(Args)]
#[command(override_usage = "\
sceneskim merge [OPTIONS] <BASE> <OURS> <THEIRS>
       sceneskim merge [OPTIONS] <FILE THAT GIT HAS LEFT UNMERGED>")]
#[command(mut_arg("rev", |rev| rev.hide(true).conflicts_with("files")))]
#[command(after_help = "\
Examples:
  sceneskim merge Base.unity Ours.unity Theirs.unity -o Main.unity
  sceneskim merge Assets/Scenes/Main.unity --interactive
  sceneskim merge Assets/Scenes/Main.unity --ours 1,3 --prefer theirs
  sceneskim setup-git    (has git merge, rebase and cherry-pick use it)
Exit codes: 0 merged; 1 written with conflicts; 2 a file is damaged or cannot be read.")]
pub(crate) struct MergeArgs {
    /// The common ancestor and the two sides. One file alone is merged anew from git's index
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,

    /// Write to FILE, which may be one of the inputs [default: standard output, or the one file]
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub(super) merged: Option<PathBuf>,

    /// Take this side, ours or theirs, in each conflict. All other changes of both stay
    #[arg(long, value_name = "SIDE", help_heading = "Choices")]
    pub(super) prefer: Option<Choice>,

    /// Take ours in the conflicts of these numbers
    #[arg(long, value_name = "N", value_delimiter = ',', help_heading = "Choices")]
    pub(super) ours: Vec<usize>,

    /// Take theirs in the conflicts of these numbers
    #[arg(long, value_name = "N", value_delimiter = ',', help_heading = "Choices")]
    pub(super) theirs: Vec<usize>,

    /// Ask about each conflict
    #[arg(short, long, conflicts_with_all = ["prefer", "git"], help_heading = "Choices")]
    pub(super) interactive: bool,

    /// Settle conflicts by dropping float `drift`, or values that are `regenerated` by the editor
    #[arg(long, value_name = "RULE", value_delimiter = ',', help_heading = "Choices")]
    pub(super) discard: Vec<Discard>,

    /// The form of the conflicts. JSON goes to standard output, and needs the result in a file
    #[arg(long, value_enum, default_value_t = OutputFormat::Text)]
    pub(super) format: OutputFormat,

    /// Act as a merge driver: write to OURS, and leave what cannot be read as a conflict
    #[arg(long, conflicts_with = "merged", help_heading = "Git")]
    pub(super) git: bool,

    /// The file that the versions are of, and so their project
    #[arg(long, value_name = "PATH", help_heading = "Git")]
    pub(super) path: Option<PathBuf>,

    /// How many signs a conflict marker has
    #[arg(long, value_name = "N", default_value_t = 7, help_heading = "Git")]
    pub(super) marker_size: usize,

    /// What the markers call ours
    #[arg(long, value_name = "TEXT", default_value = "ours", help_heading = "Git")]
    ours_label: String,

    /// What the markers call theirs
    #[arg(long, value_name = "TEXT", default_value = "theirs", help_heading = "Git")]
    theirs_label: String,

    #[command(flatten)]
    pub(super) project: ProjectArgs,

    #[command(flatten)]
    pub(super) input: InputArgs,
}

impl MergeArgs {
    /// Git before 2.44 passes on the placeholders for the labels as they are.
    pub(super) fn labels(&self) -> [&str; 2] {
        match [&*self.ours_label, &*self.theirs_label] {
            ["%X", "%Y"] => ["ours", "theirs"],
            labels => labels,
        }
    }
}
