//! simd-json's tape, with each value tied to the text that it came from.
//!
//! The text gives errors their line, and numbers their exact value: the tape holds an `f64`,
//! which rounds twice on its way to an `f32`, and reads `-0` as the integer zero.

use std::iter;

use simd_json::{Buffers, Node, StaticNode};

use super::split::RecordText;
use crate::base::{Error, ErrorKind, Result};

/// Space that is reused from one record to the next.
#[derive(Default)]
pub(super) struct Parser {
    /// simd-json unescapes strings in place.
    copy: Vec<u8>,
    buffers: Buffers,
    starts: Vec<u32>,
}

impl Parser {
    pub(super) fn parse<T>(
        &mut self,
        span: RecordText<'_>,
        convert: impl FnOnce(TapeValue<'_>) -> Result<T>,
    ) -> Result<T> {
        span.text.clone_into(&mut self.copy);
        let tape = simd_json::to_tape_with_buffers(&mut self.copy, &mut self.buffers)
            .map_err(|error| syntax_error(span, &error))?;
        // Every token but these becomes one node.
        let is_node =
            |at: &&u32| span.text.get(**at as usize).is_some_and(|c| !b",:]}".contains(c));
        self.starts.clear();
        self.starts.extend(self.buffers.structural_indexes().iter().filter(is_node));
        convert(TapeValue { span, nodes: &tape.0, starts: &self.starts })
    }
}

fn syntax_error(span: RecordText<'_>, error: &simd_json::Error) -> Error {
    let invalid = str::from_utf8(span.text).err();
    let at = invalid.map_or(error.index(), |invalid| invalid.valid_up_to());
    let remedy = match span.text.get(at) {
        _ if invalid.is_some() => "save the file as UTF-8",
        Some(b'0'..=b'9' | b'.' | b'+' | b'-' | b'N' | b'I') => {
            "write numbers like 0.5 or -1e3, with commas between, and \"NaN\" or \"Infinity\" in quotes"
        }
        _ => "check the commas, colons, brackets and double quotes",
    };
    let near = span.text.get(at..).unwrap_or_default().iter().copied();
    let near: Vec<u8> = near.take_while(|c| !b"\r\n".contains(c)).take(20).collect();
    let cause = format!("this is not valid JSON, near `{}`", String::from_utf8_lossy(&near));
    Error::new(ErrorKind::Malformed, cause).with_remedy(remedy).at_line(span.line_at(at))
}

/// A value: the first of `nodes`, which run on to the end of the record.
#[derive(Clone, Copy)]
pub(super) struct TapeValue<'a> {
    span: RecordText<'a>,
    nodes: &'a [Node<'a>],
    starts: &'a [u32],
}

impl<'a> TapeValue<'a> {
    pub(super) fn is_false(self) -> bool {
        matches!(self.nodes[0], Node::Static(StaticNode::Bool(false)))
    }

    pub(super) fn is_null(self) -> bool {
        matches!(self.nodes[0], Node::Static(StaticNode::Null))
    }

    pub(super) fn string(self) -> Option<&'a str> {
        if let Node::String(text) = self.nodes[0] { Some(text) } else { None }
    }

    /// A number as it was written.
    pub(super) fn number(self) -> Option<&'a str> {
        let text = &self.span.text[self.starts[0] as usize..];
        let len =
            text.iter().position(|c| !matches!(c, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E'));
        str::from_utf8(&text[..len.filter(|&len| len > 0)?]).ok()
    }

    pub(super) fn items(self) -> Option<impl ExactSizeIterator<Item = Self>> {
        if let Node::Array { len, .. } = self.nodes[0] { Some(self.children(len)) } else { None }
    }

    /// An object's keys and values.
    pub(super) fn members(self) -> Option<impl Iterator<Item = (Self, Self)>> {
        let Node::Object { len, .. } = self.nodes[0] else { return None };
        let mut children = self.children(2 * len);
        Some(iter::from_fn(move || children.next().zip(children.next())))
    }

    pub(super) fn line(self) -> u64 {
        self.span.line_at(self.starts[0] as usize)
    }

    pub(super) fn fault(self, cause: impl Into<String>, remedy: impl Into<String>) -> Error {
        Error::new(ErrorKind::Malformed, cause).with_remedy(remedy).at_line(self.line())
    }

    fn children(self, len: usize) -> impl ExactSizeIterator<Item = Self> {
        let mut at = 1;
        (0..len).map(move |_| {
            let child = Self { nodes: &self.nodes[at..], starts: &self.starts[at..], ..self };
            at += match self.nodes[at] {
                Node::Array { count, .. } | Node::Object { count, .. } => count + 1,
                Node::String(_) | Node::Static(_) => 1,
            };
            child
        })
    }
}
