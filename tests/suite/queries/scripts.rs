//! The classes of scripts, and `find --is-a`.

use serde_json::{Value, json};

use super::column;
use crate::blocks::{object, reference, script};
use crate::support::{Project, guid};

/// The ID of `Harbour.Winch`.
const WINCH: i64 = 1033766433;
/// uGUI's `Button`, from the package and from the older assembly.
const BUTTON: &str = "{fileID: 11500000, guid: 4e29b1a8efbd4b44bb3f3716e73f07ff, type: 3}";
const OLD_BUTTON: &str = "{fileID: 1392445389, guid: f70555f144d8491a825f0804e09c671c, type: 3}";

/// Each object of `Main.unity` has one component, and is named after it.
fn harbour() -> Project {
    let project = Project::new();
    project.asset("Assets/Winch.dll", include_bytes!("../../../testdata/scripts/Winch.dll"));
    let sources = [
        ("GateScript", "namespace Harbour.Locks { class Gate : Barrier<int>, IHeavy {} }"),
        ("Capstan", "using Harbour; class Capstan : Winch {}"),
        ("Bell", "using UnityEngine.UI; class Bell : Button {}"),
        ("Ferry", "class Ferry : Net.Synced {}"),
        ("Knot", "class Knot : Loop {} class Loop : Knot {}"),
        ("Garbled", "\0\u{1}"),
    ];
    project.asset(
        "Assets/Bases.cs",
        "namespace Harbour { class Barrier<T> : UnityEngine.MonoBehaviour {} }",
    );
    let mut components = Vec::new();
    for (name, text) in sources {
        project.asset(&format!("Assets/{name}.cs"), text);
        components.push((name, "MonoBehaviour", script(&format!("{name}.cs"))));
    }
    let winch = reference(WINCH, "Winch.dll") + "\nsettings: 0100ffff\ngears: 0001\nrope: 3";
    for (name, fields) in [("Winch", &*winch), ("Button", BUTTON), ("OldButton", OLD_BUTTON)] {
        components.push((name, "MonoBehaviour", format!("m_Script: {fields}")));
    }
    components
        .extend(["BoxCollider", "CharacterController", "Light"].map(|it| (it, it, String::new())));
    let objects = components.iter().zip(1..);
    let objects =
        objects.map(|((name, class, fields), at)| object(10 * at, name).with(class, fields));
    project.yaml("Main.unity", &[&objects.map(|it| it.to_string()).collect::<String>()]);
    project
}

fn found(project: &Project, test: &str) -> String {
    column(&project.line(&format!("find Assets --format ndjson {test}")).lines(), "name").join(" ")
}

fn classes(project: &Project) -> Vec<Value> {
    let nodes =
        project.line("hierarchy Assets/Main.unity --details --format ndjson").exits(0).lines();
    let class = |details: &Value| json!([details["namespace"], details["name"]]);
    nodes.iter().map(|node| class(&node["componentDetails"][1])).collect()
}

#[test]
fn a_component_has_the_name_and_the_namespace_of_its_class() {
    let (project, gate) = (harbour(), json!(["Harbour.Locks", "Gate"]));
    let all = classes(&project);
    assert_eq!(
        [&all[0], &all[1], &all[5]],
        [&gate, &json!([null, "Capstan"]), &json!([null, "Garbled"])]
    );
    assert_eq!(
        [&all[6], &all[7]],
        [&json!(["Harbour", "Winch"]), &json!(["UnityEngine.UI", "Button"])]
    );
    assert_eq!(all[11], json!([null, "Light"]));

    std::fs::remove_file(project.path("Assets/GateScript.cs")).unwrap();
    project.write("Assets/Winch.dll", "version https://git-lfs.github.com/spec/v1\n");
    let all = classes(&project);
    assert_eq!(all[0], json!([null, "GateScript"]));
    assert_eq!(all[6], json!([null, format!("MonoBehaviour:{}", guid("Winch.dll"))]));
}

#[test]
fn the_name_of_the_file_selects_a_component_too() {
    let project = harbour();
    for test in ["--component Gate", "--component GateScript", "--where GateScript.m_Enabled=1"] {
        assert_eq!(found(&project, test), "GateScript");
    }
    let scene = sceneskim::Scene::open(project.path("Assets/Main.unity")).unwrap();
    let gate = scene.at_path("GateScript").unwrap().components().nth(1).unwrap();
    assert_eq!((gate.namespace(), gate.name()), (Some("Harbour.Locks"), "Gate"));
}

#[test]
fn an_assembly_tells_the_types_and_former_names_of_fields() {
    let test = "--where Winch.settings[1]=-1 --where Winch.gears[1]=1 --where Winch.cable=3";
    assert_eq!(found(&harbour(), test), "Winch");
}

#[test]
fn is_a_finds_derived_classes() {
    let project = harbour();
    let scripts = "GateScript Capstan Bell Ferry Knot Garbled Winch Button OldButton";
    for (class, objects) in [
        ("Collider", "BoxCollider CharacterController"),
        ("MonoBehaviour", scripts),
        ("Behaviour", &format!("{scripts} Light")),
        ("Barrier", "GateScript"),
        ("Harbour.Winch", "Capstan Winch"),
        ("Machine", "Capstan Winch"),
        ("Selectable", "Bell Button OldButton"),
        ("Synced", "Ferry"),
        ("Loop", "Knot"),
        ("Elsewhere.Winch", ""),
    ] {
        assert_eq!(found(&project, &format!("--is-a {class}")), objects, "{class}");
    }
    assert_eq!(found(&project, "--is-a Machine --is-a Capstan"), "Capstan");
}

#[test]
fn a_base_that_is_not_at_hand_gets_a_note() {
    let project = harbour();
    project
        .line("find Assets --is-a Barrier")
        .exits(0)
        .says("Garbled")
        .says("Net.Synced (a base of Ferry)");
    for test in ["--is-a Collider", "--is-a Barrier --name Gate*", "--is-a Barrier --name [GC]a*"] {
        assert!(!project.line(&format!("find Assets {test}")).exits(0).stderr.contains("Ferry"));
    }
}

#[test]
fn the_networking_classes_that_came_with_the_editor_have_names() {
    let project = Project::new();
    let script = "m_Script: {fileID: 372142912, guid: 870353891bb340e2b2a9c8707e7419ba, type: 3}";
    project.yaml("Main.unity", &[&object(10, "Flag").with("MonoBehaviour", script)]);
    project.line("tree Assets/Main.unity").exits(0).prints("Flag  [NetworkIdentity]");
}
