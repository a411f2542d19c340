//! `sceneskim export`. The tests in `tests/python` read the same tables with DuckDB.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use parquet::file::reader::SerializedFileReader;
use parquet::record::{Field, Row};
use sceneskim::export::Export;
use sceneskim::{ErrorKind, Loader, Progress};
use serde_json::{Value, json};

use crate::blocks::{instance, object, reference};
use crate::support::{PREAMBLE, Project, command, files_below, guid};

const TABLES: [&str; 5] = ["files", "objects", "components", "references", "diagnostics"];
const MAIN: &str = "Assets/Scenes/Main.unity";

fn sample() -> Project {
    Project::sample()
}

/// A project of several shards, whose first scene is worth a row group of its own.
fn crowd() -> Project {
    let project = Project::new();
    let many: String = (1..=5000).map(|n| object(10 * n, "Rock").to_string()).collect();
    project.yaml("A.unity", &[&many]);
    for n in 0..800 {
        project.yaml(&format!("P{n}.prefab"), &[&object(10, "Stone")]);
    }
    project
}

fn with_extension(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let files = files_below(folder).into_iter();
    files.filter(|file| file.extension().is_some_and(|found| found == extension)).collect()
}

pub fn rows(project: &Project, table: &str) -> Vec<Value> {
    let cell = |field| match field {
        Field::Null => Value::Null,
        Field::Str(text) => text.into(),
        Field::Long(number) => number.into(),
        Field::Float(number) => number.into(),
        Field::Double(number) => number.into(),
        Field::Bool(flag) => flag.into(),
        other => panic!("the schema has no {other:?}"),
    };
    let row = |row: Row| row.into_columns().into_iter().map(|(key, field)| (key, cell(field)));
    let parts = with_extension(&project.path("out").join(table), "parquet").into_iter();
    let parts =
        parts.flat_map(|part| SerializedFileReader::new(File::open(part).unwrap()).unwrap());
    parts.map(|found| row(found.unwrap()).collect()).collect()
}

pub fn pick<'a>(rows: impl IntoIterator<Item = &'a Value>, columns: &[&str]) -> Value {
    let cells = |row: &Value| columns.iter().map(|&column| row[column].clone()).collect::<Value>();
    rows.into_iter().map(cells).collect()
}

/// The hash of everything that a reader of `out` could take for a table.
fn published(out: &Path) -> BTreeMap<PathBuf, u128> {
    let hash = |file: &Path| xxhash_rust::xxh3::xxh3_128(&fs::read(file).unwrap());
    let files = with_extension(out, "parquet").into_iter();
    files.map(|file| (file.strip_prefix(out).unwrap().to_owned(), hash(&file))).collect()
}

#[test]
fn objects_and_components_are_those_of_hierarchy() {
    let project = sample();
    for flags in [&[][..], &["--details"], &["--expand", "--details"]] {
        project.run([&["export", "Assets", "-o", "out"], flags].concat()).exits(0).says("4 ok");
        let nodes = project.run([&["hierarchy", MAIN, "--format", "ndjson"], flags].concat());
        let (nodes, mut objects) = (nodes.lines(), rows(&project, "objects"));
        objects.retain(|row| row["file"] == MAIN);
        let same = ["id", "parent", "kind", "name", "depth", "active", "layer", "tag"];
        assert_eq!(pick(&objects, &same), pick(&nodes, &same));
        assert_eq!(
            pick(&objects, &["sibling_index", "deep_sibling_index", "active_in_hierarchy"]),
            pick(&nodes, &["siblingIndex", "deepSiblingIndex", "activeInHierarchy"])
        );
        let components = rows(&project, "components");
        for (row, node) in objects.iter().zip(&nodes) {
            let own =
                components.iter().filter(|on| on["file"] == MAIN && on["object"] == row["id"]);
            assert_eq!(own.map(|on| on["name"].clone()).collect::<Value>(), node["components"]);
            let single = |number: &Value| number.as_f64().map(|number| number as f32);
            assert_eq!(single(&row["world_x"]), single(&node["worldPosition"][0]));
        }
    }
}

