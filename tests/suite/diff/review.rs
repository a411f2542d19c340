//! `diff --rev`, on real repositories.

use std::fs;

use sceneskim::{FileStatus, Reviewer};
use serde_json::{Value, json};

use crate::blocks::{instance, object};
use crate::generated::generator::binary::transcode;
use crate::repository::Repository;
use crate::support::{Project, files_below, guid};

const SCENE: &str = "Assets/Scenes/Main.unity";
const BULB: &str = "Assets/Prefabs/Bulb.prefab";
const MASS: &str = "=== Assets/Scenes/Main.unity\nStreet/Lamp  Rigidbody.m_Mass: 40 → 4\n";

fn sample() -> Repository {
    Repository::of(Project::sample())
}

/// The values of some keys in each item of a list.
fn columns(list: &Value, keys: &[&str]) -> Value {
    let row = |item: &Value| keys.iter().map(|&key| item[key].clone()).collect::<Value>();
    list.as_array().unwrap().iter().map(row).collect()
}

#[test]
fn each_form_of_a_range_means_what_it_does_in_git() {
    let repository = sample();
    repository.git("checkout -qb topic");
    repository.0.edit(SCENE, "m_Mass: 40", "m_Mass: 4");
    repository.0.yaml("Untracked.prefab", &[&object(10, "A")]);
    assert_eq!(repository.run("diff --rev HEAD").exits(1).stdout, MASS);
    repository.git("commit -qam Lighten");
    repository.git("checkout -q main");
    repository.0.edit(SCENE, "m_Name: Crossing", "m_Name: Zebra");
    repository.git("commit -qam Rename");

    for range in ["main...topic", "...topic", "main~..topic"] {
        assert_eq!(repository.run(&format!("diff --rev {range}")).exits(1).stdout, MASS);
    }
    repository.run("diff --rev main..topic").exits(1).prints("Zebra → Crossing").prints("40 → 4");
    repository.run("diff --rev topic..").exits(1).prints("Crossing → Zebra").prints("4 → 40");
    assert_eq!(repository.run("diff --rev HEAD").exits(0).stdout, "");
    repository.run("diff --rev main..tropic").exits(2).says("no revision `tropic`");
    Project::sample().line("diff --rev HEAD").exits(2).says("git repository");
}

#[test]
fn each_side_has_its_own_prefabs_and_an_edited_one_says_where_it_reaches() {
    let repository = sample();
    repository.0.yaml("Bare.unity", &[&object(10, "A")]);
    repository.commit();
    repository.0.edit(BULB, "m_Range: 10", "m_Range: 5");
    repository.commit();
    let bulb = format!("=== {BULB}\nBulb  Light.m_Range: 10 → 5\n(reaches 1 scene: {SCENE})\n");
    assert_eq!(repository.run("diff --rev HEAD~..HEAD").exits(1).stdout, bulb);

    repository.0.edit(SCENE, "propertyPath: m_Intensity", "propertyPath: m_Range");
    repository.commit();
    repository.git("rm -qr Assets");
    let document = repository.run("diff --rev HEAD~2..HEAD --format json").exits(1).json();
    assert_eq!(
        columns(&document["changes"], &["file", "field", "old", "new"]),
        json!([
            [BULB, "m_Range", "10", "5"],
            [SCENE, "m_Intensity", "2", "1"],
            [SCENE, "m_Range", "10", "2"],
        ])
    );
    assert_eq!(
        columns(&document["files"], &["file", "status", "reaches"]),
        json!([[BULB, "modified", [SCENE]], [SCENE, "modified", null]])
    );
}

#[test]
fn files_are_paired_by_guid_before_path() {
    let project = Project::new();
    let lit = |range| object(10, "A").with("Light", &format!("m_Range: {range}"));
    project.yaml("One.prefab", &[&lit(1)]);
    project.yaml("Two.prefab", &[&lit(2)]);
    project.yaml("Main.unity", &[&instance(100, "One.prefab")]);
    let repository = Repository::of(project);
    repository.rename("Assets/Two.prefab", "Assets/Three.prefab");
    repository.rename("Assets/One.prefab", "Assets/Two.prefab");
    repository.0.edit("Assets/Two.prefab", "m_Range: 1", "m_Range: 7");
    assert_eq!(
        repository.run("diff --rev HEAD").exits(1).stdout,
        "=== Assets/Three.prefab  (was Assets/Two.prefab)\n\
         === Assets/Two.prefab  (was Assets/One.prefab)\n\
         A  Light.m_Range: 1 → 7\n\
         (reaches 1 scene: Assets/Main.unity)\n"
    );
    let lines = repository.run("diff --rev HEAD --format ndjson").lines();
    assert_eq!(
        columns(&lines.into(), &["change", "file", "oldFile"]),
        json!([
            ["renamed", "Assets/Three.prefab", "Assets/Two.prefab"],
            ["changed", "Assets/Two.prefab", "Assets/One.prefab"],
        ])
    );
    // The former path is enough to ask for a file.
    repository.run("diff --rev HEAD Assets/One.prefab").prints("1 → 7");
}

