//! The layouts of a player build, whose files have no type trees. Only the fields that the
//! hierarchy needs are known, and those before them.

use foldhash::HashMap;

use super::header::Version;
use super::layout::{Dialect, Layout, REST};
use super::tree::TreeNode;
use crate::unity::class;

/// Columns: class IDs or a type's name, the first version, and the fields as `name:type`. A later
/// row replaces an earlier one. `[type]` is a list, and `!` stands for padding.
const TABLE: &str = include_str!("player-layouts.tsv");

pub(super) struct PlayerLayouts {
    listed: HashMap<u32, Layout>,
    /// For the other classes: no component, an unknown class, and a component with `m_Enabled`.
    others: [Layout; 3],
}

type LayoutRows = HashMap<&'static str, &'static str>;

impl PlayerLayouts {
    pub(super) fn new(version: Version) -> Self {
        let mut rows = LayoutRows::default();
        for row in TABLE.lines() {
            let mut columns = row.split('\t');
            let [types, since, fields] = [(); 3].map(|()| columns.next().unwrap_or_default());
            if Version::parse(since) <= Some(version) {
                rows.extend(types.split(' ').map(|name| (name, fields)));
            }
        }
        let layout = |name: &'static str| {
            let mut tree = Vec::new();
            describe(&rows, "Base", name, 0, &mut tree);
            describe(&rows, "_unparsed", REST, 1, &mut tree);
            let dialect = Dialect { class_id: Some(name.parse().unwrap_or(0)), version };
            Layout::of(&tree, dialect).expect("the table describes trees")
        };
        let listed = rows.keys().filter_map(|name| Some((name.parse().ok()?, layout(name))));
        Self { listed: listed.collect(), others: ["Object", "Component", "Behaviour"].map(layout) }
    }

    pub(super) fn of(&self, class_id: u32) -> &Layout {
        let [object, unknown, behaviour] = &self.others;
        self.listed.get(&class_id).unwrap_or_else(|| match class::by_id(class_id) {
            Some(known) if known.is_component => behaviour,
            Some(_) => object,
            None => unknown,
        })
    }
}

/// Adds the nodes that the editor would have written for a field.
fn describe(
    rows: &LayoutRows,
    name: &'static str,
    written: &'static str,
    depth: usize,
    tree: &mut Vec<TreeNode<'static>>,
) {
    let type_name = written.trim_end_matches('!');
    let item = type_name.strip_prefix('[').map(|item| item.trim_end_matches(']'));
    let item = item.or((type_name == "string").then_some("char"));
    let size = match type_name {
        "bool" | "char" => 1,
        "UInt16" => 2,
        "int" | "UInt32" | "float" => 4,
        "SInt64" | "UInt64" => 8,
        _ => -1,
    };
    tree.push(TreeNode {
        depth,
        type_name: if type_name == "PPtr" { "PPtr<Object>" } else { type_name }.into(),
        name: name.into(),
        size,
        version: 1,
        is_array: type_name == "Array",
        aligns: written != type_name || item.is_some(),
    });
    if let Some(item) = item {
        describe(rows, "Array", "Array", depth + 1, tree);
        describe(rows, "size", "int", depth + 2, tree);
        describe(rows, "data", item, depth + 2, tree);
    }
    let fields = rows.get(type_name).into_iter().flat_map(|fields| fields.split(' '));
    for (name, written) in fields.filter_map(|field| field.split_once(':')) {
        describe(rows, name, written, depth + 1, tree);
    }
}
