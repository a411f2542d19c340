//! The IDs of objects inside instances, and deep sibling indexes through them.

use super::{load, row};
use crate::blocks::{instance, nested, object};

#[test]
fn a_nested_id_is_the_xor_of_instance_and_source_at_each_level() {
    let project = row();
    project.yaml("Inner.prefab", &[&instance(0x100, "Row.prefab")]);
    project.yaml("Outer.prefab", &[&instance(0x1100, "Inner.prefab")]);
    let scene = load(&project, &[&instance(7, "Outer.prefab").set(0x1000 + 50, "m_Name", "Found")]);
    assert_eq!(scene.tree(), "Outer(A B(Found) C)");
    assert_eq!(scene.at("Outer")["id"], "7");
    assert_eq!(scene.at("Outer/B/Found")["id"], "7/4146");
}

#[test]
fn a_nested_id_loses_its_sign_bit() {
    let project = row();
    let part = object(-8, "Part").under(11);
    project.yaml("Base.prefab", &[&object(10, "Base").children(&[-7]), &part]);
    project.yaml("Variant.prefab", &[&instance(1, "Base.prefab")]);
    let renamed = instance(7, "Variant.prefab").set(i64::MAX - 6, "m_Name", "Masked");
    let scene = load(&project, &[&renamed.set(-8 ^ 1, "m_Name", "Unmasked")]);
    assert_eq!(scene.tree(), "Variant(Masked)");
}

#[test]
fn a_stripped_block_of_a_scene_is_resolved_by_its_links() {
    // By arithmetic, this ID would stand for A.
    let anchor = nested(1000, 21);
    let holder = instance(1000, "Row.prefab").transform(anchor, 41);
    let scene = load(&row(), &[&holder, &object(100, "X").under(anchor).order(0)]);
    assert_eq!(scene.tree(), "Row(A B(Leaf) C(X))");
}

#[test]
fn a_stripped_block_of_a_prefab_that_breaks_the_rule_gives_a_second_id() {
    let project = row();
    project.yaml("Variant.prefab", &[&instance(1000, "Row.prefab").game_object(5, 20)]);
    for id in [5, nested(1000, 20)] {
        let scene = load(&project, &[&instance(7, "Variant.prefab").set(id, "m_Name", "Found")]);
        assert_eq!(scene.tree(), "Variant(Found B(Leaf) C)");
    }
}

#[test]
fn two_instances_of_one_source_keep_their_objects_apart() {
    let project = row();
    let half = |id| instance(id, "Row.prefab").under(11).transform(nested(id, 11), 11);
    let pair = object(10, "Pair").children(&[nested(1000, 11), nested(2000, 11)]);
    project.yaml("Pair.prefab", &[&pair, &half(1000), &half(2000)]);
    let scene = load(&project, &[&instance(7, "Pair.prefab").remove_object(nested(2000, 30))]);
    assert_eq!(scene.tree(), "Pair(Row(A B(Leaf) C) Row(A C))");
}

#[test]
fn a_deep_index_passes_through_nested_prefabs() {
    let project = row();
    let inner = instance(1000, "Row.prefab").under(11).transform(nested(1000, 11), 11);
    let shelf = object(10, "Shelf").children(&[21, 31, nested(1000, 11)]);
    let [first, second] = [20, 30].map(|id| object(id, "Board").under(11));
    project.yaml("Shelf.prefab", &[&inner, &shelf, &first, &second]);
    let holder = instance(7, "Shelf.prefab").transform(8, nested(1000, 51));
    let scene = load(&project, &[&holder, &object(100, "X").under(8).order(0)]);
    assert_eq!(scene.attached(), "X@2-1-0-0");
}

#[test]
fn a_deep_index_counts_what_variants_add_and_remove() {
    let project = row();
    let (root, leaf) = (nested(1000, 11), nested(nested(1000, 51), 2000));
    let first = instance(1000, "Row.prefab").transform(root, 11);
    let first = first.add_object(11, 0, 101).add_object(11, 0, 111);
    let added = [100, 110].map(|id| object(id, "Added").under(root));
    project.yaml("First.prefab", &[&first, &added[0], &added[1]]);
    project
        .yaml("Second.prefab", &[&instance(2000, "First.prefab").remove_object(nested(1000, 20))]);
    let holder = instance(7, "Second.prefab").transform(8, leaf).transform(9, nested(2000, 101));
    let [x, y] = [(200, "X", 8), (210, "Y", 9)].map(|(id, name, at)| object(id, name).under(at));
    let scene = load(&project, &[&holder, &x, &y]);
    assert_eq!(scene.tree(), "Second(Added Added(Y) B(Leaf(X)) C)");
    assert_eq!(scene.attached(), "Y@1-0 X@2-0-0");
}

#[test]
fn a_deep_index_counts_what_the_scene_adds_and_sorts_by_number() {
    let mut holder = instance(7, "Row.prefab").transform(8, 11).transform(9, 21);
    let mut blocks = object(300, "OnA").under(9).to_string();
    for id in (100..200).step_by(10) {
        holder = holder.add_object(11, if id < 190 { -1 } else { 0 }, id + 1);
        blocks += &object(id, "X").under(8).to_string();
    }
    let scene = load(&row(), &[&holder.add_object(21, -1, 301), &blocks]);
    assert_eq!(scene.attached(), "X@0 OnA@1-0 X@4 X@5 X@6 X@7 X@8 X@9 X@10 X@11 X@12");
}

#[test]
fn nested_ids_that_clash_are_reported() {
    let project = row();
    let warnings = |second: i64| {
        let rows = [4096, second].map(|id| instance(id, "Row.prefab").under(2));
        project.yaml("Pair.prefab", &[&object(1, "Pair"), &rows[0], &rows[1]]);
        let scene = project.yaml("S.unity", &[&instance(7, "Pair.prefab")]);
        let scene = sceneskim::Scene::open(scene).unwrap();
        scene.diagnostics().iter().map(|found| found.code).collect::<Vec<_>>()
    };
    assert_eq!(warnings(8192), []);
    assert_eq!(warnings(4096 ^ 20 ^ 30), [sceneskim::Code::DuplicateId]);
    assert!(project.run(["check", "Assets"]).exits(1).stdout.contains("error[duplicate-id]"));
}
