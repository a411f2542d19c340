//! Which files use an asset, and which assets a file needs.
//!
//! Any text file counts, since guids are also kept in `.meta` files, assembly definitions and
//! shader graphs.

mod format;
mod mentions;
mod needs;
mod place;
mod users;
mod wanted;

use std::path::Path;

pub(crate) use self::needs::{Need, needs};
pub(crate) use self::place::Place;
pub(crate) use self::users::{Users, Using};
use crate::diagnostic::Diagnostic;
use crate::error::Error;

/// Why an answer may be incomplete.
pub(crate) enum Trouble<'a> {
    Damaged(&'a Path, Vec<Diagnostic>),
    Unreadable(Error),
}
