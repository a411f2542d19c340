//! A plan as Unity would save it.

mod file;
mod instance;

pub(super) use self::file::write;
