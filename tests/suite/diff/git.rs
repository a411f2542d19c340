//! `diff --git`, called by real git.

use std::fs;
use std::process::Command;

use crate::support::{Outcome, Project};

const SCENE: &str = "Game/Assets/Scenes/Main.unity";

/// A repository with the sample project in a folder of its own, and the setup of docs/diff.md.
struct Repository(Project);

impl Repository {
    fn new() -> Self {
        let repository = Self(Project::sample());
        fs::create_dir(repository.0.path("Game")).unwrap();
        for folder in ["Assets", "ProjectSettings"] {
            fs::rename(repository.0.path(folder), repository.0.path("Game").join(folder)).unwrap();
        }
        repository.0.write(
            ".gitattributes",
            "*.unity diff=unity\n*.prefab diff=unity\n*.asset diff=unity\n",
        );
        repository.git(&["init", "-q"]);
        let driver = format!("'{}' diff --git", env!("CARGO_BIN_EXE_sceneskim"));
        repository.git(&["config", "diff.unity.command", &driver]);
        repository.commit();
        repository
    }

    #[track_caller]
    fn git(&self, args: &[&str]) -> String {
        let mut git = Command::new("git");
        // Neither the user's settings nor a hook's repository may have a say.
        git.env_clear().envs(
            std::env::vars_os().filter(|(key, _)| !key.to_string_lossy().starts_with("GIT_")),
        );
        git.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
        git.current_dir(self.0.path("")).args([
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.com",
        ]);
        Outcome::of(git.args(args), b"").exits(0).stdout
    }

    fn commit(&self) {
        self.git(&["add", "-A"]);
        self.git(&["commit", "-qm", "Save"]);
    }

    fn edit(&self, file: &str, old: &str, new: &str) {
        self.0.write(file, fs::read_to_string(self.0.path(file)).unwrap().replacen(old, new, 1));
    }
}

#[test]
fn shows_the_working_tree_and_past_commits() {
    let repository = Repository::new();
    repository.edit(SCENE, "value: 2\n", "value: 5\n");
    let told = format!("=== {SCENE}\nStreet/Lamp/Arm/Bulb  Light.m_Intensity: 2 → 5\n");
    assert_eq!(repository.git(&["diff"]), told);
    assert_eq!(repository.git(&["-C", "Game/Assets", "diff"]), told);
    repository.commit();
    repository.edit(SCENE, "\n", "\r\n");
    assert_eq!(repository.git(&["show", "--ext-diff", "--format="]), told);
    assert_eq!(
        repository.git(&["diff"]),
        format!("=== {SCENE}\nno changes, only the layout of the text\n")
    );
}

#[test]
fn shows_added_deleted_and_renamed_files() {
    let (repository, renamed) = (Repository::new(), "Game/Assets/Scenes/Night town.unity");
    repository.git(&["mv", SCENE, renamed]);
    repository.edit(renamed, "m_Mass: 40", "m_Mass: 4");
    assert_eq!(
        repository.git(&["diff", "-M", "HEAD"]),
        format!("=== {renamed}  (was {SCENE})\nStreet/Lamp  Rigidbody.m_Mass: 40 → 4\n")
    );
    let apart = repository.git(&["diff", "--no-renames", "HEAD"]);
    assert!(apart.starts_with(&format!("=== {SCENE}  (deleted)\nMain Camera  removed")), "{apart}");
    assert!(apart.contains(&format!("=== {renamed}  (new file)\nMain Camera  added")), "{apart}");
}

#[test]
fn goes_on_past_files_that_are_damaged_or_not_yaml() {
    let repository = Repository::new();
    repository.0.write("A.asset", "{\n\"size\": 1\n}\n");
    repository.0.write("B.asset", b"\0\0\0\0\0\0\0\0\0\0\0\x16a");
    repository.commit();
    repository.edit("A.asset", "1", "2");
    repository.edit("B.asset", "a", "bc");
    repository.edit(SCENE, "m_Mass: 40", "m_Mass: {40");
    let told = repository.git(&["diff"]);
    for part in
        ["  - \"size\": 1\n  + \"size\": 2\n", "  + binary data, 14 bytes\n", "  +   m_Mass: {40\n"]
    {
        assert!(told.contains(part), "{told}");
    }
}

#[test]
fn a_name_may_start_with_a_dash() {
    let repository = Repository::new();
    repository.0.write("-x.unity", fs::read(repository.0.path(SCENE)).unwrap());
    repository.commit();
    repository.edit("-x.unity", "m_Name: Street", "m_Name: Road");
    assert!(repository.git(&["diff"]).starts_with("=== -x.unity\nRoad"));
}
