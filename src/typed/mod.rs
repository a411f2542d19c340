//! Reading fields into the user's own types with serde: those of a block, or effective ones.

mod deserializer;
mod ids;
mod misread;
mod packed;
mod tree;

pub(crate) use self::deserializer::read;
