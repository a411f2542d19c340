//! `sceneskim geometry derive`.

use serde_json::{Value, json};

use super::corners;
use crate::blocks::{Object, QUARTER_TURN, fbx, imported, instance, nested, object, reference};
use crate::support::{Outcome, PREAMBLE, Project, command, guid};

const CUBE: &str = "{fileID: 10202, guid: 0000000000000000e000000000000000, type: 0}";
const UNIT: [[f64; 3]; 2] = [[-0.5; 3], [0.5; 3]];
const POINTER: &str = "version https://git-lfs.github.com/spec/v1\n";
const TWO_GROUPS: &str = "v 0 0 0\nv 1 2 3\nv 0 1 0\nv -4 0 0\ng Seat\nf 1 2 3\ng Arm\nf 1 3 4\n";

/// The MeshFilter has the object's ID plus 2, and the MeshRenderer plus 3.
fn showing(object: Object, mesh: &str) -> Object {
    object.with("MeshFilter", &format!("m_Mesh: {mesh}")).with("MeshRenderer", "m_Enabled: 1")
}

/// A mesh that reaches from the origin to `size` along each axis.
fn mesh(id: i64, size: f32) -> String {
    let half = format!("{{x: {0}, y: {0}, z: {0}}}", size / 2.0);
    format!("--- !u!43 &{id}\nMesh:\n  m_LocalAABB:\n    m_Center: {half}\n    m_Extent: {half}\n")
}

fn derive(project: &Project, name: &str) -> Outcome {
    project.run(["geometry", "derive", &format!("Assets/{name}")])
}

/// The bounds of a record that lacks nothing.
#[track_caller]
fn whole(project: &Project, name: &str) -> [[f64; 3]; 2] {
    let record = derive(project, name).exits(0).json();
    assert_eq!((&record["complete"], &record["unknown"]), (&json!(true), &json!([])));
    corners(&record["bounds"])
}

#[test]
fn size_and_pivot_follow_the_rules_of_the_game() {
    let project = Project::new();
    let part = object(20, "Part").under(11).at([2.0, 3.0, -1.0]).scaled([2.0, 4.0, 1.0]);
    project.yaml("Sign.prefab", &[&object(10, "Sign").children(&[21]), &showing(part, CUBE)]);
    let wanted = json!({
        "name": "Sign", "guid": guid("Sign.prefab"),
        "bounds": {"min": [1, 1, -1.5], "max": [3, 5, -0.5]}, "size": [6, 5, 3], "pivot": [0, 2, 0],
        "legSize": [0, 0, 0], "legOffset": [0, 0], "flags": 0, "flagNames": [],
        "complete": true, "unknown": [],
    });
    assert_eq!(derive(&project, "Sign.prefab").exits(0).json(), wanted);
}

#[test]
fn the_root_keeps_its_rotation_and_scale_but_not_its_position() {
    let project = Project::new();
    let root = object(10, "Beam").at([9.0; 3]).turned(QUARTER_TURN).scaled([1.0, 1.0, 6.0]);
    project.yaml("Beam.prefab", &[&showing(root, CUBE)]);
    assert_eq!(whole(&project, "Beam.prefab"), [[-3.0, -0.5, -0.5], [3.0, 0.5, 0.5]]);
}

#[test]
fn only_enabled_renderers_of_active_objects_count() {
    let project = Project::new();
    let far = |id| object(id, "Far").under(11).at([9.0; 3]);
    let filter = format!("m_Mesh: {CUBE}");
    project.yaml(
        "Box.prefab",
        &[
            &showing(object(10, "Box").children(&[21, 41, 51]), CUBE),
            &far(20).inactive().children(&[31]),
            &showing(far(30).under(21), CUBE),
            &far(40).with("MeshFilter", &filter).with("MeshRenderer", "m_Enabled: 0"),
            &far(50).with("MeshFilter", &filter).with("MeshCollider", &filter),
        ],
    );
    assert_eq!(whole(&project, "Box.prefab"), UNIT);
}

