//! Records as JSON, exact to the bit in both directions.

mod fields;
mod read;
mod split;
mod tape;
mod write;

pub use self::fields::JsonRecord;
pub use self::read::{json_to_array, read_json};
