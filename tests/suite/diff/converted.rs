//! Objects that become instances, and instances that are unpacked.

use super::{edited, told_of};
use crate::blocks::{Object, component, instance, object, reference, scene_roots};
use crate::support::SAMPLE;

const NOW: &str = "Hall/Lamp  now an instance of Assets/Lamp.prefab\n";
const NO_LONGER: &str = "Hall/Lamp  no longer an instance of Assets/Lamp.prefab\n";

/// The parent, which lists the transform `child` and points to the transform `arm`.
fn hall(child: i64, arm: i64) -> Object {
    object(50, "Hall").children(&[child]).with("Camera", &format!("target: {{fileID: {arm}}}"))
}

/// The objects of `Lamp.prefab`, as the scene's own.
fn plain(name: &str, range: u8) -> String {
    let light = format!("m_Range: {range}\nids: 0100000002000000");
    let lamp = object(60, name).under(51).children(&[71]).with("Light", &light);
    format!("{}{lamp}{}", hall(61, 71), object(70, "Arm").under(61))
}

/// An instance with stripped blocks of these IDs.
fn linked(root: i64, arm: i64) -> String {
    let lamp = instance(100, "Lamp.prefab").under(51).transform(root, 11).transform(arm, 21);
    format!("{}{lamp}", hall(root, arm))
}

#[test]
fn an_object_that_became_an_instance_is_one_line_and_so_is_the_reverse() {
    for linked in [linked(61, 71), linked(101, 102)] {
        assert_eq!(told_of(&plain("Lamp", 1), &linked), NOW);
        assert_eq!(told_of(&linked, &plain("Lamp", 1)), NO_LONGER);
        assert_eq!(
            told_of(&plain("Lamp", 4), &linked),
            format!("{NOW}Hall/Lamp  Light.m_Range: 4 → 1\n")
        );
    }
}

#[test]
fn only_stripped_blocks_prove_that_an_object_of_another_name_is_the_same() {
    assert_eq!(
        told_of(&plain("Torch", 1), &linked(101, 71)),
        format!("{NOW}Hall/Lamp  renamed: Torch → Lamp\n")
    );
    assert_eq!(
        told_of(&plain("Torch", 1), &linked(101, 102)),
        "Hall/Torch  removed  (Light; 1 object below)\n\
         Hall  Camera.target: Hall/Torch/Arm (Transform) → Hall/Lamp/Arm (Transform)\n\
         Hall/Lamp  added  (instance of Assets/Lamp.prefab; 1 object below)\n"
    );
}

#[test]
fn what_else_happened_to_a_converted_object_is_told() {
    let old = object(60, "Lamp").children(&[81]).with("BoxCollider", "");
    let old = format!(
        "{}{old}{}{}",
        object(50, "Hall"),
        object(80, "Sign").under(61),
        scene_roots(&[51, 61])
    );
    let new = format!(
        "{}{}{}",
        object(50, "Hall"),
        instance(100, "Lamp.prefab"),
        scene_roots(&[100, 51])
    );
    assert_eq!(
        told_of(&old, &new),
        "Lamp/Sign  removed\n\
         Lamp  reordered: 1 → 0\n\
         Lamp  now an instance of Assets/Lamp.prefab\n\
         Lamp  BoxCollider removed\n\
         Lamp  Light added\n\
         Lamp/Arm  added\n"
    );
}

#[test]
fn what_was_added_to_an_instance_stays_as_it_is_when_that_is_unpacked() {
    let collider = |owner| component(63, owner, "BoxCollider", "");
    let lamp = instance(100, "Lamp.prefab").game_object(101, 10).transform(102, 21);
    let old = format!("{lamp}{}{}", collider(101), object(80, "Sign").under(102));
    let lamp =
        object(60, "Lamp").children(&[71]).with("Light", "m_Range: 1\nids: 0100000002000000");
    let arm = object(70, "Arm").under(61).children(&[81]);
    let new = format!("{}{arm}{}", lamp.with("BoxCollider", ""), object(80, "Sign").under(71));
    assert_eq!(told_of(&old, &new), "Lamp  no longer an instance of Assets/Lamp.prefab\n");
}

#[test]
fn an_instance_is_replaced_by_one_of_another_source() {
    let copy = instance(200, "Copy.prefab").set(10, "m_Name", "Lamp");
    assert_eq!(
        told_of(&instance(100, "Lamp.prefab"), &copy),
        "Lamp/Arm  removed\n\
         Lamp  now an instance of Assets/Copy.prefab, no longer of Assets/Lamp.prefab\n\
         Lamp  Light.m_Range: 1 → 9\n"
    );
}

#[test]
fn a_source_that_cannot_be_read_is_not_compared() {
    let lost = instance(100, "Lost.prefab").under(51).set(10, "m_Name", "Lamp");
    let lost = lost
        .set(11, "m_RootOrder", 0)
        .set(11, "m_LocalPosition.x", 3)
        .transform(61, 11)
        .transform(71, 21);
    let told = told_of(&plain("Lamp", 1), &format!("{}{lost}", hall(61, 71)));
    let (first, rest) = told.split_once("  (").unwrap();
    assert!(first.starts_with("Hall/Lamp  now an instance of guid "), "{told}");
    assert_eq!(
        rest,
        "the source cannot be read, so what is inside is not compared)\n\
         Hall/Lamp  Transform.m_LocalPosition.x: 0 → 3\n"
    );
}

#[test]
fn an_instance_that_is_written_in_full_keeps_its_ids() {
    let links = |id| {
        let source = reference(id, "Lamp.prefab");
        format!(":\n  m_PrefabParentObject: {source}\n  m_PrefabInternal: {{fileID: 100}}\n")
    };
    let old = object(60, "Lamp").to_string();
    let new = old.replacen("GameObject:\n", &format!("GameObject{}", links(10)), 1);
    let new = new.replace("Transform:\n", &format!("Transform{}", links(11)));
    let lamp = instance(100, "Lamp.prefab").to_string().replace("PrefabInstance:\n", "Prefab:\n");
    let new = new + &lamp.replace("m_SourcePrefab", "m_ParentPrefab");
    assert_eq!(told_of(&old, &new), "Lamp  now an instance of Assets/Lamp.prefab\n");
}

#[test]
fn an_id_that_passes_to_another_class_is_no_raw_text() {
    let with = |class| object(10, "A").with(class, "m_Enabled: 1");
    assert_eq!(told_of(&with("Light"), &with("Camera")), "A  Light removed\nA  Camera added\n");
}

#[test]
fn text_names_an_embedded_asset_and_json_has_all_of_it() {
    let mesh = "--- !u!43 &77\nMesh:\n  m_Name: Plank\n  m_IndexBuffer: 0001\n";
    let before = format!("{mesh}--- !u!1 &1000\n");
    let edit = [("--- !u!1 &1000\n", &before[..])];
    assert_eq!(edited(SAMPLE, &edit, &[]).exits(1).stdout, "Plank &77  Mesh added\n");
    assert_eq!(edited(SAMPLE, &edit, &["--format", "ndjson"]).lines()[0]["new"], mesh.trim_end());
}
