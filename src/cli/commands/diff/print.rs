//! Printing the comparison of one file.

use std::collections::BTreeMap;

use super::args::DiffArgs;
use crate::analysis::diff::{Change, Diff};
use crate::base::Result;
use crate::cli::exit::Exit;
use crate::cli::loading;
use crate::output::diff::ChangedIn;
use crate::output::listing::{Listing, OutputBuffer, Style};
use crate::output::review::left_out_note;
use crate::unity::Severity;

type EachChange<'a> = &'a mut dyn FnMut(Change) -> Result<()>;

impl DiffArgs {
    /// Prints the changes, under a heading if they are those of one `file` among several, and
    /// returns whether there were any. `changes` returns how many it left out.
    pub(super) fn print(
        &self,
        file: Option<&str>,
        remark: &str,
        changes: impl FnOnce(bool, EachChange<'_>) -> Result<u64>,
    ) -> Result<bool> {
        let format = self.list_format();
        self.output.write(|out| {
            let head = BTreeMap::from_iter(file.map(|file| ("file", file)));
            let (mut listing, mut buffer) =
                (Listing::open(format, out, head, "changes")?, OutputBuffer::new(format));
            let (heading, mut differs) = (file.filter(|_| buffer.is_text()), false);
            heading.into_iter().for_each(|file| buffer.file_heading(file, remark));
            let place = file.map(|file| ChangedIn { file, project: None, old_file: None });
            let left_out = changes(buffer.is_text(), &mut |change| {
                differs = true;
                buffer.change(&change, place);
                if buffer.is_full() { listing.write(&mut buffer) } else { Ok(()) }
            })?;
            // Git's pager would part a note on standard error from its file.
            match left_out_note(left_out) {
                _ if heading.is_none() => {}
                Some(note) => buffer.mark(Style::Faint, &format!("({note})")).end_line(),
                None if differs || !remark.is_empty() => {}
                None => {
                    buffer.mark(Style::Faint, "no changes, only the layout of the text").end_line()
                }
            }
            listing.write(&mut buffer)?;
            listing.close().map(|_| differs)
        })
    }

    /// [`Self::print`] for the changes of a diff.
    pub(super) fn print_diff(&self, file: Option<&str>, remark: &str, diff: &Diff) -> Result<bool> {
        self.print(file, remark, |folds, each| diff.report(folds, each).map(|()| diff.left_out()))
    }
}

/// Prints the errors of both versions, and returns whether there are any. A source that cannot be
/// read is mentioned with each change that it affects, so warnings are left out.
pub(super) fn report_damage(diff: &Diff) -> bool {
    let scenes = diff.old_scene().into_iter().chain(diff.new_scene());
    scenes.fold(false, |is_damaged, scene| {
        let errors = scene.diagnostics().iter().filter(|found| found.severity == Severity::Error);
        (loading::report(scene.path(), errors) != Exit::Done) | is_damaged
    })
}
