//! The graph of references: `unused`, `refs --why` and `refs --transitive`.

use std::fs;

use crate::blocks::{
    STANDARD_SHADER, build_settings, instance, loose, material, object, reference,
};
use crate::support::{Project, guid};

/// A project whose build has `Main.unity`, which names each of `assets`.
fn shipping(assets: &[&str]) -> Project {
    let project = Project::new();
    let fields: String =
        assets.iter().zip(0..).map(|(it, at)| format!("f{at}: {}\n", reference(5, it))).collect();
    project.yaml("Main.unity", &[&object(10, "A").with("Light", &fields)]);
    let scenes = [("Main.unity", true), ("Off.unity", false)];
    project.write("ProjectSettings/EditorBuildSettings.asset", build_settings(&scenes));
    project
}

fn empty(project: &Project, names: &str) {
    names.split(' ').for_each(|name| _ = project.asset(&format!("Assets/{name}"), ""));
}

#[track_caller]
fn files(project: &Project, line: &str) -> String {
    let records = project.line(&format!("{line} --format ndjson")).exits(0).lines();
    let mut files: Vec<_> =
        records.iter().filter_map(|it| it["file"].as_str()?.strip_prefix("Assets/")).collect();
    files.dedup();
    files.join(" ")
}

#[test]
fn what_no_root_reaches_is_listed_with_its_size() {
    let project = shipping(&["Lamp.prefab"]);
    project.yaml(
        "Lamp.prefab",
        &[&object(10, "A").with("MeshRenderer", &format!("m: {}", reference(5, "Iron.mat")))],
    );
    project.yaml("Iron.mat", &[&material(STANDARD_SHADER, &[("_MainTex", "Iron.png")])]);
    project.yaml("Off.unity", &[&instance(10, "Old.prefab")]);
    project.yaml("Old/Old.prefab", &[&instance(10, "Old.prefab")]);
    project.asset("Assets/Old/Rust.png", "rust");
    empty(&project, "Iron.png Old/Code.cs Old/Code.asmdef Old/Code.dll");
    assert_eq!(files(&project, "unused"), "Off.unity Old/Old.prefab Old/Rust.png");
    assert_eq!(
        project.line("unused Assets/Old/*.png --format json").exits(0).json(),
        serde_json::json!({"schemaVersion": 1, "assets": [{"file": "Assets/Old/Rust.png", "guid": guid("Rust.png"), "bytes": 4}]})
    );
    assert_eq!(files(&project, "refs Iron.png --why"), "Main.unity Lamp.prefab Iron.mat Iron.png");
    project.line("refs Rust.png --why").exits(1);
    assert_eq!(files(&project, "unused --root Off.unity"), "Old/Rust.png");
    project.write("sceneskim.toml", "roots = ['*.png']\nexclude = ['Assets/Off.unity']");
    assert_eq!(files(&project, "unused"), "Old/Old.prefab");
}

#[test]
fn every_kind_of_root_keeps_what_it_uses() {
    let project = shipping(&[]);
    empty(
        &project,
        "Spare.png A/Resources/B/a.png StreamingAssets/b.mp4 Gizmos/c.png Plugins/d.txt link.xml",
    );
    empty(&project, "Addressed/e.png Bundled/f.png g.png h.png Editor/i.png");
    let folder = |name: &str, rest: &str| {
        project.write(format!("Assets/{name}.meta"), format!("guid: {}\n{rest}", guid(name)))
    };
    folder("Addressed", "");
    folder("Bundled", "  assetBundleName: props\n");
    let entries = format!("m_SerializeEntries:\n- m_GUID: {}", guid("Addressed"));
    project.yaml("Group.asset", &[&loose(1, "MonoBehaviour", &entries)]);
    project.yaml("Resources/M.mat", &[&material(STANDARD_SHADER, &[("_MainTex", "g.png")])]);
    project.write("ProjectSettings/Quality.asset", format!("{{\"icon\": \"{}\"}}", guid("h.png")));
    assert_eq!(files(&project, "unused"), "Spare.png");
}

#[test]
fn paths_atlases_and_remapped_materials_are_edges_in_both_directions() {
    let project = shipping(&["Menu.uxml", "Water.shader", "Boat.obj", "Icons.spriteatlas"]);
    project.asset(
        "Assets/UI/Menu.uxml",
        r#"<Style src="project://database/Assets/UI/My%20Menu.uss?x=1" />"#,
    );
    project.asset("Assets/UI/My Menu.uss", "a { background-image: url('../Back.png'); }");
    project
        .asset("Assets/Water.shader", "#include \"Lib/Waves.hlsl\"\n// #include \"Spare.hlsl\"\n");
    project.asset("Assets/Lib/Waves.hlsl", "#include \"Assets/Noise.cginc\"");
    project.yaml(
        "Icons.spriteatlas",
        &[&loose(1, "SpriteAtlas", &format!("packables:\n- {}", reference(5, "Icons")))],
    );
    project.write("Assets/Icons.meta", format!("guid: {}\n", guid("Icons")));
    project.yaml("Tar.mat", &[&material(STANDARD_SHADER, &[("_MainTex", "Tar.png")])]);
    empty(
        &project,
        "Back.png Noise.cginc Spare.hlsl Icons/Deep/Coin.png Icons/Notes.txt Boat.obj Tar.png",
    );
    project.write(
        "Assets/Boat.obj.meta",
        format!("guid: {}\n  second: {}\n", guid("Boat.obj"), reference(5, "Tar.mat")),
    );
    assert_eq!(files(&project, "unused"), "Icons/Notes.txt Spare.hlsl");
    let needs = files(&project, "refs --from Assets/Main.unity --transitive");
    for leaf in ["Back.png", "Noise.cginc", "Coin.png", "Tar.png"] {
        assert!(
            files(&project, &format!("refs {leaf} --transitive")).contains("Main.unity"),
            "{leaf}"
        );
        assert!(needs.contains(leaf), "{leaf}: {needs}");
    }
    assert_eq!(files(&project, "refs Assets/Lib"), "Water.shader");
}

#[test]
fn a_model_keeps_the_textures_that_it_names() {
    let project = shipping(&["Boat.obj"]);
    project.asset("Assets/Boat.obj", "mtllib Boat.mtl\nusemtl Hull\n");
    project.asset("Assets/Boat.mtl", "newmtl Hull\nmap_Kd C:\\art\\hull.tga\n");
    empty(&project, "Textures/Hull.png Textures/Sail.png");
    assert_eq!(files(&project, "unused"), "Textures/Sail.png");
}

#[test]
fn it_keeps_or_refuses_where_it_cannot_see() {
    let project = shipping(&["Lamp.prefab"]);
    project.yaml("Off.unity", &[&object(10, "A")]);
    project.asset(
        "Assets/Lamp.prefab",
        "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n",
    );
    assert_eq!(project.line("unused").exits(2).says("Lamp.prefab").says("git lfs pull").stdout, "");
    fs::remove_file(project.path("Assets/Lamp.prefab")).unwrap();
    project.line("unused").exits(0).prints("Off.unity").says("only the .meta file is there");
    fs::remove_file(project.path("ProjectSettings/EditorBuildSettings.asset")).unwrap();
    assert_eq!(project.line("unused").exits(0).says("every scene is kept").stdout, "");
    fs::remove_dir_all(project.path("ProjectSettings")).unwrap();
    project.line("unused").exits(2).says("no Unity project");
}
