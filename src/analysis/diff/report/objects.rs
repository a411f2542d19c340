//! Changes to the hierarchy: objects and components that come, go and move.

use foldhash::HashSet;

use super::change::{Change, ChangeKind};
use crate::analysis::diff::compare::{Side, align, has_moved, in_hierarchy_order};
use crate::fields::FieldReader;
use crate::hierarchy::{Children, Component, Found, Node};
use crate::scene::BlockRole;
use crate::unity::class;
use crate::unity::keys::{self, KeyRole};

/// The comparison in progress.
pub(crate) struct ChangeReport<'s> {
    pub(crate) old: &'s Side,
    pub(crate) new: &'s Side,
    /// Of the old version and of the new.
    pub(crate) readers: [FieldReader<'s>; 2],
    /// Those not yet handed over.
    pub(crate) changes: Vec<Change>,
    folds: bool,
}

impl<'s> ChangeReport<'s> {
    pub(crate) fn new(old: &'s Side, new: &'s Side, folds: bool) -> Self {
        let readers = [old, new].map(|side| side.scene.field_reader());
        Self { old, new, readers, changes: Vec::new(), folds }
    }

    /// Compares an object of the new version, and for an instance all that is inside it.
    pub(crate) fn object(&mut self, top: Node<'s>, may_reorder: bool) {
        let (old, new) = (self.old, self.new);
        let Some(before) = old.node(top.id()) else {
            return self.one_sided(ChangeKind::Added, top);
        };
        for part in
            edited_parts([(old, before), (new, top)]).filter(|part| new.node(part.id()).is_none())
        {
            self.one_sided(ChangeKind::Removed, part);
        }
        let is_instance = new.scene.role_of(top.block()) == BlockRole::Instance;
        for after in edited_parts([(new, top), (old, before)]) {
            let Some(before) = old.node(after.id()) else {
                self.one_sided(ChangeKind::Added, after);
                continue;
            };
            let change = |kind| Change::of_object(kind, after);
            if before.name() != after.name() {
                self.changes.push(change(ChangeKind::Renamed).between(before.name(), after.name()));
            }
            if has_moved(before, after) {
                self.changes.push(change(ChangeKind::Moved).between(before.path(), after.path()));
            }
            if share_lists(before, after) {
                continue;
            }
            // Before Unity 2022.2, the components added to an instance are in the file's order.
            self.components(before, after, may_reorder || !is_instance);
            if may_reorder {
                self.order(before.children(), after.children());
            }
        }
    }

    /// Reports an object that was added or removed.
    pub(crate) fn one_sided(&mut self, kind: ChangeKind, node: Node<'s>) {
        let other = if kind == ChangeKind::Added { self.old } else { self.new };
        let is_lone = |node: &Node<'_>| other.node(node.id()).is_none();
        if self.folds && node.parent().as_ref().is_some_and(is_lone) {
            return;
        }
        let mut note = match node.prefab() {
            Some(prefab) => format!("instance of {prefab}"),
            // Every object has a transform, which comes first.
            None => node.components().skip(1).map(Component::name).collect::<Vec<_>>().join(", "),
        };
        if self.folds {
            let gap = if note.is_empty() { "" } else { "; " };
            match descend(node, is_lone).count() - 1 {
                0 => {}
                1 => note += &format!("{gap}1 object below"),
                below => note += &format!("{gap}{below} objects below"),
            }
        }
        let note = Some(note).filter(|note| !note.is_empty());
        self.changes.push(Change { note, ..Change::of_object(kind, node) });
    }

    /// Reports the siblings that were dragged to another position.
    pub(crate) fn order(&mut self, old: Children<'s>, new: Children<'s>) {
        if have_same_ids(old.clone(), new.clone()) {
            return;
        }
        for (from, to) in align::dragged(old.map(Node::id), new.clone().map(Node::id)) {
            let change = |node| Change::of_object(ChangeKind::Reordered, node).between(from, to);
            self.changes.extend(new.clone().nth(to).map(change));
        }
    }

