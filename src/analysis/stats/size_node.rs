//! A part of a file, and the largest parts within it.

use std::cmp::Reverse;

use super::totals::Tally;
use crate::base::text::grouped;
use crate::hierarchy::{Node, Prefab};
use crate::unity::ObjectId;

/// Some of a file's bytes: a row of [`Stats`](crate::Stats).
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct SizeNode<'s> {
    /// What people call it.
    pub name: String,
    /// How many bytes of the file it takes.
    pub bytes: u64,
    /// Blocks, instances or objects, as its list has it.
    pub count: u64,
    /// What the bytes are.
    pub subject: SizeSubject<'s>,
    /// Set for instances and their sources.
    pub overrides: Option<u64>,
    /// The largest parts within it. If there are any, they add up to it.
    pub parts: Vec<SizeNode<'s>>,
}

/// What a [`SizeNode`] measures.
#[derive(Debug, Default)]
#[non_exhaustive]
pub enum SizeSubject<'s> {
    /// A class, a script, or siblings of one name.
    #[default]
    Group,
    /// What the other parts leave of the whole.
    Rest,
    /// The blocks that belong to no object, such as settings and embedded meshes.
    Outside,
    /// The instances of a source.
    Source(&'s Prefab),
    /// An object or an instance.
    Object(Node<'s>),
    /// One block.
    #[non_exhaustive]
    Block {
        /// Its ID.
        id: ObjectId,
        /// Its class or script.
        class: String,
        /// Counted from 1. A binary file has none, and gives 0.
        line: u64,
        /// The object that it belongs to.
        owner: Option<Node<'s>>,
    },
}

impl<'s> SizeNode<'s> {
    pub(crate) fn is_rest(&self) -> bool {
        matches!(self.subject, SizeSubject::Rest)
    }

    pub(crate) fn is_outside(&self) -> bool {
        matches!(self.subject, SizeSubject::Outside)
    }

    pub(super) fn rest(name: String, bytes: u64, count: u64) -> Self {
        Self { name, bytes, count, subject: SizeSubject::Rest, ..Self::default() }
    }

    pub(super) fn more(items: u64, bytes: u64, count: u64) -> Self {
        Self::rest(format!("{} more", grouped(items)), bytes, count)
    }

    /// The bytes and the count of several parts.
    pub(super) fn sum(sizes: &[Self]) -> (u64, u64) {
        sizes.iter().fold((0, 0), |(bytes, count), size| (bytes + size.bytes, count + size.count))
    }

    pub(super) fn of_tally(name: String, tally: &Tally, mut parts: Vec<Self>) -> Self {
        let (bytes, count) = Self::sum(&parts);
        if count > 0 && count < tally.count {
            parts.push(Self::more(tally.count - count, tally.bytes - bytes, tally.count - count));
        }
        Self { name, bytes: tally.bytes, count: tally.count, parts, ..Self::default() }
    }

    /// The sum of `parts`, of which the largest few are kept.
    pub(crate) fn of_largest(mut parts: Vec<Self>, keep: usize) -> Self {
        parts.sort_by(|a, b| (Reverse(a.bytes), &a.name).cmp(&(Reverse(b.bytes), &b.name)));
        let (bytes, count) = Self::sum(&parts);
        let cut = parts.split_off(keep.min(parts.len()));
        if !cut.is_empty() {
            let (bytes, count) = Self::sum(&cut);
            let overrides = cut.iter().map(|size| size.overrides).sum();
            parts.push(Self { overrides, ..Self::more(cut.len() as u64, bytes, count) });
        }
        Self { bytes, count, parts, ..Self::default() }
    }
}
