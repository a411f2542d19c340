//! The first bytes of a file, and the version of Unity that wrote it.

use std::ops::{Range, RangeInclusive};

use crate::base::{Cursor, Error, ErrorKind, Result};

const FORMATS: RangeInclusive<u32> = 9..=22;

pub(super) const RESTORE: &str = "restore the file from version control, or build it again";

pub(super) struct FileHeader {
    pub(super) format: u32,
    /// The tables.
    pub(super) metadata: Range<u64>,
    /// Where the offsets of objects count from.
    pub(super) data: u64,
    /// The size that the file had when it was written.
    pub(super) file_len: u64,
}

impl FileHeader {
    pub(super) const LONGEST: u64 = 48;

    pub(super) fn read(start: &[u8]) -> Result<Self> {
        let mut from = Cursor::in_file(start, 0, RESTORE);
        let mut word = || from.bytes("the header").map(u32::from_be_bytes);
        let [mut len, file_len, format, data, order] =
            [word()?, word()?, word()?, word()?, word()?];
        if !FORMATS.contains(&format) {
            let (first, last) = FORMATS.into_inner();
            return Err(unsupported(format!(
                "this binary file has format {format}, and only {first} to {last} are known"
            )));
        }
        if order >> 24 != 0 {
            return Err(unsupported(
                "this binary file is big-endian, as old consoles had it".into(),
            ));
        }
        let [mut file_len, mut data] = [file_len, data].map(u64::from);
        if format >= 22 {
            len = word()?;
            let mut long = || from.bytes("the header").map(u64::from_be_bytes);
            [file_len, data, _] = [long()?, long()?, long()?];
        }
        let start = from.offset() as u64;
        Ok(Self { format, metadata: start..start + u64::from(len), data, file_len })
    }
}

/// The error for a file that may well be sound.
pub(super) fn unsupported(cause: String) -> Error {
    Error::new(ErrorKind::Binary, cause).with_remedy(
        "unless it is of a player build, set Project Settings > Editor > Asset Serialization to \
         Force Text, and save it again",
    )
}

/// The first two numbers of a version of Unity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Version(pub(super) u32, pub(super) u32);

impl Version {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let mut numbers = text.split('.').map(|number| number.parse().ok());
        Some(Self(numbers.next()??, numbers.next()??))
    }

    /// A build may blank its version, and then the format tells the earliest that it can be.
    pub(super) fn of_file(text: &[u8], format: u32) -> Self {
        let earliest = match format {
            ..14 => Self(3, 5),
            14 | 15 => Self(5, 0),
            16..19 => Self(5, 5),
            19..22 => Self(2019, 1),
            22.. => Self(2020, 1),
        };
        Self::parse(&String::from_utf8_lossy(text)).map_or(earliest, |own| own.max(earliest))
    }
}
