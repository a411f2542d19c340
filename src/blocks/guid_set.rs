//! Telling quickly whether a file or a block has any of some guids.

use std::sync::{LazyLock, OnceLock};

use aho_corasick::AhoCorasick;
use foldhash::HashSet;
use memchr::memmem::Finder;
use rayon::prelude::*;

use super::block::Block;
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::binary;
use crate::files::{CHUNK_SIZE, Input, window, windows};
use crate::unity::{FileId, Guid};

pub(crate) struct GuidSet {
    guids: HashSet<Guid>,
    /// Finds them in a binary file, which has them as bytes and in strings without an end.
    stored: OnceLock<Result<AhoCorasick, aho_corasick::BuildError>>,
    /// For a single guid, its longest run of decimal digits, which has no case.
    digits: Option<Finder<'static>>,
}

impl GuidSet {
    pub(crate) fn new(guids: impl IntoIterator<Item = Guid>) -> Self {
        let guids: HashSet<_> = guids.into_iter().collect();
        let digits = guids.iter().next().filter(|_| guids.len() == 1).and_then(|guid| {
            let hex = guid.to_hex();
            let longest = hex.split(u8::is_ascii_alphabetic).max_by_key(|run| run.len())?;
            Some(Finder::new(longest).into_owned())
        });
        Self { guids, stored: OnceLock::new(), digits }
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

    fn is_in(&self, text: &[u8]) -> bool {
        self.digits.as_ref().is_none_or(|digits| digits.find(text).is_some())
            && Guid::all_in(text).any(|(_, guid)| self.has(guid))
    }

    pub(crate) fn is_in_file(&self, input: &Input, progress: &Progress) -> Result<bool> {
        // A binary file has the guids of its references in its tables, if those are sound.
        let stored = binary::open(input, CHUNK_SIZE)?.map(|_| {
            let forms = self
                .guids
                .iter()
                .flat_map(|guid| [guid.to_stored().to_vec(), guid.to_hex().to_vec()]);
            let built = self.stored.get_or_init(|| AhoCorasick::new(forms)).as_ref();
            built.map_err(|error| Error::new(ErrorKind::Limit, error.to_string()))
        });
        let stored = stored.transpose()?;
        let has = |bytes: &[u8]| self.is_in(bytes) || stored.is_some_and(|it| it.is_match(bytes));
        let found = windows(input)
            .into_par_iter()
            .with_min_len(8)
            .map(|number| Ok(has(&window(input, number, progress)?.0)));
        found.find_any(|found| !matches!(found, Ok(false))).unwrap_or(Ok(false))
    }
}

impl Block<'_> {
    /// False only if none of its references has a guid. This parses nothing.
    pub(crate) fn may_refer_to_asset(self) -> bool {
        static KEY: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new("guid"));
        self.stored_text().is_none_or(|text| KEY.find(text).is_some())
    }
}

/// For the guid at `at` of a text that is not parsed: what precedes it on its line, and the object
/// that is named with it, or null. `None` where a `.meta` file gives its own asset's guid.
pub(crate) fn use_in_text(text: &[u8], at: usize, is_meta: bool) -> Option<(&[u8], FileId)> {
    const REACH: usize = 200;
    let (before, rest) =
        (&text[at.saturating_sub(REACH)..at], &text[at..text.len().min(at + REACH)]);
    let line = &before[memchr::memrchr(b'\n', before).map_or(0, |end| end + 1)..];
    (!(is_meta && line.starts_with(b"guid:")))
        .then(|| (line, file_id_beside(before, rest).unwrap_or(FileId::NULL)))
}

/// The ID of the reference whose guid starts `rest`, on whichever side of the guid it is.
fn file_id_beside(before: &[u8], rest: &[u8]) -> Option<FileId> {
    let head = before.strip_suffix(b"guid: ")?;
    let head = str::from_utf8(&head[memchr::memrchr(b'{', head)? + 1..]).ok()?;
    let tail =
        rest.split(|byte| b"}\n".contains(byte)).next().and_then(|it| str::from_utf8(it).ok());
    let mut members = head.split(',').chain(tail.unwrap_or("").split(','));
    members.find_map(|member| member.trim().strip_prefix("fileID: ")?.parse().ok()).map(FileId)
}
