//! The objects of a scene that a build keeps, with fingerprints of their subtrees.

use std::hash::{BuildHasher, Hash};
use std::ops::{Index, Range};

use xxhash_rust::xxh3::Xxh3DefaultBuilder;

use super::object::{HIDE_FLAGS, Pose, is_editor_only, is_left_out};
use crate::base::{Error, ErrorKind, Progress, Result};
use crate::hierarchy::{Component, Node};
use crate::scene::Scene;

/// The place of an object among those that are kept.
pub(super) type ObjectIx = usize;

/// Breadth first, so siblings are neighbours and children come after their parents.
pub(super) struct KeptScene<'s> {
    objects: Vec<KeptObject<'s>>,
    components: Vec<Component<'s>>,
    pub(super) roots: Range<ObjectIx>,
}

pub(super) struct KeptObject<'s> {
    pub(super) node: Node<'s>,
    pub(super) parent: Option<ObjectIx>,
    pub(super) children: Range<ObjectIx>,
    /// The same object on the other side.
    pub(super) partner: Option<ObjectIx>,
    pub(super) prints: SubtreePrints,
    components: Range<usize>,
}

/// None of these has the object's own name.
#[derive(Clone, Copy, Default)]
pub(super) struct SubtreePrints {
    /// Its position and classes.
    pub(super) place: u64,
    /// The names and classes in its subtree.
    pub(super) shape: u64,
    /// All that is compared in its subtree, but for the names of scripts.
    pub(super) content: u64,
    /// The names of the scripts in its subtree, which one side may not know.
    pub(super) scripts: u64,
}

impl<'s> KeptScene<'s> {
    /// Fails beyond `most` objects, which a few nested prefabs can expand to.
    pub(super) fn of(scene: &'s Scene, most: usize, progress: &Progress) -> Result<Self> {
        let mut fields = (!scene.is_built()).then(|| scene.field_reader());
        let mut kept = Self { objects: Vec::new(), components: Vec::new(), roots: 0..0 };
        let mut add = |kept: &mut Self, parent, nodes: &mut dyn Iterator<Item = Node<'s>>| {
            let first = kept.objects.len();
            for node in nodes.filter(|&node| !is_editor_only(node)) {
                progress.check()?;
                if fields.as_mut().is_some_and(|it| is_left_out(it.of_object(node, HIDE_FLAGS))) {
                    continue;
                }
                if kept.objects.len() == most {
                    return Err(too_many(most).in_file(scene.path()));
                }
                let start = kept.components.len();
                kept.components.extend(node.components().filter(|&own| {
                    !fields.as_mut().is_some_and(|it| is_left_out(it.of_component(own, HIDE_FLAGS)))
                }));
                let components = start..kept.components.len();
                let (children, partner, prints) = Default::default();
                let object = KeptObject { node, parent, children, partner, prints, components };
                kept.objects.push(object);
            }
            Ok(first..kept.objects.len())
        };
        // Unity makes a root of an object whose parent is gone.
        kept.roots = add(&mut kept, None, &mut scene.roots().chain(scene.orphans()))?;
        let mut at = 0;
        while let Some(mut children) = kept.objects.get(at).map(|it| it.node.children()) {
            kept.objects[at].children = add(&mut kept, Some(at), &mut children)?;
            at += 1;
        }
        for at in (0..at).rev() {
            kept.objects[at].prints = kept.fingerprints(at);
        }
        scene.input.check_unchanged().map(|()| kept)
    }

    pub(super) fn len(&self) -> usize {
        self.objects.len()
    }

    pub(super) fn components(&self, at: ObjectIx) -> &[Component<'s>] {
        &self.components[self[at].components.clone()]
    }

    pub(super) fn sibling_index(&self, at: ObjectIx) -> usize {
        at - self[at].parent.map_or(0, |parent| self[parent].children.start)
    }

    pub(super) fn set_partner(&mut self, at: ObjectIx, partner: ObjectIx) {
        self.objects[at].partner = Some(partner);
    }

    /// Those of the objects that have no partner.
    pub(super) fn unpaired(&self, objects: impl IntoIterator<Item = ObjectIx>) -> Vec<ObjectIx> {
        objects.into_iter().filter(|&at| self[at].partner.is_none()).collect()
    }

    /// The `tops` and their descendants, short of any that has a partner.
    pub(super) fn unpaired_subtrees(&self, tops: &[ObjectIx]) -> Vec<ObjectIx> {
        let (mut all, mut next) = (self.unpaired(tops.iter().copied()), 0);
        while let Some(&at) = all.get(next) {
            all.extend(self.unpaired(self[at].children.clone()));
            next += 1;
        }
        all
    }

    /// Those of the children must be known.
    fn fingerprints(&self, at: ObjectIx) -> SubtreePrints {
        let (node, components) = (self[at].node, self.components(at));
        let classes = components.iter().fold(0, |all, it| fingerprint((all, it.class_id())));
        let Pose { position, rotation, scale } = Pose::of(node);
        // Products are the same for q and -q.
        let turn = rotation.map(|q| q.map(|a| roughly(q.map(|b| a * b))));
        let place = fingerprint((classes, position.map(roughly)));
        let own = SubtreePrints {
            place,
            shape: classes,
            content: fingerprint((place, turn, scale.map(roughly), node.is_active(), node.layer())),
            scripts: components.iter().fold(0, |all, it| fingerprint((all, it.name()))),
        };
        self.objects[self[at].children.clone()].iter().fold(own, |all, child| SubtreePrints {
            place,
            shape: fingerprint((all.shape, child.node.name(), child.prints.shape)),
            content: fingerprint((all.content, child.node.name(), child.prints.content)),
            scripts: fingerprint((all.scripts, child.prints.scripts)),
        })
    }
}

impl<'s> Index<ObjectIx> for KeptScene<'s> {
    type Output = KeptObject<'s>;

    fn index(&self, at: ObjectIx) -> &Self::Output {
        &self.objects[at]
    }
}

pub(super) fn fingerprint(value: impl Hash) -> u64 {
    Xxh3DefaultBuilder.hash_one(value)
}

/// Objects that this tells apart by mistake are paired by less.
fn roughly<const N: usize>(numbers: [f32; N]) -> [i64; N] {
    numbers.map(|number| (number * 1000.0).round() as i64)
}

fn too_many(most: usize) -> Error {
    let cause = format!("the scene has more than {most} objects, far more than its level");
    Error::new(ErrorKind::Limit, cause).with_remedy("build the player again")
}
