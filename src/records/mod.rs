//! The hot pass: each chunk's blocks become small records in an arena, and the bytes are not
//! needed again. It knows nothing of other files.

mod builder;
mod chunk;
mod file;
mod table;
mod text;
mod tree_override;

pub(crate) use self::chunk::{
    BlockEntry, BlockLink, ChildLists, ChunkRecords, ClassKey, InstanceRecord, Labels, LinkRecords,
    Role, TransformRecord, UNREADABLE,
};
pub(crate) use self::file::{FileRecords, RecordOptions};
pub(crate) use self::table::BlockTable;
pub(crate) use self::text::Modification;
#[cfg(feature = "internals")]
pub(crate) use self::text::assert_override_readers_agree;
pub(crate) use self::tree_override::{TreeOverride, TreeProperty};
