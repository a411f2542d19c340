//! A project's files by guid. Nothing is listed or read until a guid is asked for, and then only
//! the `.meta` files that could answer.

mod asset;
mod folders;
mod guids;
mod layers;
mod listing;
mod locate;
pub(crate) mod meta;
pub(crate) mod model;
mod named;
mod packages;
mod project;
mod scripts;

pub(crate) use self::asset::Asset;

pub(crate) use self::locate::locate;
pub(crate) use self::packages::MissingPackages;
pub(crate) use self::project::{GuidConflict, Project};
pub(crate) use self::scripts::{SOURCE_CLASS, ScriptOrigin};
