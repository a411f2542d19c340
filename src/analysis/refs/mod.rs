//! Which files use an asset, and which assets a file needs.
//!
//! Any text file counts, since guids are also kept in `.meta` files, assembly definitions and
//! shader graphs.

mod label;
mod needs;
mod questions;
mod search;
mod users;

pub use self::label::AssetUse;
pub use self::needs::Need;
pub use self::questions::RefOptions;
#[cfg(any(feature = "cli", feature = "internals"))]
pub(crate) use self::{
    needs::needs_of,
    users::{Users, Using},
};
