//! Unity's dialect of YAML: blocks, and a lazy cursor over their fields.
//!
//! Everything here borrows from the bytes. Nothing is parsed until it is asked for, and a scalar
//! is copied only to unfold or unescape it. The price is that a fault in a field that is never
//! read goes unnoticed; [`Value::validate`] reads everything.
//!
//! ```
//! use sceneskim::{FileId, Input, yaml::Document};
//!
//! let input = Input::from_bytes("Lamp.prefab", "\
//! --- !u!1 &100
//! GameObject:
//!   m_Component:
//!   - component: {fileID: 400}
//!   m_Name: \"Caf\\xE9 lamp\"
//! --- !u!4 &400
//! Transform:
//!   m_LocalPosition: {x: 0, y: 2.5, z: 0}
//! ");
//! let bytes = input.bytes()?;
//! let document = Document::new(&bytes)?;
//!
//! let lamp = document.block(FileId(100)).unwrap();
//! assert_eq!(lamp.field("m_Name").unwrap().as_str()?, "Café lamp");
//!
//! let link = lamp.field("m_Component[0].component").unwrap().as_reference()?;
//! let transform = document.block(link.file_id).unwrap();
//! assert_eq!(transform.class_name(), "Transform");
//! assert_eq!(transform.field("m_LocalPosition.y").unwrap().as_f32()?, 2.5);
//! # Ok::<(), sceneskim::Error>(())
//! ```

mod block;
mod chunks;
mod collection;
mod document;
mod flow;
mod habits;
mod lines;
mod member;
mod number;
mod owned;
mod parallel;
mod quick;
mod reader;
mod scalar;
mod seek;
pub(crate) mod simd;
mod skim;
mod split;
#[cfg(test)]
mod tests;
mod traverse;
#[cfg(any(test, feature = "internals"))]
mod twins;
mod typed;
mod value;
mod write;

pub use self::block::Block;
pub(crate) use self::chunks::Chunk;
pub use self::collection::{Entries, Items};
pub use self::document::Document;
pub(crate) use self::habits::newline_of;
pub(crate) use self::member::Member;
pub(crate) use self::quick::{Pointer, Quick};
pub(crate) use self::reader::{ChunkReader, OwnedChunk};
pub(crate) use self::seek::Seeker;
pub(crate) use self::skim::{LineSkimmer, Skim, SkimmedMember};
pub(crate) use self::split::Splitter;
pub(crate) use self::write::{Habits, Inline};

pub(crate) use self::owned::OwnedText;
pub use self::value::{Shape, Value};
pub use crate::unity::SyntaxError;
