//! Where the bytes of a file go.
//!
//! Each answer is a tree of [`SizeNode`]s, cut down to its largest parts. What is cut is summed in
//! one more part, so the parts of a part always add up to it.

mod size_node;
mod stats;
mod subtrees;
mod totals;

pub(crate) use self::size_node::{SizeNode, SizeSubject};
pub(crate) use self::stats::{Limits, Stats};
