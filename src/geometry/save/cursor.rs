//! Reading the game's primitives, with errors that say where.

use crate::base::{Error, ErrorKind, Result};

/// The most entries in a table of types, archetypes or prefab names.
const MOST_ENTRIES: usize = 1 << 20;
/// The most UTF-16 units in a name. Many objects can share one, and each prints it.
const LONGEST_STRING: usize = 4096;

pub(super) const DAMAGED: &str = "the save is damaged, or from a game version that is not known \
    here; try another copy, or an earlier save";

/// The unread part of the file, or of a buffer.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    rest: &'a [u8],
    at: usize,
    /// For decompressed bytes, where in the file their buffer is.
    packed_at: Option<usize>,
}

impl<'a> Cursor<'a> {
    /// Bytes that lie at `at` in the file.
    pub(super) fn in_file(rest: &'a [u8], at: usize) -> Self {
        Self { rest, at, packed_at: None }
    }

    /// Bytes that were decompressed from the buffer at `packed_at` in the file.
    pub(super) fn unpacked(rest: &'a [u8], packed_at: usize) -> Self {
        Self { rest, at: 0, packed_at: Some(packed_at) }
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub(super) fn offset(&self) -> usize {
        self.at
    }

    pub(super) fn error(&self, kind: ErrorKind, cause: impl Into<String>) -> Error {
        let mut cause = cause.into();
        if self.packed_at.is_some() {
            cause += &format!(" (byte {} of this buffer, once decompressed)", self.at);
        }
        let offset = self.packed_at.unwrap_or(self.at);
        Error::new(kind, cause).with_remedy(DAMAGED).at_offset(offset as u64)
    }

    pub(super) fn malformed(&self, cause: impl Into<String>) -> Error {
        self.error(ErrorKind::Malformed, cause)
    }

    /// Splits off the next `len` bytes, which hold `what`.
    pub(super) fn take(&mut self, len: usize, what: &str) -> Result<Self> {
        let Some((taken, rest)) = self.rest.split_at_checked(len) else {
            let left = self.rest.len();
            return Err(self.malformed(format!("{what} needs {len} bytes, with {left} left")));
        };
        let taken = Self { rest: taken, ..*self };
        (self.rest, self.at) = (rest, self.at + len);
        Ok(taken)
    }

    pub(super) fn bytes<const N: usize>(&mut self, what: &str) -> Result<[u8; N]> {
        Ok(self.take(N, what)?.rest.as_chunks().0[0])
    }

    /// An `i32` that must not be negative.
    pub(super) fn size(&mut self, what: &str) -> Result<usize> {
        let start = *self;
        let size = i32::from_le_bytes(self.bytes(what)?);
        size.try_into().map_err(|_| start.malformed(format!("{what} is negative: {size}")))
    }

    /// A count of entries that each take four or more of the bytes that are left.
    pub(super) fn count(&mut self, what: &str) -> Result<usize> {
        let (start, count) = (*self, self.size(what)?);
        let left = self.rest.len();
        if count > left / 4 {
            return Err(start.malformed(format!("{what} is {count}, with {left} bytes left")));
        }
        if count > MOST_ENTRIES {
            let cause = format!("{what} is {count}, over the limit of {MOST_ENTRIES}");
            return Err(start.error(ErrorKind::Limit, cause));
        }
        Ok(count)
    }

    /// A length, and that many bytes.
    pub(super) fn block(&mut self, what: &str) -> Result<Self> {
        let len = self.size(what)?;
        self.take(len, what)
    }

    /// A count of UTF-16 units, then each unit encoded as UTF-8 by itself, surrogates too.
    pub(super) fn string(&mut self, what: &str) -> Result<String> {
        let (start, len) = (*self, self.size(what)?);
        if len > LONGEST_STRING {
            let cause = format!("{what} has {len} characters, over the limit of {LONGEST_STRING}");
            return Err(start.error(ErrorKind::Limit, cause));
        }
        let units = (0..len).map(|_| self.utf16_unit(what)).collect::<Result<Vec<u16>>>()?;
        // Half a surrogate pair is legal in C#, and has no other spelling in Rust.
        Ok(String::from_utf16_lossy(&units))
    }

    fn utf16_unit(&mut self, what: &str) -> Result<u16> {
        let low = |byte: u8, bits: u32| u16::from(byte) & ((1 << bits) - 1);
        let (len, unit) = match *self.rest {
            [a @ ..0x80, ..] => (1, a.into()),
            [a @ 0xc0..0xe0, b @ 0x80..0xc0, ..] => (2, low(a, 5) << 6 | low(b, 6)),
            [a @ 0xe0..0xf0, b @ 0x80..0xc0, c @ 0x80..0xc0, ..] => {
                (3, low(a, 4) << 12 | low(b, 6) << 6 | low(c, 6))
            }
            _ => return Err(self.malformed(format!("{what} is cut short, or is not text"))),
        };
        self.take(len, what).map(|_| unit)
    }
}
