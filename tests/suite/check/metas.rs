//! `.meta` files, shader graphs, and the guids that Unity keeps in strings.

use std::fs;

use super::{complete, faults, listed};
use crate::blocks::{build_settings, instance, object, reference, script};
use crate::support::guid;

const NONE: [&str; 0] = [];

#[test]
fn meta_files_are_judged_although_nothing_refers_to_them() {
    let project = complete();
    let meta = |name: &str, rest: &str| {
        project.asset(&format!("Assets/{name}"), "");
        project.write(format!("Assets/{name}.meta"), format!("fileFormatVersion: 2\n{rest}"));
    };
    let [a, b] = ["a", "b"].map(guid);
    project.write("Assets/Bare.png", "");
    meta("Conflict.png", &format!("<<<<<<< HEAD\nguid: {a}\n=======\nguid: {b}\n>>>>>>> topic\n"));
    meta("Copy.png", &format!("guid: {}\n", guid("Used.fbx")));
    meta("Guidless.png", "TextureImporter:\n");
    fs::remove_file(project.asset("Assets/Orphan.png", "")).unwrap();
    project.asset("Assets/Used.fbx", "");
    let expected = [
        "Assets/Bare.png warning missing-meta",
        "Assets/Conflict.png.meta error merge-conflict",
        "Assets/Copy.png.meta warning duplicate-guid",
        "Assets/Guidless.png.meta error malformed",
        "Assets/Orphan.png.meta warning orphan-meta",
    ];
    for paths in [&[][..], &["."], &["Assets"], &["Assets", "./Assets/Guidless.png.meta"]] {
        assert_eq!(listed(&project, paths, 1), expected, "{paths:?}");
    }
    assert_eq!(listed(&project, &["Assets/Guidless.png.meta"], 1), expected[3..4]);
}

#[test]
fn what_unity_gives_no_meta_file_needs_none() {
    let project = complete();
    for file in
        ["README.md", "Build/model.meta", "Assets/Docs~/A.md", "Assets/.keep", "Assets/Sub/.keep"]
    {
        project.write(file, "text");
    }
    assert_eq!(listed(&project, &["."], 0), NONE);
    // Git keeps no empty folder.
    project.write("Assets/Empty.meta", format!("guid: {}\nfolderAsset: yes\n", guid("Empty")));
    project.write("Assets/Mac.bundle/Contents/Info.plist", "");
    project.write("Assets/Mac.bundle.meta", format!("guid: {}\n", guid("Mac")));
    assert_eq!(listed(&project, &["."], 0), ["Assets/Sub warning missing-meta"]);
}

#[test]
fn text_shows_a_few_of_a_crowd() {
    let project = complete();
    (0..25).for_each(|at| _ = project.write(format!("Assets/{at}.png"), ""));
    let text = project.line("check").exits(0).says("25 warnings").prints("15 more warnings").stdout;
    assert_eq!(text.matches("warning[missing-meta]").count(), 10);
}

