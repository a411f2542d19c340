//! `diff --git`, called by real git.

use std::fs;

use crate::repository::Repository;
use crate::support::PROGRAM;

const SCENE: &str = "Game/Assets/Scenes/Main.unity";
const BULB: &str = "Game/Assets/Prefabs/Bulb.prefab";
const UNKNOWN: &str = "(the old value is not known, since git does not tell the prefab's version)";

/// With the setup of docs/diff.md.
fn driven() -> Repository {
    let repository = Repository::with_game();
    let attributes = "*.unity diff=unity\n*.prefab diff=unity\n*.asset diff=unity\n";
    repository.0.write(".gitattributes", attributes);
    repository.git_with(["config", "diff.unity.command", &*format!("'{PROGRAM}' diff --git")]);
    repository.commit();
    repository
}

#[test]
fn shows_the_working_tree_and_past_commits() {
    let repository = driven();
    repository.0.edit(SCENE, "value: 2\n", "value: 5\n");
    let told = format!("=== {SCENE}\nStreet/Lamp/Arm/Bulb  Light.m_Intensity: 2 → 5\n");
    assert_eq!(repository.git("diff"), told);
    assert_eq!(repository.git("-C Game/Assets diff"), told);
    repository.commit();
    repository.0.edit(SCENE, "\n", "\r\n");
    assert_eq!(repository.git("show --ext-diff --format="), told);
    assert_eq!(
        repository.git("diff"),
        format!("=== {SCENE}\nno changes, only the layout of the text\n")
    );
}

#[test]
fn shows_added_deleted_and_renamed_files() {
    let (repository, renamed) = (driven(), "Game/Assets/Scenes/Night town.unity");
    repository.git_with(["mv", SCENE, renamed]);
    repository.0.edit(renamed, "m_Mass: 40", "m_Mass: 4");
    assert_eq!(
        repository.git("diff -M HEAD"),
        format!("=== {renamed}  (was {SCENE})\nStreet/Lamp  Rigidbody.m_Mass: 40 → 4\n")
    );
    let apart = repository.git("diff --no-renames HEAD");
    assert!(apart.starts_with(&format!("=== {SCENE}  (deleted)\nMain Camera  removed")), "{apart}");
    assert!(apart.contains(&format!("=== {renamed}  (new file)\nMain Camera  added")), "{apart}");
}

#[test]
fn goes_on_past_files_that_are_damaged_or_not_yaml() {
    let repository = driven();
    repository.0.write("A.asset", "{\n\"size\": 1\n}\n");
    repository.0.write("B.asset", b"\0\0\0\0\0\0\0\0\0\0\0\x16a");
    repository.commit();
    repository.0.edit("A.asset", "1", "2");
    repository.0.edit("B.asset", "a", "bc");
    repository.0.edit(SCENE, "m_Mass: 40", "m_Mass: {40");
    let told = repository.git("diff");
    for part in
        ["  - \"size\": 1\n  + \"size\": 2\n", "  + binary data, 14 bytes\n", "  +   m_Mass: {40\n"]
    {
        assert!(told.contains(part), "{told}");
    }
}

#[test]
fn a_name_may_start_with_a_dash() {
    let repository = driven();
    repository.0.write("-x.unity", fs::read(repository.0.path(SCENE)).unwrap());
    repository.commit();
    repository.0.edit("-x.unity", "m_Name: Street", "m_Name: Road");
    assert!(repository.git("diff").starts_with("=== -x.unity\nRoad"));
}

/// Overrides the range of a bulb, which is 10 in its prefab, with 2.
fn override_range(repository: &Repository) {
    repository.0.edit(SCENE, "propertyPath: m_Intensity", "propertyPath: m_Range");
}

#[track_caller]
fn range_in(told: &str) -> &str {
    told.lines()
        .find_map(|line| line.strip_prefix("Street/Lamp/Arm/Bulb  Light.m_Range: "))
        .expect(told)
}

#[test]
fn each_side_has_the_prefabs_of_its_own_revision() {
    let repository = driven();
    repository.git("checkout -qb topic");
    repository.0.edit(BULB, "m_Range: 10", "m_Range: 5");
    override_range(&repository);
    assert_eq!(range_in(&repository.git("diff")), "10 → 2");
    repository.commit();
    for branch in ["topic", "main"] {
        repository.git(&format!("checkout -q {branch}"));
        assert_eq!(range_in(&repository.git("diff main topic")), "10 → 2");
        assert_eq!(range_in(&repository.git("diff topic main")), "2 → 10");
    }
}

#[test]
fn only_a_value_on_which_the_revisions_disagree_is_not_known() {
    let repository = driven();
    repository.git("checkout -qb topic");
    repository.0.edit(BULB, "m_Type: 2", "m_Type: 1");
    repository.commit();
    override_range(&repository);
    repository.commit();
    assert_eq!(range_in(&repository.git("diff main topic")), "10 → 2");

    repository.git("checkout -qb other main");
    repository.0.edit(BULB, "m_Range: 10", "m_Range: 5");
    repository.commit();
    let told = repository.git("diff main topic");
    assert_eq!(range_in(&told), format!("? → 2  {UNKNOWN}"));
    assert!(told.contains("Bulb  Light.m_Intensity: 2 → 1\n"), "{told}");
}

#[test]
fn a_version_that_no_revision_holds_shows_only_its_own_values() {
    let repository = driven();
    repository.0.edit(SCENE, "m_Mass: 40", "m_Mass: 4");
    repository.git("add -A");
    override_range(&repository);
    let told = repository.git("diff");
    assert_eq!(range_in(&told), format!("? → 2  {UNKNOWN}"));
    assert!(told.contains("Bulb  Light.m_Intensity: 2 → 1\n"), "{told}");
}

#[test]
fn relative_paths_keep_their_project() {
    let repository = driven();
    override_range(&repository);
    let assert_same = |revisions: &str| {
        let whole = repository.git(&format!("-C Game diff {revisions}"));
        assert_eq!(range_in(&whole), "10 → 2");
        let relative = repository.git(&format!("-C Game diff --relative {revisions}"));
        assert_eq!(relative, whole.replace("=== Game/", "=== "));
    };
    assert_same("HEAD");
    repository.commit();
    repository.git("rm -qr Game/Assets/Scenes");
    assert_same("HEAD~ HEAD");
}

#[test]
fn the_editors_changes_are_counted_under_their_file() {
    let repository = driven();
    repository.0.edit(BULB, "  m_Range: 10\n", "  m_Range: 10\n  m_Novelty: 0\n");
    assert_eq!(
        repository.git("diff"),
        format!("=== {BULB}\n(1 change by the editor left out; see --show-upgrades)\n")
    );
}
