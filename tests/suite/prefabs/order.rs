//! The order of siblings and of roots.

use super::{Loaded, load, outline, row};
use crate::blocks::{Instance, instance, object, scene_roots};
use crate::support::Project;

/// An instance of `Row.prefab` whose root has the stripped transform 8.
fn holder() -> Instance {
    instance(7, "Row.prefab").transform(8, 11)
}

/// Adds X (100), Y (110) and Z (120) to the holder's root, as many as there are `m_RootOrder`s.
fn with_children(holder: Instance, orders: &[i32]) -> Loaded {
    let children = [(100, "X"), (110, "Y"), (120, "Z")].into_iter().zip(orders);
    let children =
        children.map(|((id, name), &at)| object(id, name).under(8).order(at).to_string());
    load(&row(), &[&holder, &children.collect::<String>()])
}

#[test]
fn an_ordinary_parent_orders_by_its_list_and_not_by_root_order() {
    let scene = load(
        &row(),
        &[
            &object(100, "Top").children(&[121, 8, 111]),
            &object(110, "X").under(101).order(0),
            &object(120, "Y").under(101).order(1),
            &holder().under(101).set(11, "m_RootOrder", 2),
        ],
    );
    assert_eq!(scene.tree(), "Top(Y Row(A B(Leaf) C) X)");
}

#[test]
fn old_additions_go_by_root_order_and_not_by_the_file() {
    let scene = with_children(holder(), &[5, 3, 4]);
    assert_eq!(scene.tree(), "Row(A B(Leaf) C Y Z X)");
    assert_eq!(scene.attached(), "Y@3 Z@4 X@5");
}

#[test]
fn an_old_addition_goes_before_the_child_that_has_its_index() {
    assert_eq!(with_children(holder(), &[1]).tree(), "Row(A X B(Leaf) C)");
}

#[test]
fn an_old_addition_past_the_end_is_appended() {
    assert_eq!(with_children(holder(), &[90, 40]).attached(), "Y@3 X@4");
}

#[test]
fn root_order_overrides_move_inner_objects() {
    let scene = with_children(holder().set(21, "m_RootOrder", 2), &[]);
    assert_eq!(scene.tree(), "Row(B(Leaf) C A)");
}

#[test]
fn moves_and_old_additions_are_inserted_smallest_index_first() {
    let moved = holder().set(21, "m_RootOrder", 2).set(41, "m_RootOrder", 0);
    assert_eq!(with_children(moved, &[1]).tree(), "Row(C X A B(Leaf))");
}

#[test]
fn on_a_tie_an_old_addition_comes_before_a_moved_object() {
    let scene = with_children(holder().set(41, "m_RootOrder", 1), &[1]);
    assert_eq!(scene.tree(), "Row(A X C B(Leaf))");
}

#[test]
fn an_attached_instance_goes_by_its_root_order_override() {
    let inner = instance(9, "Row.prefab").under(8).set(11, "m_RootOrder", 2);
    assert_eq!(load(&row(), &[&holder(), &inner]).attached(), "Row@2");
}

#[test]
fn an_attached_instance_whose_root_order_override_is_stale_goes_first() {
    let inner = instance(9, "Row.prefab").under(8).set(999, "m_RootOrder", 2);
    assert_eq!(load(&row(), &[&holder(), &inner]).attached(), "Row@0");
}

#[test]
fn listed_additions_are_appended_in_list_order() {
    let listed = holder().add_object(11, -1, 111).add_object(11, -1, 121).add_object(11, -1, 101);
    assert_eq!(with_children(listed, &[0, 1, 2]).tree(), "Row(A B(Leaf) C Y Z X)");
}

#[test]
fn an_insert_index_counts_earlier_additions() {
    let scene = with_children(holder().add_object(11, 0, 101).add_object(11, 2, 111), &[-1, -1]);
    assert_eq!(scene.tree(), "Row(X A Y B(Leaf) C)");
    assert_eq!(scene.attached(), "X@0 Y@2");
}

#[test]
fn objects_are_removed_before_others_are_inserted() {
    let scene = with_children(holder().remove_object(20).add_object(11, 1, 101), &[-1]);
    assert_eq!(scene.tree(), "Row(B(Leaf) X C)");
}

#[test]
fn a_listed_instance_is_named_by_its_stripped_root() {
    let inner = instance(9, "Row.prefab").under(8).transform(6, 11).set(11, "m_RootOrder", 3);
    assert_eq!(load(&row(), &[&holder().add_object(11, 1, 6), &inner]).attached(), "Row@1");
}

#[test]
fn each_instance_is_read_by_the_lists_that_it_holds() {
    let project = row();
    let child = |id, name, father| object(id, name).under(father).order(0);
    let newer = instance(9, "Row.prefab").transform(6, 11).add_object(11, -1, 111);
    let scene = load(&project, &[&holder(), &child(100, "X", 8), &newer, &child(110, "Y", 6)]);
    assert_eq!(scene.tree(), "Row(X A B(Leaf) C) Row(A B(Leaf) C Y)");
}

/// The order of X, Y, an instance and Z, which have the `m_RootOrder`s 2, none, 0 and 3.
fn roots(list: &str) -> String {
    let project = Project::new();
    project.yaml("Dot.prefab", &[&object(10, "Dot")]);
    let dot = instance(7, "Dot.prefab").set(11, "m_RootOrder", 0);
    let (x, y, z) = (object(100, "X").order(2), object(110, "Y"), object(120, "Z").order(3));
    let scene = load(&project, &[&x, &y, &dot, &z, &list]);
    assert_eq!(outline(&scene.collapsed["roots"]), scene.tree());
    scene.tree()
}

#[test]
fn scene_roots_lists_transforms_and_instances_and_beats_root_order() {
    let list = scene_roots(&[121, 111, 7, 101]);
    assert_eq!(roots(&list), "Z Y Dot X");
    assert_eq!(roots(&list.replace("m_Roots", "m_RootObjects")), "Z Y Dot X");
}

#[test]
fn a_root_that_scene_roots_omits_comes_last() {
    assert_eq!(roots(&scene_roots(&[121, 7, 111])), "Z Dot Y X");
}

#[test]
fn without_scene_roots_a_root_without_an_order_fills_the_first_gap() {
    assert_eq!(roots(""), "Dot Y X Z");
}
