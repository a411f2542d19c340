//! The two identifiers of Unity's files.

use std::fmt;
use std::str::FromStr;

use crate::base::{Error, ErrorKind};

/// The number of a block within its file. Zero is the null reference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub i64);

impl FileId {
    /// The ID of nothing.
    pub const NULL: Self = Self(0);

    /// Whether this is the null reference.
    pub fn is_null(self) -> bool {
        self.0 == 0
    }

    /// Whether it is the ID of an asset's main object, and so tells its class.
    pub(crate) fn is_main(self) -> bool {
        self.0 % super::class::IDS_PER_CLASS == 0 && (1..1 << 31).contains(&self.0)
    }

    /// The ID that files further out use for this object of a source, when a prefab holds the
    /// source through `instance`.
    pub(crate) fn nested_in(self, instance: Self) -> Self {
        Self((self.0 ^ instance.0) & i64::MAX)
    }
}

impl fmt::Display for FileId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The identity of an asset within a project: 32 hex digits, kept in its `.meta` file.
///
/// ```
/// let guid: sceneskim::Guid = "61C90D40290000000000000000000001".parse()?;
/// assert_eq!(guid.to_string(), "61c90d40290000000000000000000001");
/// # Ok::<(), sceneskim::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Guid([u8; 16]);

const IS_HEX: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < table.len() {
        table[byte] = (byte as u8).is_ascii_hexdigit();
        byte += 1;
    }
    table
};

impl Guid {
    pub(crate) const DIGITS: usize = 32;

    /// Whether the guid names resources built into Unity, which have no file.
    pub fn is_builtin(self) -> bool {
        u128::from_be_bytes(self.0) & !(0xf << 60) == 0
    }

    pub(crate) fn is_null(self) -> bool {
        self.0 == [0; 16]
    }

    /// A binary file has the two digits of each byte the other way round.
    pub(crate) fn from_stored(bytes: [u8; 16]) -> Self {
        Self(bytes.map(|byte| byte.rotate_left(4)))
    }

    pub(crate) fn to_stored(self) -> [u8; 16] {
        Self::from_stored(self.0).0
    }

    #[inline]
    pub(crate) fn from_hex(hex: &[u8]) -> Option<Self> {
        let hex: &[u8; 32] = hex.try_into().ok()?;
        // No early exit, so that both loops compile to a few vector instructions.
        let valid = hex.iter().fold(true, |valid, digit| valid & digit.is_ascii_hexdigit());
        let nibble = |digit: u16| (digit & 0xf) + 9 * (digit >> 6 & 1);
        let mut bytes = [0; 16];
        for (byte, pair) in bytes.iter_mut().zip(hex.as_chunks().0) {
            let pair = u16::from_le_bytes(*pair);
            *byte = (nibble(pair) << 4 | nibble(pair >> 8)) as u8;
        }
        valid.then_some(Self(bytes))
    }

    /// Each run of exactly 32 hex digits in `text`, with its offset.
    pub(crate) fn all_in(text: &[u8]) -> impl Iterator<Item = (usize, Self)> {
        // A guid that starts at `at` ends in a digit, and most bytes are none. So each look at the
        // end moves on by nearly a guid's length.
        let (mut at, is_other) = (0, |byte: &u8| !IS_HEX[usize::from(*byte)]);
        std::iter::from_fn(move || {
            loop {
                let run = text.get(at..at + Self::DIGITS)?;
                if let Some(other) = run.iter().rposition(is_other) {
                    at += other + 1;
                    continue;
                }
                let (start, rest) = (at, &text[at + Self::DIGITS..]);
                let excess = rest.iter().position(is_other).unwrap_or(rest.len());
                at += Self::DIGITS + excess + 1;
                if excess == 0 {
                    return Some((start, Self::from_hex(run)?));
                }
            }
        })
    }

    pub(crate) fn to_hex(self) -> [u8; 32] {
        let digit = |nibble: u8| nibble + if nibble < 10 { b'0' } else { b'a' - 10 };
        let mut hex = [0; 32];
        for (pair, byte) in hex.as_chunks_mut().0.iter_mut().zip(self.0) {
            *pair = [digit(byte >> 4), digit(byte & 0xf)];
        }
        hex
    }
}

impl FromStr for Guid {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_hex(text.as_bytes()).ok_or_else(|| {
            Error::new(ErrorKind::Usage, format!("`{text}` is not a guid"))
                .with_remedy("give the 32 hex digits from the asset's .meta file")
        })
    }
}

impl fmt::Display for Guid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.to_hex()))
    }
}

impl fmt::Debug for Guid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Guid({self})")
    }
}

/// A pointer from a field to an object: `{fileID: 4, guid: …}`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Reference {
    /// The object's ID within its file.
    pub file_id: FileId,
    /// The asset that holds the object, or `None` for the file that holds the field.
    pub guid: Option<Guid>,
}
