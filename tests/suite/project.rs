//! Finding a file's project, and its guids in every kind of package.

use std::path::Path;

use serde_json::{Value, json};

use crate::blocks::{instance, object, script};
use crate::support::{PREAMBLE, Project, files_below, guid};

fn prefab() -> String {
    format!("{PREAMBLE}{}", object(100, "Root"))
}

fn source_path(project: &Project, args: &[&str]) -> Value {
    let document = project.run(["hierarchy"].iter().chain(args)).exits(0).json();
    document["roots"][0]["prefab"]["path"].clone()
}

#[test]
fn sources_are_found_in_every_kind_of_package() {
    let manifest =
        r#"{"dependencies": {"com.studio.kit": "file:../Shared/kit", "com.kit": "1.0.0"}}"#;
    for folder in ["Packages/com.studio.kit", "Shared/kit", "Library/PackageCache/com.kit@1.0.0"] {
        let (project, path) = (Project::new(), format!("{folder}/Crate.prefab"));
        project.write("Packages/manifest.json", manifest);
        project.asset(&path, prefab());
        project.yaml("Scene.unity", &[&instance(10, "Crate.prefab")]);
        assert_eq!(source_path(&project, &["Assets/Scene.unity"]), path);
    }
}

#[test]
fn folders_that_unity_does_not_import_are_not_searched() {
    let project = Project::new();
    project.asset("Backup/Crate.prefab", prefab());
    project.yaml("Scene.unity", &[&instance(10, "Crate.prefab")]);
    let document = project.run(["hierarchy", "Assets/Scene.unity"]).exits(0).json();
    assert_eq!(document["roots"][0]["prefab"], json!({"guid": guid("Crate.prefab"), "path": null}));
    assert_eq!(document["diagnostics"][0]["code"], "missing-prefab");
    assert_eq!(source_path(&project, &["Assets/Scene.unity", "--project=Backup"]), "Crate.prefab");
}

#[test]
fn an_inner_folder_named_assets_is_no_project() {
    let project = Project::new();
    project.asset("Assets/Crate.prefab", prefab());
    project.yaml("Kit/Assets/Scene.unity", &[&instance(10, "Crate.prefab")]);
    assert_eq!(source_path(&project, &["Assets/Kit/Assets/Scene.unity"]), "Assets/Crate.prefab");
}

#[test]
fn scripts_are_named_by_file_then_table_then_identifier() {
    let image = "m_Script: {fileID: 11500000, guid: fe87c0e1cc204ed48ad3b37840f39efc, type: 3}";
    let hinted = script("Gone.cs") + "m_EditorClassIdentifier: Game::Doors.Hinge";
    let scripts = [&script("Spin.cs"), image, &hinted, &script("Lost.cs"), "m_Script: {fileID: 0}"];
    let door = scripts.iter().fold(object(10, "Door"), |door, s| door.with("MonoBehaviour", s));
    let project = Project::new();
    project.asset("Assets/Spin.cs", "");
    project.yaml("Scene.unity", &[&door]);
    let document = project.run(["hierarchy", "Assets/Scene.unity"]).exits(0).json();
    let lost = format!("MonoBehaviour:{}", guid("Lost.cs"));
    let names = json!(["Transform", "Spin", "Image", "Hinge", lost, "MonoBehaviour"]);
    assert_eq!(document["roots"][0]["components"], names);
}

#[test]
fn nothing_is_written_into_the_project() {
    let project = Project::sample();
    let before = files_below(&project.path(Path::new("")));
    project.run(["hierarchy", "Assets/Scenes/Main.unity", "--expand", "--details"]).exits(0);
    assert_eq!(files_below(&project.path(Path::new(""))), before);
}

#[test]
fn every_command_ignores_what_unity_ignores() {
    let project = Project::sample();
    let scene = std::fs::read(project.path("Assets/Scenes/Main.unity")).unwrap();
    let answers = || {
        ["check Assets", "find Assets --name Bulb", "refs Lamp.prefab"]
            .map(|line| project.line(line).exits(0))
    };
    let clean = answers();
    for copy in [
        "._Main.unity",
        "Main.unity~",
        "Main.unity.tmp",
        "CVS/A.unity",
        "Old~/A.unity",
        ".a/A.unity",
    ] {
        project.asset(&format!("Assets/{copy}"), [&scene[..], b"<<<<<<<\n"].concat());
    }
    assert_eq!(answers(), clean);
    std::fs::remove_dir_all(project.path("Assets/CVS")).unwrap();
    std::fs::rename(project.path("Assets/Scripts"), project.path("Assets/cvs")).unwrap();
    project.line("check Assets/Prefabs").exits(1).prints("missing-script");
}

#[test]
fn files_in_an_ignored_folder_find_each_other() {
    let project = Project::new();
    project.asset("Assets/Samples~/Parts/Crate.prefab", prefab());
    for (scene, expected) in [
        ("Samples~/Demo/A.unity", json!("Assets/Samples~/Parts/Crate.prefab")),
        ("B.unity", Value::Null),
    ] {
        project.yaml(scene, &[&instance(10, "Crate.prefab")]);
        assert_eq!(source_path(&project, &[&format!("Assets/{scene}")]), expected);
    }
}

