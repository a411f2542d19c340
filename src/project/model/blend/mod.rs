//! Blender's files. One is a dump of Blender's memory, with a description of its structs.

mod blocks;
mod dna;
mod scene;

pub(super) use self::scene::read;
