use sceneskim::{ErrorKind, Loader, Query};
use serde_json::json;

use super::{MAIN, column, generated, sample};
use crate::blocks::{instance, object, script};
use crate::generated::generator::Shape;
use crate::support::{PREAMBLE, Project, SAMPLE, guid};

#[track_caller]
fn paths(project: &Project, file: &str, tests: &[&str]) -> Vec<String> {
    let outcome = project.run([&["find", file, "--format", "ndjson"], tests].concat());
    let found = column(&outcome.lines(), "path");
    outcome.exits(found.is_empty().into());
    found
}

const BULB: &str = "Street/Lamp/Arm/Bulb";
const RED_BULB: &str = "Street/Red Lamp/Arm/Bulb";

#[test]
fn each_test_narrows_the_expanded_scene() {
    let project = sample();
    let cases: &[(&[&str], &[&str])] = &[
        (&["--name", "*Lamp"], &["Street/Lamp", "Street/Red Lamp"]),
        (&["--name", "lamp"], &[]),
        (&["--component", "*Collider"], &["Street/Lamp", "Street/Crossing"]),
        (&["--component", "BoxCollider", "--component", "Rigidbody"], &["Street/Lamp"]),
        (&["--component", "MonoBehaviour"], &[BULB, RED_BULB]),
        (&["--component", "Flicker", "--inactive"], &[RED_BULB]),
        (&["--tag", "MainCamera", "--layer", "0"], &["Main Camera"]),
        (&["--layer", "5"], &[]),
        (&["--prefab", "Assets/Prefabs/Lamp.prefab"], &["Street/Lamp", "Street/Red Lamp"]),
        (&["--prefab", "Bulb.prefab"], &[BULB, RED_BULB]),
        (&["--prefab", "Assets/Models/Bench.obj.meta"], &["Street/Bench"]),
    ];
    for (tests, expected) in cases {
        assert_eq!(paths(&project, MAIN, tests), *expected, "{tests:?}");
    }
}

#[test]
fn conditions_see_values_after_overrides() {
    let project = sample();
    let cases: &[(&str, &[&str])] = &[
        ("BoxCollider.m_IsTrigger=1", &["Street/Crossing"]),
        ("BoxCollider.m_IsTrigger == true", &["Street/Crossing"]),
        ("Light.m_Intensity=2.0", &[BULB]),
        ("Light.m_Intensity!=2", &[RED_BULB]),
        ("Light.m_Intensity>1", &[BULB]),
        ("Light.m_Intensity>=1", &[BULB, RED_BULB]),
        ("Light.m_Color.g<0.5", &[RED_BULB]),
        ("Light.m_Color.g=.100000001", &[RED_BULB]),
        ("Flicker.pauses=7", &[BULB]),
        ("Flicker.pauses.Array.size<=2", &[RED_BULB]),
        ("Flicker.pauses.Array.data[1]=2", &[BULB, RED_BULB]),
        ("Flicker.bulb~Red Lamp", &[RED_BULB]),
        ("Flicker.bulb!=None", &[BULB, RED_BULB]),
        ("Flicker.bulb=None", &[]),
        ("*.m_Script=Flicker.cs", &[BULB, RED_BULB]),
        ("*.m_Script=icker.cs", &[]),
        ("GameObject.m_Name~'d L'", &["Street/Red Lamp"]),
        ("GameObject.m_IsActive=0", &[RED_BULB]),
        ("Light.m_Absent!=1", &[]),
    ];
    for (condition, expected) in cases {
        assert_eq!(paths(&project, MAIN, &["--where", condition]), *expected, "{condition}");
    }
}

#[test]
fn a_condition_reaches_into_lists_and_backing_fields() {
    let project = Project::new();
    project.asset("Assets/Foe.cs", "");
    let fields =
        "<Speed>k__BackingField: 3\nid: 9007199254740993\ndrops:\n- item: Key\n- item: Gem";
    project.yaml("S.unity", &[&object(1, "A").with("MonoBehaviour", &(script("Foe.cs") + fields))]);
    for (condition, count) in [
        ("Foe.<Speed>k__BackingField>2", 1),
        ("Foe.drops.item=Gem", 1),
        ("Foe.drops[0].item=Gem", 0),
        ("Foe.id=9007199254740992", 0),
    ] {
        assert_eq!(paths(&project, "Assets", &["--where", condition]).len(), count, "{condition}");
    }
}

#[test]
fn one_instance_s_override_is_not_taken_for_the_next() {
    let project = Project::new();
    let lit = |id, name| object(id, name).with("Light", "m_Range: 1");
    project.yaml("P.prefab", &[&lit(100, "P"), &lit(200, "Inner").under(101)]);
    let (plain, far) =
        (|id| instance(id, "P.prefab"), |id| instance(id, "P.prefab").set(202, "m_Range", 9));
    project.yaml("S.unity", &[&far(1), &plain(2), &far(3), &plain(4)]);
    assert_eq!(
        paths(&project, "Assets/S.unity", &["--where", "Light.m_Range=9"]),
        ["P/Inner", "P[2]/Inner"]
    );
}

#[test]
fn an_empty_item_that_an_override_adds_is_none() {
    let project = Project::new();
    project.yaml("P.prefab", &[&object(100, "P").with("Light", "targets: []\nlabel: ")]);
    let grown = instance(1, "P.prefab").set(102, "targets.Array.size", 1);
    project.yaml("S.unity", &[&grown.set(102, "targets.Array.data[0]", "")]);
    let count = |condition| paths(&project, "Assets/S.unity", &["--where", condition]).len();
    assert_eq!(
        ["Light.targets=None", "Light.targets!=None", "Light.label=None"].map(count),
        [1, 0, 0]
    );
}

