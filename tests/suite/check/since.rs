//! `check --since`.

use std::fs;

use crate::blocks::{
    STANDARD_SHADER, build_settings, component, material, object, reference, script,
};
use crate::repository::Repository;
use crate::support::{Project, guid};

/// The sample without `Library`, with a package that could hold any guid and with old faults.
fn game() -> Repository {
    let project = Project::sample();
    project.write("Packages/manifest.json", r#"{"dependencies": {"com.example.props": "1"}}"#);
    project.yaml("Old.mat", &[&component(5, 0, "Light", "m_Cookie: {fileID: 99}")]);
    project
        .yaml("Prop.prefab", &[&object(10, "Prop").with("MonoBehaviour", &script("Packaged.cs"))]);
    project.write("Assets/Bare.png", "");
    Repository::of(project)
}

/// The findings as `file severity code`.
#[track_caller]
fn new(repository: &Repository, args: &str, exit: i32) -> Vec<String> {
    let outcome = repository.run(&format!("check --format ndjson --since {args}")).exits(exit);
    let brief = |found: &serde_json::Value| {
        let file = found["file"].as_str().unwrap().rsplit('/').next().unwrap();
        format!(
            "{file} {} {}",
            found["severity"].as_str().unwrap(),
            found["code"].as_str().unwrap()
        )
    };
    outcome.lines().iter().map(brief).collect()
}

#[test]
fn old_findings_stay_old_when_their_files_are_edited_or_renamed() {
    let repository = game();
    repository.run("check --since HEAD").exits(0).says("0 errors, 0 warnings, 3 known at HEAD");
    repository.rename("Assets/Old.mat", "Assets/Older.mat");
    repository.0.edit("Assets/Prop.prefab", "m_Name: Prop", "m_Name: Crate");
    assert_eq!(new(&repository, "HEAD", 0), [""; 0]);
    repository.0.edit("Assets/Older.mat", "m_Cookie", "m_Flare: {fileID: 99}\n  m_Cookie");
    repository.0.yaml(
        "Untracked.prefab",
        &[&object(10, "A").with("MonoBehaviour", &script("Packaged.cs"))],
    );
    assert_eq!(
        new(&repository, "HEAD", 1),
        ["Older.mat error dangling-reference", "Untracked.prefab warning missing-script"]
    );
}

#[test]
fn a_guid_that_is_gone_is_an_error_in_files_that_did_not_change() {
    let users = ["Lamp.prefab error missing-asset", "Main.unity error missing-asset"];
    for (command, fate) in [
        ("rm -q Assets/Materials/Iron.mat Assets/Materials/Iron.mat.meta", "was deleted"),
        ("rm -q Assets/Materials/Iron.mat", "was deleted"),
        ("rm -q Assets/Materials/Iron.mat.meta", "has lost its .meta file"),
    ] {
        let repository = game();
        repository.git(command);
        assert_eq!(new(&repository, "HEAD", 1)[..2], users, "{command}");
        repository.commit();
        let outcome = repository.run("check --since HEAD~").exits(1);
        outcome
            .prints("names Assets/Materials/Iron.mat (guid")
            .prints(&format!("which {fate} since HEAD~"));
        assert_eq!(new(&repository, "HEAD", 0), [""; 0]);
        new(&repository, "HEAD~ --warn missing-asset", 0);
    }
}

#[test]
fn so_are_a_script_a_source_and_a_scene_but_not_what_unity_never_uses() {
    let repository = game();
    let (project, texture) = (&repository.0, "Assets/Ramp.png");
    project.asset(texture, "");
    project.yaml("Leftover.mat", &[&material(STANDARD_SHADER, &[("_Ramp", texture)])]);
    project.yaml("End.unity", &[&object(10, "A")]);
    project
        .write("ProjectSettings/EditorBuildSettings.asset", build_settings(&[("End.unity", true)]));
    repository.commit();
    for file in [texture, "Assets/End.unity", "Assets/Prefabs/Red Lamp.prefab"] {
        repository.git_with(["rm", "-q", file, &format!("{file}.meta")]);
    }
    project.write("Assets/Scripts/Flicker.cs.meta", format!("guid: {}\n", guid("other")));
    assert_eq!(
        new(&repository, "HEAD", 1),
        [
            "Leftover.mat warning missing-asset",
            "Bulb.prefab error missing-script",
            "Main.unity error missing-prefab",
            "EditorBuildSettings.asset error missing-scene"
        ]
    );
    repository.run("check --since HEAD").prints("has been given another guid");
}

#[test]
fn an_object_that_a_prefab_has_lost_is_missed_elsewhere() {
    let repository = game();
    let holder =
        object(10, "A").with("Light", &format!("m_Flare: {}", reference(10, "Prop.prefab")));
    repository.0.yaml("Holder.prefab", &[&holder]);
    repository.commit();
    repository.0.yaml("Prop.prefab", &[&object(20, "Prop")]);
    assert_eq!(new(&repository, "HEAD", 1), ["Holder.prefab error missing-subasset"]);
}

#[test]
fn a_package_that_was_removed_is_an_error() {
    let repository = game();
    let lit = "{fileID: 4800000, guid: 933532a4fcc9baf4fa0491de14d08ed7, type: 3}";
    let list = |names: &str| {
        for file in ["manifest.json", "packages-lock.json"] {
            repository.0.write(
                format!("Packages/{file}"),
                format!(r#"{{"dependencies": {{{names}"com.unity.ugui": "1"}}}}"#),
            );
        }
    };
    list(r#""com.unity.render-pipelines.universal": "17", "#);
    repository.0.yaml("Lit.mat", &[&material(lit, &[])]);
    repository.commit();
    list("");
    assert_eq!(new(&repository, "HEAD", 1), ["Lit.mat error missing-asset"]);
}

#[test]
fn a_copy_of_a_package_may_go_while_the_manifest_asks_for_it() {
    let lock = |repository: &Repository, name: &str| {
        for file in ["manifest.json", "packages-lock.json"] {
            let list = format!(r#"{{"dependencies": {{"{name}": "1", "com.unity.ugui": "1"}}}}"#);
            repository.0.write(format!("Packages/{file}"), list);
        }
    };
    let (props, cinemachine) = ("com.example.props", "com.unity.cinemachine");
    let (own, shake) = (guid("Prop.asset"), "69ce8388f6785dd4c8c39915efece2f4");
    for (folder, guid, package) in [
        ("Library/PackageCache/com.example.props@1", &*own, props),
        ("Packages/com.example.props", &*own, props),
        ("Assets/Cinemachine", shake, cinemachine),
    ] {
        let repository = Repository::of(Project::sample());
        lock(&repository, props);
        repository.0.write(format!("{folder}/Prop.asset"), "");
        repository.0.write(format!("{folder}/Prop.asset.meta"), format!("guid: {guid}\n"));
        let cookie = format!("m_Cookie: {{fileID: 1, guid: {guid}, type: 2}}");
        repository.0.yaml("Sun.asset", &[&component(5, 0, "Light", &cookie)]);
        repository.commit();
        fs::remove_dir_all(repository.0.path(folder)).unwrap();
        lock(&repository, package);
        assert!(new(&repository, "HEAD", 0).iter().all(|it| it.contains("warning")), "{folder}");
        lock(&repository, "com.unity.timeline");
        assert_eq!(new(&repository, "HEAD", 1), ["Sun.asset error missing-asset"], "{folder}");
    }
}

#[test]
fn a_branch_is_held_to_where_it_parted_also_in_a_subfolder_and_without_a_checkout() {
    let repository = Repository::with_game();
    repository.git("switch -qc topic");
    repository.git("rm -q Game/Assets/Scripts/Flicker.cs Game/Assets/Scripts/Flicker.cs.meta");
    repository.commit();
    repository.git("switch -q main");
    fs::remove_dir_all(repository.0.path("Game/Assets/Scripts")).unwrap();
    repository.0.write("README.md", "");
    repository.commit();
    let expected = ["Bulb.prefab error missing-script"];
    assert_eq!(new(&repository, "main... --rev topic Game", 1), expected);
    repository.git("switch -q topic");
    assert_eq!(new(&repository, "main... Game", 1), expected);
    assert_eq!(new(&repository, "main Game", 0), [""; 0]);
    repository.run_in("Game", "check --since main...").exits(1).prints("Assets/Scripts/Flicker.cs");
    repository.run("check Game --since nowhere").exits(2).says("no revision `nowhere`");
}

#[test]
fn a_project_that_the_revision_lacks_is_all_new() {
    let repository = Repository::of(Project::new());
    repository.0.write("Game/ProjectSettings/ProjectVersion.txt", "");
    repository.0.asset(
        "Game/Assets/A.mat",
        crate::support::PREAMBLE.to_owned() + &component(5, 0, "Light", "m_Cookie: {fileID: 99}"),
    );
    for args in ["HEAD Game", "HEAD Game --project Game"] {
        assert_eq!(new(&repository, args, 1), ["A.mat error dangling-reference"]);
    }
}
