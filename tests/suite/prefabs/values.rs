//! The values that only a type explains: one test for each rule of `docs/scripts.md`.

use serde_json::{Value, json};

use crate::blocks::{Instance, instance, object, reference, script};
use crate::support::Project;

/// `Kiln.prefab` has the component 12 of `class`, with `fields`.
fn prefab_with(project: &Project, class: &str, fields: &str) {
    project.yaml("Kiln.prefab", &[&object(10, "Kiln").with(class, fields)]);
}

/// A project whose script has these `members`, and whose prefab has saved `fields`.
fn kiln(members: &str, fields: &str) -> Project {
    let project = Project::new();
    let usings = "using System; using System.Collections.Generic; using UnityEngine;";
    project.asset("Assets/Kiln.cs", format!("{usings} class Kiln : MonoBehaviour {{ {members} }}"));
    prefab_with(&project, "MonoBehaviour", &(script("Kiln.cs") + fields));
    project
}

fn without_script(fields: &str) -> Project {
    let project = Project::new();
    prefab_with(&project, "MonoBehaviour", &(script("Absent.cs") + fields));
    project
}

/// An instance with overrides such as `a[0].b=1 a.size=2`.
fn setting(overrides: &str) -> Instance {
    overrides.split_whitespace().fold(instance(100, "Kiln.prefab"), |instance, set| {
        let (path, value) = set.split_once('=').unwrap();
        instance.set(12, &path.replace('[', ".Array.data[").replace(".size", ".Array.size"), value)
    })
}

fn component(project: &Project, instance: Instance) -> Value {
    project.yaml("Main.unity", &[&instance]);
    project.line("inspect Assets/Main.unity Kiln --format json").exits(0).json()["components"][1]
        .take()
}

/// The fields after `overrides`, all of which must fit.
#[track_caller]
fn fields(project: &Project, overrides: &str) -> Value {
    let mut found = component(project, setting(overrides));
    assert_eq!(found["unapplied"], json!([]));
    found["fields"].take()
}

fn none() -> Value {
    json!({"fileID": "0"})
}

#[test]
fn a_packed_list_has_the_width_of_its_declared_type() {
    for (declared, items) in [
        ("bool[]", "0 1 0 0 255 255 255 255"),
        ("List<sbyte>", "0 1 0 0 -1 -1 -1 -1"),
        ("char[]", "256 0 65535 65535"),
        ("List<Int16>", "256 0 -1 -1"),
        ("int[]", "256 -1"),
        ("uint[]", "256 4294967295"),
        ("long[]", "-4294967040"),
        ("ulong[]", "18446744069414584576"),
        ("Heat[]", "256 0 65535 65535"),
        ("List<KeyCode>", "256 -1"),
    ] {
        let members =
            format!("enum Heat : ushort {{}} public {declared} a, none; public string b;");
        let found = fields(&kiln(&members, "a: 00010000ffffffff\nnone: \nb: 01000000"), "");
        assert_eq!(found["a"], json!(Vec::from_iter(items.split(' '))), "{declared}");
        assert_eq!((&found["none"], &found["b"]), (&json!([]), &json!("01000000")));
    }
}

#[test]
fn types_are_followed_through_bases_parts_namespaces_and_arguments() {
    let saved = "steps: 01000200\nload:\n  marks: 0300\n  tray:\n  - slots: 0405\nlate: 0600";
    let project = kiln("", saved);
    let own =
        "using Works; using T = Works.Tray; partial class Kiln : Oven<short> { public Load load; }";
    project.asset("Assets/Kiln.cs", own);
    project.asset("Assets/More.cs", "partial class Kiln : IHot { public ushort[] late; }");
    let shared = "namespace Works { using Trays = List<Tray>;
        class Oven<T> : UnityEngine.MonoBehaviour { public T[] steps;
            [System.Serializable] public class Load { public Mark[] marks; public Trays tray; } }
        [System.Serializable] struct Tray { public byte[] slots; } enum Mark : short {} }";
    project.asset("Assets/Shared.cs", shared);
    project.asset("Assets/Mark.cs", "namespace Elsewhere { enum Mark : byte {} }");
    let found = fields(&project, "steps[1]=7");
    assert_eq!((&found["steps"], &found["late"]), (&json!(["1", "7"]), &json!(["6"])));
    assert_eq!(found["load"], json!({"marks": ["3"], "tray": [{"slots": ["4", "5"]}]}));
}

