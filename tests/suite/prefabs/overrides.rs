//! Overrides, names and removed objects.

use serde_json::json;

use super::{joined, load, outline, row, text};
use crate::blocks::{Instance, instance, nested, object, reference};
use crate::support::guid;

#[test]
fn name_flag_layer_and_tag_apply_to_any_object() {
    let changed = instance(7, "Row.prefab").set(30, "m_Name", "Mid").set(30, "m_IsActive", 0);
    let scene = load(&row(), &[&changed.set(50, "m_Layer", 5).set(50, "m_TagString", "Player")]);
    assert_eq!(scene.tree(), "Row(A Mid(Leaf) C)");
    let states = ["Row", "Row/Mid", "Row/Mid/Leaf"].map(|path| {
        ["active", "activeInHierarchy", "layer", "tag"].map(|key| &scene.at(path)[key])
    });
    let wanted = json!([
        [true, true, 0, "Untagged"],
        [false, false, 0, "Untagged"],
        [true, false, 5, "Player"],
    ]);
    assert_eq!(json!(states), wanted);
    let exported = json!([{"target": "30", "path": "Mid", "active": false}]);
    assert_eq!(scene.instance()["activeOverrides"], exported);
}

#[test]
fn instances_that_switch_one_object_each_report_their_own_path_and_value() {
    let switched = |id, active| instance(id, "Row.prefab").set(50, "m_IsActive", active);
    let foreign = switched(7, 0).to_string();
    let scene = load(
        &row(),
        &[
            &switched(1, 0),
            &switched(2, 0),
            &switched(3, 1),
            &switched(4, 0).set(30, "m_Name", "Mid"),
            &switched(5, 0).remove_object(30),
            &switched(6, 0).transform(100, 11).add_object(11, 0, 201),
            &object(200, "B").under(100),
            &foreign.replace(&reference(50, "Row.prefab"), &reference(50, "Other.prefab")),
        ],
    );
    let reported = joined(&scene.collapsed["roots"], |root| {
        joined(&root["activeOverrides"], |of| format!("{}={}", text(&of["path"]), of["active"]))
    });
    assert_eq!(
        reported,
        "B/Leaf=false B/Leaf=false B/Leaf=true Mid/Leaf=false null=false B[1]/Leaf=false null=false"
    );
}

#[test]
fn axes_that_are_not_named_keep_their_values() {
    let project = row();
    let dot = object(10, "Dot").at([1.0, 2.0, 3.0]).scaled([4.0, 5.0, 6.0]);
    project.yaml("Dot.prefab", &[&dot.turned([0.5; 4])]);
    let moved = instance(7, "Dot.prefab").set(11, "m_LocalPosition.y", 9);
    let moved = moved.set(11, "m_LocalScale.z", 8).set(11, "m_LocalRotation.w", -0.5);
    let scene = load(&project, &[&moved]);
    let found = ["position", "rotation", "scale"].map(|key| &scene.at("Dot")[key]);
    assert_eq!(json!(found), json!([[1, 9, 3], [0.5, 0.5, 0.5, -0.5], [4, 5, 8]]));
}

#[test]
fn the_outer_file_wins_property_by_property() {
    let project = row();
    let mut blocks = String::new();
    let (mut source, mut target) = ("Row.prefab", 21);
    for (id, file, axes) in
        [(1000, "First.prefab", "xyz"), (2000, "Second.prefab", "yz"), (3000, "Main.unity", "z")]
    {
        let set = |above: Instance, axis| above.set(target, &format!("m_LocalPosition.{axis}"), id);
        blocks = axes.chars().fold(instance(id, source), set).to_string();
        project.yaml(file, &[&blocks]);
        (source, target) = (file, nested(id, target));
    }
    assert_eq!(load(&project, &[&blocks]).at("Second/A")["position"], json!([1000, 2000, 3000]));
}

