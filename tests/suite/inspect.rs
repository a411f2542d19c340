//! Effective field values, and `inspect`.

use serde_json::{Value, json};

use crate::blocks::{Instance, instance, nested, object, reference, script};
use crate::support::{Outcome, Project, SAMPLE, command, guid, run};

const MANAGED: &str = "\
attack: {rid: 5}
references:
  version: 2
  RefIds:
  - rid: 5
    type: {class: Bite, ns: Game, asm: Main}
    data:
      damage: 1";

/// A project whose `Wolf.prefab` has the script 12 with `fields`, and a child `Tail`.
fn project_with(fields: &str) -> Project {
    let project = Project::new();
    project.asset("Assets/Beast.cs", "");
    let wolf =
        object(10, "Wolf").children(&[21]).with("MonoBehaviour", &(script("Beast.cs") + fields));
    project.yaml("Wolf.prefab", &[&wolf, &object(20, "Tail").under(11)]);
    project
}

fn wolf() -> Instance {
    instance(100, "Wolf.prefab")
}

/// The script of the object `Wolf` in a scene with this instance.
fn beast_in(project: &Project, wolf: Instance) -> Value {
    project.yaml("Main.unity", &[&wolf, &object(200, "Moon")]);
    let outcome = project.run(["inspect", "Assets/Main.unity", "Wolf", "--format", "json"]);
    outcome.exits(0).json()["components"][1].take()
}

fn beast(fields: &str, wolf: Instance) -> Value {
    beast_in(&project_with(fields), wolf)
}

#[test]
fn lists_are_sized_before_their_items_are_set() {
    let grown = wolf().set(12, "legs.Array.data[3]", "d").set(12, "legs.Array.size", 4);
    assert_eq!(beast("legs: [a, b]", grown)["fields"]["legs"], json!(["a", "b", "", "d"]));

    let cut = beast(
        "legs: [a, b]",
        wolf().set(12, "legs.Array.size", 1).set(12, "legs.Array.data[1]", "x"),
    );
    assert_eq!(cut["fields"]["legs"], json!(["a"]));
    assert_eq!(cut["unapplied"], json!(["legs.Array.data[1]"]));

    let inner = wolf().set(12, "packs.Array.data[0].cubs.Array.data[0].age", 2);
    let inner =
        inner.set(12, "packs.Array.data[0].cubs.Array.size", 1).set(12, "packs.Array.size", 1);
    assert_eq!(beast("packs: []", inner)["fields"]["packs"], json!([{"cubs": [{"age": "2"}]}]));
}

#[test]
fn an_absurd_length_is_not_obeyed() {
    let huge = beast("legs: [a]", wolf().set(12, "legs.Array.size", 4_000_000_000_u64));
    assert_eq!(
        (&huge["fields"]["legs"], &huge["unapplied"]),
        (&json!(["a"]), &json!(["legs.Array.size"]))
    );
}

#[test]
fn a_packed_list_is_unpacked_for_its_overrides() {
    let fields = "ids: 01000000ffffffff\nflags: 000101\nnone: \nkept: 01000000";
    let set = wolf().set(12, "ids.Array.data[0]", 300).set(12, "flags.Array.data[0]", 1);
    let set = set.set(12, "none.Array.size", 1).set(12, "none.Array.data[0]", 4);
    let fields = &beast(fields, set)["fields"];
    assert_eq!(fields["ids"], json!(["300", "-1"]));
    assert_eq!(fields["flags"], json!(["1", "1", "1"]));
    assert_eq!((&fields["none"], &fields["kept"]), (&json!(["4"]), &json!("01000000")));
}

#[test]
fn managed_references_are_changed_added_and_pointed_to() {
    let set = wolf().set(12, "managedReferences[5].damage", 3).set(12, "attack", 6);
    let set = set.set(12, "managedReferences[6].range", 9).set(
        12,
        "'managedReferences[6]'",
        "Main Game.Moves.Howl",
    );
    let fields = &beast(MANAGED, set)["fields"];
    assert_eq!(fields["attack"], json!({"rid": "6"}));
    assert_eq!(
        fields["references"]["RefIds"],
        json!([
            {"rid": "5", "type": {"class": "Bite", "ns": "Game", "asm": "Main"}, "data": {"damage": "3"}},
            {"rid": "6", "type": {"class": "Howl", "ns": "Game.Moves", "asm": "Main"}, "data": {"range": "9"}},
        ])
    );
}

#[test]
fn older_overrides_reach_managed_references_through_their_fields() {
    let set = wolf().set(12, "attack", "Main Game.Maul").set(12, "attack.damage", 3);
    let set = set.set(12, "moves.Array.size", 1).set(12, "moves.Array.data[0]", "Main Howl");
    let beast =
        beast(&format!("moves: []\n{MANAGED}"), set.set(12, "moves.Array.data[0].range", 9));
    let held = &beast["fields"]["references"]["RefIds"][0];
    assert_eq!([&held["type"]["class"], &held["data"]["damage"]], ["Maul", "3"]);
    assert_eq!(beast["fields"]["attack"], json!({"rid": "5"}));
    let made = &beast["fields"]["moves"][0];
    assert_eq!([&made["type"]["class"], &made["range"]], ["Howl", "9"]);
    assert_eq!(beast["unapplied"], json!([]));
}

