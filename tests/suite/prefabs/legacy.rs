//! Instances and prefabs from before Unity 2018.3.

use super::{load, outline};
use crate::blocks::{component, instance, object};
use crate::support::{Project, guid};

/// The names that Unity 2018.2 gave to what it wrote.
fn in_2018_2(blocks: &str) -> String {
    blocks.replace("\nPrefabInstance:", "\nPrefab:").replace("m_PrefabInstance", "m_PrefabInternal")
}

fn in_2017(blocks: &str) -> String {
    (in_2018_2(blocks).replace("m_SourcePrefab", "m_ParentPrefab"))
        .replace("m_CorrespondingSourceObject", "m_PrefabParentObject")
        .replace("m_IsPrefabAsset", "m_IsPrefabParent")
        .replace("type: 3", "type: 2")
}

/// Makes each GameObject and transform in `blocks` point at the `Prefab` block `id`.
fn belonging_to(id: i64, blocks: &str) -> String {
    let link = format!("  m_PrefabInternal: {{fileID: {id}}}\n");
    let linked = |text: String, head| text.replace(head, &format!("{head}{link}"));
    ["\nGameObject:\n", "\nTransform:\n"].into_iter().fold(blocks.into(), linked)
}

/// A project with `Lamp.prefab`: its root 10 has a Light and the child Arm (20).
fn lamp(era: fn(&str) -> String) -> Project {
    let asset = "--- !u!1001 &100100000\nPrefab:\n  m_Modification:\n    \
        m_TransformParent: {fileID: 0}\n    m_Modifications: []\n    m_RemovedComponents: []\n  \
        m_SourcePrefab: {fileID: 0}\n  m_RootGameObject: {fileID: 10}\n  m_IsPrefabAsset: 1\n";
    let root = object(10, "Lamp").children(&[21]).with("Light", "m_Enabled: 1");
    let objects = belonging_to(100_100_000, &format!("{root}{}", object(20, "Arm").under(11)));
    let project = Project::new();
    project.yaml("Lamp.prefab", &[&era(&(asset.to_owned() + &objects))]);
    project
}

/// Checks an instance that uses overrides, a removal and both kinds of addition.
#[track_caller]
fn check_instance(project: &Project, resave: impl Fn(&str) -> String) {
    let holder = instance(7, "Lamp.prefab").set(10, "m_Name", "Old").remove_component(12);
    let holder = holder.transform(8, 11).game_object(9, 20);
    let (child, added) = (object(100, "X").under(8).order(0), component(200, 9, "Camera", ""));
    let scene = load(project, &[&resave(&format!("{holder}{child}{added}"))]);
    assert_eq!([scene.tree(), scene.attached(), scene.codes()], ["Old(X Arm)", "X@0", ""]);
    let components = [scene.components("Old"), scene.components("Old/Arm")];
    assert_eq!(components, ["Transform", "Transform Camera"]);
}

#[test]
fn the_old_keys_mean_the_same_in_any_mix() {
    let eras: [fn(&str) -> String; 3] = [in_2017, in_2018_2, str::to_owned];
    for prefab in &eras[..2] {
        let project = lamp(*prefab);
        eras.iter().for_each(|scene| check_instance(&project, scene));
    }
}

#[test]
fn a_block_with_only_the_two_links_counts_as_stripped() {
    check_instance(&lamp(in_2017), |blocks| in_2017(blocks).replace(" stripped", ""));
}

#[test]
fn the_prefab_block_of_an_asset_is_not_an_instance() {
    for era in [in_2017, in_2018_2] {
        let found = lamp(era).run(["hierarchy", "Assets/Lamp.prefab"]).exits(0).json();
        assert_eq!(outline(&found["roots"]), "Lamp(Arm)");
        assert_eq!(found["roots"][0].get("prefab"), None);
    }
}

#[test]
fn an_instance_written_in_full_is_not_instantiated_again() {
    let objects =
        format!("{}{}", object(100, "Full").children(&[111]), object(110, "Own").under(101));
    let holder = in_2017(&instance(7, "Lamp.prefab").to_string());
    let scene = load(&lamp(in_2017), &[&holder, &belonging_to(7, &objects)]);
    assert_eq!([scene.tree(), outline(&scene.collapsed["roots"])], ["Full(Own)"; 2]);
    assert_eq!([&scene.instance()["kind"], &scene.instance()["id"]], ["gameObject", "100"]);
    assert_eq!(scene.instance()["prefab"]["guid"], guid("Lamp.prefab"));
    assert_eq!(scene.at("Full/Own").get("prefab"), None);
}
