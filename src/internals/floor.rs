//! The least that a reader of scenes can do. It shares only the mapping with the real one, so that
//! a slower library does not make a slower floor.

use std::fs::File;
use std::io;
use std::path::Path;

use memchr::memmem::Finder;
use rayon::prelude::*;

use crate::cli::signals::guard_mapping;
use crate::input::Map;

const HEADER: &[u8] = b"\n--- !u!";
const STEP: usize = 4 << 20;

/// Counts a file's blocks. Like the command, this installs a handler for `SIGBUS`.
pub fn count_headers(path: &Path) -> io::Result<usize> {
    let (map, finder) = (Map::new(&File::open(path)?, guard_mapping(path))?, Finder::new(HEADER));
    let counts = (0..map.len()).into_par_iter().step_by(STEP).map(|start| {
        let pages = start..map.len().min(start + STEP);
        map.populate(pages.clone());
        let count =
            finder.find_iter(&map[start..map.len().min(pages.end + HEADER.len() - 1)]).count();
        map.release(pages);
        count
    });
    Ok(counts.sum())
}
