//! `--rev` on the reading commands.

use std::fs;

use crate::repository::Repository;
use crate::support::{Project, files_below};

const MAIN: &str = "Assets/Scenes/Main.unity";

fn commands() -> Vec<String> {
    let on_scene = [
        "hierarchy --expand --details",
        "tree --expand",
        "stats",
        "dump",
        "refs --transitive --from",
    ];
    let others = [
        "find Assets --where Light.m_Intensity>0",
        "find Assets/*/*.prefab --is-a Flicker",
        "refs Iron.mat --transitive",
        "refs Iron.mat --why",
        "check",
        "check Assets --stale-overrides",
        "unused",
        "geometry derive Assets/Models/Bench.obj",
    ];
    let on_scene = on_scene.iter().map(|line| format!("{line} {MAIN}"));
    on_scene
        .chain([format!("inspect {MAIN} Street/Lamp/Arm/Bulb")])
        .chain(others.map(String::from))
        .collect()
}

#[test]
fn a_revision_gives_what_its_checkout_gives_and_nothing_is_written() {
    let repository = Repository::with_game();
    let run = |suffix: &str| -> Vec<_> {
        commands()
            .iter()
            .map(|line| repository.run_in("Game", &format!("{line}{suffix}")).exits(0))
            .collect()
    };
    let expected = run("");
    repository.git("rm -rq Game/Assets Game/ProjectSettings");
    repository.0.write("Game/README.md", "");
    repository.commit();
    assert_eq!(run(" --rev HEAD~"), expected);

    repository.git("gc -q");
    let stamps = || -> Vec<_> {
        let files = files_below(&repository.0.path("")).into_iter();
        files.map(|file| (fs::metadata(&file).unwrap().modified().unwrap(), file)).collect()
    };
    let before = stamps();
    assert_eq!(run(" --rev HEAD~"), expected);
    assert_eq!(stamps(), before);
    repository
        .run_in("Game", &format!("tree {MAIN} --rev HEAD"))
        .exits(2)
        .says("`HEAD` has no such file");
}

#[test]
fn an_lfs_object_is_read_from_the_local_store() {
    let project = Project::sample();
    let (scene, oid) = (fs::read(project.path(MAIN)).unwrap(), "ab".repeat(32));
    let expected = project.run(["tree", MAIN]);
    let pointer = format!(
        "version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\nsize {}\n",
        scene.len()
    );
    project.write(MAIN, pointer);
    let (repository, line) = (Repository::of(project), format!("tree {MAIN} --rev HEAD"));
    repository.run(&line).exits(2).says("git lfs fetch");
    repository.0.write(format!(".git/lfs/objects/ab/ab/{oid}"), scene);
    assert_eq!(repository.run(&line), expected);
}

#[test]
fn a_shallow_clone_is_told_what_to_fetch() {
    let repository = Repository::of(Project::sample());
    repository.git("branch base");
    repository.commit();
    repository.git("clone -q --depth=1 --no-local . Clone");
    let run = |line| repository.run_in("Clone", line).exits(2).says("shallow clone");
    run("check --since HEAD~").says("git fetch --unshallow");
    run("unused --rev origin/base").says("git fetch origin base:refs/remotes/origin/base");
}

#[test]
fn a_revisions_name_is_never_an_option_and_needs_a_repository() {
    Project::sample().line("check --rev HEAD").exits(2).says("git repository");
    let repository = Repository::of(Project::sample());
    repository.run("check --rev=--output=written").exits(2).says("no revision");
    assert!(!repository.0.path("written").exists());
}
