//! Putting differences into words, as changes to objects and fields.

mod blocks;
mod bulk;
mod change;
mod converted;
mod declared;
mod instance;
mod left_out;
mod objects;
pub(crate) mod raw;
mod upgrades;
mod values;
pub(crate) mod vectors;

pub use self::change::{Change, ChangeKind};
pub(crate) use self::left_out::Upgrades;
pub(crate) use self::objects::ChangeReport;
