//! A pass over every block of a file, for jobs that need more than the hierarchy keeps.

use super::block::Block;
use super::value::Stored;
use crate::base::{Progress, Result};
use crate::files::{CHUNK_SIZE, ChunkPlan, Input};
use crate::unity::line::UNLINED;
use crate::unity::{Problem, SyntaxError};
use crate::{binary, yaml};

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
    /// Whether a block of this class is needed whole. Others may be cut off after 16 KiB, or
    /// lack their fields.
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
        let Self { whole, chunk_size, progress } = self;
        let plan =
            ChunkPlan { chunk_size, whole: &|class_id, _| whole(class_id), ahead: 4, progress };
        let file = binary::open(input, chunk_size)?;
        let mut next_line = if file.is_some() { UNLINED } else { 1 };
        let place = |(output, faults): (Output, ChunkFaults)| {
            let first_line = next_line;
            sink(ScanBatch { output, first_line, problems: faults.placed(&mut next_line) })
        };
        let work = |state: &mut State, chunk: StoredChunk<'_>| {
            let mut output = Output::default();
            let faults = blocks_of(
                chunk,
                #[inline(always)]
                |scanned| visit(state, &mut output, scanned),
            );
            finish(&mut output);
            Ok((output, faults))
        };
        match file {
            None => input.for_each_chunk(plan, |state, it| work(state, Stored::Text(it)), place),
            Some(file) => {
                file.for_each_chunk(input, plan, |state, it| work(state, Stored::Binary(it)), place)
            }
        }
    }
}

type StoredChunk<'a> = Stored<yaml::Chunk<'a>, binary::ObjectChunk<'a>>;

/// What is wrong in a chunk, counted from its start.
pub(super) struct ChunkFaults {
    problems: Vec<Problem>,
    lines: usize,
    offset: u64,
}

impl ChunkFaults {
    /// The problems by their lines in the file. `line` moves from this chunk's first to the next's.
    pub(super) fn placed(self, line: &mut u64) -> Vec<Problem> {
        let placed = self.problems.into_iter().map(|problem| problem.after(*line, self.offset));
        let mut problems: Vec<_> = placed.collect();
        problems.sort_by_key(|problem| problem.line);
        *line += self.lines as u64;
        problems
    }
}

#[inline(always)]
pub(super) fn blocks_of<'a>(
    chunk: StoredChunk<'a>,
    visit: impl FnMut(ScannedBlock<'a>) -> Result<(), SyntaxError>,
) -> ChunkFaults {
    let mut problems = Vec::new();
    let (lines, offset) = match chunk {
        Stored::Text(chunk) => (text_blocks(chunk, &mut problems, visit), chunk.offset),
        Stored::Binary(chunk) => (objects(chunk, &mut problems, visit), chunk.offset),
    };
    ChunkFaults { problems, lines, offset }
}

/// Visits the blocks of a chunk, and returns how many lines it has.
#[inline(always)]
fn text_blocks<'a>(
    chunk: yaml::Chunk<'a>,
    problems: &mut Vec<Problem>,
    mut visit: impl FnMut(ScannedBlock<'a>) -> Result<(), SyntaxError>,
) -> usize {
    let (mut splitter, mut reported) = (yaml::Splitter::new(chunk), 0);
    let mut run = Vec::new();
    loop {
        splitter.next_run(&mut run);
        let damage = &splitter.damage[std::mem::replace(&mut reported, splitter.damage.len())..];
        problems.extend_from_slice(damage);
        if run.is_empty() {
            return splitter.newlines;
        }
        for &(block, line) in &run {
            let (block, line, start) = (Block::from(block), line as u64, block.offset() as u64);
            // A fault that follows from damage already reported would only repeat it.
            let is_last = || run.last().is_some_and(|last| last.1 as u64 == line);
            if let Err(error) = visit(ScannedBlock { block, line, offset: chunk.offset + start })
                && !(is_last() && damage.iter().any(|damage| damage.offset >= start))
            {
                problems.push(block.problem(line, error));
            }
        }
    }
}

/// The same in a binary file, where each object counts as a line.
fn objects<'a>(
    chunk: binary::ObjectChunk<'a>,
    problems: &mut Vec<Problem>,
    mut visit: impl FnMut(ScannedBlock<'a>) -> Result<(), SyntaxError>,
) -> usize {
    for (object, line) in chunk.objects().zip(0..) {
        let (object, misfit) = object.checked();
        let block = Block(Stored::Binary(object));
        let fault = visit(ScannedBlock { block, line, offset: object.start() }).err();
        let fault = misfit.or(fault).filter(|_| !object.is_cut());
        let start = object.start() - chunk.offset;
        problems.extend(fault.map(|error| block.problem(line, error).after(0, start)));
    }
    chunk.objects().len()
}
