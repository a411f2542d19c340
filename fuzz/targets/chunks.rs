//! Mapped, read and streamed input, cut at arbitrary borders.

#![cfg_attr(fuzzing, no_main)]

use std::io::{self, Cursor, Read};

use sceneskim::internals::fuzz::{self, CHUNK_SIZE};
use sceneskim::{Input, Result};
use sceneskim_fuzz::{dice, invariants, loader, on_three_threads};

sceneskim_fuzz::target!(run, BYTES);

fn run(packed: &[u8]) {
    let (mut dice, bytes) = (dice(packed), inflate(packed));
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path();
    std::fs::write(path, &bytes).unwrap();
    let chunk_size = 1 + bytes.len() / 32 + dice.usize(..=bytes.len() / 2);
    let (details, sip) = (dice.bool(), dice.usize(1..=chunk_size));
    let answers = |chunk_size, open: &dyn Fn() -> Result<Input>| {
        let loader = fuzz::with_chunk_size(loader().details(details), chunk_size);
        let dump = fuzz::dump(&open().unwrap(), chunk_size).map_err(|error| error.to_string());
        let dump = dump.map(|(lines, found)| (String::from_utf8(lines).unwrap(), found));
        (invariants::answer(&loader, open()), dump)
    };

    // SAFETY: the file is this run's own, and is not written again.
    let mapped = answers(chunk_size, &|| unsafe { Input::map(path) });
    let streamed = || {
        answers(chunk_size, &|| Ok(Input::from_reader(path, Sips(Cursor::new(bytes.clone()), sip))))
    };
    assert_eq!(mapped, if dice.u8(..16) == 0 { on_three_threads(streamed) } else { streamed() });
    assert_eq!(mapped, answers(chunk_size, &|| Input::open(path)));

    if dice.u8(..16) == 0 {
        let loader = fuzz::with_chunk_size(loader(), chunk_size);
        let findings = || invariants::check(loader.clone(), Input::open(path).unwrap(), false);
        assert_eq!(findings(), on_three_threads(findings));
    }

    // A border may divide one fault into two, but it hides none and moves no object.
    let whole = answers(CHUNK_SIZE, &|| Ok(Input::from_bytes(path, &*bytes)));
    let [cut, whole] = [mapped, whole].map(|(hierarchy, dump)| {
        let tree = |json: String| json[..json.rfind(r#""diagnostics":"#).unwrap()].to_owned();
        (hierarchy.map(tree), dump.map(|(lines, found)| (lines, found.is_empty())))
    });
    assert_eq!(cut, whole);
}

/// Lets short inputs have the long lines and blocks that are cut inside. The byte 1 repeats the
/// last two bytes, and 2 the last line, for 128 bytes times the byte that follows.
fn inflate(mut packed: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    loop {
        packed = match packed {
            [] => return bytes,
            [mark @ (1 | 2), times, rest @ ..] if (2..1 << 15).contains(&bytes.len()) => {
                let line = bytes[..bytes.len() - 1].iter().rposition(|&byte| byte == b'\n');
                let start = if *mark == 1 { bytes.len() - 2 } else { line.map_or(0, |at| at + 1) };
                let times = 128 * usize::from(*times) / (bytes.len() - start);
                bytes.extend(bytes[start..].repeat(times));
                rest
            }
            [byte, rest @ ..] => {
                bytes.push(*byte);
                rest
            }
        }
    }
}

/// A stream that gives only so many bytes a call, as a pipe does.
struct Sips(Cursor<Vec<u8>>, usize);

impl Read for Sips {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1 as u64).read(buffer)
    }
}
