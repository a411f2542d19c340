//! Finding an object again after it has become an instance, or has been unpacked from one.
//!
//! Either gives it and all that is in it other IDs. Unity may leave stripped blocks under the old
//! ones, which is proof. Without those, the names must tell.

use std::collections::VecDeque;
use std::hash::Hash;

use foldhash::HashMap;

use super::pairs::Pair;
use super::side::{Side, Twins};
use crate::hierarchy::{Component, Found, Node, NodeKind, Prefab};
use crate::scene::BlockRole;
use crate::unity::{FileId, Guid, ObjectId};

/// Each array has the old version and the new.
struct Matcher<'s> {
    sides: [&'s Side; 2],
    twins: [Twins; 2],
    matched: Vec<[Node<'s>; 2]>,
    /// How many of those have had their children and components matched.
    done: usize,
}

pub(crate) fn find(pairs: &[Pair], sides: [&Side; 2]) -> [Twins; 2] {
    let mut matcher = Matcher { sides, twins: Default::default(), matched: Vec::new(), done: 0 };
    let blocks = |version: usize, roles: &'static [BlockRole]| {
        let scene = &sides[version].scene;
        let own = pairs.iter().filter_map(move |pair| [pair.old, pair.new][version]);
        own.filter(|&block| roles.contains(&scene.role_of(block))).map(|block| scene.id_of(block))
    };
    let lone = |version: usize, roles| {
        let ids = blocks(version, roles).filter(move |&id| sides[1 - version].node(id).is_none());
        ids.filter_map(move |id| sides[version].node(id))
    };
    let has_instance = |version| lone(version, &[BlockRole::Instance]).next().is_some();
    if !(sides.iter().all(|side| side.exists) && (has_instance(0) || has_instance(1))) {
        return matcher.twins;
    }
    let stripped = [0, 1].map(|version| blocks(version, &[BlockRole::Stripped]));
    stripped.into_iter().flatten().for_each(|id| matcher.by_id(id));
    let proven = matcher.matched.clone();
    matcher.descend();

    let tops = [0, 1].map(|version| {
        let mut all: Vec<_> =
            lone(version, &[BlockRole::GameObject, BlockRole::Instance]).collect();
        all.sort_by_cached_key(|node| node.sibling_index());
        all
    });
    matcher.replacements(&tops, |node| (node.parent().map(Node::id), node.name()));
    proven.into_iter().for_each(|nodes| matcher.climb(nodes));
    matcher.descend();
    // One that was moved as well is known by its components.
    matcher.replacements(&tops, |node| {
        (node.name(), node.components().map(Component::name).collect::<Vec<_>>())
    });
    matcher.twins
}

impl<'s> Matcher<'s> {
    fn is_free(&self, version: usize, id: ObjectId) -> bool {
        !self.twins[1 - version].ids.contains_key(&id)
            && !self.twins[version].unseen.contains(&id)
            && self.sides[1 - version].find(id).is_none()
    }

    fn link(&mut self, [old, new]: [ObjectId; 2]) -> bool {
        let are_free = self.is_free(0, old) && self.is_free(1, new);
        if are_free {
            self.twins[0].ids.insert(new, old);
            self.twins[1].ids.insert(old, new);
        }
        are_free
    }

    fn link_nodes(&mut self, nodes: [Node<'s>; 2]) -> bool {
        let is_linked = self.link(nodes.map(Node::id));
        if is_linked {
            self.matched.push(nodes);
            for (twins, node) in self.twins.iter_mut().zip(nodes) {
                twins.holders.insert(node.id().file_id);
            }
        }
        is_linked
    }

    /// Matches what an ID leads to in each version.
    fn by_id(&mut self, id: FileId) {
        let [Some(old), Some(new)] = self.sides.map(|side| side.scene.find_id(id.into())) else {
            return;
        };
        let nodes = [old.node, new.node];
        // Every ID within a source that cannot be read leads to its root.
        if nodes.into_iter().any(is_unreadable) {
            if old.node.parent().map(Node::id) == new.node.parent().map(Node::id) {
                self.link_nodes(nodes);
            }
            return;
        }
        let class = |found: Found<'s>| found.component.map(Component::name);
        if class(old) == class(new) {
            self.link_nodes(nodes);
            if self.twins[1].ids.get(&old.node.id()) == Some(&new.node.id()) {
                self.link([old.id(), new.id()]);
            }
        }
    }

    /// Matches the ancestors of twins, up to the root of the instance.
    fn climb(&mut self, mut nodes: [Node<'s>; 2]) {
        while nodes.into_iter().any(Node::is_inner)
            && let [Some(old), Some(new)] = nodes.map(Node::parent)
            && self.link_nodes([old, new])
        {
            nodes = [old, new];
        }
    }

    /// Matches the objects with one `key` of which only one is an instance, or each of another
    /// source.
    fn replacements<K: Eq + Hash>(
        &mut self,
        tops: &[Vec<Node<'s>>; 2],
        key: impl Fn(Node<'s>) -> K,
    ) {
        let free = [0, 1]
            .map(|at| tops[at].iter().copied().filter(|it| self.is_free(at, it.id())).collect());
        for nodes in alike(free, key) {
            if source(nodes[0]) != source(nodes[1]) && self.link_nodes(nodes) {
                self.descend();
            }
        }
    }

    /// Matches the children of twins by name, and their components by class.
    fn descend(&mut self) {
        while let Some(&nodes) = self.matched.get(self.done) {
            self.done += 1;
            let free =
                |at: usize| nodes[at].children().filter(|it| self.is_free(at, it.id())).collect();
            for children in alike([0, 1].map(free), Node::name) {
                self.link_nodes(children);
            }
            let free =
                |at: usize| nodes[at].components().filter(|it| self.is_free(at, it.id())).collect();
            for components in alike([0, 1].map(free), Component::name) {
                self.link(components.map(Component::id));
            }
            for version in [0, 1].into_iter().filter(|&at| is_unreadable(nodes[1 - at])) {
                let mut stack: Vec<_> = nodes[version].children().collect();
                while let Some(node) = stack.pop() {
                    let is_nested = node.is_inner() && node.block() != nodes[version].block();
                    if !is_nested && self.is_free(version, node.id()) {
                        self.twins[version].unseen.insert(node.id());
                        stack.extend(node.children());
                    }
                }
            }
        }
    }
}

/// Of the items with one key, the first is paired with the first, and so on.
fn alike<T: Copy, K: Eq + Hash>([old, new]: [Vec<T>; 2], key: impl Fn(T) -> K) -> Vec<[T; 2]> {
    let mut waiting = HashMap::<_, VecDeque<_>>::default();
    old.into_iter().for_each(|item| waiting.entry(key(item)).or_default().push_back(item));
    let pair = |item| Some([waiting.get_mut(&key(item))?.pop_front()?, item]);
    new.into_iter().filter_map(pair).collect()
}

/// Whether it stands for all of a source that cannot be read.
pub(crate) fn is_unreadable(node: Node<'_>) -> bool {
    node.kind() == NodeKind::PrefabInstance
}

pub(crate) fn source(instance: Node<'_>) -> Option<Guid> {
    instance.prefab().and_then(Prefab::guid)
}
