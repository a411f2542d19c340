//! What a file is, going by its first bytes.

use std::path::Path;

use super::encoding::{utf16, without_bom};
use super::input::Input;
use super::store::Store;
use super::{archive, lfs};
use crate::base::{Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    /// Unity's text format.
    Yaml,
    /// Unity's binary format.
    Serialized,
    /// A build's `data.unity3d`, or an asset bundle.
    Archive,
    Meta,
    LfsPointer,
    Utf16,
    /// Unity's text, with lines that end in CR alone.
    LoneCr,
    /// Nothing, or white space.
    Empty,
    /// What an interrupted save leaves.
    Zeros,
    Json,
    Text,
    Data,
}

impl FileKind {
    /// How many bytes decide.
    pub(crate) const HEAD: usize = 16 << 10;

    pub(crate) fn of(start: &[u8]) -> Self {
        let start = &start[..start.len().min(Self::HEAD)];
        let text = without_bom(start).trim_ascii_start();
        let has = |needle: &[u8]| memchr::memmem::find(text, needle).is_some();
        match text {
            [] => Self::Empty,
            _ if text.starts_with(lfs::POINTER) => Self::LfsPointer,
            _ if has_binary_header(start) => Self::Serialized,
            _ if utf16(start).is_some() => Self::Utf16,
            _ if start.starts_with(archive::SIGNATURE) => Self::Archive,
            _ if has(b"\n--- !u!") => Self::Yaml,
            _ if has(b"\r--- !u!") => Self::LoneCr,
            _ if text.starts_with(b"--- !u!") || has(b"\n%TAG !u!") => Self::Yaml,
            _ if text.starts_with(b"fileFormatVersion:") => Self::Meta,
            _ if text.iter().all(|&byte| byte == 0) => Self::Zeros,
            _ if is_data(text) => Self::Data,
            [b'{', ..] => Self::Json,
            _ => Self::Text,
        }
    }

    /// Whether the input is [`Self::Serialized`], which its first few bytes tell.
    pub(crate) fn is_serialized(input: &Input) -> Result<bool> {
        Ok(has_binary_header(&input.peek(64)?))
    }

    /// The kind of a regular file, if it can be read.
    pub(crate) fn of_file(store: &dyn Store, file: &Path) -> Option<Self> {
        Some(Self::of(&store.open_regular(file).ok()?.copy(0..Self::HEAD as u64).ok()?))
    }

    /// Whether the bytes can be read as lines, as they are.
    pub(crate) fn is_text(self) -> bool {
        !matches!(self, Self::Serialized | Self::Archive | Self::Utf16 | Self::Zeros | Self::Data)
    }

    /// Fails with cause and remedy for anything but [`Self::Yaml`].
    pub(crate) fn expect_yaml(self) -> Result<()> {
        let (kind, cause, remedy) = match self {
            Self::Yaml => return Ok(()),
            Self::Serialized => (
                ErrorKind::Binary,
                "Unity wrote this file in its binary format",
                "set Project Settings > Editor > Asset Serialization to Force Text, and save it again",
            ),
            Self::Archive => (
                ErrorKind::Foreign,
                "this is a binary archive of Unity's",
                "for a build's data.unity3d, name a level as if it lay beside it, such as Game_Data/level0",
            ),
            Self::LfsPointer => return Err(lfs::only_a_pointer()),
            Self::Empty => (
                ErrorKind::Foreign,
                "the file is empty",
                "restore it from version control, or save it again in Unity",
            ),
            Self::Utf16 => (
                ErrorKind::Foreign,
                "the file is UTF-16, which Unity does not read",
                "save it as UTF-8",
            ),
            Self::LoneCr => (
                ErrorKind::Foreign,
                "its lines end in a lone CR",
                "convert the line endings to LF or CRLF",
            ),
            Self::Meta => (
                ErrorKind::Foreign,
                "this is a .meta file, which holds no objects",
                "name the asset beside it",
            ),
            Self::Zeros | Self::Data => (
                ErrorKind::Foreign,
                "this is binary data, not Unity YAML",
                "name a .unity, .prefab or .asset text file",
            ),
            Self::Json | Self::Text => (
                ErrorKind::Foreign,
                "this is not Unity YAML: no `--- !u!` header",
                "name a .unity, .prefab or .asset file",
            ),
        };
        Err(Error::new(kind, cause).with_remedy(remedy))
    }

    /// Fails if a file of any format is only a pointer to its content.
    pub(crate) fn expect_content(self) -> Result<()> {
        if self == Self::LfsPointer { self.expect_yaml() } else { Ok(()) }
    }
}

/// There is no magic number, but the third big-endian word is a small format. It follows the sizes
/// of the tables and of the file, and a version of Unity comes after the header.
fn has_binary_header(start: &[u8]) -> bool {
    let Some([0, 0, 0, format]) = start.get(8..12) else { return false };
    let is_version = |at: usize| {
        matches!(
            start.get(at..),
            Some([b'3'..=b'5', b'.', ..] | [b'2' | b'6', b'0', _, _, b'.', ..])
        )
    };
    let is_plausible = matches!(format, 5..=40) && start[..4] <= start[4..8];
    (is_plausible || is_version(20) || is_version(48)) && !start.starts_with(archive::SIGNATURE)
}

/// Git's rule: a NUL, or more than a stray control character.
fn is_data(bytes: &[u8]) -> bool {
    let is_control = |byte: &&u8| matches!(byte, 0..=0x07 | 0x0e..=0x1a | 0x1c..0x20);
    bytes.contains(&0) || bytes.iter().filter(is_control).count() > bytes.len() / 128
}

#[cfg(test)]
mod tests {
    use super::FileKind::{self, *};

    #[test]
    fn each_kind_is_told_from_the_others() {
        for (kind, start) in [
            (Yaml, &b"\xef\xbb\xbf--- !u!1 &1\n\0"[..]),
            (Serialized, b"\0\0\0\0\0\0\0\0\0\0\0\x16"),
            (Meta, b"fileFormatVersion: 2"),
            (LfsPointer, b"version https://git-lfs.github.com"),
            (Utf16, b"%\0Y\0A\0M\0"),
            (Utf16, b"\xfe\xff"),
            (LoneCr, b"%YAML 1.1\r--- !u!1 &1"),
            (Empty, b" \r\n"),
            (Zeros, b"\0\0"),
            (Json, b"\n{}"),
            (Text, b"Caf\xe9\x1b[0m"),
            (Data, b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR"),
            (Archive, b"UnityFS\0"),
        ] {
            assert_eq!(FileKind::of(start), kind);
        }
    }
}
