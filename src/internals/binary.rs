//! What the fuzz target of binary files needs beyond the public API.

use crate::base::Result;
use crate::files::Input;
use crate::files::archive::Archive;

/// Unpacks the first files of an archive, and returns the size of the largest.
pub fn unpacked_size(archive: &[u8]) -> Result<u64> {
    let input = Input::from_bytes("data.unity3d", archive);
    let read = |range| input.copy(range);
    let opened = Archive::open(&read, archive.len() as u64)?;
    opened.files.iter().take(4).try_fold(0, |largest, (_, place)| {
        let mut out = Vec::new();
        opened.unpack(place.clone(), &mut out)?;
        assert_eq!(out.len() as u64, place.end - place.start);
        Ok(largest.max(out.len() as u64))
    })
}
