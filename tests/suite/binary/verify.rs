//! `verify`.

use std::fs;
use std::path::Path;

use sceneskim::yaml::Document;
use sceneskim::{Loader, Node, ObjectId, SceneStatus};

use super::{MAIN, build, built};
use crate::blocks::{Object, instance, object, script};
use crate::support::{Project, files_below};

const SCENE: &str = "Assets/Town.unity";

/// Two streets of one name, each with two lamps of one name.
fn town() -> Vec<Object> {
    vec![
        object(10, "Street").children(&[21, 31, 41]),
        object(20, "Lamp").under(11).at([1.0, 0.0, 0.0]).with("Light", "m_Enabled: 1"),
        object(30, "Lamp").under(11).at([2.0, 0.0, 0.0]).with("Light", "m_Enabled: 1"),
        object(40, "Bench").under(11).children(&[51]),
        object(50, "Seat").under(41),
        object(60, "Street").at([0.0, 0.0, 9.0]),
    ]
}

fn save(project: &Project, objects: &[Object], more: &str) {
    project
        .yaml("Town.unity", &[&objects.iter().map(ToString::to_string).collect::<String>(), &more]);
}

/// Each as `path what source build`.
fn differences(project: &Project) -> Vec<String> {
    let outcome = project.line("verify Build/Game_Data --format json");
    let found = outcome.json()["scenes"][0]["differences"].as_array().unwrap().clone();
    outcome.exits(i32::from(!found.is_empty()));
    let told = |it: &serde_json::Value| {
        ["path", "what", "source", "build"].map(|key| it[key].as_str().unwrap()).join("|")
    };
    found.iter().map(told).collect()
}

/// What differs if the town is edited after its build.
fn after(edit: impl FnOnce(&mut Vec<Object>)) -> Vec<String> {
    let mut objects = town();
    edit(&mut objects);
    between(&objects, &town())
}

fn between(source: &[Object], built: &[Object]) -> Vec<String> {
    let project = Project::new();
    save(&project, built, "");
    build(&project, SCENE, 22);
    save(&project, source, "");
    differences(&project)
}

fn change(object: &mut Object, edit: impl FnOnce(Object) -> Object) {
    *object = edit(object.clone());
}

#[test]
fn each_edit_is_one_difference() {
    assert_eq!(after(|_| {}), [""; 0]);
    assert_eq!(
        after(|all| change(&mut all[2], Object::inactive)),
        ["Street/Lamp[1]|active|false|true"]
    );
    assert_eq!(
        after(|all| change(&mut all[5], |it| it.at([0.0, 0.5, 9.0]))),
        ["Street[1]|position|(0, 0.5, 9)|(0, 0, 9)"]
    );
    assert_eq!(
        after(|all| change(&mut all[4], |it| it.with("BoxCollider", "m_Enabled: 1"))),
        ["Street/Bench/Seat|components|Transform, BoxCollider|Transform"]
    );
    assert_eq!(
        after(|all| all[3] = object(40, "Sofa").under(11).children(&[51])),
        ["Street/Sofa|name|Sofa|Bench"]
    );
    assert_eq!(
        after(|all| change(&mut all[0], |it| it.children(&[41, 21, 31]))),
        ["Street/Bench|order|0|2"]
    );
    let moved = after(|all| {
        change(&mut all[0], |it| it.children(&[21, 31]));
        change(&mut all[3], |it| it.under(61));
    });
    assert_eq!(moved, ["Street[1]/Bench|parent|Street[1]|Street"]);
    let removed = after(|all| {
        change(&mut all[0], |it| it.children(&[31, 41]));
        all.remove(1);
    });
    assert_eq!(removed, ["Street/Lamp|object|absent|present"]);
}

