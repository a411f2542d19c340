//! How a pass over a file is shared out, whatever the encoding.

use crate::base::Progress;

/// The largest chunk size. Records pack their offset within a chunk into 21 bits.
pub(crate) const CHUNK_SIZE: usize = 1 << 20;

/// The chunk that holds a header also holds this much of its block.
pub(crate) const HEAD: usize = 16 << 10;

/// How to cut an input.
#[derive(Clone, Copy)]
pub(crate) struct ChunkPlan<'a> {
    pub(crate) chunk_size: usize,
    /// Whether a long block is needed whole, given its class and the [`HEAD`] bytes that are
    /// promised of any.
    pub(crate) whole: &'a (dyn Fn(u32, &[u8]) -> bool + Sync),
    /// How many results per thread may wait for the sink.
    pub(crate) ahead: usize,
    pub(crate) progress: &'a Progress,
}
