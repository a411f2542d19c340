//! A pass over every block of a file, for jobs that need more than the hierarchy keeps.

use super::block::Block;
use crate::base::{Progress, Result};
use crate::files::Input;
use crate::unity::{Cause, Problem, SyntaxError};
use crate::yaml::{CHUNK_SIZE, Chunk, ChunkPlan, Splitter};

/// A block that a [`BlockScan`] has reached.
#[derive(Clone, Copy)]
pub(crate) struct ScannedBlock<'a> {
    pub(crate) block: Block<'a>,
    /// The line of its header, to which [`ScanBatch::first_line`] must be added.
    pub(crate) line: u64,
    /// Where its header is in the input.
    pub(crate) offset: u64,
}

/// What came of a run of consecutive blocks.
pub(crate) struct ScanBatch<T> {
    pub(crate) output: T,
    pub(crate) first_line: u64,
    /// Sorted by line. These lines are final.
    pub(crate) problems: Vec<Problem>,
}

#[derive(Clone, Copy)]
pub(crate) struct BlockScan<'a> {
    /// Whether a block of this class is needed whole. Others may be cut off after 16 KiB.
    pub(crate) whole: fn(u32) -> bool,
    pub(crate) chunk_size: usize,
    pub(crate) progress: &'a Progress,
}

impl<'a> BlockScan<'a> {
    /// The size of the runs, unless another is asked for.
    pub(crate) const CHUNK_SIZE: usize = CHUNK_SIZE;

    /// A pass that hands out every block whole.
    pub(crate) fn new(progress: &'a Progress) -> Self {
        Self { whole: |_| true, chunk_size: CHUNK_SIZE, progress }
    }

    /// Runs `visit` on the blocks in parallel, each thread with a `State` and each run of blocks
    /// with an `Output`. Those reach `sink` in file order, with the faults that `visit` returned
    /// and those that show without parsing. Neither closure may use rayon.
    pub(crate) fn run<State: Default, Output: Default + Send>(
        self,
        input: &Input,
        visit: impl Fn(&mut State, &mut Output, ScannedBlock<'_>) -> Result<(), SyntaxError> + Sync,
        sink: impl FnMut(ScanBatch<Output>) -> Result<()> + Send,
    ) -> Result<()> {
        self.run_and_finish(input, visit, |_| {}, sink)
    }

    /// What `pick` makes of the blocks, in file order. Damage is passed over.
    pub(crate) fn collect<T: Send>(
        self,
        input: &Input,
        pick: impl Fn(Block<'_>) -> Option<T> + Sync,
    ) -> Result<Vec<T>> {
        let visit = |(): &mut (), picked: &mut Vec<T>, scanned: ScannedBlock<'_>| {
            picked.extend(pick(scanned.block));
            Ok(())
        };
        let mut all = Vec::new();
        self.run(input, visit, |batch| {
            all.extend(batch.output);
            Ok(())
        })?;
        Ok(all)
    }

    /// [`Self::run`], where the thread that made an `Output` also runs `finish` on it.
    pub(crate) fn run_and_finish<State: Default, Output: Default + Send>(
        self,
        input: &Input,
        visit: impl Fn(&mut State, &mut Output, ScannedBlock<'_>) -> Result<(), SyntaxError> + Sync,
        finish: impl Fn(&mut Output) + Sync,
        mut sink: impl FnMut(ScanBatch<Output>) -> Result<()> + Send,
    ) -> Result<()> {
        let work = |state: &mut State, chunk: Chunk<'_>| {
            let (mut output, mut problems) = (Output::default(), Vec::new());
            let (mut splitter, mut reported) = (Splitter::new(chunk), 0);
            loop {
                let next = splitter.next_quickly();
                let damage =
                    &splitter.damage[std::mem::replace(&mut reported, splitter.damage.len())..];
                problems.extend_from_slice(damage);
                let Some((block, line)) = next else { break };
                let (line, offset) = (line as u64, chunk.offset + block.offset() as u64);
                // A fault that follows from damage already reported would only repeat it.
                if let Err(error) =
                    visit(state, &mut output, ScannedBlock { block: block.into(), line, offset })
                    && damage.iter().all(|damage| damage.offset < block.offset() as u64)
                {
                    problems.push(block.problem(line, Cause::Text(error.fault), error.at));
                }
            }
            finish(&mut output);
            Ok((output, problems, splitter.newlines as u64, chunk.offset))
        };
        let Self { whole, chunk_size, progress } = self;
        let mut next_line = 1;
        let plan =
            ChunkPlan { chunk_size, whole: &|class_id, _| whole(class_id), ahead: 4, progress };
        input.for_each_chunk(plan, work, |(output, problems, newlines, offset)| {
            let first_line = next_line;
            next_line += newlines;
            let placed = problems.into_iter().map(|problem| problem.after(first_line, offset));
            let mut problems: Vec<_> = placed.collect();
            problems.sort_by_key(|problem| problem.line);
            sink(ScanBatch { output, first_line, problems })
        })
    }
}
