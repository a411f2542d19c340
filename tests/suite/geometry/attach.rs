//! `sceneskim hierarchy --geometry`.

use sceneskim::geometry::{Layout, ObjectGeometryData};
use serde_json::{Value, json};

use super::builder::{City, Packing};
use super::corners;
use crate::blocks::{QUARTER_TURN, instance, object};
use crate::support::{Outcome, Project, guid};

const BOX: &str = r#""bounds": {"min": [0, 0, 0], "max": [1, 2, 3]}"#;

fn attach(project: &Project, records: impl AsRef<[u8]>, args: &[&str]) -> Outcome {
    project.write("records", records);
    project.run(["hierarchy", "Assets/Main.unity", "--geometry", "records"].iter().chain(args))
}

/// `member` of each node's record, parents first.
fn each(project: &Project, records: &str, args: &[&str], member: &str) -> Vec<Value> {
    let outcome = attach(project, records, &[args, &["--format=ndjson"]].concat()).exits(0);
    outcome.lines().iter().map(|node| node["geometry"][member].clone()).collect()
}

/// Two lamps, at x = 10 and x = 20, each with a bulb 3 above it.
fn street() -> Project {
    let project = Project::new();
    let bulb = object(20, "Bulb").under(11).at([0.0, 3.0, 0.0]);
    project.yaml("Lamp.prefab", &[&object(10, "Lamp").children(&[21]), &bulb]);
    let lamp = |id, name, x| {
        instance(id, "Lamp.prefab").set(10, "m_Name", name).set(11, "m_LocalPosition.x", x)
    };
    project.yaml("Main.unity", &[&lamp(100, "Left", 10), &lamp(200, "Right", 20)]);
    project
}

#[test]
fn an_id_beats_a_guid_which_beats_a_name() {
    let project = street();
    let records = [
        json!({"name": "Lamp", "flags": 1}),
        json!({"name": "Left", "flags": 2}),
        json!({"guid": guid("Lamp.prefab"), "flags": 3}),
        json!({"id": "200", "flags": 4}),
    ];
    for (count, wanted) in [(1, [1, 1]), (2, [2, 1]), (3, [3, 3]), (4, [3, 4])] {
        let records = json!(records[..count]).to_string();
        assert_eq!(each(&project, &records, &[], "flags"), wanted);
    }
    assert_eq!(each(&project, &json!(records).to_string(), &[], "matchedBy"), ["guid", "id"]);
}

