//! The uncompressed start of a save's data.

use std::fmt;

use super::buffer::Compression;
use super::string::string;
use crate::base::{Cursor, Result};
use crate::geometry::layout::FormatTags;

/// The build of the game that wrote a save. It displays as `1.3.3f1`; later builds are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameVersion(u64);

impl GameVersion {
    /// The first build of `0.minor.patch`, alpha `increment`.
    pub(super) const fn alpha(minor: u64, patch: u64, increment: u64) -> Self {
        Self(minor << 52 | patch << 44 | 1 << 40 | increment << 32)
    }
}

impl fmt::Display for GameVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let field = |shift: u32, bits: u32| self.0 >> shift & ((1 << bits) - 1);
        let letter = "?abfpe".chars().nth(field(40, 4) as usize).unwrap_or('?');
        write!(f, "{}.{}.{}{letter}{}", field(58, 6), field(52, 6), field(44, 8), field(32, 8))
    }
}

pub(super) struct SaveHeader {
    pub(super) version: GameVersion,
    pub(super) compression: Compression,
    pub(super) tags: FormatTags,
    /// In the oldest saves all systems are in one buffer.
    pub(super) systems_share_a_buffer: bool,
}

impl SaveHeader {
    /// The data has no magic number, but starts with a short length and a version scheme. As the
    /// start of a record, that would be a coordinate below 1e-38.
    pub(super) fn is_plausible(bytes: &[u8]) -> bool {
        matches!(*bytes, [a, b, c, d, 0 | 1, ..]
            if (4..1 << 20).contains(&u32::from_le_bytes([a, b, c, d])))
    }

    /// Older builds end the header earlier.
    pub(super) fn read(data: &mut Cursor<'_>) -> Result<Self> {
        let mut header = data.block("the header")?;
        let version = read_version(&mut header)?;
        let systems_share_a_buffer = header.rest().is_empty();
        let compression = if systems_share_a_buffer {
            Compression::None
        } else {
            Compression::read(&mut header)?
        };
        let count = match header.rest() {
            [] => 0,
            _ => u16::from_le_bytes(header.bytes("the number of format tags")?),
        };
        let tags =
            (0..count).map(|_| string(&mut header, "a format tag")).collect::<Result<_>>()?;
        Ok(Self { version, compression, tags, systems_share_a_buffer })
    }
}

fn read_version(header: &mut Cursor<'_>) -> Result<GameVersion> {
    let (start, what) = (*header, "the game version");
    match header.bytes(what)? {
        [0] => header.take(3, what).map(|_| GameVersion(0)),
        [1] => Ok(GameVersion(u64::from_le_bytes(header.take(12, what)?.bytes(what)?))),
        [scheme] => Err(start.malformed(format!("unknown version scheme {scheme}"))),
    }
}
