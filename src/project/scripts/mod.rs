//! The index of a project's scripts: their classes, bases and saved fields. No file is read before
//! a question needs it.

mod index;
mod layout;
mod lineage;
mod lookup;
mod members;
mod names;

pub(crate) use self::layout::{IntegerType, SavedLayout, SavedType};
pub(crate) use self::names::ScriptOrigin;
