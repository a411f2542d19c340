//! The `sceneskim` command. Each subcommand is a thin view over the library.

mod commands;
mod exit;
mod files;
mod listing;
mod loading;
pub(crate) mod output;
mod progress;
mod run;
pub(crate) mod signals;

pub use self::run::run;
