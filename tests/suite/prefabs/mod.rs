//! How instances are resolved: one test for each rule of `docs/prefabs.md`.

mod components;
mod ids;
mod legacy;
mod models;
mod order;
mod overrides;
mod sources;
mod values;
mod world;

use std::fmt::Display;

use serde_json::Value;

use crate::blocks::object;
use crate::support::Project;

/// A project with `Row.prefab`. Its root is 10, with the children A (20), B (30) and C (40), and
/// B has the child Leaf (50).
fn row() -> Project {
    let project = Project::new();
    project.yaml(
        "Row.prefab",
        &[
            &object(10, "Row").children(&[21, 31, 41]),
            &object(20, "A").under(11).order(0),
            &object(30, "B").under(11).order(1).children(&[51]),
            &object(40, "C").under(11).order(2),
            &object(50, "Leaf").under(31).order(0),
        ],
    );
    project
}

/// The hierarchy of one scene, in both views.
struct Loaded {
    collapsed: Value,
    expanded: Value,
}

/// Loads a scene that is sound itself, whatever its sources are.
#[track_caller]
fn load(project: &Project, blocks: &[&dyn Display]) -> Loaded {
    project.yaml("Main.unity", blocks);
    let args = ["hierarchy", "Assets/Main.unity", "--details", "--expand"];
    let [collapsed, expanded] = [3, 4].map(|count| project.run(&args[..count]).exits(0).json());
    assert_eq!(collapsed["diagnostics"], expanded["diagnostics"]);
    Loaded { collapsed, expanded }
}

impl Loaded {
    /// The expanded roots, as `Root(Child Child(Grandchild)) Root`.
    fn tree(&self) -> String {
        outline(&self.expanded["roots"])
    }

    /// The expanded object at `path`.
    #[track_caller]
    fn at(&self, path: &str) -> &Value {
        path.split('/').enumerate().fold(&self.expanded, |above, (depth, name)| {
            let mut nodes = items(&above[if depth == 0 { "roots" } else { "children" }]);
            nodes.find(|node| node["name"] == name).unwrap_or_else(|| panic!("no {path}: {above}"))
        })
    }

    /// The first root, collapsed.
    fn instance(&self) -> &Value {
        &self.collapsed["roots"][0]
    }

    /// What hangs in that instance, each with its deep sibling index: `X@0-1 Y@null`.
    fn attached(&self) -> String {
        joined(&self.instance()["children"], |child| {
            format!("{}@{}", text(&child["name"]), text(&child["deepSiblingIndex"]))
        })
    }

    #[track_caller]
    fn components(&self, path: &str) -> String {
        joined(&self.at(path)["components"], text)
    }

    fn codes(&self) -> String {
        joined(&self.expanded["diagnostics"], |found| text(&found["code"]))
    }
}

fn outline(nodes: &Value) -> String {
    joined(nodes, |node| match outline(&node["children"]).as_str() {
        "" => text(&node["name"]),
        below => format!("{}({below})", text(&node["name"])),
    })
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().unwrap().iter()
}

fn joined(array: &Value, show: impl Fn(&Value) -> String) -> String {
    items(array).map(show).collect::<Vec<_>>().join(" ")
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
