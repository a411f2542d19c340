//! `diff --rev`.

use super::args::{DiffArgs, DiffFormat};
use crate::analysis::review::Reviewer;
use crate::base::Result;
use crate::cli::exit::{Exit, complain, say};
use crate::cli::progress;
use crate::output::review::{markdown, notes, write_json, write_text};

/// A comment on GitHub holds 65,536 characters.
const MAX_BYTES: u64 = 65_000;

pub(super) fn review(args: &DiffArgs, range: &str) -> Result<Exit> {
    let is_for_people = matches!(args.format, DiffFormat::Text | DiffFormat::Markdown);
    let reviewer = Reviewer::new().with_upgrades(args.show_upgrades).folding(is_for_people);
    let review = progress::shown(None, |progress| {
        let loader = args.project.loader_of_working_tree().progress(progress.clone());
        reviewer.loader(loader).run(range, &args.files)
    })?;
    args.output.write(|out| match args.format {
        DiffFormat::Text => write_text(&review, args.stat, args.list_format(), out),
        DiffFormat::Markdown => {
            let most = usize::try_from(args.max_bytes.unwrap_or(MAX_BYTES)).unwrap_or(usize::MAX);
            Ok(out.write_all(markdown(&review, range, args.stat, most)?.as_bytes())?)
        }
        _ => write_json(&review, args.stat, args.list_format(), out),
    })?;
    if args.format != DiffFormat::Markdown {
        notes(&review).iter().for_each(|note| say(format_args!("note: {note}")));
    }
    review.warnings.iter().for_each(|warning| say(format_args!("warning: {warning}")));
    let errors = review.files.iter().flat_map(|file| &file.errors);
    errors.clone().for_each(complain);
    Ok(match errors.count() {
        0 if review.has_changes() => Exit::Flagged,
        0 => Exit::Done,
        _ => Exit::Failed,
    })
}
