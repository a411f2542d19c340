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
    let project = Project::copy_of("sample", |bytes| bytes);
    let before = files_below(&project.path(Path::new("")));
    project.run(["hierarchy", "Assets/Scenes/Main.unity", "--expand", "--details"]).exits(0);
    assert_eq!(files_below(&project.path(Path::new(""))), before);
}
