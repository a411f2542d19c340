//! Laying a linked file's instances over their sources, and its nodes out in order.

mod arrange;
mod layout;
mod tree;

pub(crate) use self::tree::{ResolvedSource, Sources, Tree, TreeOptions};
