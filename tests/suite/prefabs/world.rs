//! World positions.

use serde_json::{Value, json};

use super::{items, load};
use crate::blocks::{Object, QUARTER_TURN, instance, nested, object};
use crate::support::Project;

/// A node's world position, to the nearest whole number.
#[track_caller]
fn place(node: &Value) -> Vec<i32> {
    items(&node["worldPosition"]).map(|axis| axis.as_f64().unwrap().round() as i32).collect()
}

/// The object with a RectTransform, whose anchored position is (30, 40).
fn rect(object: Object) -> String {
    (object.to_string().replace("!u!4 ", "!u!224 ").replace("\nTransform:", "\nRectTransform:"))
        + "  m_AnchoredPosition: {x: 30, y: 40}\n"
}

#[test]
fn a_parent_scales_then_turns_then_moves_its_children() {
    let top = object(10, "Top").at([100.0, 0.0, 0.0]).turned(QUARTER_TURN).scaled([2.0, 3.0, 4.0]);
    let mid = object(20, "Mid").under(11).at([1.0; 3]).turned(QUARTER_TURN);
    let low = object(30, "Low").under(21).at([0.0, 0.0, 5.0]);
    let scene = load(&Project::new(), &[&top.children(&[21]), &mid.children(&[31]), &low]);
    assert_eq!(place(scene.at("Top/Mid")), [104, 3, -2]);
    assert_eq!(place(scene.at("Top/Mid/Low")), [104, 3, -12]);
}

#[test]
fn an_attached_object_is_placed_through_the_hidden_objects_of_its_instance() {
    let project = Project::new();
    let tip = object(20, "Tip").under(11).at([0.0, 0.0, 1.0]);
    project.yaml("Arm.prefab", &[&object(10, "Arm").turned(QUARTER_TURN).children(&[21]), &tip]);
    let arm = instance(1000, "Arm.prefab").under(11).transform(nested(1000, 11), 11);
    let post = object(10, "Post").children(&[nested(1000, 11)]);
    project.yaml("Post.prefab", &[&post, &arm.set(11, "m_LocalPosition.y", 3)]);
    let holder = instance(7, "Post.prefab").transform(8, nested(1000, 21));
    let holder =
        holder.set(11, "m_LocalPosition.x", 100).set(nested(1000, 11), "m_LocalScale.z", 2);
    let scene = load(&project, &[&holder, &object(100, "X").under(8).at([0.0, 0.0, 10.0])]);
    assert_eq!(place(scene.at("Post/Arm/Tip/X")), [122, 3, 0]);
    assert_eq!(place(&scene.instance()["children"][0]), [122, 3, 0]);
}

#[test]
fn a_rect_under_a_plain_parent_is_at_its_anchored_position() {
    let sign = rect(object(20, "Sign").under(11).at([0.0, 0.0, 5.0]));
    let scene = load(&Project::new(), &[&object(10, "Top").at([1.0; 3]).children(&[21]), &sign]);
    assert_eq!(scene.at("Top/Sign")["position"], json!([30, 40, 5]));
    assert_eq!(place(scene.at("Top/Sign")), [31, 41, 6]);
}

#[test]
fn a_rect_under_a_rect_has_no_position_and_nor_has_what_is_below_it() {
    let panel = rect(object(10, "Panel").children(&[21]));
    let button = rect(object(20, "Button").under(11).children(&[31]));
    let scene = load(&Project::new(), &[&panel, &button, &object(30, "Gem").under(21)]);
    let found = ["Panel/Button", "Panel/Button/Gem"]
        .map(|path| ["position", "worldPosition"].map(|key| &scene.at(path)[key]));
    assert_eq!(json!(found), json!([[null, null], [[0, 0, 0], null]]));
    assert_eq!(place(scene.at("Panel")), [30, 40, 0]);
}

#[test]
fn a_canvas_that_follows_the_screen_has_no_position() {
    let canvas = rect(object(10, "Canvas").scaled([0.0; 3]));
    let scene = load(&Project::new(), &[&canvas]);
    let found = ["position", "worldPosition", "scale"].map(|key| &scene.at("Canvas")[key]);
    assert_eq!(json!(found), json!([null, null, [0, 0, 0]]));
}

#[test]
fn an_object_inside_an_unreadable_source_has_only_a_local_position() {
    let holder = instance(7, "Gone.prefab").set(10, "m_Name", "Gone").transform(8, 21);
    let scene = load(&Project::new(), &[&holder, &object(100, "X").under(8).at([1.0; 3])]);
    let found = ["position", "worldPosition"].map(|key| &scene.at("Gone/X")[key]);
    assert_eq!(json!(found), json!([[1, 1, 1], null]));
}
