//! The front door: opening a file and, once each, the sources that it needs.

mod blocks;
mod classes;
mod graph;
mod loader;
mod scene;
mod source;
#[cfg(test)]
mod tests;

pub use self::loader::Loader;
pub use self::scene::Scene;

pub(crate) use self::blocks::BlockRole;
pub(crate) use crate::records::BlockIx;
