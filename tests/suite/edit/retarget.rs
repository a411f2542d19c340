//! What `retarget` rewrites, and what it refuses.

use super::{harmless, read};
use crate::blocks::{STANDARD_SHADER, instance, loose, material, object, reference};
use crate::support::{Project, guid};

fn iron(name: &str) -> String {
    format!("{{fileID: 2100000, guid: {}, type: 2}}", guid(name))
}

fn materials() -> Project {
    let project = Project::new();
    for name in ["Copy.mat", "Iron.mat"] {
        project.yaml(name, &[&material(STANDARD_SHADER, &[])]);
    }
    project
}

#[test]
fn fields_overrides_strings_and_meta_files_follow() {
    let (project, old, new) = (materials(), guid("Copy.mat"), guid("Iron.mat"));
    let rock =
        object(10, "Rock").with("MeshRenderer", &format!("m_Materials:\n- {}", iron("Copy.mat")));
    project.yaml(
        "Rock.prefab",
        &[&rock.with("Light", &format!("m_AssetGUID: {}", old.to_uppercase()))],
    );
    project.yaml(
        "Main.unity",
        &[&instance(100, "Rock.prefab").point(12, "m_Materials.Array.data[0]", &iron("Copy.mat"))],
    );
    project.write(
        "Assets/Bench.fbx.meta",
        format!(
            "fileFormatVersion: 2\r\nguid: {}\r\n  - second: {}\r\n",
            guid("Bench.fbx"),
            iron("Copy.mat")
        ),
    );
    let files = ["Assets/Rock.prefab", "Assets/Main.unity", "Assets/Bench.fbx.meta"];
    let before = files.map(|file| read(&project, file));

    let told = harmless(&project, "retarget Copy.mat Iron.mat --dry-run".split(' ')).exits(0);
    let told =
        told.prints("Rock  MeshRenderer.m_Materials[0]: Assets/Copy.mat → Assets/Iron.mat").stdout;
    assert_eq!(project.line("retarget Copy.mat Assets/Iron.mat").exits(0).stdout, told);
    assert_eq!(
        files.map(|file| read(&project, file)),
        before.map(|it| it.replace(&old, &new).replace(&old.to_uppercase(), &new))
    );
    assert!(read(&project, "Assets/Copy.mat.meta").contains(&old));
    project.line("retarget Copy.mat Iron.mat").exits(1);
}

#[test]
fn a_lost_asset_goes_by_its_guid_and_paths_narrow_the_edit() {
    let project = materials();
    for name in ["A/User.asset", "B/Other.asset"] {
        project.yaml(name, &[&loose(1, "Material", &format!("to: {}", iron("Lost.mat")))]);
    }
    project.run(["retarget", &guid("Lost.mat"), "Iron.mat", "Assets/A"]).exits(0);
    assert!(read(&project, "Assets/A/User.asset").contains(&guid("Iron.mat")));
    assert!(read(&project, "Assets/B/Other.asset").contains(&guid("Lost.mat")));
    harmless(&project, ["retarget", "Iron.mat", &guid("Lost.mat")])
        .exits(2)
        .says("no asset of the project");
}

#[test]
fn the_new_asset_must_have_the_objects_that_are_named() {
    let project = materials();
    project.yaml("Rock.asset", &[&loose(4_300_000, "Mesh", "m_Name: Rock")]);
    let sheet = |name: &str, id: i64| {
        project.write(format!("Assets/{name}"), name);
        let sprites = format!(
            "TextureImporter:\n  spriteMode: 2\n  sprites:\n  - name: a\n    internalID: {id}\n"
        );
        project.write(
            format!("Assets/{name}.meta"),
            format!("fileFormatVersion: 2\nguid: {}\n{sprites}", guid(name)),
        );
    };
    [("Old.png", 71), ("Same.png", 71), ("Other.png", 72)]
        .into_iter()
        .for_each(|(name, id)| sheet(name, id));
    project.yaml(
        "User.asset",
        &[&loose(
            1,
            "Material",
            &format!("a: {}\nb: {}", iron("Copy.mat"), reference(71, "Old.png")),
        )],
    );
    for (line, cause) in [
        (
            "retarget Copy.mat Rock.asset",
            "User.asset:5: it names the object &2100000, which Assets/Rock.asset lacks",
        ),
        ("retarget Old.png Other.png", "User.asset:6: it names the object &71"),
        ("retarget Copy.mat Same.png", "another kind"),
        ("retarget Copy.mat Copy.mat", "one guid"),
    ] {
        harmless(&project, line.split(' ')).exits(2).says(cause);
    }
    project.line("retarget Old.png Same.png").exits(0);
}

