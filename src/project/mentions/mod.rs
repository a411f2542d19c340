//! The uses of assets that go by a path or a name, and not by a guid.

mod mention;
mod models;

#[cfg(any(feature = "cli", feature = "internals"))]
pub(crate) use self::mention::Mention;
