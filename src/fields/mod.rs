//! Effective field values: an object's block, with the overrides of every instance around it
//! applied from the inside out.

mod apply;
mod field;
mod imported;
mod link;
mod reader;
mod text;

pub(crate) use self::apply::{key_of_override, unpack};
pub use self::field::{Field, FieldValue, Fields};
pub(crate) use self::link::Destination;
pub use self::link::Link;
pub use self::reader::FieldReader;
