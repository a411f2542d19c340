//! Finding, opening and recognising files, and running a job over many.

pub(crate) mod archive;
pub(crate) mod driver;
mod encoding;
mod extension;
mod git;
mod input;
mod kind;
mod lfs;
mod map;
#[cfg(any(test, feature = "internals"))]
mod memory;
mod paths;
#[cfg(target_os = "linux")]
mod pipe;
mod plan;
mod player;
mod replace;
mod select;
mod splice;
mod store;
pub(crate) mod walk;
mod window;

pub(crate) use self::encoding::{decode, without_bom};
pub(crate) use self::extension::AssetType;
pub(crate) use self::git::Revision;
#[cfg(feature = "cli")]
pub(crate) use self::git::drivers;
pub use self::input::Input;
pub(crate) use self::input::{Access, Stamp, StreamReader, changed};
pub(crate) use self::kind::FileKind;
#[cfg(all(feature = "cli", feature = "internals"))]
pub(crate) use self::map::Map;
#[cfg(feature = "export")]
pub(crate) use self::map::MayMap;
pub(crate) use self::map::Residency;
#[cfg(any(test, feature = "internals"))]
pub(crate) use self::memory::InMemory;
#[cfg(any(feature = "cli", feature = "internals"))]
pub(crate) use self::paths::slashed;
pub(crate) use self::paths::{NAMELESS, absolute, is_same_file_name, relative};
pub(crate) use self::plan::{CHUNK_SIZE, ChunkPlan, HEAD};
pub(crate) use self::player::{PLAYER_SETTINGS, is_level};
#[cfg(feature = "export")]
pub(crate) use self::replace::sync;
pub(crate) use self::replace::{Staged, write_whole};
pub(crate) use self::select::{Job, Selection, TypeFilter};
pub(crate) use self::splice::{Splice, spliced};
#[cfg(all(test, feature = "export"))]
pub(crate) use self::store::EntryKind;
pub(crate) use self::store::{Disk, Store};
pub(crate) use self::window::{window, windows};
