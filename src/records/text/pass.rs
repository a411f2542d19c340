//! The loop over the blocks of a chunk.

use fearless_simd::{Level, Simd, dispatch};

use super::instance::path_filter;
use super::learnt::LearntScripts;
use super::pacer::Pacer;
use super::quick::QuickReader;
use super::reader::BlockReader;
use crate::records::builder::RecordBuilder;
use crate::records::record::BlockEntry;
use crate::yaml::simd::BEST;
use crate::yaml::{Block, Chunk, Splitter};

/// What a thread keeps from chunk to chunk.
#[derive(Default)]
pub(crate) struct TextPass {
    pub(in crate::records) out: RecordBuilder,
    scripts: LearntScripts,
    /// How many blocks the plain reader has had to read.
    pub(super) misses: usize,
}

impl TextPass {
    /// Reads a chunk into [`Self::out`], and returns how many newlines it has.
    pub(crate) fn read(&mut self, chunk: Chunk<'_>, details: bool) -> u64 {
        self.read_with(*BEST, true, chunk, details)
    }

    /// Without `quick`, every block goes to the plain reader.
    pub(super) fn read_with(
        &mut self,
        level: Level,
        quick: bool,
        chunk: Chunk<'_>,
        details: bool,
    ) -> u64 {
        if self.out.classes.is_crowded() {
            (self.out.classes, self.scripts) = Default::default();
        }
        // All that is inlined below is compiled once for each set of instructions.
        dispatch!(level, simd => self.read_blocks(simd, quick, chunk, details))
    }

    #[inline(always)]
    fn read_blocks<S: Simd>(
        &mut self,
        simd: S,
        quick: bool,
        chunk: Chunk<'_>,
        details: bool,
    ) -> u64 {
        let mut splitter = Splitter::new(chunk);
        let mut pacer = Pacer::default();
        splitter.filter = Some(path_filter(details));
        loop {
            while quick && let Some((block, line)) = splitter.next_if_usual(simd) {
                let end = block.offset() + block.bytes().len();
                pacer.follow(block.bytes());
                pacer.step();
                let Self { out, scripts, .. } = self;
                let reader = QuickReader {
                    simd,
                    chunk: chunk.bytes,
                    out,
                    scripts,
                    pacer: &mut pacer,
                    details,
                };
                // The block that ends the file may be cut off, which only the plain reader sees.
                if end == chunk.bytes.len() || reader.read(block, line, &splitter).is_none() {
                    self.read_plainly(chunk, block, line, splitter.marks(block), details);
                }
            }
            let Some((block, line)) = splitter.next() else { break };
            self.read_plainly(chunk, block, line, splitter.marks(block), details);
        }
        self.out.problems.append(&mut splitter.damage);
        splitter.newlines as u64
    }

    #[inline(never)]
    fn read_plainly(
        &mut self,
        chunk: Chunk<'_>,
        block: Block<'_>,
        line: usize,
        marks: &[usize],
        details: bool,
    ) {
        let end = block.offset() + block.bytes().len();
        let is_last = chunk.ends_input && end == chunk.bytes.len();
        let role = BlockReader::new(&mut self.out, details, is_last).read(block, line, marks);
        self.out.entries.push(BlockEntry::new(block.id(), block.offset(), line).with(role));
        self.misses += 1;
    }
}
