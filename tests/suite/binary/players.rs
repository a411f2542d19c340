//! The levels of a player build, loose or packed.

use std::fs;

use serde_json::json;

use super::{MAIN, build, built};
use crate::generated::generator::binary::archive;
use crate::support::{Outcome, Project, command};

const LEVEL: &str = "Build/Game_Data/level0";
const POINTER: &[u8] = b"version https://git-lfs.github.com/spec/v1\n";

fn sample() -> Project {
    let project = Project::sample();
    project.edit(MAIN, "Crossing\n  m_TagString: Untagged", "Crossing\n  m_TagString: Zebra");
    project.edit(MAIN, "m_IsTrigger: 1\n  m_Enabled: 1", "m_IsTrigger: 1\n  m_Enabled: 0");
    project
}

#[test]
fn a_level_has_its_scripts_tags_and_flags_in_every_era() {
    for format in [9, 15, 17, 22] {
        let project = sample();
        build(&project, MAIN, format);
        let level = if format < 16 { "Build/Game_Data/mainData" } else { LEVEL };
        let nodes =
            project.run(["hierarchy", level, "--details", "--format=ndjson"]).exits(0).lines();
        let node = |name: &str| nodes.iter().find(|node| node["name"] == name).unwrap();
        assert_eq!(node("Bulb")["components"], json!(["Transform", "Light", "Flicker"]));
        assert_eq!(node("Bulb")["componentDetails"][2]["namespace"], "Game");
        assert_eq!(
            [&node("Main Camera")["tag"], &node("Crossing")["tag"]],
            ["MainCamera", "Zebra"]
        );
        assert_eq!(node("Crossing")["componentDetails"][1]["enabled"], false);
        assert_eq!(node("Crossing")["position"], json!([0, 1, -3]));
        project.run(["check", level]).exits(0);
        project
            .run(["inspect", level, "Street/Lamp/Arm/Bulb"])
            .exits(0)
            .prints("_unparsed: 2a000000");
    }
}

#[test]
fn a_level_alone_lacks_only_the_names_of_scripts_and_tags() {
    let project = sample();
    project.write(LEVEL, &built(&project, MAIN, 22)[0].1);
    let outcome = project.run(["hierarchy", LEVEL, "--details"]).exits(0);
    outcome.prints(r#"["Transform","Light","MonoBehaviour"]"#).prints(r#""tag":null"#);
    assert!(project.run(["tree", LEVEL]).stderr.is_empty());
}

#[test]
fn a_damaged_file_of_scripts_is_named() {
    let project = sample();
    build(&project, MAIN, 22);
    let (name, whole) = &built(&project, MAIN, 22)[1];
    for (bytes, cause) in [
        (&whole[..10], "no binary file"),
        (&whole[..whole.len() - 20], "damaged"),
        (POINTER, "LFS"),
    ] {
        project.write(format!("Build/Game_Data/{name}"), bytes);
        project.run(["tree", LEVEL]).exits(0).says(name).says(cause);
        project.line("verify Build").exits(2).says(name).says(cause);
    }
}

#[test]
fn a_build_that_git_lfs_has_not_fetched_says_so() {
    for file in ["globalgamemanagers", "data.unity3d"] {
        let project = sample();
        project.write(format!("Build/Game_Data/{file}"), POINTER);
        project.line("verify Build").exits(2).says(file).says("git lfs pull");
    }
}

#[test]
fn a_packed_level_is_named_as_if_it_were_loose() {
    let project = sample();
    let (files, print) =
        (built(&project, MAIN, 22), || project.run(["hierarchy", LEVEL, "--details"]));
    build(&project, MAIN, 22);
    let loose = print().exits(0);
    fs::remove_dir_all(project.path("Build")).unwrap();
    for (version, flags, block_size) in [(6, 0, 100), (7, 0x80, 1 << 17), (8, 0x200, 1000)] {
        project.write("Build/Game_Data/data.unity3d", archive(&files, version, flags, block_size));
        assert_eq!(print(), loose);
    }
    project.run(["find", LEVEL, "--component", "Flicker"]).exits(0).prints("Street/Lamp/Arm/Bulb");
    project.line("verify Build").exits(0).prints("1 equal");
    let mut homeless = command();
    homeless.envs(["TMPDIR", "TMP"].map(|name| (name, project.path("Gone"))));
    homeless.arg("tree").arg(project.path(LEVEL));
    Outcome::of(&mut homeless, b"").exits(2).says("Gone").says("; set TMP");
    project.line("tree Build/Game_Data/level1").exits(2).says("check the path");
    project.line("tree Build/Game_Data/data.unity3d").exits(2).says("Game_Data/level0");

    project.write("Build/Game_Data/data.unity3d", &archive(&files, 7, 0, 1000)[..600]);
    print().exits(2).says("data.unity3d: at byte").says("cut off");
    project.line("verify Build").exits(2).says("data.unity3d");
}

#[test]
fn what_needs_the_ids_or_guids_of_the_source_says_so() {
    let project = sample();
    build(&project, MAIN, 22);
    project.run(["diff", MAIN, LEVEL]).exits(2).says("sceneskim verify");
    project.run(["refs", "--from", LEVEL]).exits(2).says("no guids");
    project.run(["find", LEVEL, "--where", "Light.m_Range>0"]).says("search the source");
    project.run(["diff", LEVEL, LEVEL]).exits(0);
    fs::rename(project.path("Build"), project.path("Old")).unwrap();
    project.edit(MAIN, "m_Name: Crossing", "m_Name: Ford");
    build(&project, MAIN, 22);
    project.run(["diff", "Old/Game_Data/level0", LEVEL]).exits(1).prints("Ford").says("renumbers");
}
