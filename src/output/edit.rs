//! What an edit changes, as `diff` prints the changes of many files.

use std::io::Write;

use super::diff::ChangedIn;
use super::listing::{ListFormat, Listing, OutputBuffer};
use crate::analysis::diff::{Change, joined};
use crate::base::Result;
use crate::edit::Edit;

/// Unless it is a `dry_run`, the edit is made first.
pub(crate) fn apply_and_write(
    mut edit: Edit,
    dry_run: bool,
    format: ListFormat,
    out: &mut (dyn Write + Send),
) -> Result<()> {
    let files = edit.files.iter_mut().map(|it| (it.file.clone(), std::mem::take(&mut it.changes)));
    let files: Vec<_> = files.collect();
    if !dry_run {
        edit.apply()?;
    }
    let (mut listing, mut buffer) =
        (Listing::open(format, out, (), "changes")?, OutputBuffer::new(format));
    for (file, changes) in &files {
        let is_text = buffer.is_text();
        if is_text {
            buffer.file_heading(file, "");
        }
        let mut print = |change: &Change| {
            buffer.change(change, Some(ChangedIn { file, project: None, old_file: None }));
            if buffer.is_full() { listing.write(&mut buffer) } else { Ok(()) }
        };
        if is_text {
            joined(changes).try_for_each(|it| print(&it))
        } else {
            changes.iter().try_for_each(print)
        }?;
    }
    listing.write(&mut buffer)?;
    listing.close().map(drop)
}
