//! A binary file through every reader, or an archive through every file that it holds.

#![cfg_attr(fuzzing, no_main)]

use sceneskim::internals::binary::unpacked_size;
use sceneskim::internals::fuzz::{CHUNK_SIZE, dump, with_chunk_size};
use sceneskim::{Input, Severity};
use sceneskim_fuzz::invariants::{answer, check, document, json, json_lines};
use sceneskim_fuzz::{dice, loader, testdata};

sceneskim_fuzz::target!(run, BYTES);

fn run(bytes: &[u8]) {
    if bytes.starts_with(b"UnityFS") {
        return assert!(unpacked_size(bytes).unwrap_or(0) <= 1024 * bytes.len() as u64);
    }
    // Text has its own targets.
    if bytes.get(8..11) != Some(&[0; 3]) {
        return;
    }
    let (mut dice, path) = (dice(bytes), testdata().join("Fuzz.unity"));
    let input = || Input::from_bytes(&path, bytes);
    let loader = loader().details(dice.bool()).expand(dice.bool());
    let Ok(scene) = loader.load(input()) else { return };
    match dice.u8(..8) {
        0 | 1 => {
            let (lines, diagnostics) = dump(&input(), CHUNK_SIZE).unwrap();
            json_lines(&lines);
            assert!(lines.len() <= 4096 * bytes.len());
            let is_damaged = diagnostics.iter().any(|found| found.severity == Severity::Error);
            check(loader, input(), is_damaged || scene.is_damaged());
        }
        2 => {
            let cut = with_chunk_size(loader, 1 + dice.usize(..300));
            assert_eq!(answer(&cut, Ok(input())).unwrap(), json(document(&scene).as_bytes()));
        }
        3 => {
            let mut other = bytes.to_vec();
            other[dice.usize(..bytes.len())] ^= dice.u8(..2) << dice.u8(..8);
            let is_same = other == bytes;
            let changes = loader.diff(input(), Input::from_bytes(&path, other));
            let changes = changes.and_then(|diff| diff.changes());
            assert!(!is_same || changes.unwrap().is_empty());
        }
        _ => {
            let mut reader = scene.field_reader();
            for visit in scene.walk().take(16) {
                assert_eq!(scene.at_path(&visit.node.path()), Some(visit.node));
                visit.node.components().for_each(|component| _ = reader.component(component));
            }
        }
    }
}
