//! Damage costs its own object, and nothing that a file claims is believed.

use super::values::{dump, one_object};
use super::{MAIN, binary_scene};
use crate::generated::generator::binary::{Bytes, Type};
use crate::support::{Outcome, Project};

const CROSSING: i64 = 7000;

fn run_on(bytes: &[u8], command: &str) -> Outcome {
    let project = Project::sample();
    project.write(MAIN, bytes);
    project.run([command, MAIN])
}

fn sample() -> Vec<u8> {
    binary_scene(&Project::sample(), 22).bytes()
}

/// Where the table's entry for an object is: the first place that has its ID.
fn entry(bytes: &[u8], id: i64) -> usize {
    memchr::memmem::find(bytes, &id.to_le_bytes()).unwrap()
}

#[test]
fn an_unknown_format_is_refused_by_its_number() {
    for format in [8, 23, 99] {
        let mut bytes = sample();
        bytes[11] = format;
        run_on(&bytes, "hierarchy")
            .exits(2)
            .says(&format!("has format {format}, and only 9 to 22"));
    }
}

#[test]
fn a_damaged_object_or_entry_costs_that_object_alone() {
    let sound = sample();
    let (at, name) = (entry(&sound, CROSSING), memchr::memmem::find(&sound, b"Crossing").unwrap());
    let expected = run_on(&sound, "dump").lines();
    for (place, word, cause) in [
        (name - 4, i32::MAX, "do not fit"),
        (name - 4, 4, "do not fit"),
        (at + 8, i32::MAX, "past the end"),
        (at + 8, 8, "across another"),
        (at + 16, 400, "across another"),
        (at + 20, 999, "type is missing"),
    ] {
        let mut bytes = sound.clone();
        bytes[place..place + 4].copy_from_slice(&word.to_le_bytes());
        let dumped = run_on(&bytes, "dump").exits(1).says("in &7000: ").says(cause).lines();
        let lost: Vec<_> = expected.iter().filter(|block| !dumped.contains(block)).collect();
        assert_eq!(lost.iter().map(|block| &block["id"]).collect::<Vec<_>>(), ["7000"], "{cause}");
        run_on(&bytes, "hierarchy").exits(1).prints(cause).prints(r#""name":"Bench""#);
        run_on(&bytes, "check").exits(1).prints(cause);
    }
}

#[test]
fn objects_are_found_wherever_the_table_lists_them() {
    let mut bytes = sample();
    let (expected, at) = (run_on(&bytes, "dump").exits(0), entry(&bytes, CROSSING));
    bytes[at - 48..at + 48].rotate_left(24);
    assert_eq!(run_on(&bytes, "dump"), expected);
}

#[test]
fn a_file_of_another_size_says_how_that_comes() {
    let bytes = sample();
    run_on(&bytes[..bytes.len() - 100], "hierarchy").exits(1).prints("cut off").prints("Street");
    run_on(&bytes[..300], "hierarchy").exits(2).says("binary file is damaged").says("cut off");
    let converted = bytes.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]);
    run_on(&converted, "hierarchy").exits(2).says("line endings").says(".gitattributes");
}

#[test]
fn a_damaged_source_leaves_its_instances_collapsed() {
    let project = Project::sample();
    project.write("Assets/Prefabs/Bulb.prefab", &sample()[..300]);
    project.run(["hierarchy", MAIN]).exits(0).prints("unreadable-prefab").prints("binary");
}

#[test]
fn small_files_cannot_stand_for_endless_fields() {
    let nothing = || Type::of("Empty", "nothing", vec![]);
    let deep = (0..200).fold(nothing(), |inner, _| Type::of("Box", "inner", vec![inner]));
    let wide = Type::of(
        "Wide",
        "data",
        [vec![nothing(); 5000], vec![Type::leaf("bool", "on", 1)]].concat(),
    );
    for (field, count, cause) in [
        (Type::list("vector", "list", nothing()), i32::MAX, "far more fields"),
        (Type::list("vector", "list", wide), 1000, "far more fields"),
        (Type::list("vector", "list", Type::string("data")), i32::MAX, "do not fit"),
        (Type::string("text"), -1, "do not fit"),
        (deep, 0, "missing or broken"),
        (Type::pointer("link", 22), 1, "do not fit"),
    ] {
        let file = one_object(22, 1113, vec![field], Bytes::default().int(count).raw([0; 1000]));
        dump(&file).exits(1).says(cause).prints(r#""fields":{}"#);
    }
    let file =
        one_object(22, 1113, vec![Type::pointer("link", 22)], Bytes::default().pointer(3, 1, 22));
    dump(&file).exits(1).says("table of files lacks");
}
