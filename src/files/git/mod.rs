//! A project as a git revision has it, without a checkout.
//!
//! Git itself resolves names and lists changes. Objects are read with gitoxide, since a pipe to git
//! would cost more for each of a project's many `.meta` files than reading it from disk.

mod command;
#[cfg(feature = "cli")]
pub(crate) mod drivers;
mod history;
mod objects;
mod repository;
mod revision;
mod tree;

pub(crate) use self::revision::Revision;
