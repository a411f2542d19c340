//! Which asset of a project uses which, and what a build starts from.
//!
//! An edge is a guid, wherever in a file or its `.meta` it stands, or a mention by path or name.
//! The graph knows only that an edge is there. `refs` parses a file to say where.

mod edges;
mod graph;
mod mode;
mod reach;
mod root_kind;
mod roots;
mod unused;

pub(crate) use self::graph::Graph;
pub(crate) use self::mode::{SearchMode, has_hierarchy};
pub(crate) use self::reach::scenes_reached;
pub use self::unused::{Chain, Unused, UnusedAsset};
