//! Telling quickly whether a file has any of some guids.

use std::ops::ControlFlow;

use aho_corasick::AhoCorasick;
use foldhash::HashSet;

use crate::base::{Error, ErrorKind, Progress, Result};
use crate::files::Input;
use crate::unity::Guid;
use crate::yaml::CHUNK_SIZE;

pub(super) struct GuidSet {
    guids: HashSet<Guid>,
    finder: AhoCorasick,
}

impl GuidSet {
    pub(super) fn new(guids: impl IntoIterator<Item = Guid>) -> Result<Self> {
        let guids: HashSet<_> = guids.into_iter().collect();
        let finder = AhoCorasick::new(guids.iter().map(|guid| guid.to_hex()));
        let finder = finder.map_err(|error| Error::new(ErrorKind::Limit, error.to_string()))?;
        Ok(Self { guids, finder })
    }

    pub(super) fn has(&self, guid: Guid) -> bool {
        self.guids.contains(&guid)
    }

    pub(super) fn is_in(&self, text: &[u8]) -> bool {
        self.finder.is_match(text)
    }

    pub(super) fn is_in_file(&self, input: &Input, progress: &Progress) -> Result<bool> {
        let search = |_, window: &[u8], _| {
            Ok(if self.is_in(window) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        Ok(for_each_window(input, progress, search)?.is_break())
    }
}

/// Hands over a file a piece at a time: where the piece starts in the window, the window, and
/// where the piece ends. The margins hold any guid that touches the piece, and a byte beyond.
pub(super) fn for_each_window(
    input: &Input,
    progress: &Progress,
    mut each: impl FnMut(usize, &[u8], usize) -> Result<ControlFlow<()>>,
) -> Result<ControlFlow<()>> {
    const MARGIN: u64 = 256;
    for start in (0..input.size().unwrap_or(0)).step_by(CHUNK_SIZE) {
        progress.check()?;
        let lead = start.min(MARGIN);
        let window = input.copy(start - lead..start + CHUNK_SIZE as u64 + MARGIN)?;
        let lead = lead as usize;
        if each(lead, &window, window.len().min(lead + CHUNK_SIZE))?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}
