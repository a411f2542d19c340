//! Unity's binary files, written from text: scenes as the editor saves them, and player builds.

#![allow(dead_code, unused_imports)]

mod archive;
mod container;
mod editor;
mod player;
mod types;

pub use self::archive::archive;
pub use self::container::{Container, Object};
pub use self::editor::transcode;
pub use self::player::player;
pub use self::types::{Bytes, Type};
