//! `sceneskim calls`.

use std::path::PathBuf;

use clap::Args;

use crate::analysis::calls::CallEvent;
use crate::base::Result;
use crate::base::text::counted;
use crate::cli::exit::{Exit, complain, say};
use crate::cli::files::InputArgs;
use crate::cli::listing::ListingArgs;
use crate::cli::loading::{self, ProjectArgs};
use crate::output::calls;

/// How many sources that cannot be read are named.
const NAMED_SOURCES: u64 = 10;

#[derive(Args)]
#[command(after_help = "\
Lists the listeners of UnityEvents after all overrides, and animation events.
Exit codes: 0 something was found; 1 nothing was; 2 a file is damaged or cannot be read.

Examples:
  sceneskim calls --method Begin
  sceneskim calls --method \"Menu.On*\"
  sceneskim calls Assets/Scenes/Menu.unity --format json")]
pub(crate) struct CallsArgs {
    /// Files or folders, or - for standard input [default: the project, with its local packages]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Only calls of this method, as Name or Class.Name, with the wildcards *, ? and [a-z]
    #[arg(long, value_name = "NAME")]
    method: Option<String>,

    #[command(flatten)]
    listing: ListingArgs,
    #[command(flatten)]
    project: ProjectArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: CallsArgs) -> Result<Exit> {
    let loader = args.project.loader(&args.paths)?;
    let (loader, selection) = loader
        .select_callers(&args.paths, |loader, paths, of| args.input.select(loader, paths, of))?;
    let (mut has_failed, mut is_unsure, mut unread) = (false, false, 0);
    let notice = |event: CallEvent<'_>| match event {
        CallEvent::Calls(_) => {}
        CallEvent::Damaged(path, errors) => {
            has_failed |= loading::report(path, &errors) != Exit::Done
        }
        CallEvent::Failed(error) => {
            has_failed = true;
            complain(&error);
        }
        CallEvent::Unread(source) => {
            is_unsure |= source.is_in_project;
            unread += 1;
            if unread <= NAMED_SOURCES {
                say(format_args!("warning: {}", source.error));
            }
        }
    };
    let is_called = args.listing.write(|format, out| {
        args.listing.with_progress(selection.size(), |progress| {
            let loader = loader.progress(progress.clone());
            calls::write(&loader, &selection, args.method.as_deref(), format, out, notice)
        })
    })?;
    if unread > NAMED_SOURCES {
        let more = counted(unread - NAMED_SOURCES, "more source");
        say(format_args!("warning: {more} could not be read; see `sceneskim check`"));
    }
    if !is_called {
        let rest = match has_failed || unread > 0 {
            true => "not everything could be read",
            false => "code, as with SendMessage or Invoke, is not searched",
        };
        say(format_args!("note: no call was found; {rest}"));
    }
    Ok(match (has_failed, is_called) {
        (false, true) => Exit::Done,
        (false, false) if !is_unsure => Exit::Flagged,
        _ => Exit::Failed,
    })
}
