//! The description of its structs that each `.blend` file holds, and reading fields by it.

use std::ops::Range;

use foldhash::HashMap;

use super::blocks::{BlendHeader, FileBlock};

/// Keeps the work for each field constant. Blender's longest names have some 60 bytes.
const MAX_NAME_BYTES: usize = 256;
/// A list is two pointers.
const LIST_BYTES: usize = 16;

pub(super) struct Dna<'f> {
    header: BlendHeader,
    layouts: Vec<StructLayout<'f>>,
    by_name: HashMap<&'f str, usize>,
}

struct StructLayout<'f> {
    name: &'f str,
    /// By their bare names: each one's bytes in the struct, and the name of its type.
    fields: HashMap<&'f str, (Range<usize>, &'f str)>,
}

/// A struct, or a field of one.
#[derive(Clone, Copy)]
pub(super) struct DnaValue<'f> {
    dna: &'f Dna<'f>,
    pub(super) type_name: &'f str,
    bytes: &'f [u8],
}

impl<'f> Dna<'f> {
    /// `None` if the description is damaged.
    pub(super) fn read(bytes: &'f [u8], header: BlendHeader) -> Option<Self> {
        let mut cursor = DnaCursor { header, bytes, at: 0 };
        cursor.section(b"SDNA")?;
        let declarations = cursor.section(b"NAME")?.strings()?;
        let types = cursor.section(b"TYPE")?.strings()?;
        cursor.section(b"TLEN")?;
        let sizes: Vec<_> = types.iter().map(|_| cursor.number(2)).collect::<Option<_>>()?;
        let mut layouts = Vec::new();
        for _ in 0..cursor.section(b"STRC")?.number(4)? {
            let name = *types.get(cursor.number(2)?)?;
            let (mut fields, mut end) = (HashMap::default(), 0_usize);
            for _ in 0..cursor.number(2)? {
                let (of_type, declared) = (cursor.number(2)?, declarations.get(cursor.number(2)?)?);
                let (name, len) = measure(declared, *sizes.get(of_type)?, header.pointer_size)?;
                let start = end;
                end = start.checked_add(len)?;
                fields.insert(name, (start..end, types[of_type]));
            }
            layouts.push(StructLayout { name, fields });
        }
        let by_name = layouts.iter().map(|layout| layout.name).zip(0..).collect();
        Some(Self { header, layouts, by_name })
    }

    pub(super) fn value(&'f self, block: &'f FileBlock) -> DnaValue<'f> {
        let type_name = self.layouts.get(block.layout).map_or("", |layout| layout.name);
        DnaValue { dna: self, type_name, bytes: &block.bytes }
    }
}

/// The bare name and the length of a field declared as `*parent`, `mat[4][4]` or `(*call)()`.
fn measure(declared: &str, type_size: usize, pointer_size: usize) -> Option<(&str, usize)> {
    let mut pieces = declared.split('[');
    let name = pieces.next()?;
    let item = if name.starts_with(['*', '(']) { pointer_size } else { type_size };
    let times = |len: usize, piece: &str| len.checked_mul(piece.split_once(']')?.0.parse().ok()?);
    Some((name.trim_matches(['*', '(', ')']), pieces.try_fold(item, times)?))
}

impl<'f> DnaValue<'f> {
    /// Follows a path such as `id.name`. `None` if this version of Blender has no such field.
    pub(super) fn get(self, path: &str) -> Option<Self> {
        path.split('.').try_fold(self, |Self { dna, type_name, bytes }, name| {
            let (place, type_name) = dna.layouts[*dna.by_name.get(type_name)?].fields.get(name)?;
            Some(Self { dna, type_name, bytes: bytes.get(place.clone())? })
        })
    }

    /// A field that is an integer, a set of flags or a pointer.
    pub(super) fn number(self, path: &str) -> Option<u64> {
        let bytes = self.get(path)?.bytes;
        (bytes.len() <= 8).then(|| self.dna.header.number(bytes))
    }

    /// Whether a number, pointer, vector or list is there, and is not zero, null or empty.
    pub(super) fn has(self, path: &str) -> bool {
        self.get(path)
            .is_some_and(|field| field.bytes.iter().take(LIST_BYTES).any(|&byte| byte != 0))
    }

    pub(super) fn floats<const N: usize>(self, path: &str) -> Option<[f64; N]> {
        let words: &[[u8; 4]; N] = self.get(path)?.bytes.as_chunks().0.try_into().ok()?;
        Some(words.map(|word| f32::from_bits(self.dna.header.number(&word) as u32).into()))
    }

    /// A field of characters, up to its NUL.
    pub(super) fn text(self, path: &str) -> Option<&'f [u8]> {
        self.get(path)?.bytes.split(|&byte| byte == 0).next()
    }
}

struct DnaCursor<'f> {
    header: BlendHeader,
    bytes: &'f [u8],
    at: usize,
}

impl<'f> DnaCursor<'f> {
    fn take(&mut self, len: usize) -> Option<&'f [u8]> {
        let taken = self.bytes.get(self.at..)?.get(..len)?;
        self.at += len;
        Some(taken)
    }

    fn section(&mut self, tag: &[u8; 4]) -> Option<&mut Self> {
        self.at = self.at.next_multiple_of(4);
        (self.take(4)? == tag).then_some(self)
    }

    fn number(&mut self, len: usize) -> Option<usize> {
        self.take(len).map(|bytes| self.header.number(bytes) as usize)
    }

    /// A count, and as many strings.
    fn strings(&mut self) -> Option<Vec<&'f str>> {
        let count = self.number(4)?;
        let string = |_| {
            let len = self.bytes[self.at..].iter().take(MAX_NAME_BYTES).position(|&it| it == 0)?;
            str::from_utf8(&self.take(len + 1)?[..len]).ok()
        };
        (0..count).map(string).collect()
    }
}
