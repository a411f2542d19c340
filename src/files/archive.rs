//! UnityFS, the archive in which a build may pack its files as `data.unity3d`.

use std::io::{Read, Write};
use std::ops::Range;

use lzma_rust2::LzmaReader;

use super::lfs;
use crate::base::{Cursor, Error, ErrorKind, Result};

pub(super) const SIGNATURE: &[u8] = b"UnityFS\0";

const DAMAGED: &str = "the archive is damaged or encrypted; build the player again";

/// No real data packs better, and this bounds what a small archive can unpack to.
const BEST_RATIO: u64 = 1024;
/// The most bytes that unpacking holds in memory. Unity's own LZ4 blocks have 128 KiB.
const LARGEST_BUFFER: u32 = 64 << 20;
/// Enough to list 50 GB of such blocks. It is read again for each file.
const LARGEST_DIRECTORY: u32 = 4 << 20;

const COMPRESSION: u32 = 0x3f;
const DIRECTORY_AT_END: u32 = 0x80;
const DATA_ALIGNS: u32 = 0x200;

/// Gives the bytes of a range of the archive, or as many as there are.
pub(crate) type ReadRange<'a> = &'a dyn Fn(Range<u64>) -> Result<Vec<u8>>;

pub(crate) struct Archive<'a> {
    read: ReadRange<'a>,
    blocks: Vec<PackedBlock>,
    /// Where each lies in the blocks, once they are unpacked and joined.
    pub(crate) files: Vec<(String, Range<u64>)>,
}

struct PackedBlock {
    start: u64,
    packed: u32,
    full: u32,
    flags: u32,
}

fn word(from: &mut Cursor<'_>, what: &str) -> Result<u32> {
    from.bytes(what).map(u32::from_be_bytes)
}

impl<'a> Archive<'a> {
    /// Reads the directory of an archive of `len` bytes.
    pub(crate) fn open(read: ReadRange<'a>, len: u64) -> Result<Self> {
        let header = read(0..256)?;
        if header.starts_with(lfs::POINTER) {
            return Err(lfs::only_a_pointer());
        }
        let mut from = Cursor::in_file(&header, 0, DAMAGED);
        if from.take(SIGNATURE.len(), "the signature")?.rest() != SIGNATURE {
            return Err(from.error(ErrorKind::Foreign, "this is no UnityFS archive"));
        }
        let version = word(&mut from, "the header")?;
        from.terminated("the header")?;
        let is_2019_4 = from.terminated("the version of Unity")?.starts_with(b"2019.4");
        from.take(8, "the header")?;
        let mut next = || word(&mut from, "the header");
        let (packed, full, flags) = (next()?, next()?, next()?);
        // Some releases of 2019.4 pad already. No packed directory starts with a zero.
        if version >= 7 || is_2019_4 && flags & COMPRESSION != 0 && from.rest().starts_with(&[0]) {
            from.align(16)?;
        }
        let after_header = from.offset() as u64;
        let (start, data) = match flags & DIRECTORY_AT_END {
            0 => (after_header, after_header + u64::from(packed)),
            _ => (len.saturating_sub(packed.into()), after_header),
        };
        if full > LARGEST_DIRECTORY {
            return Err(from.malformed(format!("the directory claims {full} bytes")));
        }
        let (block, mut directory) = (PackedBlock { start, packed, full, flags }, Vec::new());
        block.unpack(read, 0..full.into(), &mut directory)?;
        let data = data.next_multiple_of(if flags & DATA_ALIGNS == 0 { 1 } else { 16 });
        Self::list(read, from.unpacked(&directory), data)
    }

    fn list(read: ReadRange<'a>, mut from: Cursor<'_>, mut start: u64) -> Result<Self> {
        let (mut blocks, mut files) = (Vec::new(), Vec::new());
        from.take(16, "the directory")?;
        for _ in 0..word(&mut from, "the number of blocks")? {
            let (full, packed) = (word(&mut from, "a block")?, word(&mut from, "a block")?);
            let flags = u16::from_be_bytes(from.bytes("a block")?).into();
            blocks.push(PackedBlock { start, packed, full, flags });
            start += u64::from(packed);
        }
        for _ in 0..word(&mut from, "the number of files")? {
            let mut long = || from.bytes("a file").map(u64::from_be_bytes);
            let (start, len) = (long()?, long()?);
            word(&mut from, "a file")?;
            let name = String::from_utf8_lossy(from.terminated("a file's name")?).into();
            files.push((name, start..start.saturating_add(len)));
        }
        Ok(Self { read, blocks, files })
    }

