//! What `set` writes, and what it refuses.

use super::{MAIN, harmless, read};
use crate::blocks::{STANDARD_SHADER, instance, loose, material, object, reference, script};
use crate::support::{Outcome, Project, guid};

const BULB: &str = "Street/Lamp/Arm/Bulb";

fn set(project: &Project, file: &str, object: &str, value: &str) -> Outcome {
    project.run(["set", file, "--object", object, "--value", value])
}

#[test]
fn an_own_field_changes_and_no_other_byte() {
    for newline in ["\n", "\r\n"] {
        let project = Project::copy_of("sample", |it| {
            String::from_utf8(it).unwrap().replace('\n', newline).into()
        });
        let (file, before) =
            ("Assets/Prefabs/Bulb.prefab", read(&project, "Assets/Prefabs/Bulb.prefab"));
        set(&project, file, "Bulb", "Light.m_Color={g: 0.50, b: 1e-1}")
            .exits(0)
            .prints("Bulb  Light.m_Color.(g, b): (0.95, 0.8) → (0.5, 0.1)");
        assert_eq!(read(&project, file), before.replace("g: 0.95, b: 0.8", "g: 0.5, b: 0.1"));
    }
}

#[test]
fn inside_an_instance_an_override_is_added_in_its_place_or_updated() {
    let project = Project::new();
    project.yaml(
        "Bulb.prefab",
        &[&object(10, "Bulb")
            .with("Light", "m_Range: 1\nm_Intensity: 1\nm_Cookie: {fileID: 0}\nlist:\n- 1")],
    );
    project.yaml(
        "Lamp.prefab",
        &[
            &object(20, "Lamp").children(&[65]),
            &instance(64, "Bulb.prefab").under(21).transform(65, 11),
        ],
    );
    project.asset("Assets/Cookie.png", "");
    let scene = |lamp| {
        project.yaml("Expected.unity", &[&lamp]);
        read(&project, "Assets/Expected.unity")
    };
    let (lamp, light) = (|| instance(100, "Lamp.prefab"), 12 ^ 64);
    project.yaml("Main.unity", &[&lamp()]);
    let set = |value| set(&project, "Assets/Main.unity", "Lamp/Bulb", value).exits(0);
    set("Light.m_Intensity=2");
    set("Light.m_Range=3");
    set("Light.m_Intensity=4").prints("Light.m_Intensity: 2 → 4");
    set("Light.m_Cookie=Cookie.png &2800000");
    set("Light.list[0]=5");
    let expected = lamp().set(light, "m_Range", 3).point(
        light,
        "m_Cookie",
        &reference(2_800_000, "Cookie.png"),
    );
    let expected = expected.set(light, "m_Intensity", 4).set(light, "'list.Array.data[0]'", 5);
    assert_eq!(read(&project, "Assets/Main.unity"), scene(expected));
}

#[test]
fn an_instance_that_inherits_the_value_gets_no_override() {
    let project = Project::sample();
    let told = project
        .line("set Assets --component Light --value Light.m_Intensity=7 --format ndjson")
        .exits(0)
        .lines();
    let files: Vec<_> = told
        .iter()
        .map(|it| (it["file"].as_str().unwrap(), it["path"].as_str().unwrap()))
        .collect();
    assert_eq!(files, [("Assets/Prefabs/Bulb.prefab", "Bulb"), (MAIN, BULB)]);
    project.line("find Assets --where Light.m_Intensity!=7").exits(1);
    harmless(&project, "set Assets --value Light.m_Intensity=7.0".split(' '))
        .exits(0)
        .says("so already");
}

#[test]
fn a_part_of_a_model_takes_overrides() {
    let project = Project::sample();
    set(&project, MAIN, "Street/Bench/Seat", "MeshRenderer.m_CastShadows=0").exits(0);
    set(&project, MAIN, "Street/Bench/Seat", "Transform.m_LocalScale=1,2,1").exits(0);
    let found = project.line(
        "find Assets --where MeshRenderer.m_CastShadows=0 --where Transform.m_LocalScale.y=2",
    );
    assert_eq!(found.exits(0).prints("Bench/Seat").stdout.lines().count(), 1);
}

#[test]
fn names_and_values_stay_text() {
    let long = "word ".repeat(40);
    for name in [
        "a: b # c",
        "007",
        "",
        " é\n--- !u!1 &1\n",
        "{fileID: 0}",
        "'x'",
        "-",
        "a=b",
        "None",
        &long,
    ] {
        for path in ["Street", BULB] {
            let project = Project::sample();
            let told = project.run([
                "set",
                MAIN,
                "--object",
                path,
                "--value",
                &format!("GameObject.m_Name={name}"),
                "--format=ndjson",
            ]);
            let id = told.exits(0).json()["id"].as_str().unwrap().to_owned();
            assert_eq!(
                project.run(["inspect", MAIN, "--id", &id, "--format=json"]).exits(0).json()["name"],
                name
            );
        }
    }
}