#[test]
fn namesakes_are_told_apart_by_what_they_hold() {
    assert_eq!(
        after(|all| change(&mut all[0], |it| it.children(&[31, 41, 21]))),
        ["Street/Lamp[1]|order|2|0"]
    );
    let swapped = after(|all| change(&mut all[0], |it| it.children(&[31, 21, 41])));
    assert!(matches!(&swapped[..], [only] if only.contains("|order|")), "{swapped:?}");

    let row = |children: &[i64]| {
        let post = |id: &i64| object(id - 1, if *id == 31 { "Gate" } else { "Post" }).under(11);
        Vec::from_iter(children.iter().map(post).chain([object(10, "Fence").children(children)]))
    };
    let (short, long) = (row(&[31, 41]), row(&[21, 31, 41]));
    assert_eq!(between(&short, &long), ["Fence/Post|object|absent|present"]);

    // The build lists these roots the other way round.
    let project = Project::new();
    let managers = [(10, "Sound"), (20, "Score")].map(|(id, class)| {
        project.asset(&format!("Assets/{class}.cs"), format!("class {class} : MonoBehaviour {{}}"));
        object(id, "Manager").with("MonoBehaviour", &script(&format!("{class}.cs")))
    });
    save(&project, &managers, "");
    build(&project, SCENE, 22);
    assert_eq!(differences(&project), [""; 0]);
    let emptied = object(20, "Manager").with("MonoBehaviour", "m_Script: {fileID: 0}");
    save(&project, &[managers[0].clone(), emptied], "");
    let told = "Manager[1]|components|Transform, MonoBehaviour|Transform, Score";
    assert_eq!(differences(&project), [told]);
}

#[test]
fn a_move_into_a_new_group_or_out_of_an_old_one_is_a_move() {
    let mut grouped = town();
    change(&mut grouped[0], |it| it.children(&[21, 31, 71]));
    change(&mut grouped[3], |it| it.under(71));
    grouped.push(object(70, "Props").under(11).children(&[41]));
    assert_eq!(
        between(&grouped, &town()),
        ["Street/Props/Bench|parent|Street/Props|Street", "Street/Props|object|present|absent"]
    );
    assert_eq!(
        between(&town(), &grouped),
        ["Street/Bench|parent|Street|Street/Props", "Street/Props|object|absent|present"]
    );
}

#[test]
fn what_is_flagged_to_stay_out_of_builds_has_no_partner_and_no_index() {
    let project = Project::new();
    save(&project, &town(), "");
    build(&project, SCENE, 22);
    let mut objects = town();
    change(&mut objects[0], |it| it.children(&[71, 41, 21, 31]));
    change(&mut objects[4], |it| it.with("BoxCollider", "m_ObjectHideFlags: 16"));
    let twin = object(70, "Bench").under(11).to_string();
    save(&project, &objects, &twin.replace("Untagged", "Untagged\n  m_ObjectHideFlags: 16"));
    assert_eq!(differences(&project), ["Street/Bench[1]|order|0|2"]);
}

#[test]
fn a_deep_chain_gives_paths_of_a_bounded_length() {
    let chain = |x| {
        let link = |at: i64| object(at * 10, "Link").under(if at > 1 { at * 10 - 9 } else { 0 });
        Vec::from_iter((1..=1000).map(|at| link(at).at([x, 0.0, 0.0])))
    };
    let told = between(&chain(1.0), &chain(2.0));
    assert_eq!(told.len(), 1000);
    assert!(told[999].starts_with('…') && told[999].len() < 4200, "{}", told[999]);
}

#[test]
fn what_every_build_changes_is_no_difference() {
    let nudged = after(|all| {
        change(&mut all[1], |it| it.at([1.00001, 0.0, 0.0]).turned([0.0, 0.0, 0.0, -2.0]));
    });
    assert_eq!(nudged, [""; 0]);

    let project = Project::new();
    project.asset("Assets/NetworkIdentity.cs", "class NetworkIdentity : MonoBehaviour {}");
    let networked = object(70, "Flag").with("MonoBehaviour", &script("NetworkIdentity.cs"));
    save(&project, &town(), &networked.clone().inactive().to_string());
    build(&project, SCENE, 22);
    let gizmo = |id, fields| object(id, "Gizmo").to_string().replace("Untagged", fields);
    let unbuilt = gizmo(80, "EditorOnly") + &gizmo(90, "Untagged\n  m_ObjectHideFlags: 16");
    save(&project, &town(), &format!("{networked}{unbuilt}{}", instance(100, "Deleted.prefab")));
    project.line("verify Build").exits(0).prints("1 unreadable instance").prints("EditorOnly");
}

#[test]
fn what_the_source_cannot_tell_is_counted() {
    let project = Project::sample();
    build(&project, MAIN, 15);
    project.write("Assets/Scripts/Flicker.cs", "class Glow : MonoBehaviour {}");
    assert!(differences(&project)[0].ends_with("Transform, Light, Glow|Transform, Light, Flicker"));
    fs::remove_dir_all(project.path("Assets/Scripts")).unwrap();
    project.write("Assets/Models/Bench.obj", "version https://git-lfs.github.com/spec/v1");
    let scene = project.line("verify Build --format ndjson").exits(0).json();
    assert_eq!([&scene["unknownScripts"], &scene["unknownInstances"]], [2, 1]);
}

