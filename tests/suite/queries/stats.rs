use std::fs;

use serde_json::{Value, json};

use super::{MAIN, generated, sample};
use crate::blocks::object;
use crate::generated::generator::Shape;
use crate::support::Project;

/// The bytes of some rows, each of which must be the sum of its parts.
fn sum(rows: &Value) -> u64 {
    let bytes = |row: &Value| {
        row.get("parts").inspect(|parts| assert_eq!(row["bytes"], sum(parts), "{}", row["name"]));
        row["bytes"].as_u64().unwrap()
    };
    rows.as_array().unwrap().iter().map(bytes).sum()
}

#[test]
fn classes_and_subtrees_add_up_to_the_file() {
    for shape in Shape::ALL {
        let project = generated(shape, 1_200_000);
        let text = fs::read_to_string(project.path("Assets/Scene.unity")).unwrap();
        for top in ["1", "50"] {
            let stats = project
                .run(["stats", "Assets/Scene.unity", "--top", top, "--format", "json"])
                .exits(0)
                .json();
            assert_eq!([sum(&stats["classes"]), sum(&stats["subtrees"])], [text.len() as u64; 2]);
            assert_eq!(stats["bytes"], text.len());
            assert_eq!(stats["blocks"], text.matches("\n--- !u!").count());
            assert_eq!(stats["overrides"], text.matches("\n      propertyPath:").count());
        }
    }
}

#[test]
fn the_instance_with_most_overrides_comes_first() {
    let stats = sample().run(["stats", MAIN, "--format", "json"]).exits(0).json();
    let first = &stats["mostOverrides"][0];
    assert_eq!((&first["path"], &first["overrides"]), (&json!("Street/Lamp"), &json!(11)));
    assert_eq!(stats["prefabs"][0]["prefab"]["path"], "Assets/Prefabs/Lamp.prefab");
}

#[test]
fn an_embedded_mesh_is_named_and_measured() {
    let project = Project::new();
    let mesh =
        format!("--- !u!43 &5\nMesh:\n  m_Name: Cliff\n  _typelessdata: {}\n", "0".repeat(3 << 20));
    project.yaml("S.unity", &[&mesh, &object(1, "A")]);
    let stats = project.run(["stats", "Assets/S.unity", "--format", "json"]).exits(0).json();
    let largest = &stats["largestBlocks"][0];
    assert_eq!((&largest["name"], &largest["bytes"]), (&json!("Cliff"), &json!(mesh.len())));
}
