//! One question in each folder. Each returns data, and prints nothing.

pub(crate) mod bounds;
pub(crate) mod calls;
pub mod check;
pub(crate) mod config;
pub(crate) mod diff;
pub(crate) mod find;
pub(crate) mod graph;
#[cfg(feature = "cli")]
pub(crate) mod outline;
pub(crate) mod refs;
pub(crate) mod review;
pub(crate) mod stats;
pub(crate) mod verify;
