//! The uses of assets that go by a path or a name, and not by a guid.

mod mention;
mod models;

pub(crate) use self::mention::Mention;
