//! The separately compressed pieces of a save, and the limit on unpacking them.

use std::borrow::Cow;
use std::io::{self, Read};

use crate::base::{Cursor, ErrorKind, Result};

const LZ4_FRAME_SIGNATURE: &[u8] = b"\x04\x22\x4d\x18";
/// A byte of an LZ4 block gives at most this many.
const LZ4_BEST_RATIO: usize = 255;
/// The decoder allocates the window that a frame asks for. The game's needs 2 MiB.
const ZSTD_LARGEST_WINDOW_LOG: u32 = 23;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Compression {
    None,
    Lz4,
    Zstd,
}

impl Compression {
    pub(super) fn read(header: &mut Cursor<'_>) -> Result<Self> {
        let start = *header;
        match header.bytes("the buffer format")? {
            [0] => Ok(Self::None),
            [1] => Ok(Self::Lz4),
            [2] => Ok(Self::Zstd),
            [format] => Err(start.malformed(format!("unknown buffer format {format}"))),
        }
    }
}

/// A buffer that has been found and not yet unpacked.
#[derive(Clone, Copy)]
pub(super) struct Buffer<'a> {
    packed: Cursor<'a>,
    /// The unpacked size that the file claims.
    size: usize,
    compression: Compression,
}

impl<'a> Buffer<'a> {
    /// Steps over the next buffer, which holds `what`.
    pub(super) fn read(
        data: &mut Cursor<'a>,
        compression: Compression,
        what: &str,
    ) -> Result<Self> {
        let size = data.size(what)?;
        let packed = match compression {
            Compression::None => data.take(size, what)?,
            Compression::Lz4 | Compression::Zstd => data.block(what)?,
        };
        Ok(Self { packed, size, compression })
    }

    fn decompress(&self) -> io::Result<Vec<u8>> {
        let packed = self.packed.rest();
        match self.compression {
            _ if packed.is_empty() => Ok(Vec::new()),
            Compression::Lz4 if packed.starts_with(LZ4_FRAME_SIGNATURE) => {
                self.drain(lz4_flex::frame::FrameDecoder::new(packed))
            }
            Compression::Lz4 => {
                let room = self.size.min(packed.len().saturating_mul(LZ4_BEST_RATIO));
                lz4_flex::block::decompress(packed, room).map_err(io::Error::other)
            }
            _ => {
                let mut decoder = zstd::Decoder::with_buffer(packed)?;
                decoder.window_log_max(ZSTD_LARGEST_WINDOW_LOG)?;
                self.drain(decoder)
            }
        }
    }

    /// Grows with the bytes that really come out, and stops one past the claimed size.
    fn drain(&self, decoder: impl Read) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        decoder.take(self.size as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    }
}

/// How many more bytes a job may decompress.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    left: usize,
    total: usize,
}

impl Allowance {
    pub(super) fn for_save_of(bytes: usize) -> Self {
        let total = bytes.saturating_mul(100).clamp(16 << 20, 2 << 30);
        Self { left: total, total }
    }

    /// The only way to a buffer's content.
    pub(super) fn admit<'a>(&mut self, buffer: Buffer<'a>) -> Result<Admitted<'a>> {
        if buffer.compression != Compression::None {
            self.left = self.left.checked_sub(buffer.size).ok_or_else(|| {
                let (size, total) = (buffer.size, self.total);
                let cause = format!(
                    "this buffer claims {size} bytes, which passes the limit of {total} \
                     decompressed bytes for a save of this size"
                );
                buffer.packed.error(ErrorKind::Limit, cause)
            })?;
        }
        Ok(Admitted(buffer))
    }
}

/// A buffer that fits the allowance.
pub(super) struct Admitted<'a>(Buffer<'a>);

impl Admitted<'_> {
    /// Unpacks the buffer for the time that `read` takes.
    pub(super) fn open<T>(&self, read: impl FnOnce(Cursor<'_>) -> Result<T>) -> Result<T> {
        let Buffer { packed, size, compression } = self.0;
        if compression == Compression::None {
            return read(packed);
        }
        let fault: Cow<'_, str> = match self.0.decompress() {
            Ok(bytes) if bytes.len() == size => {
                return read(packed.unpacked(&bytes));
            }
            Ok(bytes) if bytes.len() > size => "it holds more".into(),
            Ok(bytes) => format!("it holds {}", bytes.len()).into(),
            Err(error) => error.to_string().into(),
        };
        Err(packed.malformed(format!("this buffer does not decompress to {size} bytes ({fault})")))
    }
}
