//! Results in the forms that commands print. A view asks the library, and decides nothing.

mod block_fields;
pub(crate) mod check;
pub(crate) mod diff;
mod document;
pub(crate) mod dump;
#[cfg(feature = "export")]
pub mod export;
pub(crate) mod find;
#[cfg(feature = "cli")]
pub(crate) mod geometry;
pub(crate) mod hierarchy;
pub(crate) mod inspect;
pub(crate) mod listing;
pub(crate) mod node;
pub(crate) mod refs;
pub(crate) mod stats;
pub(crate) mod tree;
pub(crate) mod treemap;

#[cfg(feature = "python")]
pub(crate) use self::document::SCHEMA_VERSION;
