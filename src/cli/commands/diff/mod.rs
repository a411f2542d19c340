//! `sceneskim diff`: of two files, of two revisions, and as git's driver.

mod args;
mod driver;
mod print;
mod revisions;
mod run;

pub(crate) use self::args::DiffArgs;
pub(crate) use self::run::run;
