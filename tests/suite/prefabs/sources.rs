//! Sources that are missing, damaged or contain themselves.

use serde_json::json;

use super::{load, row};
use crate::blocks::{instance, nested, object};
use crate::support::{Project, guid};

/// Writes a prefab whose root has an instance of `inner` as its only child.
fn wrap(project: &Project, name: &str, inner: &str) {
    let inner = instance(1000, inner).under(11).transform(nested(1000, 11), 11);
    project.yaml(name, &[&object(10, "Root").children(&[nested(1000, 11)]), &inner]);
}

#[test]
fn a_missing_prefab_stays_an_instance_and_gets_no_placeholder() {
    let holder = instance(7, "Gone.prefab").set(10, "m_Name", "Lamp").transform(8, 21);
    let scene = load(&Project::new(), &[&holder, &object(100, "X").under(8).order(0)]);
    let found = [scene.tree(), scene.attached(), scene.codes()];
    assert_eq!(found, ["Lamp(X)", "X@null", "missing-prefab"]);
    assert_eq!(scene.at("Lamp")["kind"], "prefabInstance");
    assert_eq!(scene.at("Lamp")["prefab"], json!({"guid": guid("Gone.prefab"), "path": null}));
}

#[test]
fn two_name_overrides_do_not_name_a_missing_prefab() {
    let holder = instance(7, "Gone.prefab").set(10, "m_Name", "One").set(20, "m_Name", "Other");
    assert_eq!(load(&Project::new(), &[&holder]).instance()["name"], "");
}

#[test]
fn a_missing_nested_prefab_costs_only_its_own_objects() {
    let project = Project::new();
    wrap(&project, "Outer.prefab", "Gone.prefab");
    let holder = instance(7, "Outer.prefab").transform(8, 11).transform(9, nested(1000, 21));
    let (known, unknown) = (object(100, "X").under(8).order(1), object(110, "Y").under(9).order(0));
    let scene = load(&project, &[&holder, &unknown, &known]);
    assert_eq!(scene.attached(), "X@1 Y@null");
    assert_eq!(scene.at("Outer")["children"][0]["kind"], "prefabInstance");
    let warning = &scene.expanded["diagnostics"][0];
    assert_eq!([&warning["code"], &warning["file"]], ["missing-prefab", "Assets/Outer.prefab"]);
}

#[test]
fn a_source_with_a_merge_conflict_is_unreadable() {
    let project = row();
    let conflict = "<<<<<<< ours\n  m_Name: A\n=======\n  m_Name: D\n>>>>>>> theirs\n";
    let sound = std::fs::read_to_string(project.path("Assets/Row.prefab")).unwrap();
    project.write("Assets/Row.prefab", sound.replace("  m_Name: A\n", conflict));
    let scene = load(&project, &[&instance(7, "Row.prefab")]);
    assert_eq!(scene.expanded["roots"][0]["kind"], "prefabInstance");
    assert_eq!(scene.codes(), "unreadable-prefab");
}

#[test]
fn a_prefab_that_contains_itself_is_damaged() {
    let project = Project::new();
    wrap(&project, "Loop.prefab", "Loop.prefab");
    let found = project.run(["hierarchy", "Assets/Loop.prefab", "--expand"]).exits(1).json();
    assert_eq!(found["diagnostics"][0]["code"], "prefab-cycle");
    let inner = &found["roots"][0]["children"][0];
    assert_eq!((&inner["kind"], &inner["children"]), (&json!("prefabInstance"), &json!([])));
}

#[test]
fn a_cycle_among_sources_is_a_warning_and_spares_other_instances() {
    let project = row();
    wrap(&project, "Hen.prefab", "Egg.prefab");
    project.yaml("Egg.prefab", &[&instance(2000, "Hen.prefab")]);
    let scene = load(&project, &[&instance(7, "Hen.prefab"), &instance(8, "Row.prefab")]);
    assert!(scene.codes().split(' ').all(|code| code == "prefab-cycle"), "{}", scene.codes());
    assert!(scene.tree().ends_with(" Row(A B(Leaf) C)"), "{}", scene.tree());
}

#[test]
fn an_expansion_past_the_limit_is_refused_before_any_output() {
    let project = row();
    project.yaml("Main.unity", &[&instance(7, "Row.prefab"), &instance(8, "Row.prefab")]);
    let expand = |limit| project.run(["hierarchy", "Assets/Main.unity", "--expand", limit]);
    assert_eq!(expand("--max-objects=9").exits(2).says("raise --max-objects").stdout, "");
    expand("--max-objects=20").exits(0);
}
