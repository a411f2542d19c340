//! The handle through which a tree is read.

use std::sync::Arc;
use std::{fmt, slice};

use crate::base::{Ix, IxRange};
use crate::hierarchy::link::Orphan;
use crate::hierarchy::prefab::{
    Attached, Child, Instance, NodeKey, PartIx, Prefab, TemplateObject,
};
use crate::hierarchy::slot::{Slot, SlotIx};
use crate::hierarchy::tree::Tree;
use crate::records::{BlockIx, ChunkRecords, Labels, OwnRecord};
use crate::unity::ObjectId;
use crate::unity::line;

/// A GameObject or a prefab instance of a [`Scene`](crate::Scene). It is a small handle.
#[derive(Clone, Copy)]
pub struct Node<'s> {
    pub(super) tree: &'s Tree,
    pub(super) slot: SlotIx,
    /// The object within an expanded instance.
    pub(super) part: Option<PartIx>,
}

/// Whether a [`Node`] is one object, or stands for all those of a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NodeKind {
    /// One object.
    GameObject,
    /// An instance that is not expanded, or whose source cannot be read.
    PrefabInstance,
}

impl NodeKind {
    /// The name used in JSON: `gameObject` or `prefabInstance`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::GameObject => "gameObject",
            Self::PrefabInstance => "prefabInstance",
        }
    }
}

impl Tree {
    /// The node of a slot: for an instance, its root if the tree is expanded.
    #[inline(always)]
    pub(super) fn node(&self, slot: SlotIx) -> Node<'_> {
        let expanded = self.options.expand && self.slots[slot].instance.is_some();
        Node { tree: self, slot, part: expanded.then_some(Ix::FIRST) }
    }

    /// The node of this tree that has this [`Node::key`].
    pub(crate) fn node_of_key(&self, NodeKey { slot, part }: NodeKey) -> Node<'_> {
        Node { tree: self, slot, part }
    }

    pub(crate) fn roots(&self) -> Children<'_> {
        Children { tree: self, run: SiblingRun::Slots(IxRange::new(0..self.root_count)) }
    }

    pub(crate) fn orphans(&self) -> Children<'_> {
        Children { tree: self, run: SiblingRun::Scattered(self.orphans.iter()) }
    }
}

impl<'s> Node<'s> {
    /// Whether this is one object, or stands for a whole source.
    #[inline(always)]
    pub fn kind(self) -> NodeKind {
        match (self.part, self.entry().instance) {
            (None, None) => NodeKind::GameObject,
            (None, _) => NodeKind::PrefabInstance,
            _ if self.template_part().is_some_and(|part| part.unreadable) => {
                NodeKind::PrefabInstance
            }
            _ => NodeKind::GameObject,
        }
    }

    /// The ID, which is unique within the scene. An instance's root has that of the instance.
    #[inline(always)]
    pub fn id(self) -> ObjectId {
        let inner = self.inner_part();
        ObjectId { file_id: self.own_record().id(), in_source: inner.map(|part| part.id) }
    }