#[test]
fn what_happens_to_whole_files_is_brief_and_other_files_are_counted() {
    let project = Project::new();
    project.yaml("Lamp.prefab", &[&object(10, "Lamp")]);
    project.yaml("Main.unity", &[&instance(100, "Lamp.prefab")]);
    project.yaml("Sun.prefab", &[&object(10, "Sun").with("Light", "m_Range: 1")]);
    project.asset("Assets/Rust.png", "rust");
    project.asset("Assets/Moss.png", "moss");
    let repository = Repository::of(project);
    repository.git("rm -q Assets/Lamp.prefab Assets/Lamp.prefab.meta");
    repository.0.yaml("Night.unity", &[&object(10, "Moon")]);
    repository.0.edit("Assets/Sun.prefab", "  m_Range", "  m_Novelty: 0\n  m_Range");
    repository.0.edit("Assets/Rust.png.meta", &guid("Rust.png"), &guid("Other"));
    repository.rename("Assets/Moss.png", "Assets/Fern.png");
    repository.0.asset("Assets/Own.cs", "class Own {}");
    repository.commit();

    let told = repository.run("diff --rev HEAD~..HEAD").exits(1);
    let told = told.says("2 other files").says("1 Unity file only saved").says("1 change by the");
    let guids = format!("guid {} → {}", guid("Rust.png"), guid("Other"));
    assert_eq!(
        told.stdout,
        format!(
            "=== Assets/Lamp.prefab  (deleted)\n(still used by 1 scene: Assets/Main.unity)\n\
             === Assets/Night.unity  (new file)\n=== Assets/Rust.png  ({guids})\n"
        )
    );
    let document = repository.run("diff --rev HEAD~..HEAD --format json").json();
    assert_eq!(
        columns(&document["files"], &["status", "leftOut"]),
        json!([["deleted", 0], ["added", 0], ["modified", 0], ["resaved", 1]])
    );
    assert_eq!(
        columns(&document["changes"], &["change", "field"]),
        json!([["removed", null], ["added", null], ["changed", "guid"]])
    );
    assert_eq!(document["otherFiles"], 2);
    assert_eq!(repository.run("diff --rev HEAD~ Assets/Sun.prefab").exits(0).stdout, "");
    repository
        .run("diff --rev HEAD~ Assets/S*.prefab --show-upgrades")
        .exits(1)
        .prints("m_Novelty");
}

#[test]
fn stat_gives_a_line_for_each_file() {
    let repository = sample();
    repository.0.edit(BULB, "m_Range: 10", "m_Range: 5");
    repository.0.edit(BULB, "m_Type: 2", "m_Type: 1");
    repository.0.yaml("Night.unity", &[&object(10, "Moon")]);
    repository.commit();
    assert_eq!(
        repository.run("diff --rev HEAD~ --stat").exits(1).stdout,
        format!(
            "Assets/Night.unity  new file\n{BULB}  2 changes, reaches 1 scene\n\
             2 files changed (1 added), with 2 changes inside\n"
        )
    );
    let document = repository.run("diff --rev HEAD~ --stat --format json").json();
    assert_eq!(columns(&document["files"], &["changeCount"]), json!([[0], [2]]));
    assert_eq!(document.get("changes"), None);
    repository.run(&format!("diff {BULB} {BULB} --stat")).exits(2).says("--rev");
    repository.run(&format!("diff {BULB} {BULB} --format markdown")).exits(2).says("--rev");
}

#[test]
fn a_project_may_be_a_subfolder_and_nothing_is_written() {
    let repository = Repository::with_game();
    repository.0.edit(&format!("Game/{SCENE}"), "m_Mass: 40", "m_Mass: 4");
    // Git sees another time, and would refresh its index.
    let bulb = repository.0.path("Game").join(BULB);
    fs::write(&bulb, fs::read_to_string(&bulb).unwrap().replace('\n', "\r\n")).unwrap();
    let state = || {
        let files = files_below(&repository.0.path("")).into_iter();
        files
            .map(|file| (fs::metadata(&file).unwrap().modified().unwrap(), file))
            .collect::<Vec<_>>()
    };
    let before = state();
    for (folder, rest) in
        [("", ""), ("Game/Assets", ""), ("Game", " Assets/Scenes"), ("", " --project Game")]
    {
        let told = repository.run_in(folder, &format!("diff --rev HEAD{rest}")).exits(1);
        assert_eq!((&*told.stdout, &*told.stderr), (MASS, ""));
    }
    assert_eq!(state(), before);
    repository.run("diff --rev HEAD Game/Assets/Prefabs").exits(0);
    repository.run("diff --rev HEAD Game/Assets/Scones").exits(2).says("neither revision");
    let elsewhere = format!("diff --rev HEAD Game {}", env!("CARGO_MANIFEST_DIR"));
    repository.run(&elsewhere).exits(2).says("outside the repository");
}