#[test]
fn references_name_their_object_and_asset() {
    let project = Project::new();
    project.asset("Assets/Iron.mat", "");
    let fields = format!(
        "m_Materials:\n- {}\n- {}\nm_ProbeAnchor: {{fileID: 20}}",
        reference(2100000, "Iron.mat"),
        reference(2100000, "Gone.mat")
    );
    project.yaml("Post.prefab", &[&object(10, "Post")]);
    let post = instance(30, "Post.prefab").point(10, "m_Icon", &reference(7, "Iron.mat"));
    let wall = object(10, "Wall").with("MeshRenderer", &fields);
    project.yaml("A.unity", &[&wall, &object(20, "Anchor"), &post]);
    project.run(["export", "Assets/A.unity", "-o", "out"]).exits(0);
    let mut found = rows(&project, "references");
    found.iter_mut().filter(|row| row["object"] == "30").for_each(|row| row["field"] = json!(""));
    assert_eq!(
        pick(&found, &["object", "field", "property", "guid", "asset", "target_object"]),
        json!([
            ["10", "m_Materials[0]", null, guid("Iron.mat"), "Assets/Iron.mat", null],
            ["10", "m_Materials[1]", null, guid("Gone.mat"), null, null],
            ["10", "m_ProbeAnchor", null, null, null, "20"],
            ["30", "", "m_Icon", guid("Iron.mat"), "Assets/Iron.mat", null],
            ["30", "", null, guid("Post.prefab"), "Assets/Post.prefab", null],
        ])
    );
}

#[test]
fn json_documents_are_those_of_hierarchy() {
    let project = sample();
    project.write("Assets/Empty.prefab", "");
    project.run(["export", ".", "-o", "out", "--format", "json", "--expand"]).exits(1);
    let list = fs::read_to_string(project.path("out/files/part-00000-000.ndjson")).unwrap();
    let list: Vec<Value> = list.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(pick(&list[..1], &["status", "document"]), json!([["failed", null]]));
    assert_eq!(list.len(), 5);
    for entry in &list[1..] {
        let printed = project.run(["hierarchy", entry["file"].as_str().unwrap(), "--expand"]);
        let document = project.path("out").join(entry["document"].as_str().unwrap());
        assert_eq!(fs::read_to_string(document).unwrap(), printed.stdout);
    }
}

