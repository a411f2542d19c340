//! `diff`: what it calls each change, and that it misses none.

mod converted;
mod git;
mod markdown;
mod random;
mod review;
mod upgrades;

use std::fs;

use sceneskim::{Change, ChangeKind, Diff, Input, Loader};
use serde_json::json;

use crate::blocks::{component, instance, object, scene_roots};
use crate::support::{Outcome, PREAMBLE, Project, SAMPLE, command, run};

fn sample() -> String {
    fs::read_to_string(SAMPLE).unwrap()
}

fn compared(old: &str, new: impl Into<Vec<u8>>) -> Diff {
    Loader::new().diff(Input::from_bytes(SAMPLE, old), Input::from_bytes("new", new)).unwrap()
}

fn changes(old: &str, new: impl Into<Vec<u8>>) -> Vec<Change> {
    compared(old, new).changes().unwrap()
}

/// Compares `file` with a copy on standard input, in which the first of each text is replaced.
#[track_caller]
fn edited(file: &str, edits: &[(&str, &str)], flags: &[&str]) -> Outcome {
    let text = edits.iter().fold(fs::read_to_string(file).unwrap(), |text, (old, new)| {
        assert!(text.contains(old), "no `{old}`");
        text.replacen(old, new, 1)
    });
    Outcome::of(command().args(["diff", file, "-"]).args(flags), text.as_bytes())
}

#[track_caller]
fn told(edits: &[(&str, &str)]) -> String {
    edited(SAMPLE, edits, &[]).exits(1).stdout
}

/// The text for two scenes of a project that has the prefab `Lamp.prefab`.
fn told_of(old: &dyn std::fmt::Display, new: &dyn std::fmt::Display) -> String {
    let project = Project::new();
    let lamp =
        object(10, "Lamp").children(&[21]).with("Light", "m_Range: 1\nids: 0100000002000000");
    project.yaml("Lamp.prefab", &[&lamp, &object(20, "Arm").under(11)]);
    project.yaml(
        "Copy.prefab",
        &[&object(10, "Copy").with("Light", "m_Range: 9\nids: 0100000002000000")],
    );
    project.yaml("Old.unity", &[old]);
    project.yaml("New.unity", &[new]);
    let outcome = project.run(["diff", "Assets/Old.unity", "Assets/New.unity"]);
    assert_eq!(outcome.exit, i32::from(!outcome.stdout.is_empty()), "{}", outcome.stderr);
    outcome.stdout
}

