//! Damage costs its own block and no more, and what an editor does to a file costs nothing.

use std::fs;

use sceneskim::{ErrorKind, Input, Loader};
use serde_json::{Value, json};

use crate::blocks::{object, scene_roots};
use crate::support::{Outcome, PREAMBLE, Project, SAMPLE, command};

/// Three roots. Only the second, of the blocks 20 to 22, gets damaged.
fn sound() -> String {
    let lamp = object(20, "Lamp").with("Light", "m_Enabled: 1\nm_Cookie: {fileID: 0}\nm_Range: 10");
    let (first, last) = (object(10, "First"), object(30, "Last"));
    format!("{PREAMBLE}{first}{lamp}{last}{}", scene_roots(&[11, 21, 31]))
}

fn piped(args: &[&str], text: &[u8]) -> Outcome {
    Outcome::of(command().args(args).arg("-"), text)
}

/// The sound scene with `new` for `old`, and the line of that.
fn damaged(old: &str, new: &[u8]) -> (Vec<u8>, usize) {
    let sound = sound();
    let (before, after) = sound.split_once(old).unwrap();
    ([before.as_bytes(), new, after.as_bytes()].concat(), before.matches('\n').count() + 1)
}

fn has(all: &[Value], line: usize, cause: &str) -> bool {
    all.iter().any(|one| one["line"] == line && one["message"].as_str().unwrap().contains(cause))
}

fn without(id: &str, all: &[Value]) -> Vec<Value> {
    all.iter().filter(|one| one["id"] != id).cloned().collect()
}

/// `dump` and `check` name the line and the cause, and `dump` prints every other block as usual.
#[track_caller]
fn dump_loses_only(block: &str, (text, line): &(Vec<u8>, usize), cause: &str) {
    let dumped = piped(&["dump"], text).exits(1);
    let dumped = dumped.says(&format!("<stdin>:{line}: error[malformed]")).says(cause);
    let findings = piped(&["check", "--format", "ndjson"], text).exits(1).lines();
    assert!(has(&findings, *line, cause), "{findings:?}");
    let whole = piped(&["dump"], sound().as_bytes()).exits(0);
    assert_eq!(without(block, &dumped.lines()), without(block, &whole.lines()));
}

#[track_caller]
fn costs_only(block: &str, (old, new): (&str, &[u8]), cause: &str) {
    let damaged @ (text, line) = &damaged(old, new);
    dump_loses_only(block, damaged, cause);

    let [got, whole] = [(&text[..], 1), (sound().as_bytes(), 0)]
        .map(|(text, exit)| piped(&["hierarchy", "--details"], text).exits(exit).json());
    let others = |document: &Value| without("20", document["roots"].as_array().unwrap());
    assert_eq!(others(&got), others(&whole));
    assert!(has(got["diagnostics"].as_array().unwrap(), *line, cause), "{}", got["diagnostics"]);
}

#[test]
fn a_broken_header() {
    for header in [
        "-- !u!1 &20",
        "--- !u!1 20",
        "--- !u! &20",
        "--- !u!1 &",
        "--- !u!1 &2x0",
        "--- !u!1 &99999999999999999999",
        "--- !u!99999999999 &20",
        "---",
        "!u!1 &20",
    ] {
        costs_only("20", ("--- !u!1 &20", header.as_bytes()), "header is broken");
    }
    costs_only("20", ("--- !u!1 &20\n", b""), "header is broken");
}

#[test]
fn a_tab() {
    costs_only("20", ("  m_Name: Lamp", b"\tm_Name: Lamp"), "a tab");
    costs_only("22", ("  m_Range", b" \tm_Range"), "a tab");
}

#[test]
fn invalid_utf8() {
    costs_only("20", ("Lamp", b"L\xe4mp"), "invalid UTF-8");
    costs_only("22", ("m_Range: 10", b"m_Range: \xed\xa0\x80"), "invalid UTF-8");
}

#[test]
fn nul_bytes() {
    costs_only("20", ("Lamp", b"La\0mp"), "NUL");
    costs_only("22", ("  m_Range: 10", &[0; 4096]), "NUL");
}

#[test]
fn a_quote_or_brace_left_open_ends_with_its_block() {
    costs_only("20", ("Lamp", b"'Lamp"), "never closed");
    costs_only("20", ("Lamp", b"\"Lamp\\"), "never closed");
    costs_only("21", ("m_GameObject: {fileID: 20}", b"m_GameObject: {fileID: 20"), "never closed");
    // The hierarchy does not parse this field.
    dump_loses_only("22", &damaged("m_Cookie: {fileID: 0}", b"m_Cookie: {file"), "never closed");
}

#[test]
fn check_fails_whatever_the_details_cannot_read() {
    for (old, new) in [("z: 0}", "z: 0x}"), ("m_Layer: 0", "m_Layer: a"), ("ed: 1", "ed: [1]")] {
        let (text, line) = damaged(old, new.as_bytes());
        piped(&["hierarchy", "--details"], &text).exits(1);
        assert!(has(
            &piped(&["check", "--format", "ndjson"], &text).exits(1).lines(),
            line,
            "expected"
        ));
    }
}

