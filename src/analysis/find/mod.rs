//! Finding objects by what they are, and by the effective values of their fields.

mod condition;
mod files;
mod kinship;
mod pattern;
mod query;
mod search;
mod tester;

pub use self::files::Match;
#[cfg(feature = "cli")]
pub(crate) use self::files::{SearchEvent, SearchedFile};

pub use self::query::Query;
#[cfg(feature = "cli")]
pub(crate) use self::search::Hit;
