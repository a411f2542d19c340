//! `sceneskim diff`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::analysis::diff::{Change, Diff, raw_changes};
use crate::base::{Error, ErrorKind, Result};
use crate::cli::exit::{Exit, say};
use crate::cli::files::InputArgs;
use crate::cli::listing::ListingArgs;
use crate::cli::loading::{self, ProjectArgs};
use crate::cli::progress;
use crate::files::Input;
use crate::output::listing::{Listing, OutputBuffer, Style};
use crate::scene::Loader;
use crate::unity::Severity;

/// What git passes for the missing side of an added or a deleted file, on any system.
const NO_FILE: &str = "/dev/null";

#[derive(Args)]
#[command(override_usage = "\
sceneskim diff [OPTIONS] <OLD> <NEW>
       sceneskim diff --git [OPTIONS] <ARGUMENTS FROM GIT>...")]
#[command(after_help = "\
Examples:
  sceneskim diff Backup/Main.unity Assets/Scenes/Main.unity
  git show HEAD:Assets/Scenes/Main.unity | sceneskim diff - Assets/Scenes/Main.unity
  git config diff.unity.command 'sceneskim diff --git'    (with `*.unity diff=unity` in .gitattributes)

Exit codes: 0 no changes; 1 changes; 2 a file is damaged or cannot be read.")]
pub(crate) struct DiffArgs {
    /// The old and the new version of a scene, prefab or asset. One may be - or /dev/null
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Act as a diff driver: take git's seven arguments, and exit 0
    #[arg(long)]
    git: bool,

    #[command(flatten)]
    listing: ListingArgs,
    #[command(flatten)]
    project: ProjectArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: DiffArgs) -> Result<Exit> {
    let usage = |cause: &str, remedy| Err(Error::new(ErrorKind::Usage, cause).with_remedy(remedy));
    match (&args.files[..], args.git) {
        ([old, new], false) if old == Path::new("-") && new == old => {
            usage("standard input can be read only once", "name a file for one side")
        }
        ([old, new], false) => {
            let diff =
                compare(args.project.loader_of_working_tree(), args.open(old)?, args.open(new)?)?;
            let differs = args.print(None, "", |folds, each| diff.report(folds, each))?;
            if differs && diff.old_scene().zip(diff.new_scene()).is_some_and(|it| it.0.is_built()) {
                say(
                    "note: objects are paired by ID, and a build renumbers them when one is added or removed",
                );
            }
            let exit = if differs { Exit::Flagged } else { Exit::Done };
            Ok(if report_damage(&diff) { Exit::Failed } else { exit })
        }
        (_, false) => usage("diff compares two files", "name the old one and the new one"),
        ([path], true) => args.for_git(path, "unmerged", |_, _| Ok(())),
        ([path, old, _, old_mode, new, _, new_mode, renamed @ ..], true) if renamed.len() <= 2 => {
            let new_path = renamed.first().unwrap_or(path);
            let is_file = |file: &Path| file != Path::new(NO_FILE);
            let remarks = [
                (!is_file(old)).then(|| "new file".into()),
                (!is_file(new)).then(|| "deleted".into()),
                (new_path != path).then(|| format!("was {}", path.display())),
                (is_file(old) && is_file(new) && old_mode != new_mode)
                    .then(|| format!("mode {} → {}", old_mode.display(), new_mode.display())),
            ];
            let remarks: Vec<_> = remarks.into_iter().flatten().collect();
            args.drive((path, old), (new_path, new), &remarks.join(", "))
        }
        (_, true) => usage(
            "--git takes the seven arguments that git passes to a diff driver",
            "run `git config diff.unity.command 'sceneskim diff --git'`, and let git call it",
        ),
    }
}

type EachChange<'a> = &'a mut dyn FnMut(Change) -> Result<()>;

