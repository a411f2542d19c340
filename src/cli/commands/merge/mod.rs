//! `sceneskim merge`.

mod args;
mod prompt;
mod report;
mod run;

pub(crate) use self::args::MergeArgs;
pub(crate) use self::run::run;