#[test]
fn without_a_script_overrides_rule_out_widths() {
    let project = without_script("a: 03000c002c01409c");
    assert_eq!(fields(&project, "a[1]=7")["a"], json!(["786435", "7"]));
    assert_eq!(fields(&project, "a[2]=7")["a"], json!(["3", "12", "7", "40000"]));
    assert_eq!(fields(&project, "a[7]=7")["a"][2], "12");
    assert_eq!(fields(&project, "a[0]=5000000000")["a"], json!(["5000000000"]));
    assert_eq!(fields(&project, "a.size=3 a[2]=7")["a"][0], "786435");
    for condition in ["a[0]=786435", "a.Array.size=2"] {
        project
            .line(&format!("find Assets/Kiln.prefab --where MonoBehaviour.{condition}"))
            .exits(0);
    }
}

#[test]
fn built_in_classes_have_types_too() {
    let project = Project::new();
    prefab_with(&project, "ParticleSystemRenderer", "m_VertexStreams: 00010304\nm_Materials: []");
    let found = fields(&project, "m_VertexStreams[0]=5 m_Materials.size=2 m_Materials[1]=");
    assert_eq!(found["m_VertexStreams"], json!(["5", "1", "3", "4"]));
    assert_eq!(found["m_Materials"], json!([none(), none()]));

    prefab_with(&project, "Tilemap", "m_Tiles: {}");
    project.line("find Assets/Kiln.prefab --where Tilemap.m_Tiles.Array.size=0").exits(0);
    let tiles = &fields(&project, "m_Tiles.size=1 m_Tiles[0].first.y=4")["m_Tiles"];
    assert_eq!(tiles[0]["first"], json!({"x": "0", "y": "4", "z": "0"}));
    assert_eq!(tiles[0]["second"]["m_TileIndex"], "0");
}

#[test]
fn a_new_item_is_zero_by_its_script() {
    let members = "[Serializable] class Batch { public string name; public int count = 5;
        public Vector2 at; public Material glaze; public Batch[] next; int hidden;
        public Dictionary<int, int> unsaved; [SerializeReference] object step; }
        [SerializeField] List<Batch> batches;";
    let found = fields(&kiln(members, "batches: []"), "batches.size=2 batches[1].at.y=3");
    let batch = |y| json!({"name": "", "count": "0", "at": {"x": "0", "y": y}, "glaze": none(), "next": [], "step": {"rid": "-2"}});
    assert_eq!(found["batches"], json!([batch("0"), batch("3")]));
}

#[test]
fn a_new_item_is_zero_by_the_other_items() {
    let saved = "a:\n- name: Jug\n  size: 2\n  of: {fileID: 10}\n  parts:\n  - {u: 1, v: 2}";
    let overrides = "a.size=3 a[2].of= a[2].name= a[2].parts.size=1 a[2].parts[0].v=9";
    let found = fields(&without_script(saved), overrides);
    let item = |parts| json!({"name": "", "size": "0", "of": none(), "parts": parts});
    assert_eq!(found["a"][1], item(json!([])));
    assert_eq!(found["a"][2], item(json!([{"u": "0", "v": "9"}])));
    // Nothing tells what these are.
    assert_eq!(fields(&without_script("a: []"), "a.size=2 a[1]=")["a"], json!([null, ""]));
}

#[test]
fn a_new_listener_is_known_in_any_class() {
    let project = without_script("done:\n  m_PersistentCalls:\n    m_Calls: []");
    let overrides =
        "done.m_PersistentCalls.m_Calls.size=1 done.m_PersistentCalls.m_Calls[0].m_Target=";
    let call = &fields(&project, overrides)["done"]["m_PersistentCalls"]["m_Calls"][0];
    assert_eq!((&call["m_Target"], &call["m_MethodName"]), (&none(), &json!("")));
    assert_eq!(call["m_Arguments"]["m_IntArgument"], "0");
}

#[test]
fn an_empty_override_is_null_unless_the_field_is_a_string() {
    let project = kiln("public Kiln twin; public string note; public Packaged part;", "");
    let found = fields(&project, "twin= note= part=");
    assert_eq!([&found["twin"], &found["note"], &found["part"]], [&none(), &json!(""), &none()]);
}

