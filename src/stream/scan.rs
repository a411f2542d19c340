//! Blocks, on all threads.

use std::ops::Range;

use super::block::Block;
use super::site::BlockSite;
use crate::base::{Error, Progress, Result};
use crate::blocks::{BlockScan, ScanBatch, ScannedBlock};
use crate::files::Input;
use crate::unity::{Diagnostic, Grouper, line};

/// What was made of a block, with the block's line in its run and its bytes.
type Mapped<T> = (T, u64, Range<u64>);

impl Input {
    /// Runs `map` on the blocks in parallel, and hands its results to `sink` in file order. Returns
    /// the damage that shows without parsing, such as a conflict marker or a broken header.
    ///
    /// The scan ends when `sink` fails. If that is with an error of a block's value, the error gets
    /// the line of that block. Threads wait for each other here, so neither closure may use rayon.
    ///
    /// ```
    /// let input = sceneskim::Input::open("testdata/sample/Assets/Scenes/Main.unity")?;
    /// let mut total = 0.0;
    /// let damage = input.scan(
    ///     |block| Some(block.field("m_Mass")?.as_f32()),
    ///     |mass| mass.map(|mass| total += mass),
    /// )?;
    /// assert_eq!((total, damage.len()), (40.0, 0));
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn scan<T: Send>(
        &self,
        map: impl Fn(Block<'_>) -> Option<T> + Sync,
        mut sink: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<Vec<Diagnostic>> {
        let (file, mut grouper) = (self.path(), Grouper::default());
        let drain = |batch: ScanBatch<Vec<Mapped<T>>>| {
            batch.problems.iter().for_each(|problem| grouper.add(problem, None));
            batch.output.into_iter().try_for_each(|(mapped, line, span)| {
                let is_in_block = |error: &Error| {
                    (error.file(), error.line()) == (Some(file), None)
                        && error.offset().is_some_and(|at| (span.start..=span.end).contains(&at))
                };
                sink(mapped).map_err(|error| match is_in_block(&error) {
                    true => error.at_line(line::or_zero(batch.first_line + line)),
                    false => error,
                })
            })
        };
        BlockScan::new(&Progress::new()).run(
            self,
            #[inline(always)]
            |(): &mut (), all: &mut Vec<_>, ScannedBlock { block, line, offset }| {
                let block = Block(BlockSite { block, file, offset, line: None });
                if let Some(mapped) = map(block) {
                    all.push((mapped, line, block.span()));
                }
                Ok(())
            },
            drain,
        )?;
        Ok(grouper.finish())
    }
}
