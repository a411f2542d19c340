//! Blocks, one at a time.

use std::fmt;

use super::block::Block;
use super::site::BlockSite;
use crate::base::{Error, Result};
use crate::blocks::{BlockCursor, ScannedBlock};
use crate::files::Input;
use crate::unity::line;

/// Hands out the blocks of an [`Input`] in order, on the caller's thread. It is no `Iterator`,
/// since each block borrows from it.
pub struct BlockReader {
    input: Input,
    cursor: BlockCursor,
}

impl Input {
    /// Reads the blocks one at a time. See the [module](crate::stream) for an example.
    ///
    /// Binary data from a pipe is first copied to a temporary file, as its objects are in no order.
    pub fn blocks(self) -> Result<BlockReader> {
        Ok(BlockReader { cursor: BlockCursor::new(&self)?, input: self })
    }
}

impl BlockReader {
    /// The next block, or `None` at the end.
    ///
    /// Damage that shows without parsing, such as a conflict marker or a broken header, comes as
    /// an error of the kind [`Malformed`](crate::ErrorKind::Malformed) after the block that it is
    /// in, and the next call goes on. Any other error is followed by the end.
    pub fn next_block(&mut self) -> Result<Option<Block<'_>>> {
        let file = self.input.path();
        let place = |ScannedBlock { block, line, offset }| {
            Block(BlockSite { block, file, offset, line: line::shown(line) })
        };
        let next = self.cursor.next(&self.input)?.transpose();
        next.map(|block| block.map(place)).map_err(|problem| Error::from(problem).in_file(file))
    }
}

impl fmt::Debug for BlockReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BlockReader").field("input", &self.input).finish_non_exhaustive()
    }
}
