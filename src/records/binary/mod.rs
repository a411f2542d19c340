//! Records from Unity's binary files.

mod instance;
mod keys;
mod reader;

pub(super) use self::reader::{name_scripts, read_chunk};
