//! `sceneskim.toml`, and the flags that match it.

use super::{complete, listed};
use crate::blocks::component;
use crate::support::Project;

fn broken() -> Project {
    let project = complete();
    for name in ["A.mat", "[Demo]/B.mat", "Vendor/Deep/C.mat"] {
        project.yaml(name, &[&component(5, 0, "Light", "m_Cookie: {fileID: 99}")]);
    }
    project
}

/// The severities of A, C and B.
fn severities(project: &Project, args: &[&str], exit: i32) -> String {
    let found = listed(project, args, exit);
    let of = |name| {
        found.iter().find(|it| it.contains(name)).map_or("-", |it| it.split(' ').nth(1).unwrap())
    };
    ["A.mat", "C.mat", "B.mat"].map(of).join(" ")
}

#[test]
fn the_file_and_the_flags_say_the_same() {
    let project = broken();
    let flags = [
        "--exclude=Assets/Vendor",
        "--warn=dangling-reference",
        "--per-path-level=Assets/[Demo]:dangling-reference=deny",
    ];
    assert_eq!(severities(&project, &flags, 1), "warning - error");
    let file = "\u{feff}exclude = ['Assets\\Vendor/']\r\n[per-path-levels.'Assets/[Demo]']\r\n\
        dangling-reference = 'deny'\r\n[levels]\r\ndangling-reference = 'warn'\r\n";
    project.write("sceneskim.toml", file);
    assert_eq!(severities(&project, &[], 1), "warning - error");
    assert_eq!(severities(&project, &["--allow=dangling-reference"], 1), "- - error");
    assert_eq!(severities(&project, &["--isolated"], 1), "error error error");
    project.write("other.toml", "exclude = ['*.mat']");
    assert_eq!(severities(&project, &["--config=other.toml"], 0), "- - -");
}

#[test]
fn a_file_that_is_named_is_checked_unless_exclusions_are_forced() {
    let project = broken();
    project.write("sceneskim.toml", "exclude = ['Vendor']");
    assert_eq!(severities(&project, &["Assets/Vendor/Deep/C.mat"], 1), "- error -");
    assert_eq!(severities(&project, &["Assets/Vendor/Deep/C.mat", "--force-exclude"], 0), "- - -");
}

#[test]
fn the_configured_baseline_is_used_and_can_be_written_anew() {
    let project = broken();
    project.write("sceneskim.toml", "baseline = 'known.ndjson'");
    project.line("check").exits(2).says("known.ndjson").says("--write-baseline");
    for _ in 0..2 {
        project.line("check --write-baseline known.ndjson").exits(0).says("3 findings");
        project.line("check").exits(0).says("3 in the baseline");
    }
}

#[test]
fn a_mistake_in_the_file_is_an_error_with_its_line() {
    let project = broken();
    for (text, told) in [
        ("excludes = []", "unknown field `excludes`"),
        ("exclude = 'Vendor'", "sequence"),
        ("exclude = ['a***']", "not a glob"),
        ("levels.cycles = 'warn'", "`cycles` is not a code"),
        ("levels.cycle = 'off'", "`off` is not a level"),
    ] {
        project.write("sceneskim.toml", format!("# Settings\n{text}\n"));
        for command in ["check", "unused"] {
            project.line(command).exits(2).says("sceneskim.toml:2").says(told);
        }
    }
    project.line("check --isolated --per-path-level Assets").exits(2).says("GLOB:CODE=LEVEL");
}

#[test]
fn the_manuals_example_is_accepted() {
    let page = include_str!("../../../docs/settings.md");
    let project = broken();
    project.write(
        "sceneskim.toml",
        page.split_once("```toml").unwrap().1.split_once("```").unwrap().0,
    );
    project.line("check --write-baseline sceneskim-baseline.ndjson").exits(0);
    project.line("check").exits(0).says("3 in the baseline");
}
