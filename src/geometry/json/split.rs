//! Finding where each record starts and ends, so that they can be parsed apart and in parallel.

use std::borrow::Cow;

use memchr::{memchr2, memchr3};

use crate::base::text::LineCounter;
use crate::base::{Error, ErrorKind, Result};
use crate::files::decode;

/// The parser needs many times the size of what it parses.
const LARGEST_RECORD: usize = 16 << 20;

/// Windows PowerShell's `>` writes UTF-16.
pub(super) fn to_utf8(bytes: &[u8]) -> Result<Cow<'_, [u8]>> {
    let (text, is_broken) = decode(bytes);
    let error = || {
        Error::new(ErrorKind::Malformed, "the file starts as UTF-16, but is not")
            .with_remedy("give JSON text, saved as UTF-8")
    };
    if is_broken { Err(error()) } else { Ok(text) }
}

/// The text of one record, from brace to brace.
#[derive(Clone, Copy)]
pub(super) struct RecordText<'a> {
    pub(super) text: &'a [u8],
    pub(super) line: u64,
}

impl RecordText<'_> {
    pub(super) fn line_at(self, offset: usize) -> u64 {
        LineCounter::starting(self.text, 0, self.line).line_of(offset)
    }
}

/// The objects of a text, whether in arrays or bare. It ends after its first error.
pub(super) struct Objects<'a> {
    rest: &'a [u8],
    line: u64,
    place: JsonPlace,
}

#[derive(Clone, Copy, PartialEq)]
enum JsonPlace {
    Outside,
    AfterBracket,
    AfterRecord,
    AfterComma,
}

impl<'a> Objects<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { rest: text, line: 1, place: JsonPlace::Outside }
    }

    fn advance(&mut self) -> Result<Option<RecordText<'a>>> {
        use JsonPlace::*;
        loop {
            self.take(self.rest.len() - self.rest.trim_ascii_start().len());
            self.place = match (self.place, self.rest.first()) {
                (Outside, None) => return Ok(None),
                (Outside, Some(b'{')) => return self.object().map(Some),
                (AfterBracket | AfterComma, Some(b'{')) => {
                    self.place = AfterRecord;
                    return self.object().map(Some);
                }
                (Outside, Some(b'[')) => AfterBracket,
                (AfterRecord, Some(b',')) => AfterComma,
                (AfterBracket | AfterRecord, Some(b']')) => Outside,
                (_, None) => return Err(self.fault("the file ends inside the array")),
                (AfterComma, Some(b']')) => return Err(self.fault("a comma ends the array")),
                (AfterRecord, _) => return Err(self.fault("expected `,` or `]` after a record")),
                _ => return Err(self.fault("expected the `{` of a record")),
            };
            self.take(1);
        }
    }

    fn object(&mut self) -> Result<RecordText<'a>> {
        match object_len(&self.rest[..self.rest.len().min(LARGEST_RECORD)]) {
            Some(len) => Ok(self.take(len)),
            None if self.rest.len() <= LARGEST_RECORD => {
                Err(self.fault("this record lacks a closing `}` or `\"`"))
            }
            None => {
                let cause = format!("this record does not end within {} MiB", LARGEST_RECORD >> 20);
                Err(Error::new(ErrorKind::Limit, cause)
                    .with_remedy("look for a missing `}` or `\"`")
                    .at_line(self.line))
            }
        }
    }

    fn take(&mut self, len: usize) -> RecordText<'a> {
        let (text, rest) = self.rest.split_at(len);
        let span = RecordText { text, line: self.line };
        (self.rest, self.line) = (rest, span.line_at(len));
        span
    }

    fn fault(&self, cause: &str) -> Error {
        Error::new(ErrorKind::Malformed, cause)
            .with_remedy("give one JSON object a line, or a JSON array of objects")
            .at_line(self.line)
    }
}

impl<'a> Iterator for Objects<'a> {
    type Item = Result<RecordText<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().inspect_err(|_| *self = Self::new(&[])).transpose()
    }
}

/// The length of the object that `text` starts with, judged by braces and quotes alone.
fn object_len(text: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (1, 1usize);
    while depth > 0 {
        at += memchr3(b'{', b'}', b'"', text.get(at..)?)? + 1;
        match text[at - 1] {
            b'{' => depth += 1,
            b'}' => depth -= 1,
            _ => loop {
                at += memchr2(b'"', b'\\', text.get(at..)?)? + 1;
                if text[at - 1] == b'"' {
                    break;
                }
                at += 1;
            },
        }
    }
    Some(at)
}
