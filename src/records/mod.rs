//! The hot pass: each chunk's blocks become small records in an arena, and the bytes are not
//! needed again. It knows nothing of other files.

mod binary;
mod builder;
mod chunk;
mod classes;
mod file;
mod instances;
mod overrides;
mod record;
mod table;
mod text;
mod tree_override;

pub(crate) use self::chunk::{ChunkRecords, LinkRecords, ListedComponents, OwnRecord};
pub(crate) use self::file::{FileRecords, RecordOptions};
pub(crate) use self::table::BlockTable;

pub(crate) use self::record::{
    Anchor, AnchorIx, BlockEntry, BlockIx, BlockLink, ClassIx, ClassKey, ComponentLink,
    ComponentPlace, DistantComponent, InstanceIx, InstanceRecord, Labels, NodeIx, NodeRecord, Role,
    RootOrder, UNREADABLE, nearby,
};
#[cfg(feature = "internals")]
pub(crate) use self::text::{assert_block_readers_agree, assert_override_readers_agree};
pub(crate) use self::tree_override::{TreeOverride, TreeProperty};
