//! The merge driver, and setting it up.

use std::fs;

use super::file;
use crate::blocks::object;
use crate::repository::Repository;
use crate::support::{Outcome, Project};

const SCENE: &str = "Assets/-My Scene's.unity";

/// The two fields are on adjacent lines, which git cannot merge.
fn lamp(range: u8, intensity: u8) -> Vec<u8> {
    file(&[
        &object(10, "Lamp").with("Light", &format!("m_Range: {range}\nm_Intensity: {intensity}"))
    ])
    .into()
}

/// On `main`, with the other side on `topic`.
fn diverged(path: &str, attributes: &str, [base, ours, theirs]: [&[u8]; 3]) -> Repository {
    let project = Project::new();
    project.write(path, base);
    project.write(".gitattributes", attributes);
    let repository = Repository::of(project);
    repository.run("setup-git").exits(0);
    repository.commit();
    for (switch, text) in [("switch -qc topic", theirs), ("switch -q main", ours)] {
        repository.git(switch);
        repository.0.write(path, text);
        repository.commit();
    }
    repository
}

fn attempt(repository: &Repository, line: &str) -> Outcome {
    let mut git = repository.command("git", "");
    git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
    Outcome::of(git.args(line.split(' ')), b"")
}

fn read(repository: &Repository, path: &str) -> Vec<u8> {
    fs::read(repository.0.path(path)).unwrap()
}

#[test]
fn git_merges_rebases_and_picks_with_it() {
    for (line, path) in [
        ("merge --no-edit topic", SCENE),
        ("rebase topic", "Assets/A.overrideController"),
        ("cherry-pick topic", "Assets/A.mat"),
    ] {
        let repository = diverged(path, "", [&lamp(1, 1), &lamp(2, 1), &lamp(1, 3)]);
        repository.git(line);
        assert_eq!(read(&repository, path), lamp(2, 3));
    }
}

#[test]
fn a_conflict_has_gits_markers_and_can_be_settled_afterwards() {
    let repository =
        diverged(SCENE, "*.unity conflict-marker-size=9", [&lamp(1, 1), &lamp(2, 1), &lamp(3, 3)]);
    attempt(&repository, "merge topic").exits(1).says("Lamp  Light.m_Range").prints("CONFLICT");
    // Git has passed on its labels since 2.44.
    let marked = String::from_utf8(read(&repository, SCENE))
        .unwrap()
        .replace("ours", "HEAD")
        .replace("theirs", "topic");
    assert!(marked.ends_with("<<<<<<<<< HEAD\n  m_Range: 2\n=========\n  m_Range: 3\n>>>>>>>>> topic\n  m_Intensity: 3\n"), "{marked}");
    Outcome::of(
        repository.command(crate::support::PROGRAM, "").args(["merge", SCENE, "--prefer", "ours"]),
        b"",
    )
    .exits(0);
    assert_eq!(read(&repository, SCENE), lamp(2, 3));
    repository.run("merge .gitattributes").exits(2).says("does not hold two sides");
}

#[test]
fn what_it_cannot_read_is_left_to_git_as_a_conflict() {
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n".to_vec();
    let damaged = [&lamp(1, 3)[..], b">>>>>>> old\n"].concat();
    for theirs in [pointer, damaged, fs::read("testdata/player/Sample_Data/level0").unwrap()] {
        let repository = diverged(SCENE, "", [&lamp(1, 1), &lamp(2, 1), &theirs]);
        attempt(&repository, "merge topic").exits(1).says("Scene's.unity (theirs)");
        assert_eq!(read(&repository, SCENE), lamp(2, 1));
        assert_eq!(repository.git("ls-files -u").lines().count(), 3);
    }
}

#[test]
fn other_text_under_a_unity_extension_is_merged_by_lines() {
    let json = |a, b| format!("{{\n\"a\": {a},\n\n\n\"b\": {b}\n}}\n").into_bytes();
    let repository =
        diverged("ProjectSettings/XR.asset", "", [&json(1, 1), &json(2, 1), &json(1, 3)]);
    repository.git("merge --no-edit topic");
    assert_eq!(read(&repository, "ProjectSettings/XR.asset"), json(2, 3));
}

#[test]
fn setting_up_keeps_what_is_there_and_can_be_done_twice() {
    let own = "*.unity merge=unityyamlmerge eol=lf\r\n*.asset filter=lfs diff=lfs merge=lfs -text\r\n*.anim binary";
    let repository = Repository::of(Project::sample());
    repository.0.write(".gitattributes", own);
    repository.run_in("Assets", "setup-git").exits(0).says("*.asset *.anim");
    let state = || (read(&repository, ".gitattributes"), read(&repository, ".git/config"));
    let first = state();
    repository.run("setup-git").exits(0).says("needs no change");
    assert!(state() == first && first.0.starts_with(format!("{own}\r\n*.").as_bytes()));
    let told = repository.git("check-attr merge eol -- a.unity a.asset");
    assert_eq!(
        told,
        "a.unity: merge: unity\na.unity: eol: lf\na.asset: merge: lfs\na.asset: eol: unspecified\n"
    );
    repository.0.edit("Assets/Prefabs/Bulb.prefab", "m_Range: 10", "m_Range: 4");
    assert!(repository.git("diff").contains("Light.m_Range: 10 → 4"));
}
