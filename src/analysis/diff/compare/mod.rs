//! Finding what differs between two versions, without putting it into words.

pub(crate) mod align;
pub(crate) mod cut;
mod digest;
pub(crate) mod doubt;
mod overrides;
pub(crate) mod pairs;
mod plan;
pub(crate) mod respelt;
mod revised;
pub(crate) mod scripts;
mod side;
pub(crate) mod twins;
pub(crate) mod upgrade;
pub(crate) mod values;

pub(crate) use self::digest::heading;
pub(crate) use self::overrides::{OverrideVersions, Versions, list};
pub(crate) use self::plan::{DiffPlan, has_moved, in_hierarchy_order};
pub(crate) use self::revised::{has_source_name, is_revised};
pub(crate) use self::side::Side;
