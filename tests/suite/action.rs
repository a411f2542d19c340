//! The scripts of the GitHub Action, with a folder for the releases.

#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use std::fs;
use std::path::{Path, absolute};

use crate::repository::Repository;
use crate::support::{Outcome, PROGRAM};

fn script(repository: &Repository, name: &str, variables: &[(&str, &str)]) -> Outcome {
    let (action, temporary) = (absolute(".").unwrap(), repository.0.path(".git"));
    let folder = Path::new(PROGRAM).parent().unwrap().display();
    let mut bash = repository.command("bash", "");
    bash.arg(action.join(".github/action").join(name)).envs(variables.iter().copied());
    bash.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
    bash.env("GITHUB_ACTION_PATH", &action).env("RUNNER_TEMP", &temporary);
    bash.env("GITHUB_PATH", temporary.join("path"))
        .env("GITHUB_STEP_SUMMARY", temporary.join("summary"));
    Outcome::of(&mut bash, b"")
}

#[test]
fn the_gate_sums_up_a_change_and_fails_only_on_what_it_breaks() {
    let repository = Repository::with_game();
    let gate = |base| script(&repository, "gate.sh", &[("PROJECT", "Game"), ("BASE", base)]);
    // It may hold any guid, so that only the base tells that one is gone.
    repository
        .0
        .write("Game/Packages/manifest.json", r#"{"dependencies": {"com.example.props": "1"}}"#);
    repository.commit();
    repository.git("checkout -q -b topic");
    repository.0.edit("Game/Assets/Scenes/Main.unity", "m_Mass: 40", "m_Mass: 4");
    repository.commit();
    gate("main").exits(0);
    assert!(fs::read_to_string(repository.0.path(".git/summary")).unwrap().contains("m_Mass"));
    repository.git("rm -q Game/Assets/Materials/Iron.mat Game/Assets/Materials/Iron.mat.meta");
    repository.commit();
    gate("main").exits(1).prints("::error file=Game/Assets/Prefabs/Lamp.prefab,");
    gate("").prints("missing-asset");
    gate("origin/main").exits(2).says("git fetch");
}

#[test]
fn the_release_of_its_own_version_is_installed_if_it_has_its_checksum() {
    let (repository, name) = (Repository::with_game(), "sceneskim-x86_64-unknown-linux-gnu");
    let release = format!("v{}", env!("CARGO_PKG_VERSION"));
    repository.0.write(format!("{release}/{name}/sceneskim"), "the program");
    let pack = format!(
        "tar -czf {name}.tar.gz {name} && sha256sum -b {name}.tar.gz >{name}.tar.gz.sha256"
    );
    Outcome::of(repository.command("sh", &release).args(["-c", &pack]), b"").exits(0);
    let releases = format!("file://{}", repository.0.path("").display());
    let variables = [("RUNNER_OS", "Linux"), ("RUNNER_ARCH", "X64"), ("RELEASES", &releases)];
    script(&repository, "install.sh", &variables).exits(0);
    let folder = fs::read_to_string(repository.0.path(".git/path")).unwrap();
    assert_eq!(fs::read(Path::new(folder.trim_end()).join("sceneskim")).unwrap(), b"the program");
    repository.0.write(format!("{release}/{name}.tar.gz"), "something else");
    script(&repository, "install.sh", &variables).exits(2).prints("checksum");
}
