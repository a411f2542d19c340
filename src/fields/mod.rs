//! Effective field values: an object's block, with the overrides of every instance around it
//! applied from the inside out.

mod apply;
mod entries;
mod field;
mod imported;
mod link;
mod loose;
mod packed;
mod reader;
mod text;
mod types;
mod zero;

pub(crate) use self::apply::key_of_override;
pub(crate) use self::entries::REGISTRY;
pub use self::field::{Field, FieldValue, Fields};
pub(crate) use self::link::Destination;
pub use self::link::Link;
pub(crate) use self::loose::LooseObject;
#[cfg(feature = "serde")]
pub(crate) use self::packed::bytes_of_hex;
pub(crate) use self::packed::{unpack, unpack_like};
pub use self::reader::FieldReader;
pub(crate) use self::types::DeclaredPath;
