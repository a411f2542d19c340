//! `tree`, `find`, `refs` and `stats`.

mod assets;
mod find;
#[cfg(unix)]
mod recipes;
mod refs;
mod scripts;
mod stats;
mod tree;
mod treemap;
mod unused;

use std::fs;

use serde_json::Value;

use crate::blocks::{instance, object};
use crate::generated::generator::{Recipe, Shape};
use crate::support::{Outcome, PREAMBLE, Project, SAMPLE, command, run};

const MAIN: &str = "Assets/Scenes/Main.unity";

fn sample() -> Project {
    Project::sample()
}

/// A project with a generated `Assets/Scene.unity`.
fn generated(shape: Shape, bytes: u64) -> Project {
    let (project, made) = (Project::new(), tempfile::tempdir().unwrap());
    Recipe::new(shape, bytes).generate(made.path()).unwrap();
    for file in crate::support::files_below(made.path()) {
        project.write(file.strip_prefix(made.path()).unwrap(), fs::read(&file).unwrap());
    }
    project
}

/// One member of each line, as text.
fn column(lines: &[Value], key: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    lines.iter().map(|line| text(&line[key])).collect()
}

#[test]
fn names_cannot_steer_a_terminal() {
    let project = Project::new();
    project.yaml("P.prefab", &[&object(100, "P")]);
    let name = r#""a\e[2J\nb\u202E""#;
    project.yaml("S.unity", &[&instance(1, "P.prefab").set(100, "m_Name", name)]);
    for args in [
        &["tree", "Assets/S.unity"][..],
        &["stats", "Assets/S.unity"],
        &["find", "Assets", "--where", "GameObject.m_Name~2J"],
        &["refs", "Assets/P.prefab"],
        &["refs", "--from", "Assets/S.unity"],
    ] {
        let text = project.run(args).exits(0).stdout;
        assert!(text.contains(r"2J\nb\u{202e}") && !text.contains(['\x1b', '\u{202e}']), "{text}");
    }
}

#[test]
fn a_pipe_a_file_and_an_output_file_agree() {
    let (scene, folder) = (fs::read(SAMPLE).unwrap(), tempfile::tempdir().unwrap());
    let out = folder.path().join("out");
    let conditional = ["find", "--where", "Light.m_Intensity>1"];
    for args in [&["tree"][..], &["stats"], &conditional, &["refs", "--from"]] {
        for format in ["text", "json", "ndjson"] {
            let with = |more: &[&str]| {
                Outcome::of(command().args(args).args(more).args(["--format", format]), &scene)
            };
            let expected = with(&[SAMPLE]).exits(0).stdout;
            assert_eq!(with(&["-", "--stdin-path", SAMPLE]).stdout, expected, "{args:?}");
            assert_eq!(with(&[SAMPLE, "-o", out.to_str().unwrap()]).stdout, "");
            assert_eq!(fs::read_to_string(&out).unwrap(), expected);
        }
    }
}

#[test]
fn threads_do_not_change_the_output() {
    let project = generated(Shape::ALL[1], 2_500_000);
    let needs = project.run(["refs", "--from", "Assets/Scene.unity", "--format", "ndjson"]).lines();
    let prefab = column(&needs, "file").into_iter().find(|file| file.ends_with(".prefab")).unwrap();
    for args in [
        &["tree", "Assets/Scene.unity", "--expand"][..],
        &["stats", "Assets/Scene.unity"],
        &["find", "Assets", "--where", "Transform.m_LocalPosition.x>0"],
        &["refs", &prefab, "--transitive"],
    ] {
        let on = |threads| project.run([args, &["--threads", threads]].concat()).exits(0);
        assert!(on("1") == on("5"), "{args:?}");
    }
}

#[test]
fn damage_and_foreign_files_have_their_exit_codes() {
    let project = Project::new();
    let damaged = format!("{PREAMBLE}{}<<<<<<< HEAD\n{}", object(1, "A"), object(10, "B"));
    project.asset("Assets/Damaged.unity", damaged);
    project.asset("Assets/Lfs.unity", "version https://git-lfs.github.com/spec/v1\n");
    for (args, exit) in
        [(&["tree"][..], 1), (&["stats"], 1), (&["refs", "--from"], 1), (&["find"], 2)]
    {
        let on = |file| project.run([args, &[file, "--format", "json"]].concat());
        on("Assets/Damaged.unity").exits(exit).says("merge").json();
        assert_eq!(on("Assets/Lfs.unity").exits(2).says("git lfs pull").stdout, "");
        assert_eq!(on("Assets/Absent.unity").exits(2).stdout, "");
    }
    run(["refs"]).exits(2);
}
