//! The `sceneskim` command. Each subcommand is a thin view over the library.

mod commands;
mod config;
mod descriptor;
mod editing;
mod exit;
mod files;
mod help;
mod listing;
mod loading;
mod memory;
pub(crate) mod output;
mod overwrite;
mod progress;
mod query;
mod run;
pub(crate) mod signals;

pub use self::memory::Allocator;
pub use self::run::run;
