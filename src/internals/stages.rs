//! The stages of loading and writing a scene, one at a time.

use std::io::Write;

use crate::error::Result;
use crate::index::IdIndex;
use crate::input::{CHUNK_SIZE, Input};
use crate::load::{Loader, Scene};
use crate::pass::{Pass, Reached};
use crate::progress::Progress;
use crate::scene::Request;
use crate::view::dump;

/// A file's blocks, reduced to the fields that the hierarchy needs.
pub struct Records(crate::scene::Records);

/// The table from an ID to its block.
pub struct Index(IdIndex);

/// A file whose own links are resolved.
pub struct Linked(crate::hierarchy::Linked);

/// Splits a file into blocks, and calls `found` with each one's ID and class ID, in order.
pub fn headers(input: &Input, mut found: impl FnMut(i64, u32) + Send) -> Result<()> {
    let visit = |(): &mut (), headers: &mut Vec<_>, Reached { block, .. }: Reached<'_>| {
        headers.push((block.id().0, block.class_id()));
        Ok(())
    };
    Pass { whole: |_| false, ..Pass::new(&Progress::new()) }.run(input, visit, |batch| {
        batch.output.into_iter().for_each(|(id, class_id)| found(id, class_id));
        Ok(())
    })
}

/// Splits a file into blocks and parses their fields.
pub fn fields(input: &Input) -> Result<Records> {
    let request = Request { details: false, chunk_size: CHUNK_SIZE, progress: &Progress::new() };
    crate::scene::Records::read(input, request).map(Records)
}

impl Records {
    /// Indexes the blocks by ID.
    pub fn index(&mut self) -> Index {
        Index(crate::hierarchy::index(&mut self.0.blocks, &mut self.0.problems))
    }

    /// How many blocks `index` leads to.
    pub fn found_by(&self, index: &Index) -> usize {
        let id = |block| self.0.blocks.id(block).0;
        let blocks = 0..self.0.blocks.numbering.total();
        blocks.filter(|&block| index.0.get(id(block), id) == Some(block)).count()
    }

    /// Indexes the blocks, and resolves owners, parents and children.
    pub fn link(self) -> Linked {
        Linked(crate::hierarchy::Linked::new(self.0))
    }
}

impl Linked {
    /// Lays the instances over their sources, and puts the nodes in order.
    pub fn arrange(self, loader: &Loader, input: Input) -> Result<Scene> {
        loader.arrange(self.0, input)
    }
}

/// Writes what `sceneskim dump` prints.
pub fn dump(input: &Input, out: &mut (dyn Write + Send)) -> Result<()> {
    dump::write(input, dump::Filter::default(), Pass::new(&Progress::new()), out).map(drop)
}