    /// The name, after overrides. For an instance, that of its root.
    #[inline(always)]
    pub fn name(self) -> &'s str {
        if let Some((instance, part)) = self.in_instance() {
            return instance.name(part);
        }
        self.own_record().name()
    }

    /// The object's own active flag, whatever those of its ancestors.
    #[inline(always)]
    pub fn is_active(self) -> bool {
        if let Some((instance, part)) = self.in_instance() {
            return instance.is_active(part);
        }
        self.own_record().is_active()
    }

    /// The layer's number. `None` without [details](crate::Loader::details), or if unknown.
    pub fn layer(self) -> Option<u32> {
        let layer = || {
            self.in_instance().map_or_else(|| self.labels()?.1.layer, |(of, part)| of.layer(part))
        };
        self.tree.options.details.then(layer)?
    }

    /// The tag. `None` without [details](crate::Loader::details), or if unknown.
    pub fn tag(self) -> Option<&'s str> {
        let own = || {
            self.labels().and_then(|(records, labels)| Some(&records.values[labels.tag?.range()]))
        };
        self.tree
            .options
            .details
            .then(|| self.in_instance().map_or_else(own, |(of, part)| of.tag(part)))?
    }

    /// The source, if this is an instance or the root of one.
    #[inline(always)]
    pub fn prefab(self) -> Option<&'s Prefab> {
        self.shared_prefab().map(Arc::as_ref)
    }

    /// Whether the object was worked out from a model file. Import scripts, which only
    /// Unity can run, may change such objects.
    #[inline(always)]
    pub fn is_from_model(self) -> bool {
        self.template_part().is_some_and(|part| part.from_model)
    }

    /// Why no root reaches this node, if it is the top of such a subtree.
    #[inline(always)]
    pub fn orphan(self) -> Option<Orphan> {
        self.as_orphan().map(|(_, reason)| reason)
    }

    /// The children in Unity's order. Those of a collapsed instance are all that the file
    /// attaches anywhere inside it, by [deep sibling index](Self::deep_sibling_index).
    #[inline(always)]
    pub fn children(self) -> Children<'s> {
        let Self { tree, slot, part } = self;
        match part.and_then(|_| self.in_instance()) {
            None => Children { tree, run: SiblingRun::Slots(tree.child_slots(slot)) },
            Some((instance, part)) => self.children_in(instance, part),
        }
    }

    /// The same for a `part` of its `instance`, which the caller has at hand.
    #[inline(always)]
    pub(super) fn children_in(self, instance: Instance<'s>, part: PartIx) -> Children<'s> {
        let run = match instance.changed_lists().and_then(|lists| lists.children(part)) {
            Some(children) => SiblingRun::Changed(self.slot, children.iter()),
            None => SiblingRun::Parts(self.slot, instance.template().part(part).children.clone()),
        };
        Children { tree: self.tree, run }
    }

    /// The node whose [children](Self::children) this is among.
    pub fn parent(self) -> Option<Self> {
        if let Some(part) = self.inner_part() {
            return Some(Self { part: part.parent, ..self });
        }
        let parent = self.tree.node(self.entry().parent?);
        match self.attachment() {
            Some((_, attached)) if self.tree.options.expand => Some(parent.at_part(attached.part?)),
            _ => Some(parent),
        }
    }

    /// The position among the parent's children, among the roots or among the orphans.
    pub fn sibling_index(self) -> usize {
        if let Some((index, _)) = self.as_orphan() {
            return index as usize;
        }
        match (self.in_instance(), self.attachment(), self.entry().parent) {
            (Some((instance, part)), ..) if self.is_inner() => {
                instance.position(part).unwrap_or(0) as usize
            }
            (_, Some((_, attached)), _) if self.tree.options.expand => attached.position as usize,
            (.., Some(parent)) => self.slot.at() - self.tree.slots[parent].first_child.at(),
            (.., None) => self.slot.at(),
        }
    }

    /// For a child of a collapsed instance, the sibling positions from the instance's root down
    /// to it: `[a, b]` is Unity's `root.GetChild(a).GetChild(b)`. `None` for other nodes, and
    /// where the source cannot be read.
    ///
    /// ```
    /// let scene = sceneskim::Scene::open("testdata/sample/Assets/Scenes/Main.unity")?;
    /// let sign = scene.at_path("Street/Lamp/Sign").unwrap();
    /// assert_eq!(sign.deep_sibling_index(), Some(vec![1, 1]));
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn deep_sibling_index(self) -> Option<Vec<u32>> {
        let (instance, attached) = self.attachment().filter(|_| !self.tree.options.expand)?;
        instance.changed_lists()?.deep_index(instance.template(), attached)
    }

    /// Whether this is a child of an instance that is not expanded, or cannot be.
    #[inline(always)]
    pub(crate) fn hangs_in_instance(self) -> bool {
        let parent = self.entry().parent.map(|parent| &self.tree.slots[parent]);
        let unexpanded =
            || self.parent().is_some_and(|parent| parent.kind() == NodeKind::PrefabInstance);
        match self.tree.options.expand {
            false => parent.is_some_and(|parent| parent.instance.is_some()),
            true => {
                (self.is_inner() || parent.is_some_and(|parent| parent.instance.is_some()))
                    && unexpanded()
            }
        }
    }

    /// The line of the object's block, or of its instance's. A binary file has none, and gives 0.
    pub fn line(self) -> u64 {
        line::or_zero(self.tree.blocks.line(self.block()))
    }

    /// The number of the object's block, or of its instance's.
    #[inline(always)]
    pub(crate) fn block(self) -> BlockIx {
        self.own_record().block()
    }

    /// Whether the node has no block of its own, being inside an instance and not its root.
    #[inline(always)]
    pub(crate) fn is_inner(self) -> bool {
        self.part.is_some_and(|part| part != Ix::FIRST)
    }

    /// A name for the node that is cheap to hash and borrows nothing.
    #[inline]
    pub(crate) fn key(self) -> NodeKey {
        NodeKey { slot: self.slot, part: self.part }
    }

    /// Another object of the same instance.
    #[inline(always)]
    pub(super) fn at_part(self, part: PartIx) -> Self {
        Self { part: Some(part), ..self }
    }

    #[inline(always)]
    pub(super) fn entry(self) -> &'s Slot {
        &self.tree.slots[self.slot]
    }

    #[inline(always)]
    pub(crate) fn own_record(self) -> OwnRecord<'s> {
        let (chunk, at) = self.tree.nodes.locate(self.entry().node);
        let first_block = self.tree.blocks.starts.number(chunk, Ix::FIRST);
        OwnRecord { records: &self.tree.records[chunk], at, first_block }
    }

    /// Whether its [record](Self::own_record) tells all about it: it is a GameObject of the file
    /// that is no orphan, and has nothing to do with any instance.
    #[inline(always)]
    pub(crate) fn is_plain(self) -> bool {
        let Slot { instance, parent, node, .. } = *self.entry();
        let inlined = &self.tree.inlined_instances;
        instance.is_none()
            && parent.is_none_or(|parent| self.tree.slots[parent].instance.is_none())
            && self.as_orphan().is_none()
            && (inlined.is_empty() || !inlined.contains_key(&node))
    }

    /// If it is inside an instance that changes neither its name nor its list of components: the
    /// source, the part, and whether it is active. Those settle all that it says of itself.
    #[inline(always)]
    pub(crate) fn as_in_source(self) -> Option<(&'s Prefab, PartIx, bool)> {
        let (instance, part) = self.is_inner().then(|| self.in_instance())??;
        let is_changed = instance.new_name(part).is_some()
            || instance.changed_lists().is_some_and(|lists| lists.components(part).is_some());
        (!is_changed).then(|| (&**instance.source, part, instance.is_active(part)))
    }

    /// The instance and the part that this node shows, which for a collapsed one is the root.
    #[inline(always)]
    pub(super) fn in_instance(self) -> Option<(Instance<'s>, PartIx)> {
        Some((self.tree.instance(self.entry().instance?), self.part.unwrap_or(Ix::FIRST)))
    }

    #[inline(always)]
    pub(super) fn template_part(self) -> Option<&'s TemplateObject> {
        let part = self.part?;
        Some(self.in_instance()?.0.template().part(part))
    }

    /// The same, but not for the root of an instance.
    #[inline(always)]
    fn inner_part(self) -> Option<&'s TemplateObject> {
        self.is_inner().then(|| self.template_part())?
    }

    #[inline(always)]
    pub(super) fn shared_prefab(self) -> Option<&'s Arc<Prefab>> {
        match self.in_instance() {
            Some((instance, part)) if part == Ix::FIRST => Some(instance.source),
            Some((instance, part)) => instance.template().part(part).prefab.as_ref(),
            None if self.tree.inlined_instances.is_empty() => None,
            None => self.tree.inlined_instances.get(&self.entry().node),
        }
    }

    /// The instance that this file hangs the node into, and where.
    pub(super) fn attachment(self) -> Option<(Instance<'s>, Attached)> {
        let parent = &self.tree.slots[self.entry().parent.filter(|_| !self.is_inner())?];
        let instance = self.tree.instance(parent.instance?);
        Some((
            instance,
            instance.changed_lists()?.attached[self.slot.at() - parent.first_child.at()],
        ))
    }

    #[inline(always)]
    fn as_orphan(self) -> Option<(u32, Orphan)> {
        let possible = !self.tree.orphans.is_empty() && !self.is_inner();
        possible.then(|| self.tree.orphan_reasons.get(&self.slot).copied())?
    }

    #[inline]
    fn labels(self) -> Option<(&'s ChunkRecords, Labels)> {
        let own = self.own_record();
        Some((own.records, *own.labels()?))
    }

    /// About how many nodes the subtree has.
    #[inline]
    pub(crate) fn weight(self) -> u64 {
        match self.inner_part() {
            Some(part) => u64::from(part.size) + self.tree.weight(self.tree.child_slots(self.slot)),
            None => self.tree.weight(IxRange::only(self.slot)),
        }
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.tree, other.tree) && self.key() == other.key()
    }
}