#[test]
fn an_asset_goes_by_the_path_of_its_package_too() {
    let project = Project::new();
    project.write("Packages/manifest.json", r#"{"dependencies": {"com.kit": "file:../Kit"}}"#);
    project.asset("Kit/P.prefab", format!("{PREAMBLE}{}", object(100, "P")));
    project.yaml("S.unity", &[&instance(1, "P.prefab")]);
    assert_eq!(paths(&project, "Assets", &["--prefab", "Packages/com.kit/P.prefab"]), ["P"]);
}

#[test]
fn a_search_agrees_with_reading_every_object() {
    for shape in Shape::ALL {
        let project = generated(shape, 400_000);
        let scene = Loader::new().expand(true).open(project.path("Assets/Scene.unity")).unwrap();
        let mut reader = scene.field_reader();
        let mut is_right = |component| {
            let fields = reader.component(component).unwrap();
            fields
                .get("m_LocalPosition.x")
                .is_some_and(|x| x.as_str().unwrap().parse::<f32>().unwrap() > 0.5)
        };
        let nodes = scene.walk().map(|visit| visit.node);
        let expected: Vec<_> = nodes.filter(|node| node.components().any(&mut is_right)).collect();
        let found =
            scene.find(&Query::new().condition("*.m_LocalPosition.x>0.5").unwrap()).unwrap();
        assert!(!found.is_empty() && found == expected, "{shape:?}");
    }
}

#[test]
fn a_match_has_its_file_id_and_position() {
    let found = sample()
        .run(["find", "Assets", "--where", "Light.m_Intensity>1", "--format", "json"])
        .json();
    let [only] = &found["matches"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!((&only["file"], &only["path"]), (&json!(MAIN), &json!(BULB)));
    assert_eq!(only["values"], json!({"Light.m_Intensity": "2"}));
    assert_eq!(only["worldPosition"][0], 4.5);
    let scene = Loader::new().expand(true).open(SAMPLE).unwrap();
    assert_eq!(only["id"], scene.at_path(BULB).unwrap().id().to_string());
}

#[test]
fn meta_files_among_the_paths_are_passed_over() {
    assert_eq!(paths(&sample(), MAIN, &[&format!("{MAIN}.meta"), "--inactive"]), [RED_BULB]);
}

#[test]
fn a_layer_goes_by_its_name_too() {
    let project = Project::new();
    let settings = "--- !u!78 &1\nTagManager:\n  layers:\n  - Default\n  - \n  - Water\n";
    project.write("ProjectSettings/TagManager.asset", format!("{PREAMBLE}{settings}"));
    project.yaml(
        "S.unity",
        &[&object(1, "Lake").to_string().replace("m_Layer: 0", "m_Layer: 2"), &object(9, "Hill")],
    );
    assert_eq!(paths(&project, "Assets", &["--layer", "Water"]), ["Lake"]);
    project.run(["find", "Assets", "--layer", "Lava"]).exits(2).says("Default, Water");
}

#[test]
fn mistakes_are_explained() {
    let project = sample();
    let with = |flag, value| project.run(["find", "Assets", flag, value]);
    with("--where", "Light.m_Range").exits(2).says("no operator");
    with("--where", "m_Range=1").exits(2).says("a component and a field");
    with("--where", "Light.m_Range>far").exits(2).says("a number");
    with("--where", "Light.range=10").exits(1).says("no Light has a field `range`");
    with("--where", "Lihgt.range=10").exits(1).says("has a component `Lihgt`");
    with("--component", "Collider").exits(1).says("'*Collider*'");
    with("--prefab", "Nope.prefab").exits(2).says("no such asset");
    project.write("Assets/Old/Bulb.prefab.meta", format!("guid: {}\n", guid("other")));
    with("--prefab", "Bulb.prefab").exits(2).says("Assets/Old/Bulb.prefab");
    let error = Loader::new().open(SAMPLE).unwrap().find(&Query::new().tag("Player")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Usage);
}

#[test]
fn a_bad_file_or_field_does_not_hide_the_rest() {
    let project = Project::new();
    project.asset("Assets/A.unity", "");
    let lit = |id, name, color| object(id, name).with("Light", color);
    project
        .yaml("B.unity", &[&lit(1, "Bad", "m_Color: {r: 1"), &lit(9, "Good", "m_Color: {r: 1}")]);
    let outcome = project.run(["find", "Assets", "--where", "Light.m_Color.r=1"]);
    assert!(
        outcome
            .exits(2)
            .says("A.unity")
            .says("B.unity:")
            .stdout
            .starts_with("Assets/B.unity  Good  &9")
    );
    let mut seen = Vec::new();
    let each = |outcome: sceneskim::Result<sceneskim::Match>| {
        seen.push(outcome.map(|found| found.path).map_err(|error| error.kind()));
        Ok(())
    };
    Loader::new().find(&[project.path("Assets")], &Query::new().name("G*"), each).unwrap();
    assert_eq!(seen, [Err(ErrorKind::Foreign), Ok("Good".into())]);
}

#[test]
fn a_small_file_of_many_objects_is_streamed_in_order() {
    let project = Project::new();
    project.yaml("P0.prefab", &[&object(100, "P0")]);
    for level in 1..=3 {
        let inner = |at: i64| {
            instance(at << (16 * level), &format!("P{}.prefab", level - 1)).under(101).to_string()
        };
        project.yaml(
            &format!("P{level}.prefab"),
            &[&object(100, "P"), &(1..=40).map(inner).collect::<String>()],
        );
    }
    let text = project.run(["find", "Assets/P3.prefab", "--name", "P0"]).exits(0).stdout;
    assert_eq!(text.lines().count(), 40 * 40 * 40);
    assert!(text.lines().last().unwrap().contains("/P2[39]/P1[39]/P0[39]  "));
}
