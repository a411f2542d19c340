//! The least that a reader of scenes can do. It shares only the mapping with the real one, so that
//! a slower library does not make a slower floor.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use memchr::memmem::Finder;
use rayon::prelude::*;

use crate::cli::signals::guard_mapping;
use crate::files::Map;

const HEADER: &[u8] = b"\n--- !u!";
const STEP: usize = 4 << 20;

/// Small enough for the buffer to stay in the processor's cache.
const READ_STEP: usize = 256 << 10;

/// Counts a file's blocks by mapping it. Like the command, this installs a handler for `SIGBUS`.
pub fn count_mapped(path: &Path) -> io::Result<usize> {
    let (map, lookup) = (Map::new(&File::open(path)?, guard_mapping(path))?, Finder::new(HEADER));
    let counts = (0..map.len()).into_par_iter().step_by(STEP).map(|start| {
        let pages = start..map.len().min(start + STEP);
        map.populate(pages.clone());
        let count =
            lookup.find_iter(&map[start..map.len().min(pages.end + HEADER.len() - 1)]).count();
        map.release(pages);
        count
    });
    Ok(counts.sum())
}

/// Counts a file's blocks by reading it, which some systems do faster.
pub fn count_read(path: &Path) -> io::Result<usize> {
    let (size, lookup) = (path.metadata()?.len() as usize, Finder::new(HEADER));
    let open = || (File::open(path), vec![0; READ_STEP + HEADER.len() - 1]);
    let counts =
        (0..size).into_par_iter().step_by(READ_STEP).map_init(open, |(file, buffer), at| {
            let file = file.as_mut().map_err(|error| io::Error::from(error.kind()))?;
            let length = buffer.len().min(size - at);
            file.seek(SeekFrom::Start(at as u64))?;
            file.read_exact(&mut buffer[..length])?;
            Ok(lookup.find_iter(&buffer[..length]).count())
        });
    counts.sum()
}
