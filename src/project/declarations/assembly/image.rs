//! From the headers of a PE file to the streams of its metadata. The code is never read.

use std::ops::Range;

use crate::files::Input;

/// The most metadata that is read. That of .NET's largest library has a few megabytes.
const LARGEST_METADATA: u64 = 64 << 20;

/// The little-endian number of `len` bytes, at most four, at `at`.
pub(super) fn number(bytes: &[u8], at: usize, len: usize) -> Option<usize> {
    let digits = bytes.get(at..)?.get(..len)?.iter().rev();
    Some(digits.fold(0, |number, &byte| number << 8 | usize::from(byte)))
}

/// The metadata of a file (II.25). A native library has none.
pub(super) fn metadata(input: &Input) -> Option<Vec<u8>> {
    const SECTION: usize = 40;
    const CLI_DIRECTORY: usize = 14;
    let read = |at: usize, len: usize| {
        let (at, len) = (at as u64, Some(len as u64).filter(|&len| len <= LARGEST_METADATA)?);
        input.copy(at..at + len).ok().filter(|bytes| bytes.len() as u64 == len)
    };
    let start = number(&read(0, 64).filter(|dos| dos.starts_with(b"MZ"))?, 60, 4)?;
    let file = read(start, 24).filter(|file| file.starts_with(b"PE\0\0"))?;
    let (sections, optional_len) = (number(&file, 6, 2)?, number(&file, 20, 2)?);
    let headers = read(start.checked_add(24)?, optional_len + sections * SECTION)?;
    let (optional, sections) = headers.split_at(optional_len);
    // A directory is an address in the loaded image, and a length.
    let directory = |header: &[u8], at: usize| {
        let address = number(header, at, 4)?;
        let offset = sections.chunks(SECTION).find_map(|section| {
            let within = address.checked_sub(number(section, 12, 4)?)?;
            (within < number(section, 16, 4)?)
                .then_some(number(section, 20, 4)?.checked_add(within)?)
        });
        read(offset?, number(header, at + 4, 4)?)
    };
    let directories = match number(optional, 0, 2)? {
        0x10b => 96,
        0x20b => 112,
        _ => return None,
    };
    directory(&directory(optional, directories + 8 * CLI_DIRECTORY)?, 8)
}

/// Where the stream of this name is in the metadata (II.24.2).
pub(super) fn stream(metadata: &[u8], name: &str) -> Option<Range<usize>> {
    metadata.starts_with(b"BSJB").then_some(())?;
    let mut at = number(metadata, 12, 4)?.checked_add(20)?;
    for _ in 0..number(metadata, at - 2, 2)? {
        let (start, len) = (number(metadata, at, 4)?, number(metadata, at + 4, 4)?);
        let own = metadata[at + 8..].split(|&byte| byte == 0).next()?;
        if own == name.as_bytes() {
            return Some(start..start.checked_add(len).filter(|&end| end <= metadata.len())?);
        }
        at += 8 + (own.len() + 1).next_multiple_of(4);
    }
    None
}
