//! Blocks, fields, references and overrides, whatever the encoding. Everything above the engine
//! reads a file through these.

mod block;
mod cursor;
mod excerpt;
mod fetch;
pub(crate) mod guid_set;
mod leftovers;
mod overrides;
pub(crate) mod references;
mod scan;
mod skimmed;
#[cfg(any(test, feature = "internals"))]
mod twins;
mod value;

pub(crate) use self::block::Block;
pub(crate) use self::cursor::BlockCursor;
pub(crate) use self::excerpt::{Excerpts, excerpt};
pub(crate) use self::fetch::{BlockAddress, OwnedBlock, fetch};
pub(crate) use self::overrides::{Effect, MODIFICATION, Override, OverrideList, Setting};
pub(crate) use self::references::FieldReference;
pub(crate) use self::scan::{BlockScan, ScanBatch, ScannedBlock};
pub(crate) use self::skimmed::{SkimmedBlock, Skimmer};
pub(crate) use self::value::{KeyedValue, Parsed, Shape, Value};
pub(crate) use crate::binary::scene_paths;
