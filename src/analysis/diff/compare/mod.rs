//! Finding what differs between two versions, without putting it into words.

pub(crate) mod align;
mod overrides;
pub(crate) mod pairs;
mod plan;
mod side;
pub(crate) mod values;

pub(crate) use self::overrides::{OverrideVersions, Versions, list};
pub(crate) use self::plan::DiffPlan;
pub(crate) use self::side::{PREAMBLE, Side};