#[test]
fn a_file_cut_off_keeps_the_blocks_before_the_cut() {
    let sound = sound();
    let blocks = piped(&["dump"], sound.as_bytes()).lines();
    for end in ["--- !u!1 &3", "&30\nGameOb", "- component: {fileID: 3", "Last\n  m_TagStr"] {
        let text = &sound.as_bytes()[..sound.find(end).unwrap() + end.len()];
        assert_eq!(piped(&["dump"], text).exits(1).says("malformed").lines()[..5], blocks[..5]);
        assert!(piped(&["check"], text).exits(1).stdout.contains("malformed"));
        let document = piped(&["hierarchy"], text).exits(1).says("malformed").json();
        assert_eq!(document["roots"][1]["components"], json!(["Transform", "Light"]));
    }
}

#[test]
fn a_cut_that_leaves_sound_yaml_is_still_noticed() {
    let sound = sound();
    let text = &sound.as_bytes()[..sound.find("Last").unwrap() + 2];
    piped(&["hierarchy"], text).exits(1).says("cut off");
    piped(&["dump"], text).exits(0).says("cut off");
}

/// Between two lines, or inside the value of a component, a cut can leave a sound file.
#[test]
fn no_cut_inside_a_line_changes_an_object_silently() {
    let (text, loader) = (fs::read(SAMPLE).unwrap(), Loader::new());
    let load = |text: &[u8]| loader.load(Input::from_bytes(SAMPLE, text));
    let whole = load(&text).unwrap();
    for len in (0..text.len()).step_by(29) {
        let scene = match load(&text[..len]) {
            Ok(scene) => scene,
            Err(error) if error.kind() == ErrorKind::Foreign && len < PREAMBLE.len() => continue,
            Err(error) => panic!("cut at {len}: {error}"),
        };
        let mut json = Vec::new();
        scene.write_json(&mut json).unwrap();
        serde_json::from_slice::<Value>(&json).unwrap();
        if scene.diagnostics().is_empty() && text[len - 1] != b'\n' {
            for node in scene.walk().map(|visit| visit.node) {
                assert_eq!(node.name(), whole.node(node.id()).unwrap().name(), "cut at {len}");
            }
        }
    }
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

type Resave = fn(&str) -> Vec<u8>;

const AS_UTF8: [Resave; 6] = [
    |text| text.replace('\n', "\r\n").into(),
    |text| format!("\u{feff}{text}").into(),
    |text| text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n").into(),
    |text| format!("\n{}\n\n", text.replace("\n---", "\n  \n\n---")).into(),
    |text| text.replace("\n  m_", "\n\n  m_").replace("\n  - ", "\n\n  - ").into(),
    |text| text.replace('\n', " \t\n").into(),
];

const AS_UTF16: [Resave; 4] = [
    |text| utf16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes),
    |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
    |text| utf16(text, u16::to_le_bytes),
    |text| utf16(text, u16::to_be_bytes),
];

/// What three commands say of the sample, once the files that start with `start` are saved again.
fn sample_after(start: &str, resave: Resave) -> [Outcome; 3] {
    let project = Project::copy_of("sample", |bytes| match str::from_utf8(&bytes) {
        Ok(text) if text.starts_with(start) => resave(text),
        _ => bytes,
    });
    let scene = "Assets/Scenes/Main.unity";
    let hierarchy = project.run(["hierarchy", scene, "--expand", "--details"]);
    [hierarchy, project.run(["dump", scene]), project.run(["check", scene])]
}

#[test]
fn resaved_scenes_prefabs_and_metas_give_the_same_result() {
    let clean = sample_after("", |text| text.into()).map(|outcome| outcome.exits(0).stdout);
    let scenes = AS_UTF8.iter().map(|resave| ("%YAML", resave));
    let metas = AS_UTF8.iter().chain(&AS_UTF16).map(|resave| ("fileFormatVersion", resave));
    for (number, (start, &resave)) in scenes.chain(metas).enumerate() {
        let got = sample_after(start, resave).map(|outcome| outcome.exits(0).stdout);
        assert_eq!(got, clean, "way {number}");
    }
}

#[test]
fn a_scene_that_unity_could_not_read_either_is_refused_by_name() {
    let lone_cr: Resave = |text| text.replace('\n', "\r").into();
    let ways = AS_UTF16.map(|resave| (resave, "UTF-16")).into_iter().chain([(lone_cr, "lone CR")]);
    for (resave, cause) in ways {
        for outcome in sample_after("%YAML", resave) {
            assert_eq!(outcome.exits(2).says("Main.unity").says(cause).stdout, "");
        }
    }
}

#[test]
fn a_prefab_in_utf16_costs_its_own_instances() {
    let project = Project::sample();
    let bulb = "Assets/Prefabs/Bulb.prefab";
    project.write(bulb, AS_UTF16[0](&fs::read_to_string(project.path(bulb)).unwrap()));
    let document = project.run(["hierarchy", "Assets/Scenes/Main.unity"]).exits(0).json();
    let said = document["diagnostics"].to_string();
    assert!(said.contains("Bulb.prefab: the file is UTF-16"), "{said}");
}

#[test]
fn details_notice_a_misplaced_override_of_any_property() {
    let text = fs::read_to_string(SAMPLE).unwrap();
    let text = text.replacen("      propertyPath: m_Name", "    propertyPath: speed", 1);
    piped(&["hierarchy", "--details"], text.as_bytes()).says("an override lacks its target");
}
