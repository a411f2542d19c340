//! A review for a terminal.

use std::io::Write;

use super::words::{listed, reach, remarks, summary, tally};
use crate::analysis::review::Review;
use crate::base::Result;
use crate::output::listing::{ListFormat, Listing, OutputBuffer, Style};

const MOST_SCENES: usize = 10;

/// With `is_stat`, each file has one line, and a last one sums them up.
pub(crate) fn write_text(
    review: &Review,
    is_stat: bool,
    format: ListFormat,
    out: &mut (dyn Write + Send),
) -> Result<()> {
    let (mut listing, mut buffer) =
        (Listing::open(format, out, (), "")?, OutputBuffer::new(format));
    for (name, file) in listed(review) {
        let mut remarks = remarks(file, str::to_owned);
        if is_stat {
            remarks.extend(tally(file).into_iter().chain(reach(file, 0, str::to_owned)));
            buffer
                .text(Style::File, &name)
                .gap()
                .text(Style::Plain, &remarks.join(", "))
                .end_line();
        } else {
            buffer.file_heading(&name, &remarks.join(", "));
            for change in &file.changes {
                buffer.change(change, None);
                if buffer.is_full() {
                    listing.write(&mut buffer)?;
                }
            }
            if let Some(reach) = reach(file, MOST_SCENES, str::to_owned) {
                buffer.text(Style::Faint, &format!("({reach})")).end_line();
            }
        }
        listing.write(&mut buffer)?;
    }
    if is_stat {
        buffer.mark(Style::Strong, &summary(review)).end_line();
    }
    listing.write(&mut buffer)
}