#[test]
fn the_present_type_decides_whether_a_field_is_a_list() {
    let saved = format!("a: {}\nb: 2.5\nc: [1, 2]\nd: 10", reference(2_100_000, "Ash.mat"));
    let project = kiln("public Material[] a; public List<float> b; public float c, d;", &saved);
    let mut found = component(&project, setting("a.size=1 b.size=2 b[1]=4 c=3 d.size=1"));
    assert_eq!(found["unapplied"], json!(["d.Array.size"]));
    let values = ["a", "b", "c", "d"].map(|key| found["fields"][key].take());
    assert_eq!(values, [json!([none()]), json!(["0", "4"]), json!("3"), json!("10")]);
    let unknown = component(&without_script(&saved), setting("a.size=1"));
    assert_eq!(unknown["unapplied"], json!(["a.Array.size"]));
}

const RENAMED: &str = r#"[FormerlySerializedAs("warmth"), FormerlySerializedAs("temp")] public int heat;
    [Serializable] struct Step { [FormerlySerializedAs("mins")] public int minutes; }
    [FormerlySerializedAs("plan")] public Step[] steps;"#;

#[test]
fn former_names_count_in_keys_and_in_paths() {
    let project = kiln(RENAMED, "temp: 1\nplan:\n- mins: 2\n- mins: 3");
    let found = fields(&project, "plan[1].minutes=4 warmth=5");
    assert_eq!(found["steps"], json!([{"minutes": "2"}, {"minutes": "4"}]));
    assert_eq!(
        [&found["heat"], &found["temp"], &found["warmth"]],
        [&json!("5"), &json!(null), &json!(null)]
    );
    for condition in ["heat=5", "temp=5", "steps[1].mins=4", "plan.minutes=2", "plan.Array.size=2"]
    {
        project.line(&format!("find Assets/Main.unity --where Kiln.{condition}")).exits(0);
    }
    for overrides in ["heat=6 temp=7", "temp=7 heat=6"] {
        assert_eq!(fields(&project, overrides)["heat"], "6");
    }
}

#[test]
fn a_managed_reference_has_the_types_of_its_class() {
    let members = r#"[SerializeReference] object job;
        [Serializable] class Fire { [FormerlySerializedAs("old")] public short[] curve; }"#;
    let saved = "job: {rid: 5}\nreferences:\n  version: 2\n  RefIds:\n  - rid: 5\n    \
        type: {class: Kiln/Fire, ns: , asm: Main}\n    data:\n      old: 01000200";
    let set = instance(100, "Kiln.prefab").set(12, "managedReferences[5].old.Array.data[0]", 9);
    let found = component(&kiln(members, saved), set);
    assert_eq!(found["fields"]["references"]["RefIds"][0]["data"], json!({"curve": ["9", "2"]}));
}

#[test]
fn a_diff_tells_values_as_the_script_has_them() {
    let changes = |project: &Project, old: &str, new: &str| {
        let lines = project.run(["diff", old, new, "--format", "ndjson"]).exits(1).lines();
        let words =
            |line: &Value| ["field", "old", "new"].map(|key| super::text(&line[key])).join(" ");
        lines.iter().map(words).collect::<Vec<_>>()
    };
    let project = kiln(&format!("{RENAMED} public short[] a;"), "temp: 1\na: 01000200");
    project.yaml("Old.unity", &[&setting("temp=2")]);
    project.yaml("New.unity", &[&setting("temp=3")]);
    assert_eq!(changes(&project, "Assets/Old.unity", "Assets/New.unity"), ["heat 2 3"]);

    let saved_again = script("Kiln.cs") + "heat: 4\na: 01000500";
    project.yaml("Again.prefab", &[&object(10, "Kiln").with("MonoBehaviour", &saved_again)]);
    let found = changes(&project, "Assets/Kiln.prefab", "Assets/Again.prefab");
    assert_eq!(found, ["heat 1 4", "a[1] 2 5"]);

    let project = without_script("a: 03000c002c01409c");
    project.yaml("Old.unity", &[&setting("")]);
    project.yaml("New.unity", &[&setting("a[2]=7")]);
    assert_eq!(changes(&project, "Assets/Old.unity", "Assets/New.unity"), ["a[2] 300 7"]);
}

#[test]
fn a_class_that_contains_itself_ends() {
    let members = "[Serializable] class Cell { public Cell inner; } public Cell[] cells;";
    let found = fields(&kiln(members, "cells: []"), "cells.size=1");
    assert_eq!(found["cells"].to_string().matches("inner").count(), 9);

    let members =
        "[Serializable] class Cell { public Cell a, b, c, d, e, f, g, h; public int size; }
        public Cell[] cells;";
    let project = kiln(members, "cells: []");
    project.yaml("Main.unity", &[&setting("cells.size=1")]);
    project.line("find Assets/Main.unity --where Kiln.cells[0].a.a.size=0").exits(0);
}
