//! `sceneskim.toml`, and what a caller adds to it.

mod config;
mod file;
mod settings;

pub use self::config::Config;
pub(crate) use self::settings::Configured;
pub use self::settings::Level;