#[test]
fn instances_move_to_a_prefab_that_has_their_targets() {
    let project = Project::new();
    let lamp = |id| object(id, "Lamp").with("Light", "m_Range: 1");
    for (name, id) in [("Old.prefab", 10), ("Twin.prefab", 10), ("Other.prefab", 20)] {
        project.yaml(name, &[&lamp(id)]);
    }
    project.yaml(
        "Main.unity",
        &[&instance(100, "Old.prefab").set(12, "m_Range", 2).set(99, "stale", 1)],
    );
    harmless(&project, "retarget Old.prefab Other.prefab".split(' ')).exits(2).says("&12");
    let told = project.line("retarget Old.prefab Twin.prefab").exits(0).stdout;
    assert_eq!(
        told,
        "=== Assets/Main.unity\n\
         Twin  renamed: Old → Twin\n\
         Twin  PrefabInstance.m_SourcePrefab: Assets/Old.prefab → Assets/Twin.prefab\n"
    );
}

#[test]
fn a_source_that_cannot_be_read_is_not_taken_to_hold_everything() {
    let project = Project::new();
    project.yaml("Bulb.prefab", &[&object(10, "Bulb").with("Light", "m_Range: 1")]);
    let lamp = |name: &str, sources: &[(i64, &str)]| {
        let nested = |&(id, source)| instance(id, source).under(21).to_string();
        project.yaml(name, &[&object(20, name), &String::from_iter(sources.iter().map(nested))]);
    };
    lamp("Old.prefab", &[(64, "Bulb.prefab"), (128, "Lost.prefab")]);
    lamp("Twin.prefab", &[(64, "Bulb.prefab"), (128, "Lost.prefab")]);
    lamp("Dark.prefab", &[(128, "Lost.prefab")]);
    lamp("Plain.prefab", &[(64, "Bulb.prefab")]);
    let user = instance(100, "Old.prefab").set(64 ^ 12, "m_Range", 2).set(128 ^ 7, "lost", 1);
    project.yaml("Main.unity", &[&user]);
    for (line, cause) in [
        ("retarget Old.prefab Dark.prefab", "&76, which Assets/Dark.prefab is not known to have"),
        ("retarget Old.prefab Plain.prefab", "&135, which Assets/Plain.prefab lacks"),
    ] {
        harmless(&project, line.split(' ')).exits(2).says(cause);
    }
    project.line("retarget Old.prefab Twin.prefab").exits(0);
}

#[test]
fn what_has_to_stay_is_told() {
    let project = Project::new();
    project.yaml("Old.prefab", &[&object(10, "Lamp")]);
    project.yaml("Variant.prefab", &[&instance(100, "Old.prefab")]);
    harmless(&project, "retarget Old.prefab Variant.prefab".split(' '))
        .says("Variant.prefab: it is part of the new asset");
    for name in ["Old.cginc", "New.cginc"] {
        project.asset(&format!("Assets/{name}"), name);
    }
    project.asset("Assets/Lit.shader", "\n#include \"Old.cginc\"\n");
    harmless(&project, "retarget Old.cginc New.cginc".split(' '))
        .says("Lit.shader:2: it uses the old asset by its path");
}
