//! `find` and `inspect` on assets that have no hierarchy, and on those that have no file.

use std::fs;

use sceneskim::{Loader, Query};
use serde_json::json;

use super::column;
use crate::blocks::{component, instance, object, reference, script};
use crate::generated::generator::binary::transcode;
use crate::support::{Project, guid};

const URP_LIT: &str = "933532a4fcc9baf4fa0491de14d08ed7";

fn built_in(letter: char, id: i64) -> String {
    format!("{{fileID: {id}, guid: 0000000000000000{letter}000000000000000, type: 0}}")
}

fn material(project: &Project, name: &str, shader: &str) {
    let block = format!(
        "--- !u!21 &2100000\nMaterial:\n  m_Name: {name}\n  m_Shader: {shader}\n  \
         m_SavedProperties:\n    m_Floats:\n    - _Metallic: 0.75\n"
    );
    project.yaml(&format!("{name}.mat"), &[&block]);
}

fn project() -> Project {
    let project = Project::new();
    material(&project, "Iron", &built_in('f', 46));
    material(&project, "Grass", &built_in('f', 10623));
    material(&project, "Tar", &format!("{{fileID: 4800000, guid: {URP_LIT}, type: 3}}"));
    project.asset("Assets/Item.cs", "class Item : UnityEngine.ScriptableObject {}");
    let weapon = "class Weapon : Item { [FormerlySerializedAs(\"power\")] public int damage; }";
    project.asset("Assets/Weapon.cs", weapon);
    let item = |id, name: &str, fields: &str| {
        let head = script("Weapon.cs").replace("m_Name: ", &format!("m_Name: {name}"));
        component(id, 0, "MonoBehaviour", &(head + fields))
    };
    project.yaml(
        "Sword.asset",
        &[&item(-5, "Hilt", "damage: 1"), &item(11_400_000, "Sword", "power: 12")],
    );
    let mesh = format!("m_Mesh: {}", built_in('e', 10202));
    project.yaml("S.unity", &[&object(10, "Iron").with("MeshFilter", &mesh)]);
    project
}

fn found(project: &Project, tests: &[&str]) -> Vec<String> {
    let outcome = project.run([&["find", "Assets", "--format", "ndjson"], tests].concat());
    assert_ne!(outcome.exit, 2, "{}", outcome.stderr);
    column(&outcome.lines(), "path")
}

