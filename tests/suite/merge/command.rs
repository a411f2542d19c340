//! The command: its exit codes, messages and choices.

use std::fs;

use super::{edited, file};
use crate::blocks::object;
use crate::support::{Outcome, Project, SAMPLE, command};

fn lamp(name: &str, range: u8) -> String {
    file(&[&object(10, name).with("Light", &format!("m_Range: {range}")), &object(20, "Last")])
}

/// With two conflicts: the name, and the range.
fn project() -> Project {
    let project = Project::new();
    for (side, name, range) in [("base", "Lamp", 1), ("ours", "Ours", 2), ("theirs", "Theirs", 3)] {
        project.write(side, lamp(name, range));
    }
    project
}

#[test]
fn conflicts_are_named_as_diff_would() {
    let project = Project::sample();
    let base = fs::read_to_string(SAMPLE).unwrap();
    for (side, value) in [("base", 2), ("ours", 5), ("theirs", 6)] {
        project.write(side, edited(&base, "value: 2\n", &format!("value: {value}\n")));
    }
    let told = "conflict 1: Street/Lamp/Arm/Bulb  Light.m_Intensity\n  base:   2\n  ours:   5\n  theirs: 6\n";
    project
        .line("merge base ours theirs")
        .exits(1)
        .says(told)
        .prints("<<<<<<< ours\n      value: 5\n=======\n");
    let conflict = &project.line("merge base ours theirs -o out --format json").exits(1).json()["conflicts"]
        [0];
    assert_eq!(
        [&conflict["conflict"], &conflict["path"], &conflict["theirs"]],
        ["changed", "Street/Lamp/Arm/Bulb", "6"]
    );
}

#[test]
fn flags_and_a_prompt_settle_them_one_by_one() {
    let project = project();
    assert_eq!(
        project.line("merge base ours theirs --ours 1 --theirs 2").exits(0).stdout,
        lamp("Ours", 3)
    );
    assert_eq!(
        project.line("merge base ours theirs --ours 2 --prefer theirs").exits(0).stdout,
        lamp("Theirs", 2)
    );
    project
        .line("merge base ours theirs --theirs 1")
        .exits(1)
        .says("conflict 2:")
        .prints("  m_Name: Theirs\n  m_Tag");
    project.line("merge base ours theirs --ours 3").exits(2).says("there is no conflict 3");
    let answer = |answers: &str| {
        Outcome::of(
            command().current_dir(project.path("")).args("merge base ours theirs -i".split(' ')),
            answers.as_bytes(),
        )
    };
    assert_eq!(answer("what\nT\no\n").exits(0).stdout, lamp("Theirs", 2));
    answer("s\n").exits(1).prints("<<<<<<<");
    assert_eq!(answer("o\nq\n").exits(2).stdout, "");
}

#[test]
fn the_result_may_replace_a_side_but_not_another_file_of_the_project() {
    let project = project();
    project.asset("Assets/Player.cs", "class Player {}");
    project.line("merge base ours theirs -o Assets/Player.cs").exits(2).says("would replace");
    project.line("merge base ours theirs --prefer theirs -o ours").exits(0);
    assert_eq!(fs::read_to_string(project.path("ours")).unwrap(), lamp("Theirs", 3));
    project.write("ours", lamp("Ours", 2).replace('\n', "\r"));
    project.line("merge base ours theirs -o ours").exits(2).says("lone CR");
}

#[test]
fn nothing_is_written_if_an_input_is_damaged() {
    let (project, whole) = (project(), lamp("Theirs", 3));
    let binary = fs::read("testdata/player/Sample_Data/level0").unwrap();
    for (theirs, cause) in [
        (edited(&whole, "  m_Range", "=======\n  m_Range").into_bytes(), "conflict marker"),
        (edited(&whole, "m_Range: 3", "m_Range: 'open").into(), "theirs:23:"),
        (edited(&whole, "&20", "&10").into(), "has the ID &10 too"),
        (whole[..whole.find("--- !u!4 &21").unwrap()].into(), "no such component"),
        (whole[..whole.find("m_IsActive").unwrap()].replace("Theirs", "Lamp").into(), "cut off"),
        (Vec::new(), "empty"),
        (
            b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n".into(),
            "git lfs pull",
        ),
        (binary, "binary"),
    ] {
        project.write("theirs", theirs);
        project.line("merge base ours theirs -o out").exits(2).says("theirs").says(cause);
        assert!(!project.path("out").exists());
    }
}
