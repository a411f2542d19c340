//! Parts that know nothing of Unity.

mod arena;
mod cursor;
mod error;
mod id_index;
mod index;
mod json;
pub(crate) mod parallel;
mod progress;
mod span;
pub(crate) mod sys;
pub(crate) mod text;

pub(crate) use self::arena::{Arena, ArenaStr, Slab};
pub(crate) use self::cursor::Cursor;
pub(crate) use self::error::is_in_use;
pub use self::error::{Error, ErrorKind, Result};
pub(crate) use self::id_index::IdIndex;
pub(crate) use self::index::{InFile, Ix, IxRange};

pub(crate) use self::json::{Json, Snippet};
pub use self::progress::Progress;
#[cfg(feature = "export")]
pub(crate) use self::progress::Watched;
pub(crate) use self::span::{ChunkStarts, Span};