#[test]
fn a_scene_that_cannot_be_compared_is_never_a_pass() {
    let project = Project::sample();
    project.line("verify Assets").exits(2).says("no player build is here");
    build(&project, MAIN, 22);
    project.write("Build/Game.exe", "");
    project.line("verify Build/Game.exe").exits(0).prints("equal    Assets/Scenes/Main.unity");
    project.line("verify Build --project Build").exits(2).prints("skipped").says("--project");

    let level = fs::read(project.path("Build/Game_Data/level0")).unwrap();
    project.write("Build/Game_Data/level0", &level[..level.len() - 50]);
    project.line("verify Build").exits(2).prints("skipped").says("level0");
    build(&project, MAIN, 22);
    project.write(MAIN, "version https://git-lfs.github.com/spec/v1");
    project.line("verify Build").exits(2).says("git lfs pull");
}

#[test]
fn the_stored_player_is_that_of_the_sample() {
    for (name, bytes) in built(&Project::sample(), MAIN, 22) {
        let stored = Path::new("testdata/player/Sample_Data").join(name);
        if std::env::var_os("SCENESKIM_BLESS").is_some() {
            fs::write(&stored, &bytes).unwrap();
        }
        assert!(fs::read(stored).unwrap() == bytes, "run with SCENESKIM_BLESS=1 to write it again");
    }
}

/// The text of a scene after one edit, for each `what` that must then be told.
fn planted(file: &Path) -> [(&'static str, String); 4] {
    let (scene, text) = (Loader::new().open(file).unwrap(), fs::read_to_string(file).unwrap());
    let document = Document::new(text.as_bytes()).unwrap();
    let block = |id: ObjectId| str::from_utf8(document.block(id.file_id).unwrap().bytes()).unwrap();
    let with = |id, key: &str, value: &str| {
        let line = block(id).lines().find(|line| line.starts_with(key)).unwrap();
        text.replace(block(id), &block(id).replace(line, &format!("{key}{value}")))
    };
    let nodes = || scene.walk().map(|visit| visit.node);
    let objects = || nodes().filter(|node| node.prefab().is_none());
    let transform = |node: Node<'_>| node.components().next().unwrap().id();
    let plain = objects().find(|it| it.components().any(|own| own.class_id() == 4)).unwrap();

    let leaf = nodes().filter(|it| it.children().len() == 0 && *it != plain).last().unwrap();
    let parent = if leaf.parent().is_some() { "0".into() } else { transform(plain).to_string() };
    let moved = match leaf.prefab() {
        Some(_) => with(leaf.id(), "    m_TransformParent: ", &format!("{{fileID: {parent}}}")),
        None => with(transform(leaf), "  m_Father: ", &format!("{{fileID: {parent}}}")),
    };
    let own = leaf.components().map(|it| it.id()).chain([leaf.id()]);
    [
        ("name", with(plain.id(), "  m_Name: ", "Planted")),
        ("position", with(transform(plain), "  m_LocalPosition: ", "{x: 123, y: 4, z: 5}")),
        ("parent", moved),
        ("object", own.fold(text.clone(), |text, id| text.replace(block(id), ""))),
    ]
}

#[test]
#[ignore = "needs the builds in ../shared"]
fn real_builds_equal_their_sources_until_an_edit_is_planted() {
    let (top, table) =
        (Path::new("../shared/builds"), fs::read_to_string("../shared/builds/players.tsv"));
    for row in table.unwrap().lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>()) {
        let (project, scene) = (Project::new(), row[3].split_once('/').unwrap().1);
        for file in files_below(&top.join(row[0])) {
            project.write(file.strip_prefix(top.join(row[0])).unwrap(), fs::read(&file).unwrap());
        }
        let verdict = || {
            let all = Loader::new().verify(project.path("Player_Data")).unwrap();
            all.into_iter().find(|it| it.file == scene).unwrap()
        };
        assert_eq!(verdict().status, SceneStatus::Equal, "{scene}");
        for (what, text) in planted(&project.path(scene)) {
            project.write(scene, text);
            let told: Vec<_> = verdict().differences.iter().map(|it| it.what).collect();
            assert_eq!(told, [what], "{scene}");
        }
    }
}
