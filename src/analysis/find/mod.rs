//! Finding objects by what they are, and by the effective values of their fields.

mod assets;
mod condition;
#[cfg(feature = "export")]
mod field_pattern;
mod files;
mod kinship;
mod pattern;
mod query;
mod search;
mod select;
mod tester;

#[cfg(feature = "export")]
pub(crate) use self::field_pattern::FieldPattern;
pub use self::files::Match;
pub(crate) use self::files::SearchScope;
#[cfg(feature = "cli")]
pub(crate) use self::files::{SearchEvent, SearchedFile};
pub(crate) use self::select::{Selected, UNREAD_SOURCES};

pub(crate) use self::pattern::Pattern;
pub use self::query::Query;
#[cfg(feature = "cli")]
pub(crate) use self::search::{Hit, HitSubject};
