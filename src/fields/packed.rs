//! Unity writes a list of integers, enums or flags as one run of hex digits, without its type.

use super::field::Field;
use crate::project::IntegerType;

/// What overrides tell of a list whose type no script does.
#[derive(Clone, Copy, Default)]
pub(super) struct PackingClues {
    /// One more than the highest index that is set.
    len: usize,
    /// Whether its length is set too, so that an index may lie past the end of the run.
    pub(super) is_resized: bool,
    least: i128,
    most: i128,
}

impl PackingClues {
    pub(super) fn add_item(&mut self, index: usize, value: &str) {
        let value = value.parse().unwrap_or(0);
        self.len = self.len.max(index.saturating_add(1));
        (self.least, self.most) = (self.least.min(value), self.most.max(value));
    }

    /// The likeliest type that the clues allow: 32 bits, unless only flags or bytes explain it.
    fn guess(self, bytes: &[u8]) -> IntegerType {
        let (words, rest) = bytes.as_chunks::<4>();
        let may_be_flags = bytes.iter().all(|&byte| byte <= 1);
        let are_small = words.iter().all(|word| word[1..] == [0; 3]);
        let widths: &[usize] = match (may_be_flags, are_small) {
            _ if !rest.is_empty() => &[1, 2],
            (true, false) => &[1, 4, 2, 8],
            // Few lists of bytes are zero in three of four places, and many overrides are stale.
            (false, true) => &[4, 2, 8],
            _ => &[4, 2, 1, 8],
        };
        let fits = |&width: &usize| {
            let half = 1i128 << (8 * width - 1);
            bytes.len().is_multiple_of(width)
                && (self.is_resized || self.len <= bytes.len() / width)
                && (-half..2 * half).contains(&self.least)
                && self.most < 2 * half
        };
        let bytes = widths.iter().copied().find(fits).unwrap_or(widths[0]);
        let is_signed = self.least < 0 || bytes >= 4 && self.most < 1 << (8 * bytes - 1);
        IntegerType { bytes, is_signed }
    }
}

/// The items of a list of unknown type. `None` if the text is no run of hex digits.
pub(crate) fn unpack(hex: &str) -> Option<Vec<Field>> {
    unpack_by(hex, PackingClues::default())
}

/// The same, read as it was for `twin`, a version of the list in which overrides have set items.
pub(crate) fn unpack_like(hex: &str, twin: &[Field]) -> Option<Vec<Field>> {
    let bytes = (hex.len() / 2).checked_div(twin.len()).filter(|it| matches!(it, 1 | 2 | 4 | 8));
    let agrees = |items: &Vec<Field>| {
        let mut kept = twin.iter().zip(items).filter(|(own, _)| own.set_by.is_none()).peekable();
        kept.peek().is_some() && kept.all(|(own, item)| own == item)
    };
    let read = |is_signed| unpack_as(hex, IntegerType { bytes: bytes?, is_signed }).filter(agrees);
    read(true).or_else(|| read(false)).or_else(|| unpack(hex))
}

pub(super) fn unpack_by(hex: &str, clues: PackingClues) -> Option<Vec<Field>> {
    let bytes = bytes_of_hex(hex)?;
    items(&bytes, clues.guess(&bytes))
}

pub(super) fn unpack_as(hex: &str, of_type: IntegerType) -> Option<Vec<Field>> {
    items(&bytes_of_hex(hex)?, of_type)
}

pub(crate) fn bytes_of_hex(hex: &str) -> Option<Vec<u8>> {
    let (pairs, []) = hex.as_bytes().as_chunks::<2>() else { return None };
    let digit = |digit: u8| char::from(digit).to_digit(16).map(|digit| digit as u8);
    pairs.iter().map(|&[high, low]| Some(digit(high)? << 4 | digit(low)?)).collect()
}

fn items(bytes: &[u8], IntegerType { bytes: width, is_signed }: IntegerType) -> Option<Vec<Field>> {
    let number = |item: &[u8]| {
        let sign = -i128::from(is_signed && item[width - 1] >= 0x80);
        Field::scalar(item.iter().rev().fold(sign, |number, &byte| number << 8 | i128::from(byte)))
    };
    bytes.len().is_multiple_of(width).then(|| bytes.chunks(width).map(number).collect())
}
