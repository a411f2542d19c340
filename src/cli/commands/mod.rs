//! One subcommand in each file.

pub(crate) mod calls;
pub(crate) mod check;
pub(crate) mod diff;
pub(crate) mod dump;
pub(crate) mod export;
pub(crate) mod find;
pub(crate) mod geometry;
pub(crate) mod hierarchy;
pub(crate) mod inspect;
pub(crate) mod merge;
pub(crate) mod mutate;
pub(crate) mod refs;
pub(crate) mod retarget;
pub(crate) mod set;
pub(crate) mod setup_git;
pub(crate) mod stats;
pub(crate) mod tree;
pub(crate) mod unused;
pub(crate) mod verify;
