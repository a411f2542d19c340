//! Which components an object has, and in which order.

use serde_json::json;

use super::{Loaded, joined, load, text};
use crate::blocks::{Instance, component, instance, nested, object, script};
use crate::support::Project;

/// A project with `Box.prefab`, whose root is 10 and has `classes` from 12 on.
fn project_with(classes: &[&str]) -> Project {
    let project = Project::new();
    project.asset("Assets/Spin.cs", "class Spin : MonoBehaviour {}");
    let root =
        classes.iter().fold(object(10, "Box"), |root, class| root.with(class, "m_Enabled: 1"));
    project.yaml("Box.prefab", &[&root]);
    project
}

fn holder() -> Instance {
    instance(7, "Box.prefab").game_object(8, 10)
}

/// Adds components to the holder's root, in this order in the file. `Spin` is a script.
fn adding(own: &[&str], holder: Instance, added: &[(i64, &str)]) -> Loaded {
    let blocks = added.iter().map(|&(id, class)| match class {
        "Spin" => component(id, 8, "MonoBehaviour", &script("Spin.cs")),
        _ => component(id, 8, class, ""),
    });
    load(&project_with(own), &[&holder, &blocks.collect::<String>()])
}

#[test]
fn an_ordinary_object_has_what_it_lists_in_that_order() {
    let blocks = object(10, "Box").with("Light", "").with("Camera", "").to_string();
    let blocks =
        blocks.replace("12}\n  - component: {fileID: 13", "13}\n  - component: {fileID: 12");
    let scene = load(&Project::new(), &[&blocks, &component(99, 10, "Rigidbody", "")]);
    assert_eq!(scene.components("Box"), "Transform Camera Light");
}

#[test]
fn added_components_follow_those_of_the_source() {
    let scene = adding(&["Animator", "Light"], holder(), &[(100, "Rigidbody")]);
    assert_eq!(scene.components("Box"), "Transform Animator Light Rigidbody");
    assert_eq!(scene.instance()["components"], json!(["Rigidbody"]));
}

#[test]
fn old_additions_are_grouped_as_body_built_in_animator_and_script() {
    for body in ["Rigidbody", "Rigidbody2D"] {
        let added = [(100, "Spin"), (101, "Animator"), (102, "Light"), (103, body)];
        let found = adding(&[], holder(), &added).components("Box");
        assert_eq!(found, format!("Transform {body} Light Animator Spin"));
    }
}

#[test]
fn within_a_group_the_file_decides_and_not_the_class_or_id() {
    let added = [(102, "Light"), (100, "SphereCollider"), (101, "Camera")];
    let found = adding(&[], holder(), &added).components("Box");
    assert_eq!(found, "Transform Light SphereCollider Camera");
}

#[test]
fn listed_additions_follow_the_list() {
    let listed = holder().add_component(10, -1, 102).add_component(10, -1, 100);
    let added = [(100, "Light"), (101, "Rigidbody"), (102, "Spin")];
    let scene = adding(&["Camera"], listed.add_component(10, -1, 101), &added);
    assert_eq!(scene.components("Box"), "Transform Camera Spin Light Rigidbody");
    assert_eq!(scene.instance()["components"], json!(["Spin", "Light", "Rigidbody"]));
}

#[test]
fn an_insert_index_counts_the_transform() {
    let listed = holder().add_component(10, 1, 100).add_component(10, 3, 101);
    let scene = adding(&["Camera", "Light"], listed, &[(100, "Spin"), (101, "Rigidbody")]);
    assert_eq!(scene.components("Box"), "Transform Spin Camera Rigidbody Light");
}

#[test]
fn a_removed_component_is_gone_and_exported() {
    let scene = adding(&["Camera", "Light"], holder().remove_component(12), &[]);
    assert_eq!(scene.components("Box"), "Transform Light");
    let exported = json!([{"target": "12", "path": "", "component": "Camera"}]);
    assert_eq!(scene.instance()["removedComponents"], exported);
}

#[test]
fn a_scene_can_remove_what_a_variant_added_or_inherited() {
    let project = project_with(&["Camera", "Light"]);
    let variant = instance(1000, "Box.prefab").game_object(nested(1000, 10), 10);
    let added = [(100, "BoxCollider"), (101, "AudioSource")]
        .map(|(id, class)| component(id, nested(1000, 10), class, ""));
    project.yaml("Variant.prefab", &[&variant, &added.concat()]);
    let bare =
        instance(7, "Variant.prefab").remove_component(100).remove_component(nested(1000, 13));
    assert_eq!(load(&project, &[&bare]).components("Variant"), "Transform Camera AudioSource");
}

#[test]
fn an_added_single_use_component_replaces_that_of_the_source() {
    for class in ["SpriteRenderer", "Rigidbody"] {
        for holder in [holder(), holder().add_component(10, -1, 100)] {
            let scene = adding(&[class, "Light"], holder, &[(100, class)]);
            let ids = joined(&scene.at("Box")["componentDetails"], |found| text(&found["id"]));
            assert_eq!(ids, "7/11 7/13 100", "{class}");
        }
    }
}

#[test]
fn other_components_can_be_there_twice() {
    let scene = adding(&["BoxCollider"], holder(), &[(100, "BoxCollider")]);
    assert_eq!(scene.components("Box"), "Transform BoxCollider BoxCollider");
}

#[test]
fn an_override_disables_one_component() {
    let scene = adding(&["Light", "Light"], holder().set(13, "m_Enabled", 0), &[]);
    let details = &scene.at("Box")["componentDetails"];
    assert_eq!([&details[1]["enabled"], &details[2]["enabled"]], [true, false]);
}