#[test]
fn references_lead_to_objects_of_the_scene_and_to_assets() {
    let project =
        project_with("tail: {fileID: 21}\nprey: {fileID: 0}\nfur: {fileID: 0}\nden: {fileID: 20}");
    project.asset("Assets/Fur.mat", "");
    let set = wolf().point(12, "prey", "{fileID: 200}").point(12, "den", "{fileID: 0}");
    let fields =
        &beast_in(&project, set.point(12, "fur", &reference(2_100_000, "Fur.mat")))["fields"];
    assert_eq!(
        fields["tail"],
        json!({"id": "100/21", "path": "Wolf/Tail", "component": "Transform"})
    );
    assert_eq!(fields["prey"], json!({"id": "200", "path": "Moon", "component": null}));
    assert_eq!(
        fields["fur"],
        json!({"fileID": "2100000", "guid": guid("Fur.mat"), "file": "Assets/Fur.mat"})
    );
    assert_eq!(fields["den"], json!({"fileID": "0"}));
    let text = project.run(["inspect", "Assets/Main.unity", "Wolf"]).stdout;
    let lines = "  tail: Wolf/Tail (Transform)\n  prey: Moon  ← Assets/Main.unity\n  \
                 fur: Assets/Fur.mat  ← Assets/Main.unity\n  den: None  ← Assets/Main.unity\n";
    assert!(text.ends_with(lines), "{text}");
}

#[test]
fn the_outermost_override_wins_and_each_names_its_file() {
    let project = project_with("a: 0\nb: 0\nc: 0\ntail: {fileID: 20}");
    project.yaml("Grey.prefab", &[&instance(50, "Wolf.prefab").set(12, "a", 1).set(12, "b", 1)]);
    let grey = instance(100, "Grey.prefab").set(nested(50, 10), "m_Name", "Wolf");
    let beast = beast_in(&project, grey.set(nested(50, 12), "b", 2).set(12, "c", "stale"));
    assert_eq!(["a", "b", "c"].map(|key| &beast["fields"][key]), ["1", "2", "0"]);
    assert_eq!(beast["fields"]["tail"]["path"], "Wolf/Tail");
    assert_eq!(beast["definedIn"], "Assets/Wolf.prefab");
    assert_eq!(
        beast["overrides"],
        json!([{"field": "a", "file": "Assets/Grey.prefab"}, {"field": "b", "file": "Assets/Main.unity"}])
    );
}

#[test]
fn text_marks_the_parts_of_a_vector_that_were_set() {
    let text = run(["inspect", SAMPLE, "Street/Red Lamp/Arm/Bulb"]).exits(0).stdout;
    assert!(
        text.starts_with("Street/Red Lamp/Arm/Bulb\ninstance of Assets/Prefabs/Bulb.prefab\n"),
        "{text}"
    );
    let colour = text.lines().find(|line| line.contains("m_Color")).unwrap();
    assert!(
        colour.contains("g: 0.1") && colour.ends_with("← Assets/Prefabs/Red Lamp.prefab (g, b)"),
        "{colour}"
    );
}

#[test]
fn an_id_a_component_id_and_a_pipe_give_the_same_object() {
    let by_path = run(["inspect", SAMPLE, "Street/Lamp"]).exits(0);
    assert_eq!(run(["inspect", SAMPLE, "--id", "3000"]), by_path);
    assert_eq!(run(["inspect", SAMPLE, "--id", "3004"]), by_path);
    let mut piped = command();
    piped.args(["inspect", "-", "Street/Lamp", "--stdin-path", SAMPLE]);
    assert_eq!(Outcome::of(&mut piped, &std::fs::read(SAMPLE).unwrap()), by_path);
}

#[test]
fn says_what_there_is_when_the_object_is_not() {
    run(["inspect", SAMPLE, "Street/Lantern"]).exits(2).says("it has `Lamp`, `Red Lamp`");
    run(["inspect", SAMPLE, "--id", "-5"]).exits(2).says("no object or component has the ID -5");
}

#[test]
fn an_unreadable_source_shows_its_overrides_and_only_its_own_warning() {
    let (project, lost) = (Project::new(), instance(100, "Lost.prefab").transform(101, 11));
    let lost =
        lost.set(10, "m_Name", "Lost").set(11, "m_RootOrder", 0).set(11, "m_LocalPosition.x", 3);
    project.yaml("Main.unity", &[&lost, &instance(200, "Other.prefab")]);
    let outcome =
        project.run(["inspect", "Assets/Main.unity", "Lost"]).exits(0).says(&guid("Lost.prefab"));
    assert!(
        outcome.stdout.contains("m_LocalPosition: {x: 3}  ← Assets/Main.unity"),
        "{}",
        outcome.stdout
    );
    assert_eq!(outcome.stderr.lines().count(), 1);
}
