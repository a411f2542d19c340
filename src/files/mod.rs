//! Finding, opening and recognising files, and running a job over many.

pub(crate) mod driver;
mod input;
pub(crate) mod kind;
mod map;
mod paths;
pub(crate) mod select;
pub(crate) mod walk;

pub use self::input::Input;
pub(crate) use self::input::{Access, StreamReader, changed};
pub(crate) use self::map::Residency;
#[cfg(feature = "cli")]
pub(crate) use self::map::{Map, MayMap};
pub(crate) use self::paths::{NAMELESS, absolute, relative};
