//! A binary file gives what its text gives, in every command.

use std::fs;

use serde_json::Value;

use super::{MAIN, binary_scene};
use crate::blocks::{instance, object};
use crate::generated::generator::binary::transcode;
use crate::generated::generator::{Recipe, Shape};
use crate::support::{Outcome, Project, command, files_below};

/// The sample, with the scenes and prefabs whose paths have `part` saved in binary.
fn resaved(part: &str, format: u32) -> Project {
    let project = Project::sample();
    for file in files_below(&project.path("Assets")) {
        let name = file.strip_prefix(project.path("")).unwrap().to_str().unwrap();
        if name.contains(part) && (name.ends_with(".unity") || name.ends_with(".prefab")) {
            fs::write(&file, transcode(&fs::read(&file).unwrap(), format).bytes()).unwrap();
        }
    }
    project
}

fn without_lines(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.remove("line");
            members.values_mut().for_each(without_lines);
        }
        Value::Array(items) => items.iter_mut().for_each(without_lines),
        _ => {}
    }
}

#[test]
fn every_command_answers_as_for_text_in_a_project_that_mixes_both() {
    let answers = |project: &Project| {
        let lines = [
            "hierarchy Assets/Scenes/Main.unity --details",
            "hierarchy Assets/Scenes/Main.unity --expand --details",
            "dump Assets/Scenes/Main.unity",
            "inspect Assets/Scenes/Main.unity Street/Lamp/Arm/Bulb --format json",
            "find Assets --where Light.m_Intensity>1 --format ndjson",
            "refs Assets/Materials/Iron.mat --transitive --format ndjson",
            "refs --from Assets/Scenes/Main.unity --transitive --format ndjson",
            "check Assets --format json",
        ];
        lines.map(|line| {
            let mut records = project.line(line).exits(0).lines();
            assert!(!records.is_empty(), "{line}");
            records.iter_mut().for_each(without_lines);
            records
        })
    };
    let text = answers(&Project::sample());
    for (part, format) in [("", 22), ("Scenes", 17), ("Prefabs", 21), ("Bulb", 19)] {
        assert_eq!(answers(&resaved(part, format)), text, "{part} in format {format}");
    }
}

#[test]
fn every_format_gives_the_hierarchy_of_the_text_and_an_empty_diff() {
    let project = Project::new();
    let lamp = object(10, "Lamp").at([0.64, -0.25, 1e-7]).with("Light", "m_Enabled: 0");
    project.yaml("Lamp.prefab", &[&lamp]);
    let placed = instance(30, "Lamp.prefab").under(21).set(10, "m_Name", "Lit").transform(31, 11);
    let text = project.yaml("Text.unity", &[&object(20, "Street").children(&[31]), &placed]);
    let hierarchy = |file| project.run(["hierarchy", "--expand", "--details", file]).exits(0);
    let expected = hierarchy("Assets/Text.unity").prints(r#""name":"Lit""#);
    for format in 9..=22 {
        for (from, to) in
            [(text.clone(), "Binary.unity"), (project.path("Assets/Lamp.prefab"), "Lamp.bin")]
        {
            let to = project.write(
                format!("Assets/{to}"),
                transcode(&fs::read(&from).unwrap(), format).bytes(),
            );
            let diff = project.run(["diff".as_ref(), from.as_os_str(), to.as_os_str()]);
            assert_eq!(diff.exits(0).stdout, "", "format {format}");
        }
        assert_eq!(hierarchy("Assets/Binary.unity"), expected, "format {format}");
    }
}

#[test]
fn a_diff_across_the_forms_shows_only_the_edit() {
    let project = Project::sample();
    project.write("Assets/Old.unity", binary_scene(&project, 17).bytes());
    project.edit(MAIN, "{x: 8, y: 2, z: 2}", "{x: 8.1, y: 2, z: 2}");
    project.write("Assets/New.unity", binary_scene(&project, 22).bytes());
    for new in [MAIN, "Assets/New.unity"] {
        let changes =
            project.run(["diff", "Assets/Old.unity", new, "--format=ndjson"]).exits(1).lines();
        let told: Vec<_> =
            changes.iter().map(|it| ["field", "old", "new"].map(|key| &it[key])).collect();
        assert_eq!(told, [["m_Size.x", "8", "8.1"]]);
    }
}

#[test]
fn equal_bytes_differ_if_they_lead_to_another_file() {
    let project = Project::sample();
    let mut scene = binary_scene(&project, 22);
    project.write("Assets/Old.unity", scene.bytes());
    scene.externals.iter_mut().filter(|it| it.1 == 2).for_each(|it| it.0 = "ab".repeat(16));
    project.write("Assets/New.unity", scene.bytes());
    project.line("diff Assets/Old.unity Assets/New.unity").exits(1).prints("abababab");
}

#[test]
fn there_are_no_lines() {
    let project = resaved("", 22);
    fs::remove_file(project.path("Assets/Prefabs/Lamp.prefab.meta")).unwrap();
    let first = |line: &str, exit| project.line(line).exits(exit).lines().swap_remove(0);
    assert_eq!(
        first("hierarchy Assets/Scenes/Main.unity", 0)["diagnostics"][0].get("line"),
        Some(&Value::Null)
    );
    for (line, exit) in [
        ("find Assets --name Crossing --format ndjson", 0),
        ("refs Assets/Materials/Iron.mat --format ndjson", 0),
        ("check Assets/Scenes --format ndjson", 1),
    ] {
        assert_eq!(first(line, exit).get("line"), Some(&Value::Null), "{line}");
    }
    project.line("check Assets/Scenes").prints("Main.unity: error[missing-prefab]: in &");
    assert!(!project.line("check Assets/Scenes --format sarif").stdout.contains("startLine"));
    assert!(!project.line("check Assets/Scenes --format github").stdout.contains("line="));
}

#[test]
fn a_generated_scene_is_the_same_mapped_read_or_piped() {
    let project = Project::new();
    for shape in [Shape::Objects, Shape::Prefabs] {
        let (text, _) =
            Recipe::new(shape, 9_000_000).generate(&project.path(shape.name())).unwrap();
        let print = |args: &[&str], file, stdin| {
            Outcome::of(command().args(["hierarchy", "--expand"]).args(args).arg(file), stdin)
                .exits(0)
        };
        let expected = print(&[], text.clone(), b"");
        let bytes = transcode(&fs::read(&text).unwrap(), 22).bytes();
        fs::write(&text, &bytes).unwrap();
        assert!(print(&[], text.clone(), b"") == expected);
        assert!(print(&["--no-mmap", "--threads=3"], text.clone(), b"") == expected);
        assert!(print(&["-", "--stdin-path"], text.clone(), &bytes) == expected);
    }
}

#[test]
fn the_template_of_a_prefab_from_unity_3_is_no_instance() {
    let template = "--- !u!1001 &100100000\nDataTemplate:\n  m_IsDataTemplate: 1\n";
    let (project, text) = (Project::new(), object(10, "Bullet").to_string() + template);
    project.write("Assets/Bullet.prefab", transcode(text.as_bytes(), 9).bytes());
    let outcome = project.line("tree Assets/Bullet.prefab").exits(0);
    assert_eq!([outcome.stdout, outcome.stderr], ["Bullet\n", ""]);
}
