//! Working on the chunks of an input in parallel.

use super::chunks::{Chunk, Cut, LOOKAHEAD};
use super::reader::{ChunkReader, OwnedChunk, expect_yaml, read_chunk};
use crate::base::Result;
use crate::base::parallel::{BufferPool, in_order};
use crate::files::{Access, ChunkPlan, Input, Residency};

impl Input {
    /// Runs `work` on the chunks of a Unity YAML file in parallel, and hands the results to
    /// `sink` in order. Neither may use rayon.
    pub(crate) fn for_each_chunk<State: Default, Output: Send>(
        &self,
        plan: ChunkPlan<'_>,
        work: impl Fn(&mut State, Chunk<'_>) -> Result<Output> + Sync,
        sink: impl FnMut(Output) -> Result<()> + Send,
    ) -> Result<()> {
        let work = |state: &mut State, bytes: &[u8], cut: Cut| {
            plan.progress.check()?;
            let chunk = cut.chunk(bytes);
            expect_yaml(self, bytes, cut)?;
            let output = work(state, chunk);
            plan.progress.advance(chunk.owned as u64);
            output
        };
        let numbers = 0..plan.count(self.size().unwrap_or(0));
        let outcome = match self.access() {
            Access::Stream(_) => {
                let (pool, mut reader) = (BufferPool::default(), ChunkReader::default());
                let chunks =
                    std::iter::from_fn(|| reader.next(self, plan, pool.take()).transpose());
                let work = |state: &mut State, next: Result<OwnedChunk>| {
                    let OwnedChunk { buffer, window, cut } = next?;
                    let output = work(state, &buffer[window], cut);
                    pool.give(buffer);
                    output
                };
                in_order(chunks, plan.ahead, work, sink)
            }
            Access::Positioned => {
                let work = |(buffer, state): &mut (Vec<u8>, State), number| {
                    let (len, cut) = read_chunk(self, plan, number, buffer)?;
                    work(state, &buffer[..len], cut)
                };
                in_order(numbers, plan.ahead, work, sink)
            }
            Access::Memory(bytes) => {
                let work = |state: &mut State, number| {
                    let mut rest = &bytes[plan.base(number) as usize..];
                    let cut = plan.cut(&mut rest, number)?;
                    work(state, rest, cut)
                };
                in_order(numbers, plan.ahead, work, sink)
            }
            Access::Mapped(map) => {
                let window = |number| {
                    let base = plan.base(number) as usize;
                    base..base + 1 + plan.chunk_size + LOOKAHEAD
                };
                let residency = Residency::new(map, numbers.clone().map(window));
                let work = |state: &mut State, number| {
                    residency.read(window(number), || {
                        let base = window(number).start;
                        match plan.cut(&mut &map[base..], number) {
                            Ok(cut) => (work(state, &map[base..], cut), base + cut.end),
                            Err(error) => (Err(error), base),
                        }
                    })
                };
                in_order(numbers, plan.ahead, work, sink)
            }
        };
        // A file that changed explains any other failure.
        self.check_unchanged().and(outcome)
    }
}
