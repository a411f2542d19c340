//! Putting differences into words, as changes to objects and fields.

mod blocks;
mod change;
mod declared;
mod instance;
mod objects;
pub(crate) mod raw;
mod values;
pub(crate) mod vectors;

pub use self::change::{Change, ChangeKind};
pub(crate) use self::objects::ChangeReport;
