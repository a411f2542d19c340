//! Choosing the form of `merge`, and running it.

use std::path::Path;

use super::args::MergeArgs;
use super::prompt;
use super::report::report;
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::cli::exit::{Exit, complain, say};
use crate::cli::output::write_file;
use crate::cli::progress;
use crate::edit::{Choice, Conflict, Merger};
use crate::files::{Disk, FileKind, Input, drivers};
use crate::output::listing::OutputFormat;

pub(crate) fn run(args: MergeArgs) -> Result<Exit> {
    let usage = |cause: &str, remedy| Err(Error::new(ErrorKind::Usage, cause).with_remedy(remedy));
    let piped = args.files.iter().filter(|&file| file == Path::new("-")).count();
    let out = args.merged.as_deref();
    match &args.files[..] {
        _ if piped + usize::from(args.interactive) > 1 => {
            usage("standard input can be read only once", "name a file for each version")
        }
        _ if args.ours.iter().any(|number| args.theirs.contains(number)) => {
            usage("--ours and --theirs name the same conflict", "give each number once")
        }
        [base, ours, theirs] if args.git => Ok(drive(&args, [base, ours, theirs])),
        [file] if !args.git => merge(&args, drivers::stages(file)?, out.unwrap_or(file)),
        [_, _, _]
            if args.format != OutputFormat::Text && out.is_none_or(|it| it == Path::new("-")) =>
        {
            usage("the result and the JSON cannot share standard output", "add -o FILE")
        }
        [base, ours, theirs] => {
            merge(&args, open(&args, [base, ours, theirs])?, out.unwrap_or(Path::new("-")))
        }
        _ => usage("merge takes three files", "name the common ancestor, ours and theirs"),
    }
}

fn open(args: &MergeArgs, [base, ours, theirs]: [&Path; 3]) -> Result<[Input; 3]> {
    let open = |file| args.input.open_replaceable(file);
    Ok([open(base)?, open(ours)?, open(theirs)?])
}

/// Git takes any failure for a conflict, and keeps all three versions in its index.
fn drive(args: &MergeArgs, files: [&Path; 3]) -> Exit {
    // Some settings are JSON, and other programs use `.mat` and `.anim` too.
    let kinds = files.map(|file| FileKind::of_file(&Disk, file));
    let is_other_text = |kind: &Option<_>| {
        matches!(kind, Some(FileKind::Json | FileKind::Text | FileKind::Meta | FileKind::Empty))
    };
    let outcome = match kinds.iter().all(is_other_text) {
        true => drivers::merge_lines(files, args.marker_size, args.labels())
            .map(|is_clean| if is_clean { Exit::Done } else { Exit::Flagged }),
        false => open(args, files).and_then(|inputs| merge(args, inputs, files[1])),
    };
    outcome.unwrap_or_else(|error| {
        // Git's names for the versions say nothing.
        let version =
            files.iter().zip(["base", "ours", "theirs"]).find(|it| Some(*it.0) == error.file());
        complain(&match version.zip(args.path.as_ref()) {
            Some(((_, version), path)) => error.renamed(format!("{} ({version})", path.display())),
            None => error,
        });
        say(
            "note: nothing was merged, so the file is as ours has it; git holds all three versions",
        );
        Exit::Flagged
    })
}

fn merge(args: &MergeArgs, inputs: [Input; 3], out: &Path) -> Result<Exit> {
    let [ours, theirs] = args.labels();
    let merger = Merger::new().marker_size(args.marker_size).labels(ours, theirs);
    let merger = args
        .discard
        .iter()
        .copied()
        .fold(args.path.iter().fold(merger, Merger::path), Merger::discard);
    let file = args.path.as_deref().or(Some(out).filter(|&it| it != Path::new("-")));
    let file = file.unwrap_or(inputs[1].path()).to_owned();
    let given = [(&args.ours, Choice::Ours), (&args.theirs, Choice::Theirs)];
    let given: Vec<_> =
        given.iter().flat_map(|&(all, side)| all.iter().map(move |&it| (it, side))).collect();
    let ask = |conflict: &Conflict| if args.interactive { prompt::ask(conflict) } else { Ok(None) };
    let job = |progress: &Progress| {
        let (loader, [base, ours, theirs]) = (args.project.loader_of_working_tree(), inputs);
        let mut merge =
            merger.loader(loader.progress(progress.clone())).open(base, ours, theirs)?;
        args.prefer.into_iter().for_each(|side| merge.prefer(side));
        let merged = merge.resolve_given(&given, ask)?;
        write_file(out, |out| merged.write(out)).map(|()| merged)
    };
    let merged = if args.interactive { job(&Progress::new()) } else { progress::shown(None, job) }?;
    report(args, &merged, &file)?;
    Ok(if merged.is_clean() { Exit::Done } else { Exit::Flagged })
}