#[test]
fn a_model_is_mirrored_and_in_metres() {
    let project = Project::new();
    project.asset("Assets/Bench.obj", TWO_GROUPS);
    assert_eq!(whole(&project, "Bench.obj"), [[-1.0, 0.0, 0.0], [4.0, 2.0, 3.0]]);
    project.asset("Assets/Crane.FBX", fbx(&[(0, "Base", [700, 0, 0]), (1, "Jib", [100, 500, 0])]));
    assert_eq!(whole(&project, "Crane.FBX"), [[-2.0, 0.0, 0.0], [0.0, 7.0, 3.0]]);
}

#[test]
fn a_prefab_may_use_one_mesh_of_a_model_or_an_instance_of_it() {
    let project = Project::new();
    project.asset("Assets/Bench.obj", TWO_GROUPS);
    let seat = reference(imported("Mesh->Seat"), "Bench.obj");
    project.yaml("Seat.prefab", &[&showing(object(10, "Seat"), &seat)]);
    assert_eq!(whole(&project, "Seat.prefab"), [[-1.0, 0.0, 0.0], [0.0, 2.0, 3.0]]);

    let seat = imported("GameObject->//RootNode/root/Seat");
    project.yaml("Arm.prefab", &[&instance(5, "Bench.obj").set(seat, "m_IsActive", 0)]);
    assert_eq!(whole(&project, "Arm.prefab"), [[0.0; 3], [4.0, 1.0, 0.0]]);
}

#[test]
fn saved_meshes_are_found_in_assets_and_through_nested_prefabs() {
    let project = Project::new();
    project.yaml("Rock.asset", &[&mesh(4_300_000, 5.0)]);
    let rock = reference(4_300_000, "Rock.asset");
    let skinned = format!("m_Enabled: 1\nm_Mesh: {rock}");
    project.yaml("Skin.prefab", &[&object(10, "Skin").with("SkinnedMeshRenderer", &skinned)]);
    project.yaml("Own.prefab", &[&showing(object(10, "Own"), "{fileID: -7}"), &mesh(-7, 2.0)]);
    project.yaml("Variant.prefab", &[&instance(100, "Own.prefab")]);
    project.yaml("Second.prefab", &[&instance(200, "Variant.prefab")]);
    let replaced = instance(100, "Own.prefab").point(12, "m_Mesh", "{fileID: -7}");
    project.yaml("Replaced.prefab", &[&replaced, &mesh(-7, 3.0)]);
    project.yaml("Inherited.prefab", &[&instance(200, "Replaced.prefab")]);
    let again = instance(200, "Replaced.prefab").point(nested(100, 12), "m_Mesh", &rock);
    project.yaml("Again.prefab", &[&again]);
    for (name, size) in [
        ("Skin", 5.0),
        ("Own", 2.0),
        ("Variant", 2.0),
        ("Second", 2.0),
        ("Replaced", 3.0),
        ("Inherited", 3.0),
        ("Again", 5.0),
    ] {
        assert_eq!(whole(&project, &format!("{name}.prefab")), [[0.0; 3], [size; 3]], "{name}");
    }
}