#[test]
fn a_condition_tells_components_of_one_class_apart() {
    let project = Project::new();
    let door = |enabled| {
        object(10, "Door")
            .with("BoxCollider", "m_IsTrigger: 0\nm_Enabled: 1")
            .with("BoxCollider", &format!("m_IsTrigger: 1\nm_Enabled: {enabled}"))
    };
    project.yaml("Door.prefab", &[&door(1)]);
    project
        .line("set Assets --where BoxCollider.m_IsTrigger=1 --value BoxCollider.m_Enabled=false")
        .exits(0);
    assert!(read(&project, "Assets/Door.prefab").ends_with(&door(0).to_string()));
}

#[test]
fn a_reference_is_given_as_inspect_shows_it() {
    let project = Project::new();
    for name in ["Old.mat", "New.mat"] {
        project.yaml(name, &[&material(STANDARD_SHADER, &[])]);
    }
    project.yaml("Rock.asset", &[&loose(4_300_000, "Mesh", "m_Name: Rock")]);
    let of = |name| format!("{{fileID: 2100000, guid: {}, type: 2}}", guid(name));
    project.yaml(
        "Main.unity",
        &[
            &object(10, "A").with("MonoBehaviour", &format!("to: {}", of("Old.mat"))),
            &object(20, "B"),
        ],
    );
    let assign =
        |value: &str| set(&project, "Assets/Main.unity", "A", &format!("MonoBehaviour.to={value}"));
    assign("Rock.asset").exits(2).says("it holds a Material");
    assign("New.mat &7").exits(2).says("has no object &7");
    assign("B").exits(2).says("which component");
    for (value, written) in [
        ("New.mat", &*of("New.mat")),
        (&of("Old.mat"), &of("Old.mat")),
        ("B (Transform)", "{fileID: 21}"),
        ("A", "{fileID: 11}"),
        ("&20", "{fileID: 20}"),
        ("None", "{fileID: 0}"),
    ] {
        assign(value).exits(0);
        assert!(
            read(&project, "Assets/Main.unity").contains(&format!("  to: {written}\n")),
            "{value}"
        );
    }
}

#[test]
fn a_script_tells_the_types_and_a_material_goes_by_its_keys() {
    let project = Project::new();
    project.asset("Assets/Stats.cs", "class Stats : UnityEngine.MonoBehaviour { public byte lives; public string code; public double mass; }");
    project.yaml(
        "Hero.prefab",
        &[&object(10, "Hero")
            .with("MonoBehaviour", &(script("Stats.cs") + "lives: 1\ncode: 12\nmass: 1"))],
    );
    project
        .yaml("Iron.mat", &[&loose(2_100_000, "Material", "m_Floats:\n- _Gloss: 0\n- _Metal: 0")]);
    project.line("set Assets --value Stats.lives=256").exits(2).says("from 0 to 255");
    project.line("set Assets --value Stats.code=1.50 --value Stats.mass=0.123456789012").exits(0);
    assert!(read(&project, "Assets/Hero.prefab").ends_with("code: 1.50\n  mass: 0.123456789012\n"));
    project.line("set Assets --value Material.m_Floats._Metal=1").exits(0);
    assert!(read(&project, "Assets/Iron.mat").ends_with("_Gloss: 0\n  - _Metal: 1\n"));
}

#[test]
fn what_does_not_fit_is_refused() {
    let project = Project::sample();
    for (value, cause) in [
        ("Light.m_Rang=1", "no such field"),
        ("Camera.m_Depth=1", "has a component `Camera`"),
        ("Light.m_Range=far", "`far` does not suit it"),
        ("Light.m_Range=1e99", "does not suit it"),
        ("Light.m_Color=1", "it has the parts r, g, b, a"),
        ("Light.m_Color={q: 1}", "it has the parts"),
        ("GameObject.m_IsActive=2", "0 or 1"),
        ("GameObject.m_Layer=32", "from 0 to 31"),
        ("Transform.m_Father=None", "ties the hierarchy"),
        ("Transform.m_RootOrder=1", "ties the hierarchy"),
        ("GameObject.m_Component[0].component=None", "ties the hierarchy"),
        ("Flicker.m_Script=None", "retarget"),
        ("m_Range=1", "needs a component"),
    ] {
        let args =
            ["set", MAIN, "--object", BULB, "--value", "Light.m_Intensity=9", "--value", value];
        harmless(&project, args).exits(2).says(cause);
    }
    harmless(&project, "set Assets --name Pole --value MeshRenderer.m_Materials=None".split(' '))
        .exits(2)
        .says("it is a list");
    harmless(&project, "set Assets --name Nobody --value Light.m_Range=1".split(' ')).exits(1);
    harmless(&project, "set Assets --value Light.m_Range=1 --dry-run".split(' '))
        .exits(0)
        .prints("10 → 1");
}

#[test]
fn instances_that_cannot_be_looked_into_get_one_warning() {
    let project = Project::sample();
    std::fs::remove_file(project.path("Assets/Prefabs/Bulb.prefab")).unwrap();
    let outcome = project.line("set Assets --name Pole --value GameObject.m_Layer=4");
    outcome.exits(0).says("not looked into, in 3 files");
}
