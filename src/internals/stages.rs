//! The stages of loading and writing a scene, one at a time.

use std::io::Write;

use crate::base::{IdIndex, Progress, Result};
use crate::blocks::{BlockScan, ScannedBlock};
use crate::files::CHUNK_SIZE;
use crate::files::Input;
use crate::hierarchy::{LinkedFile, index_blocks};
use crate::output::dump;
use crate::records::{FileRecords, RecordOptions};
use crate::scene::{Loader, Scene};

/// A file's blocks, reduced to the fields that the hierarchy needs.
pub struct Records(FileRecords);

/// The table from an ID to its block.
pub struct Index(IdIndex);

/// A file whose own links are resolved.
pub struct Linked(LinkedFile);

/// Splits a file into blocks, and calls `found` with each one's ID and class ID, in order.
pub fn headers(input: &Input, mut found: impl FnMut(i64, u32) + Send) -> Result<()> {
    let visit =
        |(): &mut (), headers: &mut Vec<_>, ScannedBlock { block, .. }: ScannedBlock<'_>| {
            headers.push((block.id().0, block.class_id()));
            Ok(())
        };
    BlockScan { whole: |_| false, ..BlockScan::new(&Progress::new()) }.run(input, visit, |batch| {
        batch.output.into_iter().for_each(|(id, class_id)| found(id, class_id));
        Ok(())
    })
}

/// Splits a file into blocks and parses their fields.
pub fn fields(input: &Input) -> Result<Records> {
    let request =
        RecordOptions { details: false, chunk_size: CHUNK_SIZE, progress: &Progress::new() };
    FileRecords::read(input, request).map(Records)
}

impl Records {
    /// Indexes the blocks by ID.
    pub fn index(&mut self) -> Index {
        Index(index_blocks(&mut self.0.blocks, &mut self.0.problems))
    }

    /// How many blocks `index` leads to.
    pub fn found_by(&self, index: &Index) -> usize {
        let (id, blocks) = (self.0.blocks.ids(), 0..self.0.blocks.starts.total() as u32);
        blocks.filter(|&block| index.0.get(id(block), id) == Some(block)).count()
    }

    /// Indexes the blocks, and resolves owners, parents and children.
    pub fn link(self) -> Linked {
        Linked(LinkedFile::new(self.0))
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
    dump::write(input, dump::Filter::default(), BlockScan::new(&Progress::new()), out).map(drop)
}
