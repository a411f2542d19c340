//! Which files use an asset, and which assets a file needs.
//!
//! Any text file counts, since guids are also kept in `.meta` files, assembly definitions and
//! shader graphs.

mod label;
mod needs;
mod search;
mod users;

pub(crate) use self::needs::needs_of;
pub(crate) use self::users::{Users, Using};
#[cfg(feature = "cli")]
pub(crate) use self::{label::AssetUse, needs::Need};