impl Eq for Node<'_> {}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Node({} {:?})", self.id(), self.name())
    }
}

/// The children of a node, or the roots or orphans of a scene. `nth` takes constant time.
#[derive(Clone)]
pub struct Children<'s> {
    pub(super) tree: &'s Tree,
    pub(super) run: SiblingRun<'s>,
}

#[derive(Clone)]
pub(super) enum SiblingRun<'s> {
    Slots(IxRange<Slot>),
    Scattered(slice::Iter<'s, SlotIx>),
    /// Both within the instance in that slot.
    Parts(SlotIx, IxRange<TemplateObject>),
    Changed(SlotIx, slice::Iter<'s, Child>),
}

impl<'s> Children<'s> {
    pub(super) fn none(tree: &'s Tree) -> Self {
        Self { tree, run: SiblingRun::Slots(IxRange::default()) }
    }

    pub(crate) fn only(Node { tree, slot, part }: Node<'s>) -> Self {
        let run = match part {
            None => SiblingRun::Slots(IxRange::only(slot)),
            Some(part) => SiblingRun::Parts(slot, IxRange::only(part)),
        };
        Self { tree, run }
    }
}

impl<'s> Iterator for Children<'s> {
    type Item = Node<'s>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<'s>> {
        self.nth(0)
    }

    #[inline(always)]
    fn nth(&mut self, n: usize) -> Option<Node<'s>> {
        let tree = self.tree;
        Some(match &mut self.run {
            SiblingRun::Slots(slots) => tree.node(slots.nth(n)?),
            SiblingRun::Scattered(slots) => tree.node(*slots.nth(n)?),
            SiblingRun::Parts(slot, parts) => Node { tree, slot: *slot, part: Some(parts.nth(n)?) },
            SiblingRun::Changed(slot, children) => match *children.nth(n)? {
                Child::Part(part) => Node { tree, slot: *slot, part: Some(part) },
                Child::Attached(at) => tree.node(tree.slots[*slot].first_child.plus(at as usize)),
            },
        })
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.run {
            SiblingRun::Slots(slots) => slots.size_hint(),
            SiblingRun::Parts(_, parts) => parts.size_hint(),
            SiblingRun::Scattered(slots) => slots.size_hint(),
            SiblingRun::Changed(_, children) => children.size_hint(),
        }
    }
}

impl ExactSizeIterator for Children<'_> {}

impl fmt::Debug for Children<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
