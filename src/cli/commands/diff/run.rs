//! Choosing the form of `diff`, and comparing two files.

use std::path::Path;

use super::args::{DiffArgs, DiffFormat, is_no_file};
use super::print::report_damage;
use super::{driver, revisions};
use crate::base::{Error, ErrorKind, Result};
use crate::cli::exit::{Exit, say};
use crate::cli::progress;
use crate::output::review::left_out_note;

pub(crate) fn run(args: DiffArgs) -> Result<Exit> {
    let usage = |cause: &str, remedy| Err(Error::new(ErrorKind::Usage, cause).with_remedy(remedy));
    match (&args.files[..], &args.project.rev) {
        _ if args.max_bytes.is_some() && args.format != DiffFormat::Markdown => {
            usage("--max-bytes limits only Markdown", "add --format markdown")
        }
        (_, Some(range)) => revisions::review(&args, range),
        _ if args.git => driver::drive(&args).map(|()| Exit::Done),
        ([old, new], _) if old == Path::new("-") && new == old => {
            usage("standard input can be read only once", "name a file for one side")
        }
        ([old, new], _) => compare(&args, [old, new]),
        _ => usage("diff compares two files", "name the old one and the new one, or use --rev"),
    }
}

fn compare(args: &DiffArgs, files: [&Path; 2]) -> Result<Exit> {
    let open = |file: &Path| (!is_no_file(file)).then(|| args.input.open(file)).transpose();
    let (old, new) = (open(files[0])?, open(files[1])?);
    // Each version is read twice: for its hierarchy, and for the hashes of its blocks.
    let total = old.iter().chain(&new).map(|input| Some(2 * input.size()?)).sum();
    let loader = args.project.loader_of_working_tree();
    let diff = progress::shown(total, |progress| loader.progress(progress.clone()).diff(old, new))?;
    let diff = diff.with_upgrades(args.show_upgrades);
    let differs = args.print_diff(None, "", &diff)?;
    if let Some(note) = left_out_note(diff.left_out()) {
        say(format_args!("note: {note}"));
    }
    if differs && diff.old_scene().zip(diff.new_scene()).is_some_and(|it| it.0.is_built()) {
        say(
            "note: objects are paired by ID, and a build renumbers them when one is added or removed",
        );
    }
    let exit = if differs { Exit::Flagged } else { Exit::Done };
    Ok(if report_damage(&diff) { Exit::Failed } else { exit })
}