    pub(super) fn find(&self, name: &str) -> Option<Range<u64>> {
        self.files.iter().find(|(own, _)| own == name).map(|(_, place)| place.clone())
    }

    /// Writes one of the [files](Self::files), and unpacks only its own blocks for that.
    pub(crate) fn unpack(&self, file: Range<u64>, out: &mut dyn Write) -> Result<()> {
        let mut at = 0;
        for block in &self.blocks {
            let part =
                file.start.saturating_sub(at)..file.end.saturating_sub(at).min(block.full.into());
            if !part.is_empty() {
                block.unpack(self.read, part, out)?;
            }
            at += u64::from(block.full);
        }
        if file.end > at {
            let error = Error::new(ErrorKind::Malformed, "a file lies past the archive's blocks");
            return Err(error.with_remedy(DAMAGED));
        }
        Ok(())
    }
}

impl PackedBlock {
    fn unpack(&self, read: ReadRange<'_>, part: Range<u64>, out: &mut dyn Write) -> Result<()> {
        let Self { start, packed, full, flags } = *self;
        let broken = |cause: &str| {
            let cause = format!("a block of {packed} bytes {cause}");
            Error::new(ErrorKind::Malformed, cause).with_remedy(DAMAGED).at_offset(start)
        };
        let stored = |range: Range<u64>| {
            let bytes = read(start + range.start..start + range.end)?;
            let is_whole = bytes.len() as u64 == range.end - range.start;
            is_whole.then_some(bytes).ok_or_else(|| broken("is cut off"))
        };
        let garbled = || broken(&format!("does not unpack to {full}"));
        match flags & COMPRESSION {
            _ if u64::from(full) > BEST_RATIO * u64::from(packed) => Err(garbled()),
            0 if full == packed => Ok(out.write_all(&stored(part)?)?),
            1 => {
                let bytes = stored(0..packed.into())?;
                let (&[properties, a, b, c, d], stream) =
                    bytes.split_first_chunk().ok_or_else(garbled)?;
                let window = u32::from_le_bytes([a, b, c, d]).min(full).min(LARGEST_BUFFER);
                let mut reader =
                    LzmaReader::new_with_props(stream, full.into(), properties, window, None)
                        .map_err(|_| garbled())?;
                // Only an error in writing is the system's.
                let (mut buffer, mut at) = (vec![0; 1 << 16], 0);
                while at < part.end {
                    let piece = &mut buffer[..(part.end - at).min(1 << 16) as usize];
                    reader.read_exact(piece).map_err(|_| garbled())?;
                    out.write_all(
                        piece.get(part.start.saturating_sub(at) as usize..).unwrap_or(&[]),
                    )?;
                    at += piece.len() as u64;
                }
                Ok(())
            }
            2 | 3 if full <= LARGEST_BUFFER => {
                let unpacked =
                    lz4_flex::block::decompress(&stored(0..packed.into())?, full as usize);
                let bytes =
                    unpacked.ok().filter(|it| it.len() == full as usize).ok_or_else(garbled)?;
                Ok(out.write_all(&bytes[part.start as usize..part.end as usize])?)
            }
            0 | 2 | 3 => Err(garbled()),
            other => Err(broken(&format!("has the unknown compression {other}"))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The properties, and `level` forty times as liblzma packs it.
    const LZMA: [u8; 23] = [
        93, 0, 0, 1, 0, 0, 54, 25, 75, 50, 233, 42, 255, 184, 239, 157, 131, 255, 255, 144, 102, 0,
        0,
    ];

    fn unpack(full: u32, part: Range<u64>) -> Result<Vec<u8>> {
        let read = |range: Range<u64>| Ok(LZMA[range.start as usize..range.end as usize].into());
        let (block, mut out) = (PackedBlock { start: 0, packed: 23, full, flags: 1 }, Vec::new());
        block.unpack(&read, part, &mut out).map(|()| out)
    }

    #[test]
    fn lzma_gives_the_part_that_is_asked_for_and_no_more_than_is_there() {
        assert_eq!(unpack(200, 192..200).unwrap(), b"vellevel");
        for full in [201, u32::MAX] {
            let error = unpack(full, 0..full.into()).unwrap_err().to_string();
            assert!(error.contains("does not unpack"), "{error}");
        }
    }
}