#[test]
fn what_cannot_be_measured_is_named_and_the_rest_is_kept() {
    let project = Project::new();
    project.asset("Assets/Lfs.fbx", POINTER);
    project.asset("Assets/Art.blend", "BLENDER");
    project.asset("Assets/Bench.obj", TWO_GROUPS);
    let part = || object(20, "Part").under(11);
    let of = |asset| showing(part(), &reference(1, asset)).to_string();
    for (blocks, reason) in [
        (of("Gone.fbx"), "no asset has the guid"),
        (of("Lfs.fbx"), "git lfs pull"),
        (of("Art.blend"), "only FBX and OBJ"),
        (of("Bench.obj"), "Assets/Bench.obj has no mesh 1"),
        (showing(part(), "{fileID: 0}").to_string(), "has no mesh"),
        (showing(part(), &CUBE.replace("10202", "1")).to_string(), "built-in mesh 1"),
        (showing(part().at([f32::NAN; 3]), CUBE).to_string(), "where its mesh is"),
        (part().with("SpriteRenderer", "m_Enabled: 1").to_string(), "SpriteRenderer"),
        (instance(20, "Gone.prefab").under(11).set(1, "m_Name", "Part").to_string(), "be read"),
    ] {
        project.yaml("Box.prefab", &[&showing(object(10, "Box"), CUBE), &blocks]);
        let record = derive(&project, "Box.prefab").exits(0).says("leaves out `Box/Part`").json();
        assert_eq!((corners(&record["bounds"]), &record["complete"]), (UNIT, &json!(false)));
        let unknown = &record["unknown"][0];
        assert!(unknown["reason"].as_str().unwrap().contains(reason), "{unknown}");
    }
}

#[test]
fn a_damaged_prefab_is_not_complete() {
    let project = Project::new();
    project.yaml("Cut.prefab", &[&showing(object(10, "Cut").children(&[21]), CUBE)]);
    let record = derive(&project, "Cut.prefab").exits(1).says("dangling-reference").json();
    assert_eq!((corners(&record["bounds"]), &record["complete"]), (UNIT, &json!(false)));
}

#[test]
fn a_prefab_without_meshes_is_all_zero_and_says_so() {
    let project = Project::new();
    project.yaml("Empty.prefab", &[&object(10, "Empty")]);
    let record = derive(&project, "Empty.prefab").exits(0).says("shows no mesh").json();
    assert_eq!(corners(&record["bounds"]), [[0.0; 3]; 2]);
}

#[test]
fn a_folder_gives_a_line_a_file_and_survives_a_bad_one() {
    let project = Project::new();
    project.asset("Assets/Bench.obj", TWO_GROUPS);
    project.asset("Assets/Lfs.fbx", POINTER);
    project.yaml("Box.prefab", &[&showing(object(10, "Box"), CUBE)]);
    let outcome = derive(&project, "").exits(1).says("Lfs.fbx");
    let names: Vec<Value> = outcome.lines().iter().map(|record| record["name"].clone()).collect();
    assert_eq!(names, ["Bench", "Box"]);

    project.write("records.ndjson", outcome.stdout);
    project.run(["geometry", "write", "records.ndjson", "-o", "records.bin"]).exits(0);
    let stored = project.run(["geometry", "read", "records.bin"]).lines();
    assert_eq!(corners(&stored[1]["bounds"]), UNIT);
}

#[test]
fn standard_input_is_a_prefab_unless_its_path_says_otherwise() {
    let piped = |args: &[&str], text: &str| {
        let outcome =
            Outcome::of(command().args(["geometry", "derive", "-"]).args(args), text.as_ref());
        corners(&outcome.exits(0).json()["bounds"])
    };
    assert_eq!(piped(&[], &format!("{PREAMBLE}{}", showing(object(10, "Box"), CUBE))), UNIT);
    assert_eq!(piped(&["--stdin-path", "Bench.obj"], TWO_GROUPS)[1], [4.0, 2.0, 3.0]);
}

#[test]
fn what_is_not_one_object_is_refused() {
    let project = Project::new();
    project.yaml("Main.unity", &[&object(10, "A")]);
    project.yaml("Two.prefab", &[&object(10, "A"), &object(20, "B")]);
    project.asset("Assets/Lfs.fbx", POINTER);
    project.asset("Assets/Cut.obj", "v 0 0 0\nf 1 2 3\n");
    for (name, words) in [
        ("Main.unity", "name a .prefab, .fbx or .obj file"),
        ("Two.prefab", "2 roots"),
        ("Lfs.fbx", "git lfs pull"),
        ("Cut.obj", "Cut.obj:2"),
    ] {
        assert_eq!(derive(&project, name).exits(2).says(words).stdout, "");
    }
}
