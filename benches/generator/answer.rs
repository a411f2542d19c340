//! The hierarchy that a plan stands for, by Unity's rules for instances.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::helpers::put;
use super::types::{Body, Instance, Node, Part, Plan, Project};

/// What a reader must find in a generated scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Answer {
    pub blocks: Blocks,
    pub collapsed: Tree,
    pub expanded: Tree,
}

/// A summary of a file's blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blocks {
    pub count: u64,
    /// How many `fileID` keys their fields have.
    pub references: u64,
    /// Of each block's ID and class ID, in order.
    pub digest: u64,
}

/// A summary of a hierarchy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tree {
    pub nodes: u64,
    pub instances: u64,
    pub components: u64,
    /// Of each [`Row`], parents first.
    pub digest: u64,
}

impl Blocks {
    pub fn add(&mut self, id: i64, class_id: u32) {
        let words = [self.digest, id as u64, class_id.into()].map(u64::to_le_bytes);
        self.digest = xxhash_rust::xxh3::xxh3_64(words.as_flattened());
        self.count += 1;
    }
}

/// What the answer says of one node.
pub(super) struct Row<'a> {
    pub depth: usize,
    pub id: &'a dyn Display,
    pub name: &'a dyn Display,
    pub active: bool,
    pub is_instance: bool,
    pub deep_sibling_index: Option<&'a str>,
}

#[derive(Default)]
pub(super) struct Tally {
    tree: Tree,
    hasher: Xxh3,
    line: String,
}

impl Tally {
    pub fn add<'a>(&mut self, row: Row<'_>, components: impl Iterator<Item = &'a str>) {
        let Row { depth, id, name, active, is_instance, deep_sibling_index: deep } = row;
        put!(self.line, "\n{depth}\t{id}\t{name}\t{active}\t{is_instance}\t{}", deep.unwrap_or(""));
        for component in components {
            self.line.extend(["\t", component]);
            self.tree.components += 1;
        }
        self.hasher.update(self.line.as_bytes());
        self.line.clear();
        self.tree.nodes += 1;
        self.tree.instances += u64::from(is_instance);
    }

    pub fn finish(self) -> Tree {
        Tree { digest: self.hasher.digest(), ..self.tree }
    }
}

/// The ID that an object of a source has in a prefab that instantiates it.
pub(super) fn nested_id(instance: i64, in_source: i64) -> i64 {
    (instance ^ in_source) & i64::MAX
}

/// A GameObject of the file, or the numbered part of an instance.
#[derive(Clone, Copy)]
struct Place<'a>(&'a Node, u32);

#[derive(Clone, Copy)]
struct Loaded<'a> {
    project: &'a Project,
    plan: &'a Plan,
}

/// The objects of a prefab, parents first.
pub(super) fn parts(project: &Project, plan: &Plan) -> Vec<Part> {
    let mut parts = Vec::new();
    Loaded { project, plan }.flatten(Place(plan.node(0), 0), &mut parts);
    parts
}

pub(super) fn tree(project: &Project, plan: &Plan, expand: bool) -> Tree {
    let (loaded, mut tally) = (Loaded { project, plan }, Tally::default());
    for root in plan.roots.iter().map(|&root| plan.node(root)) {
        match expand {
            true => loaded.expanded(Place(root, 0), 0, &mut tally),
            false => loaded.collapsed(root, 0, None, &mut tally),
        }
    }
    tally.finish()
}

impl<'a> Loaded<'a> {
    fn part(self, Place(node, at): Place<'a>) -> Part {
        match &node.body {
            Body::Object { active, components } => Part {
                id: node.id,
                name: node.name,
                active: *active,
                components: (node.id + 1..).zip(components.iter().copied()).collect(),
                children: Vec::new(),
            },
            Body::Instance(instance) => self.overridden(node, instance, at),
        }
    }

    fn overridden(self, node: &Node, instance: &Instance, at: u32) -> Part {
        let source = instance.part(self.project, at);
        let renamed = instance.renamed.filter(|new| new.0 == at).map_or(source.name, |new| new.1);
        let toggle = instance.toggles.iter().find(|toggle| toggle.0 == at);
        let kept = source.components.iter().filter(|kept| Some(kept.0) != instance.removed);
        let kept = kept.map(|&(id, class)| (nested_id(node.id, id), class));
        let added = instance.added.filter(|added| added.0 == at);
        Part {
            id: nested_id(node.id, source.id),
            name: if at == 0 { node.name } else { renamed },
            active: toggle.map_or(source.active, |toggle| toggle.1),
            components: kept.chain(added.map(|added| (node.id + 1, added.1))).collect(),
            children: Vec::new(),
        }
    }

    fn children(self, Place(node, at): Place<'a>) -> Vec<Place<'a>> {
        let inner = node.instance().map(|instance| &instance.part(self.project, at).children);
        let mut all: Vec<_> = inner.into_iter().flatten().map(|&part| Place(node, part)).collect();
        let own = node.children.iter().map(|&child| self.plan.node(child));
        for child in own.filter(|child| child.parent_part == at) {
            all.insert(child.position as usize, Place(child, 0));
        }
        all
    }

    fn flatten(self, place: Place<'a>, parts: &mut Vec<Part>) -> u32 {
        let at = parts.len();
        parts.push(self.part(place));
        let children = self.children(place).into_iter().map(|child| self.flatten(child, parts));
        parts[at].children = children.collect();
        at as u32
    }

    fn expanded(self, place: Place<'a>, depth: usize, tally: &mut Tally) {
        let (Place(node, at), Part { name, active, components, .. }) = (place, self.part(place));
        let id = match node.instance().filter(|_| at > 0) {
            Some(instance) => format!("{}/{}", node.id, instance.part(self.project, at).id),
            None => node.id.to_string(),
        };
        let (id, name) = (&id, &name);
        let row = Row { depth, id, name, active, is_instance: false, deep_sibling_index: None };
        tally.add(row, components.iter().map(|component| component.1.name(self.project)));
        self.children(place).into_iter().for_each(|child| self.expanded(child, depth + 1, tally));
    }

    fn collapsed(self, node: &'a Node, depth: usize, deep: Option<&str>, tally: &mut Tally) {
        let (id, Part { name, active, components, .. }) = (&node.id, self.part(Place(node, 0)));
        let is_instance = node.instance().is_some();
        let row = Row { depth, id, name: &name, active, is_instance, deep_sibling_index: deep };
        if let Some(instance) = node.instance() {
            tally.add(row, instance.added.iter().map(|added| added.1.name(self.project)));
            if !node.children.is_empty() {
                self.attached(Place(node, 0), depth + 1, "", tally);
            }
        } else {
            tally.add(row, components.iter().map(|component| component.1.name(self.project)));
            for &child in &node.children {
                self.collapsed(self.plan.node(child), depth + 1, None, tally);
            }
        }
    }

    /// Adds what the file hangs at or below a part of an instance, which `prefix` leads to.
    fn attached(self, place: Place<'a>, depth: usize, prefix: &str, tally: &mut Tally) {
        for (position, child) in self.children(place).into_iter().enumerate() {
            if child.0.id == place.0.id {
                self.attached(child, depth, &format!("{prefix}{position}-"), tally);
            } else {
                self.collapsed(child.0, depth, Some(&format!("{prefix}{position}")), tally);
            }
        }
    }
}
