//! Telling quickly whether a file or a block has any of some guids.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use foldhash::HashSet;
use memchr::memmem::Finder;
use rayon::prelude::*;

use super::block::Block;
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::binary;
use crate::files::{CHUNK_SIZE, Input};
use crate::unity::Guid;

const PIECE: usize = 1 << 20;

pub(crate) struct GuidSet {
    guids: HashSet<Guid>,
    finder: AhoCorasick,
    /// For a single guid, its longest run of decimal digits, which has no case.
    digits: Option<Finder<'static>>,
}

impl GuidSet {
    pub(crate) fn new(guids: impl IntoIterator<Item = Guid>) -> Result<Self> {
        let guids: HashSet<_> = guids.into_iter().collect();
        let finder = automaton(guids.iter().map(|guid| guid.to_hex()))?;
        let digits = guids.iter().next().filter(|_| guids.len() == 1).and_then(|guid| {
            let hex = guid.to_hex();
            let longest = hex.split(u8::is_ascii_alphabetic).max_by_key(|run| run.len())?;
            Some(Finder::new(longest).into_owned())
        });
        Ok(Self { guids, finder, digits })
    }

    pub(crate) fn has(&self, guid: Guid) -> bool {
        self.guids.contains(&guid)
    }

    /// Each of the guids in a block, and its offset. This parses nothing.
    pub(crate) fn places_in(&self, block: Block<'_>) -> impl Iterator<Item = (usize, Guid)> {
        let found = Guid::all_in(block.stored_text().unwrap_or_default())
            .filter(|&(_, guid)| self.has(guid));
        found.map(move |(at, guid)| (block.offset() + at, guid))
    }

    /// False only if the block has none of them.
    pub(crate) fn may_be_in(&self, block: Block<'_>) -> bool {
        block.stored_text().is_none_or(|text| self.is_in(text))
    }

    /// In either case. Folding the text first is faster than a search that ignores case.
    fn is_in(&self, text: &[u8]) -> bool {
        if self.digits.as_ref().is_some_and(|digits| digits.find(text).is_none()) {
            return false;
        }
        let mut folded = [0; 2048];
        (0..text.len()).step_by(folded.len() - Guid::DIGITS).any(|start| {
            let piece = &text[start..text.len().min(start + folded.len())];
            folded.iter_mut().zip(piece).for_each(|(out, byte)| *out = byte.to_ascii_lowercase());
            self.finder.is_match(&folded[..piece.len()])
        })
    }

    pub(crate) fn is_in_file(&self, input: &Input, progress: &Progress) -> Result<bool> {
        // A binary file has the guids of its references in its tables, if those are sound.
        let stored = || automaton(self.guids.iter().map(|guid| guid.to_stored()));
        let stored = binary::open(input, CHUNK_SIZE)?.map(|_| stored()).transpose()?;
        let has = |bytes: &[u8]| self.is_in(bytes) || stored.iter().any(|it| it.is_match(bytes));
        let found = windows(input)
            .into_par_iter()
            .with_min_len(8)
            .map(|number| Ok(has(&window(input, number, progress)?.0)));
        found.find_any(|found| !matches!(found, Ok(false))).unwrap_or(Ok(false))
    }
}

fn automaton(patterns: impl Iterator<Item = impl AsRef<[u8]>>) -> Result<AhoCorasick> {
    AhoCorasick::new(patterns).map_err(|error| Error::new(ErrorKind::Limit, error.to_string()))
}

impl Block<'_> {
    /// False only if none of its references has a guid. This parses nothing.
    pub(crate) fn may_refer_to_asset(self) -> bool {
        static KEY: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new("guid"));
        self.stored_text().is_none_or(|text| KEY.find(text).is_some())
    }
}

/// The numbers of the pieces in which a file is searched.
pub(crate) fn windows(input: &Input) -> Range<usize> {
    0..input.size().unwrap_or(0).div_ceil(PIECE as u64) as usize
}

/// A piece with its margins, and where in those it lies. The margins hold any guid that touches
/// the piece, and a byte beyond.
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
