//! Changes to the hierarchy: objects and components that come, go and move.

use foldhash::{HashMap, HashSet};

use super::change::{Change, ChangeKind};
use super::left_out::Upgrades;
use crate::analysis::diff::compare::twins::{is_unreadable, source};
use crate::analysis::diff::compare::{
    Side, align, has_moved, has_source_name, in_hierarchy_order, is_revised,
};
use crate::base::Result;
use crate::fields::FieldReader;
use crate::hierarchy::{Children, Component, Found, Node};
use crate::scene::{BlockRole, Scene};
use crate::unity::keys::{self, KeyRole};
use crate::unity::{Reference, class};

/// The comparison in progress.
pub(crate) struct ChangeReport<'s> {
    pub(crate) old: &'s Side,
    pub(crate) new: &'s Side,
    /// Of the old version and of the new.
    pub(crate) readers: [FieldReader<'s>; 2],
    /// Those of each version's rivals.
    pub(super) rival_readers: [Vec<FieldReader<'s>>; 2],
    /// Those not yet handed over.
    pub(crate) changes: Vec<Change>,
    pub(crate) upgrades: Upgrades,
    /// Whether each script that has been looked up is Unity's own.
    pub(super) scripts: HashMap<Reference, bool>,
    pub(super) folds: bool,
}

impl<'s> ChangeReport<'s> {
    pub(crate) fn new(old: &'s Side, new: &'s Side, folds: bool, upgrades: Upgrades) -> Self {
        let readers = [old, new].map(|side| side.scene.field_reader());
        let rival_readers =
            [old, new].map(|side| side.doubt.rivals.iter().map(Scene::field_reader).collect());
        Self {
            old,
            new,
            readers,
            rival_readers,
            changes: Vec::new(),
            upgrades,
            scripts: HashMap::default(),
            folds,
        }
    }

    /// Compares an object of the new version, and for an instance all that is inside it.
    /// `is_edited` says whether any of its own blocks differs.
    pub(crate) fn object(
        &mut self,
        top: Node<'s>,
        may_reorder: bool,
        is_edited: bool,
    ) -> Result<()> {
        let (old, new) = (self.old, self.new);
        let Some(before) = old.node(top.id()) else { return self.lone(ChangeKind::Added, top) };
        for part in
            edited_parts([(old, before), (new, top)]).filter(|part| new.node(part.id()).is_none())
        {
            self.one_sided(ChangeKind::Removed, part);
        }
        let is_instance = new.scene.role_of(top.block()) == BlockRole::Instance;
        // An instance that is written in full keeps the IDs of its objects.
        if source(before) != source(top) && (before.source().is_none() || top.source().is_none()) {
            self.source_changed(before, top);
        }
        for after in edited_parts([(new, top), (old, before)]) {
            let Some(before) = old.node(after.id()) else {
                self.one_sided(ChangeKind::Added, after);
                continue;
            };
            self.name_and_parent(before, after, is_edited);
            if share_lists(before, after) {
                continue;
            }
            // Before Unity 2022.2, the components added to an instance are in the file's order.
            self.components(before, after, may_reorder || !is_instance);
            if may_reorder {
                self.order(before.children(), after.children());
            }
        }
        Ok(())
    }

    pub(super) fn name_and_parent(&mut self, before: Node<'s>, after: Node<'s>, is_edited: bool) {
        let (old, new) = (self.old, self.new);
        let change = |kind| Change::of_object(kind, after);
        let is_revised = before.id() == after.id() && is_revised(before, after);
        if before.name() != after.name()
            && !(is_revised && has_source_name(before) && has_source_name(after))
        {
            let names = [old.certain_name(before), new.certain_name(after)];
            let note = doubt_note(names.map(|name| name.is_none()));
            let [was, is] = names.map(|name| name.unwrap_or("?"));
            self.changes.push(Change { note, ..change(ChangeKind::Renamed).between(was, is) });
        }
        let (from, to) = (before.parent(), after.parent());
        let lacks =
            |side: &Side, up: Option<Node<'_>>| up.is_some_and(|up| side.source_lacks(up.id(), up));
        let is_sources =
            || is_revised && after.is_inner() || !is_edited && (lacks(new, from) || lacks(old, to));
        if from.map(|up| new.own_id(up.id())) != to.map(Node::id) && !is_sources() {
            self.changes.push(change(ChangeKind::Moved).between(before.path(), after.path()));
        }
    }

    /// Reports an object that was added or removed.
    pub(super) fn one_sided(&mut self, kind: ChangeKind, node: Node<'s>) {
        let (own, other) =
            if kind == ChangeKind::Added { (self.new, self.old) } else { (self.old, self.new) };
        let is_lone = |node: &Node<'_>| other.twin(*node).is_none();
        // What came or went with a source is not told, and so stands for nothing below it.
        let is_told = |node: Node<'_>| !own.is_unseen(node) && !other.source_lacks(node.id(), node);
        if !is_told(node)
            || self.folds && node.parent().is_some_and(|up| is_lone(&up) && is_told(up))
        {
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
        let before = old.clone().map(|node| self.new.own_id(node.id()));
        let dragged = align::dragged(before, new.clone().map(Node::id));
        let mut is_shuffled = None;
        for (from, to) in dragged {
            let Some((before, after)) = old.clone().nth(from).zip(new.clone().nth(to)) else {
                continue;
            };
            let inner = |all: &Children<'s>| all.clone().filter(|it| it.is_inner()).map(Node::id);
            let shuffled = || !align::dragged(inner(&old), inner(&new)).is_empty();
            // A file cannot put the objects of a source in another order.
            if !(after.is_inner()
                && is_revised(before, after)
                && *is_shuffled.get_or_insert_with(shuffled))
            {
                self.changes
                    .push(Change::of_object(ChangeKind::Reordered, after).between(from, to));
            }
        }
    }

    pub(super) fn components(&mut self, old: Node<'s>, new: Node<'s>, may_reorder: bool) {
        if have_same_components(old, new) {
            return;
        }
        // An ID may pass to a component of another class.
        let key = |it: Component<'s>| (self.new.own_id(it.id()), it.class_id());
        let keys = |node: Node<'s>| node.components().map(key);
        let mut changes = Vec::new();
        for (kind, own, other, side) in
            [(ChangeKind::Removed, old, new, self.new), (ChangeKind::Added, new, old, self.old)]
        {
            let known: HashSet<_> = keys(other).collect();
            let is_unseen = old.id() != new.id() && is_unreadable(other);
            let lone = own.components().filter(|&it| {
                !known.contains(&key(it)) && !is_unseen && !side.source_lacks(it.id(), own)
            });
            let change =
                |lone| Change { path: Some(new.path()), ..Change::of_component(kind, lone) };
            changes.extend(lone.map(change));
        }
        if may_reorder {
            let components: Vec<_> = new.components().collect();
            let inner = |node| keys(node).filter(|(id, _)| id.in_source.is_some());
            let is_shuffled =
                is_revised(old, new) && !align::dragged(inner(old), inner(new)).is_empty();
            let dragged = align::dragged(keys(old), keys(new)).into_iter();
            let own = dragged.filter(|&(_, to)| !is_shuffled || components[to].block().is_some());
            changes.extend(own.map(|(from, to)| {
                Change::of_component(ChangeKind::Reordered, components[to]).between(from, to)
            }));
        }
        self.changes.append(&mut changes);
    }
}

/// What to say if the old or the new value depends on a prefab whose version is in doubt.
pub(super) fn doubt_note(are_unknown: [bool; 2]) -> Option<String> {
    let which = match are_unknown {
        [false, false] => return None,
        [true, false] => "the old value is",
        [false, true] => "the new value is",
        [true, true] => "parts of both values are",
    };
    Some(format!("{which} not known, since git does not tell the prefab's version"))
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
    if top.source().zip(twin.source()).is_none_or(|(one, two)| one.guid() != two.guid()) {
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
    let key = |component: Component<'_>| (component.id(), component.class_id());
    old.components().map(key).eq(new.components().map(key))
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
