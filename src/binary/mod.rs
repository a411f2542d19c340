//! Unity's binary encoding, the SerializedFile: what the editor saves without Force Text, and
//! what a player build is made of.
//!
//! A file has a table of objects, and for each type a tree that lays out its fields. Nothing is
//! decoded until it is asked for, and values come as the text would spell them.

mod build;
mod chunks;
mod file;
mod header;
mod layout;
mod members;
mod object;
mod player;
mod route;
mod schema;
mod spelling;
mod table;
mod text;
mod tree;
mod value;
mod walk;

pub(crate) use self::build::{ScriptNames, open, scene_paths};
pub(crate) use self::chunks::{ObjectChunk, OwnedRun};
pub(crate) use self::file::SerializedFile;
pub(crate) use self::layout::Layout;
pub(crate) use self::members::Members;
pub(crate) use self::object::{Object, OwnedObject};
pub(crate) use self::route::Route;
pub(crate) use self::value::BinaryValue;
pub(crate) use self::walk::Walk;