#[test]
fn an_object_moves_without_a_change_to_the_blocks_that_it_lists() {
    let (parent, child) = (object(10, "Hall").children(&[21]), object(20, "Door").under(11));
    let (whole, torn) = (format!("{PREAMBLE}{parent}{child}"), format!("{PREAMBLE}{child}"));
    let moves = |old: &str, new: &str| {
        let moved = changes(old, new).into_iter().filter(|it| it.kind == ChangeKind::Moved);
        moved.map(|it| (it.old.unwrap(), it.new.unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(moves(&whole, &torn), [("Hall/Door".into(), "Door".into())]);
    assert_eq!(moves(&torn, &whole), [("Door".into(), "Hall/Door".into())]);
    assert_eq!(changes(&torn, torn.clone()), []);

    let unlisted = whole.replace("  - component: {fileID: 21}\n", "");
    let lifted = unlisted.replace("m_Father: {fileID: 11}", "m_Father: {fileID: 0}");
    assert_eq!(moves(&unlisted, &lifted), [("Hall/Door".into(), "Door".into())]);
}

#[test]
fn an_added_component_goes_with_the_stripped_block_that_it_hangs_on() {
    let told = edited(SAMPLE, &[("&3003 stripped", "&3009 stripped")], &[]).stdout;
    assert!(told.contains("Street/Lamp  Rigidbody removed"), "{told}");
}

#[test]
fn an_override_shows_as_the_value_that_it_changes() {
    assert_eq!(
        told(&[("value: 2\n", "value: 5\n")]),
        "Street/Lamp/Arm/Bulb  Light.m_Intensity: 2 → 5\n"
    );
    assert_eq!(
        told(&[("propertyPath: m_Intensity", "propertyPath: m_Range")]),
        "Street/Lamp/Arm/Bulb  Light.m_Intensity: 2 → 1\nStreet/Lamp/Arm/Bulb  Light.m_Range: 10 → 2\n"
    );
}

#[test]
fn json_has_the_keys_of_each_change() {
    let edit = [("m_Mass: 40", "m_Mass: 4")];
    let change = json!({
        "change": "changed", "path": "Street/Lamp", "id": "3000", "component": "Rigidbody",
        "componentId": "3004", "field": "m_Mass", "old": "40", "new": "4", "note": null,
    });
    let document = edited(SAMPLE, &edit, &["--format", "json"]).exits(1).json();
    assert_eq!(document, json!({"schemaVersion": 1, "changes": [change]}));
    assert_eq!(edited(SAMPLE, &edit, &["--format", "ndjson"]).exits(1).lines(), [change]);
    assert_eq!(edited(SAMPLE, &[], &["--format", "json"]).exits(0).json()["changes"], json!([]));
}

#[test]
fn overrides_that_change_no_value_are_still_shown() {
    let lamp = instance(100, "Lamp.prefab");
    let with = |target, path, value| told_of(&lamp, &lamp.clone().set(target, path, value));
    assert_eq!(
        with(12, "m_Range", 1),
        "Lamp  override Light.m_Range: (unset) → 1  (the value stays the same)\n"
    );
    assert_eq!(
        with(99, "m_Range", 2),
        "Lamp  override &99.m_Range: (unset) → 2  (stale: its target is not in the instance)\n"
    );
    assert_eq!(
        with(12, "ids.Array.data[5]", 2),
        "Lamp  override Light.ids[5]: (unset) → 2  (it fits no field)\n"
    );
    assert_eq!(with(12, "ids.Array.data[1]", 7), "Lamp  Light.ids[1]: 2 → 7\n");
    let lost =
        |range| instance(100, "Lost.prefab").set(1, "m_Name", "Lost").set(12, "m_Range", range);
    assert_eq!(
        told_of(&lost(1), &lost(2)),
        "Lost  override &12.m_Range: 1 → 2  (the source cannot be read)\n"
    );
}

#[test]
fn the_order_of_overrides_and_the_ids_of_stripped_blocks_mean_nothing() {
    let lamp = || instance(100, "Lamp.prefab");
    let (old, new) =
        (lamp().set(12, "a", 1).set(12, "b", 2), lamp().set(12, "b", 2).set(12, "a", 1));
    assert_eq!(told_of(&old, &new), "");
    let hung = |id| format!("{}{}", lamp().transform(id, 21), object(200, "Sign").under(id));
    assert_eq!(told_of(&hung(101), &hung(102)), "");
    assert_eq!(told_of(&lamp(), &hung(101)), "Lamp/Arm/Sign  added\n");
    assert!(
        told_of(&lamp(), &lamp().transform(101, 21))
            .starts_with("stripped &101  Transform added\n")
    );
}

#[test]
fn an_instance_loses_parts_and_changes_its_source() {
    let lamp = instance(100, "Lamp.prefab").set(12, "m_Range", 5).remove_object(777);
    let bare =
        instance(100, "Lamp.prefab").remove_component(12).remove_object(777).remove_object(20);
    assert_eq!(told_of(&lamp, &bare), "Lamp/Arm  removed\nLamp  Light removed\n");
    assert_eq!(
        told_of(&instance(100, "Lamp.prefab"), &instance(100, "Copy.prefab")),
        "Lamp/Arm  removed\n\
         Copy  renamed: Lamp → Copy\n\
         Copy  PrefabInstance.m_SourcePrefab: Assets/Lamp.prefab → Assets/Copy.prefab\n\
         Copy  Light.m_Range: 1 → 9\n"
    );
}

#[test]
fn text_folds_a_subtree_and_json_lists_it() {
    let added = run(["diff", "/dev/null", SAMPLE]).exits(1).stdout;
    assert!(added.starts_with(
        "Main Camera  added  (Camera, AudioListener)\nStreet  added  (13 objects below)\n&"
    ));
    let removed = run(["diff", SAMPLE, "/dev/null", "--format", "ndjson"]).exits(1).lines();
    let ids: Vec<_> = removed.iter().map(|change| change["id"].as_str().unwrap()).collect();
    assert_eq!(
        ids,
        ["1000", "2000", "3000", "3500", "4000", "6000", "7000", "9223372036854775807"]
    );
    assert!(removed.iter().all(|change| change["change"] == "removed"));
}

#[test]
fn text_tells_a_vector_in_one_line() {
    let (old, new) = (object(10, "A"), object(10, "A").at([1.0, 0.0, 2.5]));
    assert_eq!(told_of(&old, &new), "A  Transform.m_LocalPosition.(x, z): (0, 0) → (1, 2.5)\n");
    let tinted = |colour| object(10, "A").with("Light", colour);
    let (old, new) = (tinted("m_Color: {b: 0, r: 0}"), tinted("m_Color: {b: 1, r: 2}"));
    assert_eq!(told_of(&old, &new), "A  Light.m_Color.(r, b): (0, 0) → (2, 1)\n");
}

#[test]
fn an_item_put_into_a_list_leaves_the_others_alone() {
    let with = |items: &str| object(10, "A").with("Light", &format!("items: [{items}]"));
    assert_eq!(told_of(&with("a, b, c"), &with("x, a, b, c")), "A  Light.items[0]: (unset) → x\n");
    assert_eq!(told_of(&with("a, b, c"), &with("a, c")), "A  Light.items[1]: b → (unset)\n");
    assert_eq!(told_of(&with("0, 1, 0, 1"), &with("1, 1, 0, 1")), "A  Light.items[0]: 0 → 1\n");
}

#[test]
fn blocks_outside_the_hierarchy_are_compared_by_field() {
    let material = "testdata/sample/Assets/Materials/Iron.mat";
    let renamed = edited(material, &[("m_Name: Iron", "m_Name: Steel")], &[]).exits(1);
    assert_eq!(renamed.stdout, "Steel &2100000  Material.m_Name: Iron → Steel\n");
    let fog = |on| format!("--- !u!104 &2\nRenderSettings:\n  m_Fog: {on}\n");
    assert_eq!(told_of(&fog(0), &fog(1)), "&2  RenderSettings.m_Fog: 0 → 1\n");
}

#[test]
fn moving_blocks_reorders_nothing_even_where_the_file_sets_the_order() {
    let (a, b) = (object(10, "A"), object(20, "B"));
    let moved = format!("{}{a}", b.clone().at([1.0, 0.0, 0.0]));
    assert_eq!(told_of(&format!("{a}{b}"), &moved), "B  Transform.m_LocalPosition.x: 0 → 1\n");
    let lamp = instance(100, "Lamp.prefab").game_object(101, 10);
    let [one, two] = [102, 103].map(|id| component(id, 101, "BoxCollider", "m_Enabled: 1"));
    let swapped = format!("{lamp}{two}{}", one.replace("m_Enabled: 1", "m_Enabled: 0"));
    assert_eq!(
        told_of(&format!("{lamp}{one}{two}"), &swapped),
        "Lamp  BoxCollider.m_Enabled: 1 → 0\n"
    );
    let listed = |roots| format!("{a}{b}{}", scene_roots(roots));
    assert_eq!(told_of(&listed(&[11, 21]), &listed(&[21, 11])), "B  reordered: 1 → 0\n");
}

#[test]
fn damage_is_printed_raw_and_exits_2() {
    let conflict = "<<<<<<< ours\n  m_Mass: 40\n=======\n  m_Mass: 4\n>>>>>>> theirs\n";
    let outcome = edited(SAMPLE, &[("  m_Mass: 40\n", conflict)], &[]).exits(2).says("conflict");
    assert!(outcome.stdout.starts_with("Street/Lamp  Rigidbody text changed  (line "));
    assert!(outcome.stdout.ends_with("  + =======\n  +   m_Mass: 4\n  + >>>>>>> theirs\n"));
    let twice = |mass| format!("{}--- !u!54 &3004\nRigidbody:\n  m_Mass: {mass}\n", sample());
    let [change] = &changes(&twice(1), twice(2))[..] else { panic!("not one change") };
    assert_eq!((change.path.as_deref(), change.new.as_deref()), (None, Some("2")));
}

#[test]
fn values_cannot_forge_lines_and_long_ones_show_where_they_differ() {
    assert_eq!(
        told(&[("m_Name: Crossing", r#"m_Name: "a\n\e[2J""#)]),
        "Street/a\\n\\u{1b}\\[2J  renamed: Crossing → a\\n\\u{1b}[2J\n"
    );
    let mesh = |at| object(10, "A").with("Light", &format!("data: {0}{at}{0}", "0".repeat(5000)));
    let zeros = "0".repeat(20);
    assert_eq!(
        told_of(&mesh(1), &mesh(2)),
        format!(
            "A  Light.data: …{zeros}1{zeros}… (10,001 bytes) → …{zeros}2{zeros}… (10,001 bytes)\n"
        )
    );
}

#[test]
fn a_copy_outside_the_project_resolves_against_it_on_either_side() {
    let elsewhere = tempfile::tempdir().unwrap();
    let copy = elsewhere.path().join("Main.unity");
    fs::write(&copy, sample().replacen("value: 2\n", "value: 5\n", 1)).unwrap();
    let copy = copy.to_str().unwrap();
    assert!(run(["diff", copy, SAMPLE]).exits(1).stdout.ends_with("Light.m_Intensity: 5 → 2\n"));
    assert!(run(["diff", SAMPLE, copy]).exits(1).stdout.ends_with("Light.m_Intensity: 2 → 5\n"));
    let mut inside = command();
    inside.current_dir("testdata/sample").args(["diff", "-", copy]);
    assert!(
        Outcome::of(&mut inside, sample().as_bytes()).stdout.contains("Bulb  Light.m_Intensity")
    );
}

#[test]
fn refuses_what_it_cannot_compare() {
    let project = Project::new();
    project.write("a.unity", format!("{PREAMBLE}{}", object(10, "A")));
    project.write("lfs.unity", "version https://git-lfs.github.com/spec/v1\n");
    assert_eq!(
        project.run(["diff", "a.unity", "lfs.unity"]).exits(2).says("git lfs pull").stdout,
        ""
    );
    project.run(["diff", "a.unity", "b.unity"]).exits(2).says("b.unity");
    project.run(["diff", "a.unity"]).exits(2).says("two files");
    project.run(["diff", "-", "-"]).exits(2).says("only once");
    project.run(["diff", "--git", "a.unity", "a.unity"]).exits(2).says("seven arguments");
}

#[test]
fn a_number_that_became_a_list_is_not_read_as_packed() {
    let [old, new] =
        ["damage: 25", "damage:\n- 25"].map(|fields| object(10, "A").with("Light", fields));
    assert_eq!(told_of(&old, &new), "A  Light.damage: 25 → [25]\n");
}
