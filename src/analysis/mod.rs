//! One question in each folder. Each returns data, and prints nothing.

pub(crate) mod bounds;
pub mod check;
pub(crate) mod diff;
pub(crate) mod find;
pub(crate) mod outline;
pub(crate) mod refs;
pub(crate) mod stats;