impl DiffArgs {
    fn open(&self, file: &Path) -> Result<Option<Input>> {
        (file != Path::new(NO_FILE)).then(|| self.input.open(file)).transpose()
    }

    /// Compares two versions for git, each given by its path in the repository and the file that
    /// holds it. Any exit code but 0 would stop git at this file.
    fn drive(&self, old: (&Path, &Path), new: (&Path, &Path), remark: &str) -> Result<Exit> {
        let open = |(path, file): (&Path, &Path)| -> Result<_> {
            Ok(self.open(file)?.map(|input| input.named(path)))
        };
        let loader = self.project.loader_of_working_tree().for_versions(&[new.0, old.0]);
        let error = match compare(loader, open(old)?, open(new)?) {
            Ok(diff) => {
                report_damage(&diff);
                return self.for_git(new.0, remark, |folds, each| diff.report(folds, each));
            }
            Err(error) if matches!(error.kind(), ErrorKind::Io | ErrorKind::Usage) => {
                return Err(error);
            }
            Err(error) => error,
        };
        say(format_args!("warning: {error}"));
        let versions = [open(old)?, open(new)?];
        let [before, after] = versions.each_ref().map(|input| input.as_ref().map(Input::bytes));
        let (before, after) = (before.transpose()?, after.transpose()?);
        let changes = raw_changes(&before.unwrap_or_default(), &after.unwrap_or_default());
        self.for_git(new.0, remark, |_, each| changes.into_iter().try_for_each(each))
    }

    fn for_git(
        &self,
        path: &Path,
        remark: &str,
        changes: impl FnOnce(bool, EachChange<'_>) -> Result<()>,
    ) -> Result<Exit> {
        self.print(Some(&path.to_string_lossy()), remark, changes).map(|_| Exit::Done)
    }

    /// Prints the changes, under a heading if they are those of one `file` among several, and
    /// returns whether there were any.
    fn print(
        &self,
        file: Option<&str>,
        remark: &str,
        changes: impl FnOnce(bool, EachChange<'_>) -> Result<()>,
    ) -> Result<bool> {
        self.listing.write(|format, out| {
            let head = BTreeMap::from_iter(file.map(|file| ("file", file)));
            let (mut listing, mut buffer) =
                (Listing::open(format, out, head, "changes")?, OutputBuffer::new(format));
            let (heading, mut differs) = (file.filter(|_| buffer.is_text()), false);
            if let Some(file) = heading {
                buffer.mark(Style::File, "=== ").text(Style::File, file);
                if !remark.is_empty() {
                    buffer.gap().text(Style::Faint, &format!("({remark})"));
                }
                buffer.end_line();
            }
            changes(buffer.is_text(), &mut |change| {
                differs = true;
                buffer.change(&change, file);
                if buffer.is_full() { listing.write(&mut buffer) } else { Ok(()) }
            })?;
            if heading.is_some() && !differs && remark.is_empty() {
                buffer.mark(Style::Faint, "no changes, only the layout of the text").end_line();
            }
            listing.write(&mut buffer)?;
            listing.close().map(|_| differs)
        })
    }
}

fn compare(loader: Loader, old: Option<Input>, new: Option<Input>) -> Result<Diff> {
    // Each version is read twice: for its hierarchy, and for the hashes of its blocks.
    let total = old.iter().chain(&new).map(|input| Some(2 * input.size()?)).sum();
    progress::shown(total, |progress| loader.progress(progress.clone()).diff(old, new))
}

/// Prints the errors of both versions, and returns whether there are any. A source that cannot be
/// read is mentioned with each change that it affects, so warnings are left out.
fn report_damage(diff: &Diff) -> bool {
    let scenes = diff.old_scene().into_iter().chain(diff.new_scene());
    scenes.fold(false, |is_damaged, scene| {
        let errors = scene.diagnostics().iter().filter(|found| found.severity == Severity::Error);
        (loading::report(scene.path(), errors) != Exit::Done) | is_damaged
    })
}
