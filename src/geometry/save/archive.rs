//! The ZIP file around a save.

use std::io;

use zip::{CompressionMethod, ZipArchive};

use crate::base::{Cursor, Error, ErrorKind, Result};

pub(super) const SIGNATURE: &[u8] = b"PK\x03\x04";

pub(super) const DAMAGED: &str = "the save is damaged, or from a game version that is not known \
    here; try another copy, or an earlier save";

/// The entry that holds the city or map, borrowed from the archive.
pub(super) fn data_entry(bytes: &[u8]) -> Result<Cursor<'_>> {
    let damaged = |offset: u64, cause: String| {
        Error::new(ErrorKind::Malformed, cause).with_remedy(DAMAGED).at_offset(offset)
    };
    let broken = |error| {
        damaged(bytes.len() as u64, format!("the archive is cut short or broken ({error})"))
    };
    let mut archive = ZipArchive::new(io::Cursor::new(bytes)).map_err(broken)?;
    let number = find_data(&archive)?;

    let entry = archive.by_index_raw(number).map_err(broken)?;
    if entry.compression() != CompressionMethod::Stored || entry.encrypted() {
        return Err(Error::new(ErrorKind::Foreign, "this archive was repacked or encrypted")
            .with_remedy("unzip it, and give the .SaveGameData file")
            .at_offset(entry.header_start()));
    }
    let size = |size: u64| usize::try_from(size).unwrap_or(usize::MAX);
    let (start, len) = (entry.data_start().unwrap_or(u64::MAX), entry.compressed_size());
    drop(entry);
    let mut file = Cursor::in_file(bytes, 0, DAMAGED);
    file.take(size(start), "the archive's header")?;
    let data = file.take(size(len), "the save's data")?;

    // The buffers have no checksums of their own; reading to the end checks the archive's.
    io::copy(&mut archive.by_index(number).map_err(broken)?, &mut io::sink())
        .map_err(|_| damaged(start, "the save's data does not match its checksum".into()))?;
    Ok(data)
}

fn find_data(archive: &ZipArchive<io::Cursor<&[u8]>>) -> Result<usize> {
    let is_data = |name: &[u8]| name.ends_with(b".SaveGameData") || name.ends_with(b".MapData");
    let mut found = archive.file_names_raw().enumerate().filter(|(_, name)| is_data(name));
    match (found.next(), found.next()) {
        (Some((number, _)), None) => Ok(number),
        (Some(_), Some(_)) => Err(Error::new(ErrorKind::Usage, "the archive holds several saves")
            .with_remedy("unzip it, and give one .SaveGameData file")),
        (None, _) => Err(Error::new(
            ErrorKind::Foreign,
            "the archive has no .SaveGameData or .MapData entry",
        )
        .with_remedy("give a saved city or map; asset packs hold no geometry records")),
    }
}
