//! A pass over every block of a file that its caller drives, one block at a time.

use self_cell::self_cell;

use super::scan::{ScannedBlock, blocks_of};
use super::value::Stored;
use crate::base::{Progress, Result};
use crate::binary::{self, OwnedRun, SerializedFile};
use crate::files::{CHUNK_SIZE, ChunkPlan, Input};
use crate::unity::Problem;
use crate::unity::line::UNLINED;
use crate::yaml::{ChunkReader, OwnedChunk};

type ChunkBytes = Stored<OwnedChunk, OwnedRun>;
type ChunkBlocks<'a> = Vec<ScannedBlock<'a>>;

self_cell! {
    struct SplitChunk {
        owner: ChunkBytes,
        #[covariant]
        dependent: ChunkBlocks,
    }
}

pub(crate) struct BlockCursor {
    /// With a binary file, the number of its next run. `None` after the end or a failure.
    source: Option<Stored<ChunkReader, (SerializedFile, usize)>>,
    chunk: Option<SplitChunk>,
    /// Those of the chunk, by line.
    problems: Vec<Problem>,
    /// How many of the chunk's blocks, and of its problems, have been handed out.
    taken: (usize, usize),
    /// The first line of the next chunk.
    line: u64,
}

impl BlockCursor {
    pub(crate) fn new(input: &Input) -> Result<Self> {
        let (source, line) = match binary::open(input, CHUNK_SIZE)? {
            Some(file) => (Stored::Binary((file, 0)), UNLINED),
            None => (Stored::Text(ChunkReader::default()), 1),
        };
        let (chunk, problems, taken) = Default::default();
        let mut cursor = Self { source: Some(source), chunk, problems, taken, line };
        // So that a file of another format fails here, in either encoding.
        cursor.advance(input).map(|()| cursor)
    }

    /// The next block with its final line, or the next problem.
    pub(crate) fn next(
        &mut self,
        input: &Input,
    ) -> Result<Option<Result<ScannedBlock<'_>, &Problem>>> {
        while self.taken == (self.blocks().len(), self.problems.len()) {
            if self.source.is_none() {
                return Ok(None);
            }
            self.advance(input)?;
        }
        let blocks = self.chunk.as_ref().map_or(&[][..], |chunk| chunk.borrow_dependent());
        let block = blocks.get(self.taken.0);
        let is_due = |problem: &&Problem| block.is_none_or(|block| problem.line < block.line);
        if let Some(problem) = self.problems.get(self.taken.1).filter(is_due) {
            self.taken.1 += 1;
            return Ok(Some(Err(problem)));
        }
        self.taken.0 += 1;
        Ok(block.copied().map(Ok))
    }

    fn blocks(&self) -> &[ScannedBlock<'_>] {
        self.chunk.as_ref().map_or(&[], |chunk| chunk.borrow_dependent())
    }

    fn advance(&mut self, input: &Input) -> Result<()> {
        let (spent, progress) = (self.chunk.take().map(SplitChunk::into_owner), Progress::new());
        (self.problems, self.taken) = Default::default();
        let plan = ChunkPlan {
            chunk_size: CHUNK_SIZE,
            whole: &|_, _| true,
            ahead: 0,
            progress: &progress,
        };
        let Some(mut source) = self.source.take() else { return Ok(()) };
        let next = match &mut source {
            Stored::Text(reader) => {
                let spare = if let Some(Stored::Text(it)) = spent { it.buffer } else { Vec::new() };
                reader.next(input, plan, spare).map(|next| next.map(Stored::Text))
            }
            Stored::Binary((file, number)) => {
                *number += 1;
                file.run(input, *number - 1).map(|next| next.map(Stored::Binary))
            }
        };
        let Some(bytes) = input.check_unchanged().and(next)? else { return Ok(()) };
        self.source = Some(source);
        self.chunk = Some(SplitChunk::new(bytes, |bytes| {
            let chunk = match bytes {
                Stored::Text(owned) => Stored::Text(owned.chunk()),
                Stored::Binary(owned) => Stored::Binary(owned.chunk()),
            };
            let (mut blocks, first_line) = (Vec::new(), self.line);
            let found = blocks_of(chunk, |scanned| {
                blocks.push(ScannedBlock { line: first_line + scanned.line, ..scanned });
                Ok(())
            });
            self.problems = found.placed(&mut self.line);
            blocks
        }));
        Ok(())
    }
}
