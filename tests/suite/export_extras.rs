//! The tables that `export` writes on request.

use std::fs;

use serde_json::{Value, json};

use crate::blocks::{instance, loose, object, reference};
use crate::export::{pick, rows};
use crate::generated::generator::binary::transcode;
use crate::repository::Repository;
use crate::support::{Project, guid};

const MAIN: &str = "Assets/Scenes/Main.unity";

fn cells(project: &Project, table: &str, columns: &str) -> Value {
    pick(&rows(project, table), &Vec::from_iter(columns.split(' ')))
}

#[test]
fn fields_are_effective_and_name_the_file_that_set_them() {
    let project = Project::sample();
    project
        .line(&format!("export {MAIN} -o out --fields Light.m_Intensity,Li*.m_Color.g"))
        .exits(0);
    let [bulb, red] = ["Bulb", "Red Lamp"].map(|name| format!("Assets/Prefabs/{name}.prefab"));
    assert_eq!(
        cells(&project, "fields", "component field text number set_by overridden"),
        json!([
            ["Light", "m_Color.g", "0.95", 0.95, bulb, false],
            ["Light", "m_Intensity", "2", 2.0, MAIN, true],
            ["Light", "m_Color.g", "0.1", 0.1, red, true],
            ["Light", "m_Intensity", "1", 1.0, bulb, false],
        ])
    );
    let components = cells(&project, "components", "file object id");
    let own = cells(&project, "fields", "file object id");
    assert!(own.as_array().unwrap().iter().all(|row| components.as_array().unwrap().contains(row)));
}

#[test]
fn each_kind_of_value_has_its_row() {
    let project = Project::new();
    project.asset("Assets/Iron.mat", "");
    let fields = format!(
        "m_Materials:\n- {}\n- {{fileID: 0}}\nanchor: {{fileID: 11}}\nnone: []\ncode: 007",
        reference(2100000, "Iron.mat")
    );
    project.yaml("A.unity", &[&object(10, "12").with("MeshRenderer", &fields)]);
    let patterns = "GameObject.m_Name *.m_Materials MeshRenderer.?o?e MeshRenderer.anchor";
    project.line(&format!("export Assets -o out --fields {patterns}")).exits(0);
    assert_eq!(
        cells(&project, "fields", "field text number guid target"),
        json!([
            ["m_Name", "12", 12.0, null, null],
            ["m_Materials[0]", "Assets/Iron.mat", null, guid("Iron.mat"), "2100000"],
            ["m_Materials[1]", null, null, null, null],
            ["anchor", "12 (Transform)", null, null, "11"],
            ["none.Array.size", "0", 0.0, null, null],
            ["code", "007", null, null, null],
        ])
    );
}

#[test]
fn a_block_that_cannot_be_read_marks_its_file_and_costs_only_its_rows() {
    let project = Project::new();
    project.yaml("A.prefab", &[&object(10, "A").with("Light", "m_Range: 1\nm_Color: {r: 1")]);
    project
        .yaml("B.unity", &[&instance(7, "A.prefab"), &object(20, "B").with("Light", "m_Range: 3")]);
    project
        .line("export Assets/B.unity -o out --fields Light.*")
        .exits(1)
        .says("Assets/A.prefab: line");
    assert!(
        cells(&project, "fields", "field number")
            .as_array()
            .unwrap()
            .contains(&json!(["m_Range", 3.0]))
    );
}

#[test]
fn a_pattern_that_matches_nothing_is_told() {
    let line = "export Assets -o out --fields Light.* Light.m_Range Ligt.m_Range";
    let told = Project::sample().line(line).exits(0).says("no field matches `Ligt.m_Range`");
    assert_eq!(told.stderr.matches("note:").count(), 1);
}

#[test]
fn wrong_requests_are_refused_before_anything_is_written() {
    let project = Project::sample();
    project
        .line("export Assets -o out --fields m_Range")
        .exits(2)
        .says("needs a component and a field");
    project.line("export Assets -o out --assets --format json").exits(2).says("as Parquet");
    assert!(!project.path("out").exists());
}

#[test]
fn assets_and_edges_agree_with_unused_and_refs() {
    let project = Project::sample();
    project.asset("Assets/Spare.PNG", "1234");
    project.line(&format!("export {MAIN} -o out --assets")).exits(0);
    let assets = rows(&project, "assets");
    let unused = assets.iter().filter(|row| row["used"] == false);
    assert_eq!(
        pick(unused, &["asset", "guid", "extension", "bytes"]),
        json!([["Assets/Spare.PNG", guid("Spare.PNG"), "png", 4]])
    );
    let edges = rows(&project, "edges");
    let users = edges
        .iter()
        .filter(|row| row["asset"] == "Assets/Materials/Iron.mat" && row["kind"] == "guid");
    let mut printed = pick(&project.line("refs Iron.mat --format ndjson").lines(), &["file"]);
    printed.as_array_mut().unwrap().dedup();
    assert_eq!(pick(users, &["file"]), printed);

    // What a scene of the build uses is now unknown.
    project.write(MAIN, "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n");
    project.line("export Assets/Prefabs -o out --assets").exits(0);
    let assets = rows(&project, "assets");
    assert!(assets.iter().all(|row| row["used"] != false));
    assert_eq!(
        pick(assets.iter().filter(|row| !row["error"].is_null()), &["asset"]),
        json!([[MAIN]])
    );
}

