//! The metadata of a .NET assembly, by ECMA-335, partition II. Every offset and count is checked,
//! and `None` means that the file is no assembly, or is damaged.

mod assembly;
mod image;
mod members;
mod signature;
mod tables;

pub(crate) use self::assembly::Assembly;
