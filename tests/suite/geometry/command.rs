//! `sceneskim geometry`, as a user runs it.

use std::io::{Seek, Write};
use std::process::{Command, Output};

use sceneskim::geometry::{Layout, ObjectGeometryData, Save};
use serde_json::{Value, json};

use super::builder::{City, Packing, block, int, string};
use super::{SYNTHETIC, bytes_of, fixture};

fn run(args: &[&str], stdin: &[u8]) -> Output {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(stdin).and_then(|()| input.rewind()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_sceneskim"));
    command.arg("geometry").args(args).stdin(input).output().unwrap()
}

#[track_caller]
fn printed(args: &[&str], stdin: &[u8]) -> String {
    let output = run(args, stdin);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn read_then_write_keeps_every_bit_in_any_format_on_any_threads() {
    let words: Vec<u32> = (0..18 * 4000u32).map(|i| i.wrapping_mul(0x9e37_79b1)).collect();
    let bytes = bytes_of(&words);
    for format in ["ndjson", "json"] {
        let read =
            |n| printed(&["read", "-", "--layout=72", "--format", format, "--threads", n], &bytes);
        let json = read("1");
        assert!(json == read("5"));
        assert!(run(&["write", "-"], json.as_bytes()).stdout == bytes);
    }
}

#[test]
fn write_takes_what_read_prints_of_a_save() {
    for name in SYNTHETIC {
        let lines = printed(&["read", &format!("testdata/geometry/{name}.cok")], b"");
        let prefabs =
            Save::from_bytes(&fixture(&format!("{name}.cok"))).unwrap().prefabs().unwrap();
        let wanted: Vec<u8> =
            prefabs.iter().flat_map(|prefab| prefab.geometry.to_bytes()).collect();
        assert_eq!(run(&["write", "-"], lines.as_bytes()).stdout, wanted);
    }
}

#[test]
fn placed_prints_world_bounds_or_null() {
    let mut record = ObjectGeometryData::default();
    record.bounds.max = [1.0, 2.0, 3.0];
    let city = City::new(Packing::Zstd, Layout::WithLegOffset, &[record], &[9, 0]);
    let found = printed(&["placed", "-", "--format=json"], &city.bytes());
    let wanted = json!([
        {"entity": 1, "prefabEntity": 9, "type": null, "name": null, "obsolete": null,
         "position": [0, 0, 0], "rotation": [0, 0, 0, 1], "worldBounds": null, "legs": null},
        {"entity": 2, "prefabEntity": 0, "type": "Kind", "name": "Prefab 0", "obsolete": false,
         "position": [1, 0, 0], "rotation": [0, 0, 0, 1],
         "worldBounds": {"min": [1, 0, 0], "max": [2, 2, 3]}, "legs": []},
    ]);
    assert_eq!(serde_json::from_str::<Value>(&found).unwrap(), wanted);
}

#[test]
fn text_shows_unknown_flags_and_keeps_names_harmless() {
    let text = printed(&["read", "-", "--format=text"], &fixture("synthetic-72.cok"));
    let tower = "\
Entity 8: Invented wieża 🗼 (StaticObjectPrefab, missing asset)
  bounds      (-4, -1, -3) to (4, 20, 3)
  size        (8, 20, 6)
  pivot       (0, 4.25, 0)
  leg size    (1, 10, 1)
  leg offset  (3.5, 2.5)
  flags       Physical | Standing | 0x400000
";
    assert!(text.ends_with(tower), "{text}");

    let names = [int(2), int(0), string("\x1b[2J").repeat(4)].concat();
    let city = City { names: block(&block(&names)), ..City::small(Packing::Raw) };
    for action in ["read", "placed"] {
        let text = printed(&[action, "-", "--format=text"], &city.bytes());
        assert!(text.contains(r"\u{1b}[2J (\u{1b}[2J)"), "{text}");
    }
}

#[test]
fn a_failure_names_the_place_and_leaves_no_output() {
    let folder = tempfile::tempdir().unwrap();
    let target = folder.path().join("records.bin");
    for (args, stdin, words) in [
        (&["read", "-", "--format=json"][..], &[0; 576][..], "--layout"),
        (&["read", "-", "--layout=72"], &[0; 100], "<stdin>: at byte 72: "),
        (&["placed", "-"], &[0; 72], "does not start like a save"),
        (&["write", "-"], b"{}\n{\"sise\":1}", "<stdin>:2: unknown key `sise`"),
        (&["write", "-", "-o", target.to_str().unwrap()], b"{}\n{", "<stdin>:2: "),
    ] {
        let output = run(args, stdin);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains(words), "{message}");
        assert_eq!(
            (output.status.code(), output.stdout.len(), target.exists()),
            (Some(2), 0, false)
        );
    }
}