fn mesh(id: i64, name: &str, vertices: u32, packed: u32) -> String {
    let submeshes = "m_SubMeshes:\n  - indexCount: 6\n    topology: 0\n  - indexCount: 8\n    topology: 2\n  \
        - indexCount: 10\n    topology: 3";
    let counts = format!(
        "m_VertexData:\n    m_VertexCount: {vertices}\n  m_CompressedMesh:\n    m_Vertices:\n      m_NumItems: {packed}"
    );
    format!("--- !u!43 &{id}\nMesh:\n  m_Name: {name}\n  {submeshes}\n  {counts}\n")
}

#[test]
fn meshes_are_counted_wherever_they_are_kept() {
    let project = Project::new();
    // A quad and a triangle that share an edge, of which one end has another normal.
    let faces = "f 1//1 2//1 3//1 4//1\nf 3//2 4//3 5//1\n";
    project.asset(
        "Assets/Roof.obj",
        format!(
            "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 2 0\nvn 0 0 1\nvn -0 0 1.0\nvn 0 1 0\n{faces}"
        ),
    );
    project.asset("Assets/Tree.max", "?");
    project.yaml("Rock.asset", &[&mesh(4300000, "Rock", 0, 27)]);
    let filter = |id, to: &str| object(id, "A").with("MeshFilter", &format!("m_Mesh: {to}"));
    let cube = "{fileID: 10202, guid: 0000000000000000e000000000000000, type: 0}";
    let [own, rock, cube] =
        [(10, "{fileID: 5}"), (20, &*reference(4300000, "Rock.asset")), (30, cube)]
            .map(|(id, to)| filter(id, to));
    project.yaml(
        "A.unity",
        &[
            &loose(1, "RenderSettings", "a: 1"),
            &mesh(5, "Hill", 7, 0),
            &own,
            &rock,
            &cube,
            &instance(40, "Roof.obj"),
        ],
    );
    project.line("export Assets -o out --meshes").exits(0);
    assert_eq!(
        cells(&project, "meshes", "asset name vertices triangles from_model"),
        json!([
            ["Assets/A.unity", "Hill", 7, 6, false],
            ["Assets/Rock.asset", "Rock", 9, 6, false],
            ["Assets/Roof.obj", "default", 6, 3, true],
            ["Assets/Tree.max", null, null, null, null],
        ])
    );
    assert!(rows(&project, "meshes")[3]["error"].as_str().unwrap().contains("export it as FBX"));
    let components = rows(&project, "components");
    let filters = components.iter().filter(|row| row["name"] == "MeshFilter");
    assert_eq!(
        pick(filters, &["vertices", "triangles"]),
        json!([[7, 6], [9, 6], [24, 12], [6, 3]])
    );
}

#[test]
fn a_revision_and_binary_files_give_the_rows_of_the_text() {
    let repository = Repository::of(Project::sample());
    let project = &repository.0;
    let all = |more: &str| {
        repository
            .run(&format!(
                "export Assets -o out --assets --meshes --fields Light.m_* Flicker.*{more}"
            ))
            .exits(0);
        [
            ("fields", "file id field text number set_by"),
            ("edges", "file asset"),
            ("meshes", "asset triangles"),
            ("components", "id triangles"),
        ]
        .map(|(table, columns)| cells(project, table, columns))
    };
    let expected = all("");
    for file in [MAIN, "Assets/Prefabs/Bulb.prefab"] {
        project.write(file, transcode(&fs::read(project.path(file)).unwrap(), 22).bytes());
    }
    assert_eq!(all(""), expected);
    fs::remove_dir_all(project.path("Assets")).unwrap();
    assert_eq!(all(" --rev HEAD"), expected);
}

#[test]
fn a_folder_with_the_name_of_an_extra_table_is_the_users_until_that_is_written() {
    let project = Project::sample();
    let theirs = project.write("out/meshes/Rock.fbx", "");
    project.line("export Assets -o out --assets").exits(0);
    project.line("export Assets -o out --meshes").exits(2).says("Rock.fbx");
    project.line("export Assets -o out").exits(0);
    assert!(theirs.exists() && !project.path("out/assets").exists());
    let theirs = project.write("out/assets/logo.png", "");
    project.line("export Assets -o out").exits(0);
    assert!(theirs.exists());
}
