//! What the editor does on saving is counted, and what a person does is told.

use std::fmt::Display;

use sceneskim::Change;

use super::{compared, edited, told_of};
use crate::blocks::{instance, object, scene_roots, script};
use crate::support::{PREAMBLE, SAMPLE};

const IMAGE: &str = "m_Script: {fileID: 11500000, guid: fe87c0e1cc204ed48ad3b37840f39efc, type: 3}";

/// The fields that are told, and how many are left out.
#[track_caller]
fn assert_tells(old: impl Display, new: impl Display, fields: &[&str], left_out: u64) {
    let diff = compared(&format!("{PREAMBLE}{old}"), format!("{PREAMBLE}{new}"));
    let name = |change: Change| change.field.unwrap_or_else(|| change.kind.as_str().into());
    let told: Vec<_> = diff.changes().unwrap().into_iter().map(name).collect();
    assert_eq!(told, fields);
    assert_eq!(diff.left_out(), left_out);
    let diff = diff.with_upgrades(true);
    assert!(diff.changes().unwrap().len() >= told.len() + usize::from(left_out > 0));
    assert_eq!(diff.left_out(), 0);
}

fn with(class: &str, fields: &str) -> String {
    object(10, "A").with(class, fields).to_string()
}

#[test]
fn keys_of_a_built_in_class_are_the_editors_and_values_are_not() {
    let old = with("Light", "serializedVersion: 8\nm_Old: 1\nm_Range: 1\nm_Shadows:\n  m_Type: 0");
    let new =
        with("Light", "serializedVersion: 10\nm_Range: 2\nm_Shadows:\n  m_Type: 0\n  m_New: 0");
    assert_tells(&old, &new, &["m_Range"], 3);
    assert_tells(&new, &old, &["m_Range"], 3);
}

#[test]
fn a_renamed_field_is_compared_under_both_names() {
    let body = |fields| with("Rigidbody", fields);
    let (old, new) =
        (body("m_Drag: 1\nm_AngularDrag: 2"), body("m_LinearDamping: 1\nm_AngularDamping: 3"));
    assert_tells(&old, &new, &["m_AngularDamping"], 1);
    assert_eq!(told_of(&old, &new), "A  Rigidbody.m_AngularDamping: 2 → 3\n");
}

#[test]
fn only_unitys_parts_of_a_persons_script_are_left_out() {
    let own = |fields: &str| with("MonoBehaviour", &(script("Own.cs") + fields));
    let old = own(
        "m_EditorClassIdentifier: \nspeed: 1\nonHit:\n  m_PersistentCalls:\n    m_Calls: []\n  m_TypeName: X",
    );
    let new = own(
        "m_EditorClassIdentifier: Game::Own\nreach: 1\nonHit:\n  m_PersistentCalls:\n    m_Calls: []",
    );
    assert_tells(old, new, &["reach", "speed"], 2);
}

#[test]
fn a_script_of_unitys_gains_fields_and_moves_into_a_package() {
    let former = "m_Script: {fileID: -765806418, guid: f70555f144d8491a825f0804e09c671c, type: 3}";
    let old = with("MonoBehaviour", &format!("{former}\nm_Type: 0"));
    assert_tells(
        old,
        with("MonoBehaviour", &format!("{IMAGE}\nm_Maskable: 1\nm_Type: 1")),
        &["m_Type"],
        2,
    );
}

#[test]
fn a_materials_properties_are_a_persons_in_any_form() {
    let material = |floats: &str| {
        format!("--- !u!21 &2100000\nMaterial:\n  m_SavedProperties:\n    m_Floats:\n{floats}")
    };
    let (a, b) = (material("    - _A: 1\n    - _C: 1\n"), material("    - _B: 1\n    - _C: 1\n"));
    assert_tells(
        &a,
        b,
        &["m_SavedProperties.m_Floats[0]._B", "m_SavedProperties.m_Floats[0]._A"],
        0,
    );
    let pair = |name, value| format!("    - first:\n        name: {name}\n      second: {value}\n");
    let former = material(&(pair("_A", 1) + &pair("_C", 2)));
    assert_tells(former, &a, &["m_SavedProperties.m_Floats._C"], 5);
}

#[test]
fn a_value_in_a_later_form_is_the_same_value() {
    let old =
        with("ParticleSystem", "radius: 2\nkey0:\n  serializedVersion: 2\n  rgba: 4278190335");
    let new = |radius, green| {
        let fields = format!(
            "radius:\n  value: {radius}\n  mode: 0\nkey0: {{r: 1, g: {green}, b: 0, a: 1}}"
        );
        with("ParticleSystem", &fields)
    };
    assert_tells(&old, new(2, 0), &[], 2);
    assert_tells(&old, new(3, 1), &["radius", "key0"], 0);
}

#[test]
fn the_list_of_roots_takes_over_from_their_indexes() {
    let old = format!(
        "{}{}",
        object(10, "A").order(0),
        instance(100, "Lost.prefab").set(11, "m_RootOrder", 1)
    );
    let new = |roots| {
        format!("{}{}{}", object(10, "A"), instance(100, "Lost.prefab"), scene_roots(roots))
    };
    assert_tells(&old, new(&[11, 100]), &[], 3);
    assert_tells(&old, new(&[100, 11]), &["reordered"], 1);
}