#[test]
fn a_faulty_file_is_a_row_and_stops_nothing() {
    let project = Project::new();
    project.yaml("A.prefab", &[&object(10, "A"), &"<<<<<<< HEAD\n", &object(20, "B")]);
    project.write("Assets/B.unity", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n");
    project.yaml("C.prefab", &[&object(10, "C"), &instance(20, "Gone.prefab")]);
    let outcome = project.run(["export", "Assets/*.prefab", "Assets/*.unit?", "-o", "out"]);
    outcome
        .exits(1)
        .says("1 ok, 1 damaged, 1 failed")
        .says(&format!("failed: {}", Path::new("Assets").join("B.unity").display()));
    let files = rows(&project, "files");
    assert_eq!(
        pick(&files, &["status", "object_count", "schema_version"]),
        json!([["damaged", 2, 1], ["failed", 0, 1], ["ok", 2, 1]])
    );
    assert!(files[1]["error"].as_str().unwrap().contains("git lfs pull"));
    assert_eq!(
        pick(&rows(&project, "diagnostics"), &["file", "code"]),
        json!([["Assets/A.prefab", "merge-conflict"], ["Assets/C.prefab", "missing-prefab"]])
    );
}

#[test]
fn each_file_is_resolved_in_its_own_project() {
    let top = Project::new();
    for (game, child) in [("One", "Lid"), ("Two", "Lock")] {
        top.write(format!("{game}/ProjectSettings/ProjectVersion.txt"), "");
        let parts = format!("{PREAMBLE}{}{}", object(10, "Box"), object(20, child).under(11));
        top.asset(&format!("{game}/Assets/Box.prefab"), parts);
        top.write(
            format!("{game}/Assets/A.unity"),
            format!("{PREAMBLE}{}", instance(5, "Box.prefab")),
        );
    }
    top.run(["export", "*/Assets/A.unity", "-o", "out", "--expand"]).exits(0);
    assert_eq!(
        pick(&rows(&top, "objects"), &["file", "path", "prefab"]),
        json!([
            ["One/Assets/A.unity", "Box", "One/Assets/Box.prefab"],
            ["One/Assets/A.unity", "Box/Lid", null],
            ["Two/Assets/A.unity", "Box", "Two/Assets/Box.prefab"],
            ["Two/Assets/A.unity", "Box/Lock", null],
        ])
    );
}

#[test]
fn a_killed_run_changes_no_table_and_a_rerun_on_any_threads_gives_the_same_bytes() {
    let project = crowd();
    let out = project.path("out");
    project.run(["export", "Assets", "-o", "whole", "--threads", "3"]).exits(0);
    project.run(["export", "Assets/P1.prefab", "-o", "out"]).exits(0);
    let earlier = published(&out);

    let mut run = command();
    run.current_dir(project.path("")).args(["export", "Assets", "-o", "out", "--threads", "1"]);
    let mut run = run.stderr(Stdio::null()).spawn().unwrap();
    let runs = || fs::read_dir(out.join(".sceneskim")).unwrap().map(|run| run.unwrap().path());
    while !runs().any(|stage| stage.join("shard-0").exists()) {
        assert!(run.try_wait().unwrap().is_none(), "the run ended before it could be killed");
        std::thread::sleep(Duration::from_millis(1));
    }
    run.kill().unwrap();
    assert!(!run.wait().unwrap().success());
    assert_eq!(published(&out), earlier);

    project.run(["export", "Assets", "-o", "out", "--threads", "1"]).exits(0);
    assert_eq!(published(&out), published(&project.path("whole")));
    assert_eq!(rows(&project, "objects").len(), 5000 + 800);
    assert_eq!(runs().count(), 2, "only the lock and the list of files are left");
}

#[test]
fn a_later_export_replaces_the_earlier_but_nothing_of_the_users() {
    let project = sample();
    let notes = project.write("out/notes.txt", "mine");
    project.run(["export", "Assets", "-o", "out", "--format", "json"]).exits(0);
    project.run(["export", MAIN, "-o", "out"]).exits(0);
    assert_eq!(rows(&project, "files").len(), 1);
    assert!(notes.exists() && !project.path("out/hierarchy").exists());
    assert!(TABLES.iter().all(|table| project.path("out").join(table).is_dir()));

    let theirs = project.write("out/objects/mine.parquet", "");
    project.run(["export", "Assets", "-o", "out"]).exits(2).says("mine.parquet");
    project.run(["export", "Packages", "-o", "out"]).exits(2).says("no scene or prefab");
    project.run(["export", "Assets", "-o", "out/notes.txt"]).exits(2).says("not a folder");
    assert!(theirs.exists());
    assert_eq!(rows(&project, "files").len(), 1);
}

#[test]
fn a_folder_takes_one_export_at_a_time() {
    let project = sample();
    let lock = File::open(project.write("out/.sceneskim/lock", "")).unwrap();
    lock.lock().unwrap();
    project.run(["export", "Assets", "-o", "out"]).exits(2).says("another export");
}

#[test]
fn a_tables_folder_holds_only_parquet_also_after_an_earlier_release() {
    let project = sample();
    project.write("out/objects/part-00007-000.parquet", "");
    project.write("out/objects/.sceneskim-files", "part-00007-000.parquet\0");
    project.line("export Assets -o out").exits(0);
    for table in TABLES.map(|table| project.path("out").join(table)) {
        assert_eq!(files_below(&table), [table.join("part-00000-000.parquet")]);
    }
}

#[test]
fn progress_reaches_the_total_and_can_cancel() {
    let (project, progress) = (sample(), Progress::new());
    let export = Export::new(Loader::new().progress(progress.clone()));
    let summary = export.run([project.path("Assets")], project.path("out")).unwrap();
    assert_eq!(progress.bytes(), summary.bytes);
    progress.cancel();
    let error = export.run([project.path(MAIN)], project.path("out")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert_eq!(rows(&project, "files").len(), 4);
}

#[test]
fn a_guid_in_a_string_is_a_reference_if_it_names_an_asset() {
    let (project, key) = (Project::new(), guid("Key.prefab"));
    let head = "m_Script: {fileID: 0}\n";
    let fields = format!("{head}key:\n  m_AssetGUID: {key}\nhash: {}", guid("nothing"));
    project
        .yaml("Key.prefab", &[&object(10, "Key").with("MonoBehaviour", &format!("{head}next: "))]);
    let keyed = instance(20, "Key.prefab").set(12, "next", &key);
    project.yaml("S.unity", &[&object(10, "Door").with("MonoBehaviour", &fields), &keyed]);
    project.line("export Assets -o out").exits(0);
    let rows = rows(&project, "references");
    let strings = rows.iter().filter(|row| row["target"].is_null());
    assert_eq!(
        pick(strings, &["object", "field", "property", "asset"]),
        json!([
            ["10", "key.m_AssetGUID", null, "Assets/Key.prefab"],
            ["20", "m_Modification.m_Modifications[0].value", "next", "Assets/Key.prefab"],
        ])
    );
    assert_eq!(project.line("refs Key.prefab --format ndjson").lines().len(), rows.len());
}