    fn components(&mut self, old: Node<'s>, new: Node<'s>, may_reorder: bool) {
        if have_same_components(old, new) {
            return;
        }
        let ids = |node: Node<'s>| node.components().map(Component::id);
        for (kind, own, other) in [(ChangeKind::Removed, old, new), (ChangeKind::Added, new, old)] {
            let known: HashSet<_> = ids(other).collect();
            let lone = own.components().filter(|component| !known.contains(&component.id()));
            let change =
                |lone| Change { path: Some(new.path()), ..Change::of_component(kind, lone) };
            self.changes.extend(lone.map(change));
        }
        if !may_reorder {
            return;
        }
        let components: Vec<_> = new.components().collect();
        self.changes.extend(align::dragged(ids(old), ids(new)).into_iter().map(|(from, to)| {
            Change::of_component(ChangeKind::Reordered, components[to]).between(from, to)
        }));
    }
}

/// An object, and if it is an instance the objects of its source that can be told by their IDs.
pub(crate) fn parts<'s>(side: &'s Side, top: Node<'s>) -> impl Iterator<Item = Node<'s>> {
    let inside = descend(top, move |node| top.prefab().is_some() && node.is_inner());
    inside.filter(move |&part| side.node(part.id()) == Some(part))
}

/// Those [parts] of the first version of an object that may differ from the second. Instances of
/// one source differ only where one of them edits it.
pub(crate) fn edited_parts<'s>(
    [(side, top), (other, twin)]: [(&'s Side, Node<'s>); 2],
) -> impl Iterator<Item = Node<'s>> {
    if top.source().zip(twin.source()).is_none_or(|(one, two)| !std::ptr::eq(one, two)) {
        return parts(side, top).collect::<Vec<_>>().into_iter();
    }
    let ids: HashSet<_> = top.edited_parts().chain(twin.edited_parts()).collect();
    let is_lone = |node: Node<'_>| other.node(node.id()).is_none();
    let edited = ids.into_iter().filter_map(|id| side.node(id)).flat_map(|part| {
        // What the other version removes takes its subtree along.
        let is_top = is_lone(part) && !part.parent().is_some_and(is_lone);
        let below = is_top.then(|| descend(part, |node| node.is_inner()).skip(1));
        [part].into_iter().chain(below.into_iter().flatten())
    });
    let edited = edited.filter(|&part| side.node(part.id()) == Some(part));
    [vec![top], in_hierarchy_order(edited, Some(top))].concat().into_iter()
}

/// Whether two versions of an object take their children and components from one source.
pub(crate) fn share_lists(old: Node<'_>, new: Node<'_>) -> bool {
    old.unedited_lists().is_some_and(|lists| Some(lists) == new.unedited_lists())
}

/// Walks down from `top`, through the children that `enters` accepts.
fn descend<'s>(
    top: Node<'s>,
    enters: impl Fn(&Node<'s>) -> bool,
) -> impl Iterator<Item = Node<'s>> {
    let mut stack = vec![top];
    std::iter::from_fn(move || {
        let (node, len) = (stack.pop()?, stack.len());
        stack.extend(node.children().filter(&enters));
        stack[len..].reverse();
        Some(node)
    })
}

/// Whether a node has another position, if only because siblings came or went.
pub(crate) fn has_shifted(old: Node<'_>, new: Node<'_>) -> bool {
    has_moved(old, new) || old.sibling_index() != new.sibling_index()
}

pub(crate) fn have_same_ids(old: Children<'_>, new: Children<'_>) -> bool {
    old.len() == new.len() && old.map(Node::id).eq(new.map(Node::id))
}

pub(crate) fn have_same_components(old: Node<'_>, new: Node<'_>) -> bool {
    old.components().map(Component::id).eq(new.components().map(Component::id))
}

/// Whether a change to this field of an object or a component shows as one to the hierarchy.
pub(crate) fn is_implied(key: &str, versions: (Found<'_>, Found<'_>)) -> bool {
    let (Found { node: old, .. }, Found { node: new, component }) = versions;
    let class_id = component.map_or(class::GAME_OBJECT, Component::class_id);
    match keys::role(class_id, key) {
        Some(KeyRole::Components) => !have_same_components(old, new),
        Some(KeyRole::Owner) => old.id() != new.id(),
        Some(KeyRole::Children) => !have_same_ids(old.children(), new.children()),
        Some(KeyRole::Parent) => has_moved(old, new),
        Some(KeyRole::RootOrder) => has_shifted(old, new),
        _ => component.is_none() && key == "m_Name" && old.name() != new.name(),
    }
}