#[test]
fn objects_inside_instances_need_expand() {
    let (project, record) = (street(), format!(r#"{{"id": "200/20", {BOX}}}"#));
    attach(&project, &record, &[])
        .exits(0)
        .says("no node of the output: id 200/20")
        .says("--expand");
    let bounds = json!({"min": [20, 3, 0], "max": [21, 5, 3]});
    let found = each(&project, &record, &["--expand"], "worldBounds");
    assert_eq!(found, [Value::Null, Value::Null, Value::Null, bounds.clone()]);
    let part = attach(&project, &record, &["--expand", "--root", "Right/Bulb"]).json();
    assert_eq!(part["roots"][0]["geometry"]["worldBounds"], bounds);
}

#[test]
fn the_rest_of_the_output_is_unchanged() {
    let project = street();
    for args in [&[][..], &["--expand"], &["--details"]] {
        let mut with = attach(&project, r#"{"name": "Left"}"#, args).exits(0).json();
        with["roots"][0].as_object_mut().unwrap().remove("geometry").unwrap();
        assert_eq!(with, project.run(["hierarchy", "Assets/Main.unity"].iter().chain(args)).json());
    }
}

#[test]
fn world_bounds_follow_the_parents_and_a_circular_object_ignores_rotation() {
    let project = Project::new();
    let hill = object(10, "Hill").at([100.0, 0.0, 0.0]).turned(QUARTER_TURN).scaled([2.0; 3]);
    let tree = object(20, "Tree").under(11).at([0.0, 0.0, 5.0]);
    project.yaml("Main.unity", &[&hill.children(&[21]), &tree]);
    for (flags, wanted) in
        [(0, [[110.0, 0.0, -2.0], [116.0, 4.0, 0.0]]), (1, [[106.0, 0.0, -4.0], [114.0, 4.0, 4.0]])]
    {
        let record = format!(r#"{{"name": "Tree", {BOX}, "size": [4, 2, 4], "flags": {flags}}}"#);
        assert_eq!(corners(&each(&project, &record, &[], "worldBounds")[1]), wanted);
    }
}

#[test]
fn a_derived_record_is_not_turned_or_scaled_twice() {
    let project = Project::new();
    let beam = (object(10, "Beam").turned(QUARTER_TURN).scaled([1.0, 1.0, 6.0]))
        .with("MeshFilter", "m_Mesh: {fileID: 10202, guid: 0000000000000000e000000000000000}")
        .with("MeshRenderer", "m_Enabled: 1");
    project.yaml("Beam.prefab", &[&beam]);
    let upright = (instance(200, "Beam.prefab").set(11, "m_LocalScale.z", 8))
        .set(11, "m_LocalRotation.y", 0)
        .set(11, "m_LocalRotation.w", 1);
    project.yaml("Main.unity", &[&instance(100, "Beam.prefab"), &upright]);
    let records = project.run(["geometry", "derive", "Assets"]).exits(0).stdout;
    for args in [&[][..], &["--expand"]] {
        let found = each(&project, &records, args, "worldBounds");
        assert_eq!(corners(&found[0]), [[-3.0, -0.5, -0.5], [3.0, 0.5, 0.5]]);
        assert_eq!(corners(&found[1]), [[-0.5, -0.5, -4.0], [0.5, 0.5, 4.0]]);
    }
    let own = project.run(["hierarchy", "Assets/Beam.prefab", "--geometry", "records"]).json();
    let own = &own["roots"][0]["geometry"];
    assert_eq!(corners(&own["worldBounds"]), corners(&own["bounds"]));
}

#[test]
fn an_unknown_place_gives_null_bounds() {
    let project = Project::new();
    project.yaml("Main.unity", &[&instance(100, "Gone.prefab")]);
    let record = format!(r#"{{"id": "100", {BOX}, "complete": false}}"#);
    let found = &attach(&project, record, &[]).exits(0).json()["roots"][0]["geometry"];
    assert_eq!((found.get("worldBounds"), &found["complete"]), (Some(&Value::Null), &json!(false)));
}

#[test]
fn a_save_is_matched_by_name() {
    let project = Project::new();
    project.yaml("Main.unity", &[&object(10, "Prefab 1").at([5.0, 0.0, 0.0])]);
    let mut records = [ObjectGeometryData::default(); 2];
    records[1].bounds.max = [1.0, 2.0, 3.0];
    let save = City::new(Packing::Zstd, Layout::WithLegOffset, &records, &[0]).bytes();
    let found = attach(&project, save, &[]).exits(0).says("1 of 2 records match no").json();
    let bounds = &found["roots"][0]["geometry"]["worldBounds"];
    assert_eq!(corners(bounds), [[5.0, 0.0, 0.0], [6.0, 2.0, 3.0]]);
}

#[test]
fn different_records_with_one_key_are_not_attached() {
    let project = street();
    let twice = r#"{"name": "Left", "flags": 1} {"name": "Left", "flags": 1}
        {"name": "Right", "flags": 1} {"name": "Right", "flags": 2}"#;
    assert_eq!(each(&project, twice, &[], "flags"), [json!(1), Value::Null]);
    attach(&project, twice, &[]).says("different records have the name `Right`");
}

#[test]
fn bad_records_stop_it_before_any_output() {
    let project = street();
    for (records, words) in [
        (&b"{\"name\": \"Left\"}\n{\"flags\": 1}"[..], "records:2: the record does not say whose"),
        (b"{\"id\": \"lamp\"}", "records:1: "),
        (b"{\"nmae\": \"Left\"}", "unknown key `nmae`"),
        (&[0; 72], "a bare array names no objects"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ] {
        assert_eq!(attach(&project, records, &[]).exits(2).says(words).stdout, "");
    }
    project.run(["hierarchy", "-", "--geometry", "-"]).exits(2).says("cannot hold both");
}