#[test]
fn guids_in_meta_files_and_shader_graphs_are_followed() {
    let project = complete();
    project.asset("Assets/Boat.fbx", "");
    let (gone, importer) = (reference(2_100_000, "Gone.mat"), reference(11_500_000, "Importer.cs"));
    let rest = format!(
        "ModelImporter:\n  script: {importer}\n  spriteID: {}\n  - second: {gone}\n",
        guid("id")
    );
    project.write("Assets/Boat.fbx.meta", format!("guid: {}\n{rest}", guid("Boat.fbx")));
    let node = |key: &str, asset| {
        let inner =
            format!(r#"{{\n \"{key}\": {{\n \"fileID\": -54,\n \"guid\": \"{}\"}}}}"#, guid(asset));
        format!(
            "{{\n  \"m_ObjectId\": \"{}\",\n  \"m_Serialized\": \"{inner}\"\n}}\n",
            guid("node")
        )
    };
    let graph = [node("subGraph", "Gone"), node("texture", "Lost"), node("texture", "Boat.fbx")];
    project.asset("Assets/Water.shadergraph", graph.concat());
    assert_eq!(
        listed(&project, &[], 1),
        [
            "Assets/Water.shadergraph error missing-asset",
            "Assets/Water.shadergraph warning missing-asset",
            "Assets/Boat.fbx.meta warning missing-asset"
        ]
    );
    project.line("check").prints("Water.shadergraph:3: error").prints("Boat.fbx.meta:5: warning");
}

#[test]
fn addressables_references_are_followed_and_other_strings_are_not() {
    let project = complete();
    project.asset("Assets/Spawner.cs", "");
    project
        .yaml("Wolf.prefab", &[&object(10, "Wolf").with("MonoBehaviour", &script("Spawner.cs"))]);
    let [wolf, gone, key] = ["Wolf.prefab", "Gone", "key"].map(guid);
    let fields = format!(
        "a:\n  m_AssetGUID: {wolf}\nb:\n  m_AssetGUID: {gone}\nc:\n  m_AssetGUID: \nkey: {key}"
    );
    let spawner = object(10, "A").with("MonoBehaviour", &(script("Spawner.cs") + &fields));
    assert_eq!(
        faults(&project, &[&spawner, &instance(50, "Wolf.prefab").set(12, "b.m_AssetGUID", &gone)]),
        [
            format!("error missing-asset A: m_AssetGUID: {gone}"),
            format!("error missing-asset Wolf: value: {gone}")
        ]
    );
}

#[test]
fn a_zero_guid_is_a_warning() {
    let zero = format!("m_Mesh: {{fileID: 4300000, guid: {}, type: 0}}", "0".repeat(32));
    let found = faults(&complete(), &[&object(10, "A").with("MeshFilter", &zero)]);
    assert_eq!(found, [format!("warning zero-guid A: {zero}")]);
}

#[test]
fn a_listed_scene_must_exist_by_its_guid_or_its_path() {
    let project = complete();
    project.yaml("Levels/Moved.unity", &[&object(10, "A")]);
    project.yaml("Anew.unity", &[&object(10, "A")]);
    project.edit("Assets/Anew.unity.meta", &guid("Anew.unity"), &guid("other"));
    let scenes =
        [("Moved.unity", true), ("Anew.unity", true), ("Gone.unity", true), ("Off.unity", false)];
    project.write("ProjectSettings/EditorBuildSettings.asset", build_settings(&scenes));
    let outcome = project.line("check").exits(0).says("2 warnings").prints("Assets/Gone.unity");
    assert_eq!(
        outcome
            .prints("1 warning about references that Unity")
            .stdout
            .matches("[missing-scene]")
            .count(),
        1
    );
}

#[test]
fn a_hook_gets_the_verdict_of_the_folder() {
    let project = complete();
    project.write("sceneskim.toml", "exclude = ['Vendor']");
    let wide: Vec<u8> = "\u{feff}%YAML 1.1\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    project.asset("Assets/A.unity", wide);
    project.asset(
        "Assets/B.prefab",
        "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n",
    );
    project.asset("Assets/C.mat", "another program's text");
    project.write("Assets/D.png", "");
    project.asset("Assets/.old/E.prefab", "");
    project.asset("Assets/Vendor/F.prefab", "");
    let files = crate::support::files_below(&project.path(""));
    let files =
        files.iter().map(|file| file.strip_prefix(project.path("")).unwrap().to_str().unwrap());
    let args: Vec<_> = ["--force-exclude"].into_iter().chain(files).collect();
    project.yaml("Z.prefab", &[&object(10, "Z")]);
    assert_eq!(listed(&project, &args, 1), listed(&project, &["Assets"], 1));
    assert_eq!(listed(&project, &args, 1).len(), 4);
    assert_eq!(project.line("check --force-exclude sceneskim.toml").exits(0).stderr, "");
    let hooks = fs::read_to_string(".pre-commit-hooks.yaml").unwrap();
    assert_eq!(hooks.matches("entry: sceneskim check --force-exclude\n").count(), 2);
}
