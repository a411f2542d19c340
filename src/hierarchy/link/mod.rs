//! Resolving the IDs within one file. This needs no other file.

mod anchors;
mod linked;
mod lookup;
mod node_links;
mod owners;
mod parents;
mod unlisted;

pub(crate) use self::linked::LinkedFile;
#[cfg(feature = "internals")]
pub(crate) use self::lookup::index_blocks;
pub use self::node_links::Orphan;
pub(crate) use self::node_links::{Addition, Attachment, NodeLinks, Parent};
