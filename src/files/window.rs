//! Searching a file of any size a piece at a time.

use std::ops::Range;

use super::input::Input;
use crate::base::{Progress, Result};

const PIECE: usize = 1 << 20;

/// The numbers of the pieces.
pub(crate) fn windows(input: &Input) -> Range<usize> {
    0..input.size().unwrap_or(0).div_ceil(PIECE as u64) as usize
}

/// A piece with its margins, and where in those it lies. The margins hold any guid or file name
/// that touches the piece, and a byte beyond.
pub(crate) fn window(
    input: &Input,
    number: usize,
    progress: &Progress,
) -> Result<(Vec<u8>, Range<usize>)> {
    const MARGIN: u64 = 256;
    progress.check()?;
    let start = number as u64 * PIECE as u64;
    let lead = start.min(MARGIN);
    let window = input.copy(start - lead..start + PIECE as u64 + MARGIN)?;
    let piece = lead as usize..window.len().min(lead as usize + PIECE);
    Ok((window, piece))
}
