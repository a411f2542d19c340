use std::collections::BTreeSet;
use std::fs;

use super::{MAIN, column, sample};
use crate::blocks::{instance, object, reference, script};
use crate::support::{Project, files_below, guid};

fn refs(project: &Project, args: &[&str]) -> Vec<serde_json::Value> {
    project.run([&["refs", "--format", "ndjson"], args].concat()).exits(0).lines()
}

#[test]
fn the_files_are_those_that_have_the_guid() {
    let project = sample();
    let files = files_below(&project.path(""));
    for meta in files.iter().filter(|file| file.extension().unwrap() == "meta") {
        let text = fs::read_to_string(meta).unwrap();
        let guid = &text.split_once("guid: ").unwrap().1[..32];
        let with_guid = files
            .iter()
            .filter(|file| *file != meta && fs::read_to_string(file).unwrap().contains(guid));
        let found = column(&refs(&project, &[guid]), "file");
        let found: BTreeSet<_> = found.iter().map(|file| project.path(file)).collect();
        assert_eq!(found, with_guid.cloned().collect(), "{meta:?}");
    }
}

#[test]
fn each_kind_of_use_is_named() {
    let project = Project::new();
    let (hex, iron) = (guid("Iron.mat"), reference(2_100_000, "Iron.mat"));
    project.yaml("Iron.mat", &[&"--- !u!21 &2100000\nMaterial:\n  m_Name: Iron\n"]);
    project.asset("Assets/Group.cs", "");
    let entries = format!(
        "--- !u!114 &5\nMonoBehaviour:\n  m_Script: {}\n  m_Name: Props\n  entries:\n  - m_GUID: {hex}\n",
        reference(11_500_000, "Group.cs")
    );
    project.yaml("Group.asset", &[&entries]);
    project.write(
        "Assets/M.fbx.meta",
        format!("guid: {}\nModelImporter:\n    second: {iron}\n", guid("M.fbx")),
    );
    project.write("Assets/Picture.png", format!("\0{hex}"));
    project.yaml(
        "P.prefab",
        &[
            &object(100, "P"),
            &object(200, "Pole").under(101).with("MeshRenderer", "m_Materials:\n- {fileID: 0}"),
        ],
    );
    let item = "m_Materials.Array.data[0]";
    let aim =
        object(9, "Turret").with("MonoBehaviour", &format!("{}target: {iron}", script("Group.cs")));
    project.yaml(
        "S.unity",
        &[&instance(1, "P.prefab").point(202, item, &iron).point(7, item, &iron), &aim],
    );
    let expected = "\
Assets/Group.asset:8  Props  Group.entries[0].m_GUID
Assets/M.fbx.meta:3  second
Assets/S.unity:11  P/Pole  MeshRenderer.m_Materials[0] (override)
Assets/S.unity:15  P  m_Materials[0] (override of an unknown target)
Assets/S.unity:41  Turret  Group.target
";
    assert_eq!(project.run(["refs", "Iron.mat"]).exits(0).stdout, expected);
    assert_eq!(column(&refs(&project, &["Iron.mat", "Assets/S.unity"]), "id"), ["1/200", "1", "9"]);
    assert_eq!(
        column(&refs(&project, &["--from", "Assets/Group.asset"]), "file"),
        ["Assets/Group.cs", "Assets/Iron.mat"]
    );
}

#[test]
fn an_instance_counts_once_and_a_stale_target_is_not_lost() {
    let project = Project::new();
    project.yaml("Old.prefab", &[&object(100, "Old")]);
    project.yaml("New.prefab", &[&object(100, "New")]);
    let used = instance(1, "Old.prefab")
        .set(100, "m_Name", "A")
        .set(100, "m_Layer", 1)
        .transform(2, 101)
        .to_string();
    project.yaml("A.unity", &[&used]);
    let source = |name| reference(100_100_000, name);
    project.yaml("B.unity", &[&used.replace(&source("Old.prefab"), &source("New.prefab"))]);
    let fields = ["m_SourcePrefab", "m_Modification.m_Modifications[0].target"];
    assert_eq!(column(&refs(&project, &["Old.prefab"]), "field"), fields);
}

#[test]
fn a_guid_across_two_reads_is_found_once() {
    let project = Project::new();
    let hex = guid("Any");
    for shift in [0, 1, 16, 32, 33] {
        project.write(
            format!("Assets/{shift}.json"),
            format!("{}{hex}\n", "\n".repeat((1 << 20) - shift)),
        );
    }
    let lines = [0, 1, 16, 32, 33].map(|shift| ((1 << 20) - shift + 1).to_string());
    assert_eq!(column(&refs(&project, &[&hex]), "line"), lines);
}

#[test]
fn a_large_file_is_streamed() {
    let project = Project::new();
    project.yaml("P.prefab", &[&object(100, "P")]);
    let mesh = format!("--- !u!43 &5\nMesh:\n  _typelessdata: {}\n", "0".repeat(9 << 20));
    project.yaml("S.unity", &[&instance(1, "P.prefab"), &mesh, &instance(2, "P.prefab")]);
    assert_eq!(column(&refs(&project, &["P.prefab"]), "path"), ["P", "P[1]"]);
    let found = project.run(["find", "Assets", "--prefab", "P.prefab", "--format", "ndjson"]);
    assert_eq!(column(&found.lines(), "path"), ["P", "P[1]"]);
}

#[test]
fn prefabs_are_followed_both_ways_and_a_loop_ends() {
    let project = sample();
    let users = refs(&project, &["Flicker.cs", "--transitive"]);
    assert_eq!(
        column(&users, "path"),
        ["Bulb", "Lamp/Arm/Bulb", "Red Lamp", "Street/Lamp", "Street/Red Lamp"]
    );
    assert_eq!(users[4]["via"], "Assets/Prefabs/Red Lamp.prefab");
    let needs =
        |more: &[&str]| column(&refs(&project, &[&["--from", MAIN], more].concat()), "file");
    let flicker = "Assets/Scripts/Flicker.cs".to_owned();
    assert!(!needs(&[]).contains(&flicker) && needs(&["--transitive"]).contains(&flicker));

    project.yaml("A.prefab", &[&instance(1, "B.prefab")]);
    project.yaml("B.prefab", &[&instance(2, "A.prefab"), &instance(3, "Gone.prefab")]);
    assert_eq!(refs(&project, &["A.prefab", "--transitive"]).len(), 2);
    let needs = refs(&project, &["--from", "Assets/A.prefab", "--transitive"]);
    assert_eq!(column(&needs, "file"), ["Assets/B.prefab", "null"]);
    assert_eq!(needs[1]["guid"], guid("Gone.prefab"));
}

#[test]
fn what_could_not_be_searched_is_said() {
    let project = sample();
    project.write("Assets/Light.asset", [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 22]);
    project.write("Assets/Big.unity", "version https://git-lfs.github.com/spec/v1\n");
    project.run(["refs", MAIN]).exits(0).says("no use").says("binary").says("git lfs pull");
    project.run(["refs", MAIN, "Assets/Big.unity"]).exits(2).says("git lfs pull");
    project.run(["refs", "Assets/Light.asset"]).exits(2).says("no .meta file");
}
