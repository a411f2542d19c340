//! The blocks of a `.blend` file. It is read as a stream, and only what says something of its
//! objects is kept, so that meshes and images cost no memory.

use std::io::{self, BufReader, Read};

use foldhash::HashMap;

use crate::base::{Error, Result};
use crate::project::model::outline::{damaged, too_large, unconfirmed};

const MAX_UNPACKED_BYTES: u64 = 4 << 30;
const MAX_BLOCKS: usize = 1 << 24;
const MAX_KEPT_BYTES: usize = 256 << 20;
/// No single struct comes near this, nor does the description of them all.
const MAX_STRUCT_BYTES: u64 = 1 << 20;

pub(super) type Code = [u8; 4];
pub(super) const CAMERA: Code = *b"CA\0\0";
pub(super) const CURVE: Code = *b"CU\0\0";
pub(super) const DNA: Code = *b"DNA1";
pub(super) const GLOBALS: Code = *b"GLOB";
pub(super) const LIGHT: Code = *b"LA\0\0";
/// Stands for something in another file.
pub(super) const LINK: Code = *b"ID\0\0";
pub(super) const MESH: Code = *b"ME\0\0";
pub(super) const OBJECT: Code = *b"OB\0\0";
pub(super) const SCENE: Code = *b"SC\0\0";
/// Belongs to the last block with another code.
const DATA: Code = *b"DATA";
const END: Code = *b"ENDB";

/// How the Blender that wrote the file laid out its memory.
#[derive(Clone, Copy)]
pub(super) struct BlendHeader {
    /// 279 for 2.79, and 402 for 4.2.
    pub(super) version: u32,
    pub(super) pointer_size: usize,
    is_big_endian: bool,
    /// From Blender 5 on, lengths and counts have 64 bits.
    has_large_blocks: bool,
}

pub(super) struct FileBlock {
    pub(super) code: Code,
    /// By which pointers name it.
    pub(super) address: u64,
    /// The index of its struct's description.
    pub(super) layout: usize,
    pub(super) bytes: Vec<u8>,
    /// The single structs that an object or a scene owns.
    pub(super) owned: Vec<Self>,
}

pub(super) struct BlendFile {
    pub(super) header: BlendHeader,
    blocks: Vec<FileBlock>,
    by_address: HashMap<u64, usize>,
}

impl BlendFile {
    pub(super) fn read(bytes: &[u8]) -> Result<Self> {
        let mut stream: Box<dyn Read> = match bytes {
            [0x1f, 0x8b, ..] => Box::new(BufReader::new(flate2::read::MultiGzDecoder::new(bytes))),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => {
                Box::new(BufReader::new(zstd::Decoder::with_buffer(bytes).map_err(broken)?))
            }
            _ => Box::new(bytes),
        };
        let header = BlendHeader::read(&mut stream)?;
        let blocks = keep_blocks(header, &mut stream)?;
        let by_address = blocks.iter().map(|block| block.address).zip(0..).collect();
        Ok(Self { header, blocks, by_address })
    }

    pub(super) fn all(&self, code: Code) -> impl Iterator<Item = &FileBlock> {
        self.blocks.iter().filter(move |block| block.code == code)
    }

    pub(super) fn at(&self, address: u64) -> Option<&FileBlock> {
        self.by_address.get(&address).map(|&at| &self.blocks[at])
    }
}