#[test]
fn several_projects_are_told_apart_and_one_that_moves_is_followed() {
    let repository = Repository::with_game();
    for file in files_below(&repository.0.path("Game")) {
        let inner = file.strip_prefix(repository.0.path("Game")).unwrap();
        repository.0.write(repository.0.path("Demo").join(inner), fs::read(&file).unwrap());
    }
    repository.commit();
    repository.git("mv Game Client");
    for project in ["Client", "Demo"] {
        repository.0.edit(&format!("{project}/{SCENE}"), "m_Mass: 40", "m_Mass: 4");
    }
    let both = ["=== Client/", "=== Demo/"].map(|start| MASS.replace("=== ", start)).concat();
    assert_eq!(repository.run("diff --rev HEAD").exits(1).stdout, both);
    let lines = repository.run("diff --rev HEAD --format ndjson").lines();
    assert_eq!(
        columns(&lines.into(), &["project", "file"]),
        json!([["Client", SCENE], ["Demo", SCENE]])
    );
    assert_eq!(repository.run("diff --rev HEAD --project Demo").stdout, MASS);
}

#[test]
fn a_submodule_is_compared_if_it_is_there() {
    let (repository, props) = (sample(), Project::new());
    props.yaml("Crate.prefab", &[&object(10, "Crate").with("Light", "m_Range: 1")]);
    let props = Repository::of(props);
    props.git("mv Assets/Crate.prefab Assets/Crate.prefab.meta .");
    props.git("rm -qr ProjectSettings");
    props.commit();
    let (add, from) = ("-c protocol.file.allow=always submodule add -q", props.0.path(""));
    repository.git_with(add.split(' ').chain([from.to_str().unwrap(), "Assets/Props"]));
    repository.0.yaml("Yard.unity", &[&instance(100, "Crate.prefab")]);
    repository.commit();
    repository.run("diff --rev HEAD~..HEAD").prints("=== Assets/Props/Crate.prefab  (new file)");

    repository.0.edit("Assets/Props/Crate.prefab", "m_Range: 1", "m_Range: 2");
    let told = "=== Assets/Props/Crate.prefab\nCrate  Light.m_Range: 1 → 2\n\
                (reaches 1 scene: Assets/Yard.unity)\n";
    assert_eq!(repository.run("diff --rev HEAD").exits(1).stdout, told);
    repository.git("-C Assets/Props commit -qam Brighten");
    repository.commit();
    assert_eq!(repository.run("diff --rev HEAD~..HEAD").exits(1).stdout, told);

    assert_eq!(repository.run("diff --rev HEAD~ Assets/Props").exits(1).stdout, told);

    repository.git("submodule deinit -q -f Assets/Props");
    repository.run("diff --rev HEAD~..HEAD").exits(0).says("git submodule update --init");
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_hides_no_other() {
    let repository = sample();
    let pointer =
        format!("version https://git-lfs.github.com/spec/v1\noid sha256:{:064}\nsize 9\n", 7);
    repository.0.write("Assets/Big.unity", pointer);
    repository.0.write("ProjectSettings/Graph.asset", "{\n\"size\": 1\n}\n");
    repository.commit();
    repository.0.yaml("Big.unity", &[&object(10, "A")]);
    repository.0.edit("ProjectSettings/Graph.asset", "1", "2");
    repository.0.edit("Assets/Materials/Iron.mat", "  m_Name", "<<<<<<< ours\n  m_Name");
    repository.0.edit(SCENE, "m_Mass: 40", "m_Mass: 4");
    repository.commit();
    let told = repository.run("diff --rev HEAD~..HEAD").exits(2).prints(MASS);
    let told = told.says("Assets/Big.unity: in HEAD~: this is a Git LFS pointer").says("Iron.mat:");
    told.prints("Big.unity  (not compared)").prints("Iron.mat  (damaged)").prints("+ \"size\": 2");
    repository.run("diff --rev HEAD~..HEAD --format markdown").exits(2).prints("Git LFS pointer");

    repository.git("checkout -q HEAD~");
    repository.0.write("Assets/Big.unity.meta", format!("guid: {}\n", guid("Big.unity")));
    repository.0.edit(BULB, "m_Range: 10", "m_Range: 5");
    let told = repository.run("diff --rev HEAD").exits(1).prints("reaches at least 1 scene");
    told.says("warning: Assets/Big.unity: not searched");
}

#[test]
fn binary_files_are_compared_with_text() {
    let repository = sample();
    let text = fs::read_to_string(repository.0.path(SCENE)).unwrap();
    repository.0.write(SCENE, transcode(text.as_bytes(), 22).bytes());
    repository.commit();
    let review = Reviewer::new().run("HEAD~..HEAD", &[repository.0.path("")]).unwrap();
    assert_eq!(review.files.iter().map(|it| it.status).collect::<Vec<_>>(), [FileStatus::Resaved]);
    assert!(!review.has_changes());
    repository
        .0
        .write(SCENE, transcode(text.replace("m_Mass: 40", "m_Mass: 4").as_bytes(), 22).bytes());
    assert_eq!(repository.run("diff --rev HEAD").exits(1).stdout, MASS);
}