#[test]
fn a_folders_assets_are_found_by_their_class_or_on_request() {
    let project = project();
    project.asset("Assets/Settings.asset", r#"{"other": "format"}"#);
    assert_eq!(found(&project, &["--component", "Material"]), ["Grass", "Iron", "Tar"]);
    assert_eq!(found(&project, &["--is-a", "Item"]), ["Hilt", "Sword"]);
    assert_eq!(found(&project, &["--where", "Weapon.damage>10"]), ["Sword"]);
    let metallic = "Material.m_SavedProperties.m_Floats._Metallic>0.5";
    assert_eq!(found(&project, &["--where", metallic]).len(), 3);
    assert_eq!(found(&project, &["--name", "Iron"]), ["Iron"]);
    assert_eq!(found(&project, &["--name", "Iron", "--assets"]), ["Iron", "Iron"]);
    assert_eq!(found(&project, &["--inactive", "--assets"]), [""; 0]);
    project.line("find Assets/Iron.mat --name Iron").exits(0).prints("&2100000");

    let (query, mut files) = (Query::new().name("Hilt").assets(true), Vec::new());
    let each = |found: sceneskim::Result<sceneskim::Match>| found.map(|it| files.push(it.file));
    Loader::new().find(&[project.path("Assets")], &query, each).unwrap();
    assert_eq!(files, ["Assets/Sword.asset"]);
}

#[test]
fn inspect_shows_the_main_object_and_names_the_others() {
    let project = project();
    let sword = project.line("inspect Assets/Sword.asset --format json").exits(0).json();
    assert_eq!([&sword["class"], &sword["fields"]["damage"]], ["Weapon", "12"]);
    assert_eq!(sword["others"][0]["name"], "Hilt");
    let hilt = project.line("inspect Assets/Sword.asset Hilt").exits(0).prints("damage: 1\n");
    assert_eq!(project.line("inspect Assets/Sword.asset --id -5"), hilt);
    project.line("inspect Assets/Sword.asset Blade").exits(2).says("no object `Blade`");
    project.line("inspect Assets/S.unity").exits(2).says("no object is named");
}

#[test]
fn the_encoding_of_an_asset_does_not_change_the_answer() {
    let project = project();
    let lines = ["inspect Assets/Iron.mat", "find Assets --where Material.m_Shader=Standard"];
    let expected = lines.map(|line| project.line(line).exits(0));
    let text = fs::read_to_string(project.path("Assets/Iron.mat")).unwrap();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for bytes in [windows.into_bytes(), transcode(text.as_bytes(), 22).bytes()] {
        project.write("Assets/Iron.mat", bytes);
        assert_eq!(lines.map(|line| project.line(line)), expected);
    }
}

#[test]
fn resources_of_unity_have_their_names() {
    let project = project();
    for value in ["=Cube", "=built-in &10202", "=Cube (built-in &10202)", "~built-in"] {
        assert_eq!(found(&project, &["--where", &format!("MeshFilter.m_Mesh{value}")]), ["Iron"]);
    }
    for (value, name) in [
        ("Standard", "Iron"),
        ("Nature/Terrain/Standard", "Grass"),
        ("Lit.shader", "Tar"),
        ("com.unity.render-pipelines.universal/Lit.shader", "Tar"),
        (URP_LIT, "Tar"),
    ] {
        assert_eq!(found(&project, &["--where", &format!("Material.m_Shader={value}")]), [name]);
    }
    project.line("inspect Assets/S.unity Iron").prints("m_Mesh: Cube (built-in &10202)");
    let iron = project.line("inspect Assets/Iron.mat --format json").json();
    assert_eq!(iron["fields"]["m_Shader"]["name"], "Standard");

    let meshes = [10207, 10202, 7].map(|id| format!("\n- {}", built_in('e', id))).concat();
    project.yaml("T.unity", &[&object(10, "A").with("MonoBehaviour", &format!("meshes:{meshes}"))]);
    project.line("refs --from Assets/T.unity").prints("3×  &7, Cube, Sphere (built-in)");
    let needs = project.line("refs --from Assets/T.unity --format ndjson").lines();
    assert_eq!(needs[0]["builtInNames"], json!(["&7", "Cube", "Sphere"]));
}

#[test]
fn a_models_renderer_has_the_materials_that_its_meta_remaps() {
    let project = project();
    let faces = "usemtl Wood\nf 1 2 3\nusemtl Pitch\nf 1 2 3\n";
    project.write("Assets/Skiff.obj", format!("v 0 0 0\nv 1 0 0\nv 0 1 0\ng Hull\n{faces}"));
    let meta = format!(
        "fileFormatVersion: 2\nguid: {}\nModelImporter:\n  serializedVersion: 22200\n  \
         externalObjects:\n  - first:\n      type: UnityEngine:Material\n      name: Pitch\n    \
         second: {}\n",
        guid("Skiff.obj"),
        reference(2_100_000, "Tar.mat")
    );
    project.write("Assets/Skiff.obj.meta", meta);
    project.yaml("S.unity", &[&instance(1, "Skiff.obj")]);
    let with = |test: &str| found(&project, &["--where", &format!("MeshRenderer.{test}")]);
    assert_eq!(with("m_Materials=Tar.mat"), ["Skiff/Hull"]);
    assert_eq!(with("m_Materials[1]=Tar.mat"), ["Skiff/Hull"]);
    assert_eq!(with("m_Materials[0]=Tar.mat"), [""; 0]);
}
