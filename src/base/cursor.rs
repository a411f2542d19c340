//! Reading the primitives of a binary format, with errors that say where.

use super::error::{Error, ErrorKind, Result};

/// The most entries in a table that is held in memory.
const MOST_ENTRIES: usize = 1 << 20;

/// The unread part of a file, or of a buffer.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    rest: &'a [u8],
    at: usize,
    /// For decompressed bytes, where in the file their buffer is.
    packed_at: Option<usize>,
    /// What its errors advise.
    remedy: &'static str,
}

impl<'a> Cursor<'a> {
    /// Bytes that lie at `at` in the file.
    pub(crate) fn in_file(rest: &'a [u8], at: usize, remedy: &'static str) -> Self {
        Self { rest, at, packed_at: None, remedy }
    }

    /// The bytes that these decompress to.
    pub(crate) fn unpacked<'u>(&self, rest: &'u [u8]) -> Cursor<'u> {
        Cursor { rest, at: 0, packed_at: Some(self.at), remedy: self.remedy }
    }

    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub(crate) fn offset(&self) -> usize {
        self.at
    }

    pub(crate) fn error(&self, kind: ErrorKind, cause: impl Into<String>) -> Error {
        let mut cause = cause.into();
        if self.packed_at.is_some() {
            cause += &format!(" (byte {} of this buffer, once decompressed)", self.at);
        }
        let offset = self.packed_at.unwrap_or(self.at);
        Error::new(kind, cause).with_remedy(self.remedy).at_offset(offset as u64)
    }

    pub(crate) fn malformed(&self, cause: impl Into<String>) -> Error {
        self.error(ErrorKind::Malformed, cause)
    }

    /// Splits off the next `len` bytes, which hold `what`.
    pub(crate) fn take(&mut self, len: usize, what: &str) -> Result<Self> {
        let Some((taken, rest)) = self.rest.split_at_checked(len) else {
            let left = self.rest.len();
            return Err(self.malformed(format!("{what} needs {len} bytes, with {left} left")));
        };
        let taken = Self { rest: taken, ..*self };
        (self.rest, self.at) = (rest, self.at + len);
        Ok(taken)
    }

    pub(crate) fn bytes<const N: usize>(&mut self, what: &str) -> Result<[u8; N]> {
        Ok(self.take(N, what)?.rest.as_chunks().0[0])
    }

    /// A little-endian `i32` that must not be negative.
    pub(crate) fn size(&mut self, what: &str) -> Result<usize> {
        let start = *self;
        let size = i32::from_le_bytes(self.bytes(what)?);
        size.try_into().map_err(|_| start.malformed(format!("{what} is negative: {size}")))
    }

    /// A count of entries that each take four or more of the bytes that are left.
    pub(crate) fn count(&mut self, what: &str) -> Result<usize> {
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
    #[cfg(feature = "saves")]
    pub(crate) fn block(&mut self, what: &str) -> Result<Self> {
        let len = self.size(what)?;
        self.take(len, what)
    }

    /// Text that a NUL ends.
    pub(crate) fn terminated(&mut self, what: &str) -> Result<&'a [u8]> {
        let len = memchr::memchr(0, self.rest).unwrap_or(self.rest.len());
        Ok(&self.take(len + 1, what)?.rest[..len])
    }

    /// Passes the padding up to the next offset that is a multiple of `unit`.
    pub(crate) fn align(&mut self, unit: usize) -> Result<()> {
        self.take(self.at.next_multiple_of(unit) - self.at, "the padding").map(drop)
    }
}
