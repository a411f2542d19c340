//! Where the bytes of a file go.
//!
//! Each answer is a tree of [`SizeNode`]s, cut down to its largest parts. What is cut is summed in
//! one more part, so the parts of a part always add up to it.

mod breakdown;
mod size_node;
mod stats;
mod subtrees;
mod totals;

#[cfg(feature = "cli")]
pub(crate) use self::breakdown::{Breakdown, Limits};
pub use self::size_node::{SizeNode, SizeSubject};
pub use self::stats::Stats;
