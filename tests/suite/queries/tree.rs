use serde_json::Value;

use super::{MAIN, generated, sample};
use crate::blocks::{instance, object};
use crate::generated::generator::Shape;
use crate::support::Project;

fn objects_in(lines: &[Value]) -> u64 {
    lines
        .iter()
        .map(|line| line["count"].as_u64().unwrap() + line["omittedBelow"].as_u64().unwrap())
        .sum()
}

#[test]
fn root_and_depth_say_what_they_leave_out() {
    let args = ["tree", MAIN, "--expand", "--root", "Street/Lamp", "--depth", "1"];
    let expected = "Lamp  <Lamp.prefab>  [BoxCollider, Rigidbody]\n\
                    ├ Pole  [MeshFilter, MeshRenderer]\n└ Arm  (+2 below)\n";
    assert_eq!(sample().run(args).exits(0).stdout, expected);
    sample().run(["tree", MAIN, "--root", "Street/Lamp/Arm"]).exits(2).says("--expand");
}

#[test]
fn like_siblings_are_folded_and_an_odd_one_is_not() {
    let project = Project::new();
    project.yaml("Tree.prefab", &[&object(100, "Tree")]);
    let tree = |at: i64| {
        let tree =
            instance(10 + at, "Tree.prefab").under(2).set(100, "m_Name", format!("Tree ({at})"));
        if at == 4000 { tree.set(100, "m_IsActive", 0) } else { tree }.to_string()
    };
    project.yaml("S.unity", &[&object(1, "Wood"), &(0..=4000).map(tree).collect::<String>()]);
    let text = project.run(["tree", "Assets/S.unity", "--max-lines", "10"]).exits(0).stdout;
    assert_eq!(
        text,
        "Wood\n├ Tree ×4,000  <Tree.prefab>\n└ Tree (4000) (inactive)  <Tree.prefab>\n"
    );
}

#[test]
fn any_budget_is_kept_and_accounts_for_every_object() {
    for shape in Shape::ALL {
        let project = generated(shape, 150_000);
        for view in [&[][..], &["--expand"]] {
            let lines = |more: &[&str]| {
                let args =
                    [&["tree", "Assets/Scene.unity", "--format", "ndjson"], view, more].concat();
                project.run(args).exits(0).lines()
            };
            let all = lines(&[]).len() as u64;
            assert_eq!(objects_in(&lines(&["--depth", "1"])), all);
            for budget in [1, 2, 7, 40] {
                let shown = lines(&["--max-lines", &budget.to_string()]);
                assert!(shown.len() <= budget, "{shape:?} {budget}");
                assert_eq!(objects_in(&shown), all, "{shape:?} {budget}");
            }
        }
    }
}

#[test]
fn a_deep_chain_gives_short_lines() {
    let project = Project::new();
    let link =
        |at: i64| object(10 * at, "Link").under(if at == 1 { 0 } else { 10 * at - 9 }).to_string();
    project.yaml("S.unity", &[&(1..=5000).map(link).collect::<String>()]);
    let text = project.run(["tree", "Assets/S.unity"]).exits(0).stdout;
    assert!(text.ends_with("└ (depth 4999) Link\n") && text.lines().all(|line| line.len() < 100));
    assert!(
        project.run(["stats", "Assets/S.unity", "--top", "30"]).exits(0).stdout.contains("5,000")
    );
}
