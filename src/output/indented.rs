//! Indenting a stream of JSON.

use std::io::{self, Write};

/// Indents the compact JSON that is written to it, in pieces of any size.
pub(crate) struct Indented<W> {
    out: W,
    piece: Vec<u8>,
    depth: usize,
    /// The previous byte outside strings, or `"` inside one.
    previous: u8,
    in_string: bool,
    escaped: bool,
}

impl<W: Write> Indented<W> {
    /// Indentation stops growing here, or a deep chain would make the output quadratic.
    const DEEPEST: usize = 128;

    pub(crate) fn new(out: W) -> Self {
        Self { out, piece: Vec::new(), depth: 0, previous: 0, in_string: false, escaped: false }
    }

    fn break_line(&mut self) {
        self.piece.push(b'\n');
        self.piece.resize(self.piece.len() + 2 * self.depth.min(Self::DEEPEST), b' ');
    }

    fn push(&mut self, byte: u8) {
        if self.in_string {
            self.in_string = self.escaped || byte != b'"';
            self.escaped = !self.escaped && byte == b'\\';
            return self.piece.push(byte);
        }
        let closes = matches!(byte, b']' | b'}');
        self.depth -= usize::from(closes);
        match std::mem::replace(&mut self.previous, byte) {
            b'[' | b'{' if closes => {}
            b'[' | b'{' | b',' => self.break_line(),
            b':' => self.piece.push(b' '),
            _ if closes => self.break_line(),
            _ => {}
        }
        self.depth += usize::from(matches!(byte, b'[' | b'{'));
        self.in_string = byte == b'"';
        self.piece.push(byte);
    }
}

impl<W: Write> Write for Indented<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = &bytes[..bytes.len().min(1 << 16)];
        self.piece.clear();
        taken.iter().for_each(|&byte| self.push(byte));
        self.out.write_all(&self.piece)?;
        Ok(taken.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn indenting_matches_serde_at_any_piece_size() {
        let compact = r#"{"a":[],"b":[1,{"c":"x\"{,:\\"},{}],"d":null}"#;
        let value: serde_json::Value = serde_json::from_str(compact).unwrap();
        for size in 1..compact.len() {
            let mut out = Indented::new(Vec::new());
            compact.as_bytes().chunks(size).for_each(|piece| out.write_all(piece).unwrap());
            assert_eq!(out.out, serde_json::to_vec_pretty(&value).unwrap());
        }
    }
}
