//! What `set` and `retarget` share: making an edit, and telling of it.

use clap::Args;

use super::exit::{Exit, say};
use super::listing::ListingArgs;
use crate::base::Result;
use crate::base::text::counted;
use crate::edit::Edit;
use crate::output::edit;

#[derive(Args)]
pub(crate) struct EditArgs {
    /// Print what would change, and change nothing
    #[arg(short = 'n', long)]
    dry_run: bool,

    #[command(flatten)]
    listing: ListingArgs,
}

impl EditArgs {
    /// `nothing` is what to say if nothing has matched.
    pub(super) fn finish(&self, edit: Edit, nothing: &str) -> Result<Exit> {
        let (files, matched) = (edit.files.len(), edit.matched);
        edit.warnings.iter().for_each(|warning| say(format_args!("warning: {warning}")));
        // An output that cannot be opened is a reason to change nothing.
        self.listing.write(|format, out| edit::apply_and_write(edit, self.dry_run, format, out))?;
        let count = counted(files as u64, "file");
        match (matched, files) {
            (0, _) => say(format_args!("note: {nothing}")),
            (_, 0) => say("note: it is so already"),
            _ => say(format_args!(
                "{} {count}",
                if self.dry_run { "would change" } else { "changed" }
            )),
        }
        Ok(if matched == 0 { Exit::Flagged } else { Exit::Done })
    }
}