fn keep_blocks(header: BlendHeader, stream: &mut dyn Read) -> Result<Vec<FileBlock>> {
    let (mut blocks, mut keeps_data) = (Vec::<FileBlock>::new(), false);
    let (mut unpacked, mut kept) = (0_u64, 0);
    for _ in 0..MAX_BLOCKS {
        let (mut block, len, count) = header.read_block(stream)?;
        unpacked = unpacked.saturating_add(len);
        let is_wanted = match block.code {
            END => return Ok(blocks),
            DATA => keeps_data && count == 1 && len <= MAX_STRUCT_BYTES,
            code => {
                keeps_data = matches!(code, OBJECT | SCENE);
                keeps_data || matches!(code, CAMERA | CURVE | DNA | GLOBALS | LIGHT | LINK | MESH)
            }
        };
        if unpacked > MAX_UNPACKED_BYTES {
            return Err(too_large(&format!("unpacks to over {} GiB", MAX_UNPACKED_BYTES >> 30)));
        } else if !is_wanted {
            // If the file ends here, reading the next block says so.
            io::copy(&mut stream.take(len), &mut io::sink()).map_err(broken)?;
            continue;
        } else if len > MAX_STRUCT_BYTES {
            return Err(invalid("a struct is too long"));
        }
        kept += size_of::<FileBlock>() + len as usize;
        if kept > MAX_KEPT_BYTES {
            return Err(too_large(&format!("has over {} MiB of objects", MAX_KEPT_BYTES >> 20)));
        }
        block.bytes = vec![0; len as usize];
        stream.read_exact(&mut block.bytes).map_err(broken)?;
        match blocks.last_mut() {
            Some(owner) if block.code == DATA => owner.owned.push(block),
            _ => blocks.push(block),
        }
    }
    Err(too_large(&format!("has more than {MAX_BLOCKS} blocks")))
}

impl BlendHeader {
    /// `BLENDER-v279`, or `BLENDER17-01v0500`.
    fn read(stream: &mut dyn Read) -> Result<Self> {
        let (mut text, mut rest) = ([0; 12], [0; 5]);
        stream.read_exact(&mut text).map_err(broken)?;
        let (pointer, order, digits) = match text.strip_prefix(b"BLENDER") {
            Some([pointer @ (b'_' | b'-'), order, digits @ ..]) => (*pointer, *order, digits),
            Some(b"17-01") => {
                stream.read_exact(&mut rest).map_err(broken)?;
                (b'-', rest[0], &rest[1..])
            }
            Some(_) => return Err(unconfirmed("the file has the header of an unknown Blender")),
            None => return Err(invalid("it does not start with `BLENDER`")),
        };
        let version = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
        let version = version.filter(|_| matches!(order, b'v' | b'V'));
        Ok(Self {
            version: version.ok_or_else(|| invalid("its header is damaged"))?,
            pointer_size: if pointer == b'_' { 4 } else { 8 },
            is_big_endian: order == b'V',
            has_large_blocks: digits.len() == 4,
        })
    }

    /// The next block without its bytes, their length, and the number of structs in them.
    fn read_block(self, stream: &mut dyn Read) -> Result<(FileBlock, u64, u64)> {
        let mut head = [0; 32];
        let size = if self.has_large_blocks { head.len() } else { 16 + self.pointer_size };
        stream.read_exact(&mut head[..size]).map_err(broken)?;
        let [layout, address, len, count] = match self.has_large_blocks {
            true => [4..8, 8..16, 16..24, 24..32],
            false => [size - 8..size - 4, 8..size - 8, 4..8, size - 4..size],
        }
        .map(|place| self.number(&head[place]));
        let code = match head {
            // Two letters are a 16-bit number, which a big-endian machine puts last.
            [0, 0, first, second, ..] => [first, second, 0, 0],
            [a, b, c, d, ..] => [a, b, c, d],
        };
        let (layout, bytes, owned) = (layout as usize, Vec::new(), Vec::new());
        Ok((FileBlock { code, address, layout, bytes, owned }, len, count))
    }

    /// The unsigned number in up to eight bytes.
    pub(super) fn number(self, bytes: &[u8]) -> u64 {
        let push = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        if self.is_big_endian { bytes.iter().fold(0, push) } else { bytes.iter().rfold(0, push) }
    }
}

fn broken(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => invalid("it is cut short"),
        _ => invalid(&error.to_string()),
    }
}

pub(super) fn invalid(how: &str) -> Error {
    damaged(format!("the file is not a valid .blend file ({how})"))
}