#[test]
fn a_scene_can_undo_what_a_variant_overrides() {
    let project = row();
    let off = instance(1000, "Row.prefab").set(20, "m_IsActive", 0).set(40, "m_IsActive", 0);
    project.yaml("Off.prefab", &[&off]);
    let scene =
        load(&project, &[&instance(7, "Off.prefab").set(nested(1000, 20), "m_IsActive", 1)]);
    assert_eq!([&scene.at("Off/A")["active"], &scene.at("Off/C")["active"]], [true, false]);
}

#[test]
fn the_last_of_two_overrides_of_one_property_wins() {
    let twice = instance(7, "Row.prefab").set(20, "m_Name", "Early").set(20, "m_Name", "Late");
    assert_eq!(load(&row(), &[&twice]).tree(), "Row(Late B(Leaf) C)");
}

#[test]
fn a_stale_override_is_ignored_quietly() {
    let stale = instance(7, "Row.prefab").set(999, "m_Name", "Gone").set(999, "m_IsActive", 0);
    let scene = load(&row(), &[&stale]);
    assert_eq!([scene.tree(), scene.codes()], ["Row(A B(Leaf) C)", ""]);
    assert_eq!(scene.instance()["active"], true);
    let exported = json!([{"target": "999", "path": null, "active": false}]);
    assert_eq!(scene.instance()["activeOverrides"], exported);
}

#[test]
fn an_override_whose_target_has_another_guid_is_stale() {
    let both = instance(7, "Row.prefab").set(20, "m_Name", "Foreign").set(40, "m_Name", "Own");
    let both =
        both.to_string().replace(&reference(20, "Row.prefab"), &reference(20, "Other.prefab"));
    assert_eq!(load(&row(), &[&both]).tree(), "Row(A B(Leaf) Own)");
}

#[test]
fn a_root_is_named_by_its_override_or_else_after_its_file() {
    let project = row();
    project.yaml("File.prefab", &[&object(10, "Stored")]);
    let named = instance(8, "File.prefab").set(10, "m_Name", "Own");
    let scene = load(&project, &[&instance(7, "File.prefab"), &named]);
    assert_eq!([scene.tree(), outline(&scene.collapsed["roots"])], ["File Own"; 2]);
    let source = json!({"guid": guid("File.prefab"), "path": "Assets/File.prefab"});
    assert_eq!(scene.at("Own")["prefab"], source);
}

#[test]
fn a_removed_object_takes_what_is_below_it() {
    let removed = instance(7, "Row.prefab").remove_object(30).set(50, "m_Name", "Ghost");
    let scene = load(&row(), &[&removed]);
    assert_eq!([scene.tree(), outline(&scene.expanded["orphans"])], ["Row(A C)", ""]);
}

#[test]
fn a_nested_instance_can_be_removed_whole() {
    let project = row();
    let inner = instance(1000, "Row.prefab").under(11).transform(nested(1000, 11), 11);
    project.yaml("Shelf.prefab", &[&object(10, "Shelf").children(&[nested(1000, 11)]), &inner]);
    let scene = load(&project, &[&instance(7, "Shelf.prefab").remove_object(nested(1000, 10))]);
    assert_eq!(scene.tree(), "Shelf");
}

#[test]
fn removals_that_point_at_nothing_are_ignored() {
    let scene =
        load(&row(), &[&instance(7, "Row.prefab").remove_object(999).remove_component(998)]);
    assert_eq!([scene.tree(), scene.codes()], ["Row(A B(Leaf) C)", ""]);
    let exported = json!([{"target": "998", "path": null, "component": null}]);
    assert_eq!(scene.instance()["removedComponents"], exported);
}

#[test]
fn an_object_on_a_stale_or_removed_anchor_is_an_orphan_when_expanded() {
    for anchor in [999, 51] {
        let holder = instance(7, "Row.prefab").remove_object(30).transform(8, anchor);
        let scene =
            load(&row(), &[&holder.add_object(anchor, -1, 101), &object(100, "X").under(8)]);
        assert_eq!([scene.tree(), scene.attached()], ["Row(A C)", "X@null"]);
        assert_eq!(
            [outline(&scene.expanded["orphans"]), scene.codes()],
            ["X", "dangling-reference"]
        );
        assert_eq!(scene.expanded["orphans"][0]["orphan"], "missing-parent");
    }
}