#[test]
fn a_sample_finds_the_samples_of_another_package() {
    let project = Project::new();
    let source = "Packages/core/Examples~/Shared/Crate.prefab";
    project.asset(source, prefab());
    project.write("Packages/extra/package.json", "{}");
    let text = format!("{PREAMBLE}{}", instance(10, "Crate.prefab"));
    for (scene, expected) in [
        ("Packages/extra/Samples~/A.unity", json!(source)),
        ("Packages/extra/B.unity", Value::Null),
    ] {
        project.write(scene, &text);
        assert_eq!(source_path(&project, &[scene]), expected);
    }
}

#[test]
fn of_the_cache_only_what_the_manifest_and_the_lock_lead_to_counts() {
    let project = Project::new();
    project.yaml("Scene.unity", &[&instance(10, "Crate.prefab")]);
    for (folder, version) in
        [("kit@1.0.0", "1.0.0"), ("kit@1.10.0", "1.10.0"), ("kit@abc123", "1.2.0")]
    {
        project.asset(&format!("Library/PackageCache/{folder}/Crate.prefab"), prefab());
        let package = json!({"name": "kit", "version": version}).to_string();
        project.write(format!("Library/PackageCache/{folder}/package.json"), package);
    }
    project.write("Packages/kit.tgz", "");
    for (manifest, lock, expected) in [
        (json!({}), json!({"kit": {"version": "1.0.0"}}), None),
        (json!({"kit": "1.0.0"}), json!({}), Some("1.0.0")),
        (json!({"kit": "1.0.0"}), json!({"kit": {"version": "1.2.0"}}), Some("abc123")),
        (json!({"kit": "1.0.0"}), json!({"kit": {"version": "1.3.0"}}), None),
        (json!({"kit": "1.10.0"}), json!({"kit": {"version": "1.0.0"}}), Some("1.10.0")),
        (json!({"kit": "2.0.0"}), json!({}), None),
        (json!({"kit": "git@host:kit"}), json!({"kit": {"hash": "abc123def"}}), Some("abc123")),
        (json!({"kit": "file:kit.tgz"}), json!({}), Some("1.10.0")),
        (
            json!({"set": "1.0.0"}),
            json!({"set": {"dependencies": {"kit": "1.0.0"}}}),
            Some("1.10.0"),
        ),
    ] {
        project.write("Packages/manifest.json", json!({"dependencies": manifest}).to_string());
        project.write("Packages/packages-lock.json", json!({"dependencies": lock}).to_string());
        let expected =
            expected.map(|suffix| format!("Library/PackageCache/kit@{suffix}/Crate.prefab"));
        assert_eq!(
            source_path(&project, &["Assets/Scene.unity"]),
            json!(expected),
            "{manifest} {lock}"
        );
    }
    project.line("refs Packages/kit/Crate.prefab").exits(0).prints("Scene.unity");
}

#[test]
fn a_meta_file_that_stayed_behind_gives_way() {
    let project = Project::new();
    std::fs::remove_file(project.asset("Assets/A/Crate.prefab", "")).unwrap();
    project.asset("Assets/Z/Crate.prefab", prefab());
    project.yaml("Scene.unity", &[&instance(10, "Crate.prefab")]);
    assert_eq!(source_path(&project, &["Assets/Scene.unity"]), "Assets/Z/Crate.prefab");
    assert_eq!(
        project.line("check Assets/Scene.unity Assets/Scene.unity.meta").exits(0).stdout,
        ""
    );
}

#[test]
fn a_typed_name_matches_a_decomposed_one() {
    let (project, stored) = (Project::new(), "Cafe\u{301}");
    project.yaml(&format!("{stored}/{stored}.prefab"), &[&object(100, stored)]);
    project.yaml("Scene.unity", &[&instance(10, &format!("{stored}.prefab"))]);
    for line in ["refs Café.prefab", "refs Assets/Café/Café.prefab"] {
        project.line(line).exits(0).prints("Scene.unity");
    }
    for line in [
        "inspect Assets/Café/Café.prefab Café",
        "find Assets/Café/Café* --name Café",
        "find Assets --where GameObject.m_Name~é",
    ] {
        project.line(line).exits(0).prints(stored);
    }
}

#[test]
fn a_tuanjie_project_is_searched_and_its_guids_prove_nothing_missing() {
    let project = Project::sample();
    std::fs::rename(
        project.path("Assets/Scenes/Main.unity"),
        project.path("Assets/Scenes/Main.scene"),
    )
    .unwrap();
    project.edit("Assets/Scenes/Main.scene", "unity3d.com,2011", "yousandi.cn,2023");
    project.write("Assets/Ogre.scene", "<scene/>");
    project.write(
        "Assets/Scripts/Flicker.cs.meta",
        format!("fileFormatVersion: 2\nguid: {}=\n", "Xy/1".repeat(13) + "abc"),
    );
    project.line("find Assets --name Street").exits(0).prints("Main.scene");
    project.line("check Assets").exits(0).prints("warning[missing-script]").prints("Tuanjie");
    project.line("refs Flicker.cs").exits(2).says("Tuanjie");
}
