//! The options of `hierarchy` and `dump`, and what they say to files that are no scenes.

use std::fs;
use std::io::Seek;

use serde_json::{Value, json};

use crate::blocks::object;
use crate::support::{Outcome, Project, SAMPLE, command, run};

fn hierarchy(options: &[&str]) -> Outcome {
    run(["hierarchy", SAMPLE].iter().chain(options))
}

/// The nodes below `parent` as `--format ndjson` has them.
fn flatten(nodes: &Value, parent: &Value, depth: usize, flat: &mut Vec<Value>) {
    for (index, node) in nodes.as_array().unwrap().iter().enumerate() {
        let mut line = node.clone();
        let children = line.as_object_mut().unwrap().remove("children").unwrap();
        (line["parent"], line["depth"]) = (parent.clone(), depth.into());
        line["siblingIndex"] = index.into();
        flat.push(line);
        flatten(&children, &node["id"], depth + 1, flat);
    }
}

#[test]
fn ndjson_has_the_nodes_of_the_document() {
    for view in [&[][..], &["--expand"], &["--expand", "--details"], &["--details", "--depth=1"]] {
        let mut flat = Vec::new();
        flatten(&hierarchy(view).exits(0).json()["roots"], &Value::Null, 0, &mut flat);
        assert!(flat.len() > 5);
        assert_eq!(hierarchy(&[view, &["--format=ndjson"]].concat()).exits(0).lines(), flat);
    }
}

#[test]
fn pretty_changes_only_white_space() {
    let pretty = hierarchy(&["--pretty"]).exits(0);
    assert!(pretty.stdout.starts_with("{\n  \"schemaVersion\": 1,\n"));
    assert_eq!(pretty.json(), hierarchy(&[]).json());
}

#[test]
fn a_part_keeps_its_world_position_and_counts_what_it_lost() {
    let options = ["--expand", "--details", "--root", "Street/Lamp/Arm", "--depth", "0"];
    let document = hierarchy(&options).exits(0).json();
    let [arm] = &document["roots"].as_array().unwrap()[..] else { panic!("{document}") };
    assert_eq!(arm["worldPosition"], json!([4, 3, 0]));
    assert_eq!((&arm["children"], &arm["omittedChildren"]), (&json!([]), &json!(2)));
}

#[test]
fn a_wrong_root_says_what_is_there() {
    let outcome = hierarchy(&["--root", "Street/Lantern"]).exits(2);
    assert_eq!(outcome.says("`Street` has no object `Lantern`").says("`Red Lamp`").stdout, "");
    hierarchy(&["--root", "Street/Lamp/Arm"]).exits(2).says("--expand");
}

#[test]
fn paths_escape_separators_and_number_namesakes() {
    let project = Project::new();
    let names = ["a/b", "a/b", "c[1]", "d\\"];
    let [a, b, c, d] = [0, 1, 2, 3].map(|at| object(10 * at + 10, names[at as usize]));
    project.yaml("Scene.unity", &[&a, &b, &c, &d]);
    for (path, id) in [(r"a\/b", "10"), (r"a\/b[1]", "20"), (r"c\[1]", "30"), (r"d\\", "40")] {
        let outcome = project.run(["hierarchy", "Assets/Scene.unity", "--root", path]);
        assert_eq!(outcome.exits(0).json()["roots"][0]["id"], id);
    }
}

#[test]
fn every_way_in_and_out_gives_the_same_bytes() {
    let mapped = hierarchy(&["--expand"]).exits(0);
    assert_eq!(hierarchy(&["--expand", "--no-mmap", "--threads=1"]), mapped);
    let piped = ["hierarchy", "-", "--expand", "--stdin-path", SAMPLE];
    assert_eq!(Outcome::of(command().args(piped), &fs::read(SAMPLE).unwrap()), mapped);

    // Standard input may be a file, of which another command has had the start.
    let project = Project::new();
    for taken in ["", "a line that is no YAML\n"] {
        let text = taken.to_owned() + &fs::read_to_string(SAMPLE).unwrap();
        let mut input = fs::File::open(project.write("input", text)).unwrap();
        input.seek_relative(taken.len() as i64).unwrap();
        let printed = command().args(piped).stdin(input).output().unwrap().stdout;
        assert_eq!(String::from_utf8(printed).unwrap(), mapped.stdout);
    }

    let file = project.path("out.json");
    assert_eq!(hierarchy(&["--expand", "-o", file.to_str().unwrap()]).exits(0).stdout, "");
    assert_eq!(fs::read_to_string(file).unwrap(), mapped.stdout);
}

#[test]
fn what_is_no_scene_gets_a_cause_and_a_remedy() {
    let project = Project::new();
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n";
    let binary = [&[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 22, 0, 0, 0, 0][..], b"2022.3.5f1\0"].concat();
    let files: [(&[u8], &[&str]); 4] = [
        (pointer.as_bytes(), &["git lfs pull"]),
        (&binary, &["binary", "Force Text"]),
        (b"", &["empty"]),
        (b"{\"name\": \"package\"}\n", &["Unity"]),
    ];
    for (content, words) in files {
        project.write("Assets/Odd.unity", content);
        for job in ["hierarchy", "dump"] {
            let outcome = project.run([job, "Assets/Odd.unity"]).exits(2).says("Assets/Odd.unity");
            assert_eq!(words.iter().fold(outcome, |outcome, word| outcome.says(word)).stdout, "");
        }
    }
    project.run(["hierarchy", "Assets/Absent.unity"]).exits(2).says("Assets/Absent.unity");
    project.run(["hierarchy", "Assets"]).exits(2).says("name a file");
}

#[test]
fn dump_selects_by_class_and_by_negative_id() {
    let project = Project::new();
    project.yaml("Scene.unity", &[&object(-20, "007"), &object(10, "B").with("Light", "")]);
    let dump = |option, value| project.run(["dump", "Assets/Scene.unity", option, value]).exits(0);
    let [block] = &dump("--id", "-20").lines()[..] else { panic!() };
    assert_eq!(
        (&block["class"], &block["fields"]["m_Name"]),
        (&json!("GameObject"), &json!("007"))
    );
    assert_eq!(dump("--class", "Transform").lines().len(), 2);
    assert_eq!(dump("--class", "108").lines()[0]["id"], "12");
    assert_eq!(dump("--class", "Camera").says("no block matches").stdout, "");
}

#[test]
fn completions_know_the_options() {
    assert!(run(["completions", "bash"]).exits(0).stdout.contains("--stdin-path"));
}

#[test]
fn the_help_has_each_command_in_one_group() {
    let help = run(["--help"]).exits(0).stdout;
    let script = run(["completions", "fish"]).exits(0).stdout;
    let commands = script.lines().filter(|line| line.contains("needs_command\" -f -a"));
    let commands: Vec<_> = commands.filter_map(|line| line.split('"').nth(3)).collect();
    for name in commands.iter().filter(|&&name| name != "help") {
        assert_eq!(
            help.lines().filter(|it| it.starts_with(&format!("  {name} "))).count(),
            1,
            "{name}"
        );
    }
    assert!(commands.len() > 19 && help.contains("\nChange files:\n  merge "));
}