#[test]
fn an_instance_of_unity_2017_is_saved_again() {
    let new = instance(100, "Lamp.prefab").transform(101, 11).set(12, "m_Range", 2).to_string();
    let old = new
        .replace("PrefabInstance:\n", "Prefab:\n")
        .replace("m_SourcePrefab", "m_ParentPrefab")
        .replace("m_CorrespondingSourceObject", "m_PrefabParentObject")
        .replace("m_PrefabInstance", "m_PrefabInternal");
    assert_tells(&old, &new, &[], 4);
    assert_eq!(told_of(&old, &new.replace("value: 2", "value: 3")), "Lamp  Light.m_Range: 2 → 3\n");
}

#[test]
fn overrides_that_every_instance_gets_are_left_out() {
    let lamp = instance(100, "Lamp.prefab");
    assert_eq!(told_of(&lamp, &lamp.clone().set(11, "m_LocalPosition.x", 0)), "");
    assert_eq!(
        told_of(&lamp, &lamp.clone().set(11, "m_LocalPosition.x", 1)),
        "Lamp  Transform.m_LocalPosition.x: 0 → 1\n"
    );
}

#[test]
fn what_is_cut_off_is_told() {
    let light = |fields| with("Light", fields);
    assert_tells(light("m_Type: 1\nm_Range: 2"), light("m_Type: 1"), &["m_Range"], 0);
    // Beside an upgrade, only a long tail is damage.
    assert_tells(light("m_Type: 1\nm_Range: 2"), light("m_New: 0\nm_Type: 1"), &[], 2);
    let (long, tail) = (
        light("m_Type: 1\naa: 1\nbb: 1\ncc: 1\ndd: 1\nee: 1"),
        ["m_New", "aa", "bb", "cc", "dd", "ee"],
    );
    assert_tells(long, light("m_New: 0\nm_Type: 1"), &tail, 0);

    let whole = object(10, "A").to_string();
    assert_tells(&whole, whole.replace("  m_Layer: 0\n", ""), &["m_Layer"], 0);
    assert_tells(format!("{whole}{}", scene_roots(&[11])), &whole, &["removed"], 0);
}

#[test]
fn the_command_counts_them_and_a_flag_shows_them() {
    let edit = [("  m_Mass: 40\n", "  m_Mass: 40\n  m_Novelty: 0\n")];
    assert_eq!(edited(SAMPLE, &edit, &[]).exits(0).says("1 change by the editor").stdout, "");
    let shown = edited(SAMPLE, &edit, &["--show-upgrades"]).exits(1);
    assert_eq!(shown.stdout, "Street/Lamp  Rigidbody.m_Novelty: (unset) → 0\n");
    assert_eq!(shown.stderr, "");
}

#[test]
fn what_the_editor_works_out_from_other_values_is_left_out() {
    let collider = |size| {
        with(
            "BoxCollider2D",
            &format!("m_SpriteTilingProperty:\n  oldSize: {size}\nm_Size: {size}"),
        )
    };
    assert_tells(collider(1), collider(2), &["m_Size"], 1);
    let controller = |id| {
        let list =
            format!("m_AnimatorParameters:\n  - m_Name: Hop\n    m_Controller: {{fileID: {id}}}");
        format!("--- !u!91 &9100000\nAnimatorController:\n  {list}\n")
    };
    assert_tells(controller(0), controller(9100000), &[], 1);
}

#[test]
fn a_zero_has_no_sign() {
    let light = |range| with("Light", range);
    assert_eq!(told_of(&light("m_Range: -0"), &light("m_Range: 2")), "A  Light.m_Range: 0 → 2\n");
}

#[test]
fn a_new_field_that_lacks_its_default_was_set_by_a_person() {
    let collider = |fields: &str| with("BoxCollider", &format!("{fields}m_Enabled: 1"));
    let layers =
        |bits| collider(&format!("m_ExcludeLayers:\n  serializedVersion: 2\n  m_Bits: {bits}\n"));
    assert_tells(collider(""), layers(0), &[], 1);
    assert_tells(collider(""), layers(8), &["m_ExcludeLayers"], 0);
}

#[test]
fn text_counts_the_changes_to_a_list_of_painted_data() {
    let terrain = |at| {
        let list = format!("[{at}1, {at}2, {at}3, {at}4]");
        let map = format!("m_Heights: {list}\n    m_PrecomputedError: {list}\n    m_Levels: {at}");
        format!("--- !u!156 &1\nTerrainData:\n  m_Heightmap:\n    {map}\n")
    };
    assert_eq!(
        told_of(&terrain(1), &terrain(2)),
        "&1  TerrainData.m_Heightmap.m_Heights: 4 changes\n\
         &1  TerrainData.m_Heightmap.m_Levels: 1 → 2\n"
    );
    let diff = compared(&format!("{PREAMBLE}{}", terrain(1)), format!("{PREAMBLE}{}", terrain(2)));
    assert_eq!((diff.changes().unwrap().len(), diff.left_out()), (5, 4));
}
