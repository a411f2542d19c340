//! What a bad merge leaves behind is reported by each command that reads the place.

use crate::blocks::{component, instance, object, script};
use crate::support::{Project, SAMPLE};

const SCENE: &str = "Assets/Scenes/Main.unity";

/// A text of the sample, what takes its place, the object that it is part of, and whether the
/// hierarchy is made from it.
const LEFTOVERS: [(&str, &str, &str, bool); 11] = [
    ("  m_Mass: 40\n", "  m_Mass: 40\n  m_Mass: 55\n", "3000", false),
    ("  m_Mass: 40\n", "  m_Mass: 40", "3000", false),
    ("BoxCollider:", "Rigidbody:", "7002", false),
    (
        "    - target: {fileID: 5102",
        "    m_Modifications:\n    - target: {fileID: 5102",
        "3000",
        false,
    ),
    ("    m_Modifications:\n", "    m_Modifications: []\n", "3000", true),
    ("    m_AddedComponents:\n", "    m_AddedComponents: []\n", "3000", true),
    ("  m_Children:\n", "  m_Children: []\n", "2000", true),
    (
        "  m_Father: {fileID: 0}\n",
        "  m_Father: {fileID: 0}\n  m_Father: {fileID: 2001}\n",
        "1000",
        true,
    ),
    ("  m_Name: Street\n", "  m_Name: Street\n  m_Name: Road\n", "2000", true),
    ("  m_Name: Street\n", "  m_Name: Street", "2000", true),
    ("  m_IsActive: 1\n", "  m_IsActive: 1\n  m_IsActive: 0\n", "1000", true),
];

#[test]
fn each_is_an_error_wherever_it_is_read() {
    for (old, new, id, is_in_hierarchy) in LEFTOVERS {
        let project = Project::sample();
        project.write("Old.unity", std::fs::read(SAMPLE).unwrap());
        project.edit(SCENE, old, new);
        println!("{new}");
        project.line("check Assets").exits(1).prints("error[malformed]");
        project.line(&format!("dump {SCENE}")).exits(1);
        project.line(&format!("diff Old.unity {SCENE}")).exits(2).prints("text changed");
        project.line(&format!("inspect {SCENE} --id {id}")).exits(1).prints("(damaged)");
        project.line(&format!("hierarchy {SCENE}")).exits(is_in_hierarchy.into());
    }
}

#[test]
fn what_unity_itself_repeats_or_misnames_is_no_error() {
    let project = Project::new();
    project.asset("Assets/S.cs", "");
    let table = "m_Floats:\n  data:\n    first: a\n  data:\n    first: b\nm_Url: http://a:80";
    let own = format!("{}speed: 1\nspeed: 2", script("S.cs"));
    let a = object(10, "A").with("FlareLayer", "").with("MonoBehaviour", &own);
    let a = a.to_string().replace("FlareLayer:", "Behaviour:");
    project.yaml("Main.unity", &[&a, &component(5, 0, "Material", table)]);
    project.line("check Assets").exits(0).prints("speed is written twice").says(" 1 warning");
    project.line("inspect Assets/Main.unity A").exits(0).prints("[1]: 2");
}

#[test]
fn inspect_shows_the_sound_components_beside_a_damaged_one() {
    let project = Project::sample();
    project.edit(SCENE, "m_ClearFlags: 1", "m_ClearFlags: \"1");
    let found = project.line(&format!("inspect {SCENE} --id 1000 --format json")).exits(1).json();
    let [transform, camera, _] = &found["components"].as_array().unwrap()[..] else { panic!() };
    assert!(transform["fields"]["m_LocalPosition"].is_object() && transform.get("error").is_none());
    assert!(camera["error"].as_str().unwrap().contains("Main.unity:45: a quoted string"));
}

#[test]
fn a_broken_list_of_packages_fails_the_check_once() {
    for (file, text, told) in [
        ("manifest.json", "{\n<<<<<<< ours\n", "manifest.json:2: error[merge-conflict]"),
        ("packages-lock.json", "{\"dependencies\": }", "packages-lock.json:1: error[malformed]"),
    ] {
        let project = Project::sample();
        project.write(format!("Packages/{file}"), text);
        project.line("check Assets").exits(1).prints(told).says(" 1 error, 0 warnings");
    }
}

#[test]
fn only_a_game_objects_flag_must_be_a_number() {
    let project = Project::new();
    project.yaml("P.prefab", &[&object(10, "P").with("MonoBehaviour", "m_IsActive: 0.1")]);
    let own = instance(1, "P.prefab").set(12, "m_IsActive", 0.5).set(12, "m_IsActive", 0);
    project.yaml("Main.unity", &[&own]);
    project.line("hierarchy Assets/Main.unity").exits(0).prints(r#""activeOverrides":[]"#);
    project.yaml("Main.unity", &[&own.set(10, "m_IsActive", "yes")]);
    project.line("hierarchy Assets/Main.unity").exits(1).says("the GameObject &10");
}

#[test]
fn fields_before_the_first_header_are_not_passed_over() {
    let project = Project::sample();
    project.edit(SCENE, "unity3d.com,2011:\n", "unity3d.com,2011:\n\n  m_Fog: 1\n");
    project.line("check Assets").exits(1).prints("Main.unity:4: error[malformed]");
    project.line(&format!("hierarchy {SCENE}")).exits(1).prints("header is broken or missing");
}
