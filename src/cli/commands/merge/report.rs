//! What `merge` says of its result.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::Path;

use super::args::MergeArgs;
use crate::base::Result;
use crate::base::text::{counted, printable};
use crate::cli::exit::say;
use crate::cli::listing::takes_colour;
use crate::cli::output::write_file;
use crate::edit::Merged;
use crate::output::listing::{ListFormat, Listing, OutputBuffer, OutputFormat, Style};

/// Prints lines for people on standard error.
pub(super) fn tell(lines: impl FnOnce(&mut OutputBuffer)) -> Result<()> {
    let colour = io::stderr().is_terminal() && takes_colour(io::stderr());
    let format = ListFormat::Text { colour };
    let mut buffer = OutputBuffer::new(format);
    lines(&mut buffer);
    // As for any message, a closed pipe is no error.
    _ = Listing::open(format, &mut io::stderr(), (), "")?.write(&mut buffer);
    Ok(())
}

pub(super) fn report(args: &MergeArgs, merged: &Merged, file: &Path) -> Result<()> {
    let (name, conflicts) = (file.to_string_lossy(), &merged.conflicts);
    if args.format != OutputFormat::Text {
        let format =
            if args.format == OutputFormat::Json { ListFormat::Json } else { ListFormat::Ndjson };
        write_file(Path::new("-"), |out| {
            let mut buffer = OutputBuffer::new(format);
            conflicts.iter().for_each(|conflict| buffer.conflict(conflict));
            let mut listing =
                Listing::open(format, out, BTreeMap::from([("file", &name)]), "conflicts")?;
            listing.write(&mut buffer).and_then(|()| listing.close())
        })?;
    }
    // The user has just seen those that were asked about.
    let untold = conflicts.iter().filter(|it| !args.interactive || it.discard.is_some());
    tell(|buffer| {
        untold.filter(|_| args.format == OutputFormat::Text).for_each(|it| buffer.conflict(it));
        for change in &merged.cleared {
            buffer.mark(Style::Alert, "cleared, since its object is gone: ").change(change, None);
        }
    })?;
    let name = printable(&name);
    for (severity, findings, remark) in [
        ("error", &merged.faults, "the two sides do not fit together here"),
        ("warning", &merged.inherited, "a side has this fault too"),
    ] {
        for found in findings {
            let (line, code, message) =
                (found.line, found.code.as_str(), printable(&found.message));
            say(format_args!("{name}:{line}: {severity}[{code}]: {message}; {remark}"));
        }
    }
    let open = conflicts.iter().filter(|it| it.choice.is_none()).count();
    let command =
        if args.git { format!("run `sceneskim merge '{name}'` with") } else { "add".into() };
    if open > 0 {
        let count = counted(open as u64, "conflict");
        say(format_args!(
            "{name}: {count}; {command} --interactive, --prefer SIDE, or --ours N and --theirs N"
        ));
    }
    Ok(())
}
