//! The handle through which a tree is read.

use std::ops::Range;
use std::sync::Arc;
use std::{fmt, slice};

use crate::base::{NONE, Span, some, sys};
use crate::hierarchy::link::Orphan;
use crate::hierarchy::prefab::{Attached, Child, Instance, Prefab, TemplateObject};
use crate::hierarchy::tree::{Slot, Tree};
use crate::records::{ChunkRecords, Labels};
use crate::unity::ObjectId;

/// A GameObject or a prefab instance of a [`Scene`](crate::Scene). It is a small handle.
#[derive(Clone, Copy)]
pub struct Node<'s> {
    pub(super) tree: &'s Tree,
    pub(super) slot: u32,
    /// The object within an expanded instance, or `NONE`.
    pub(super) part: u32,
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
    pub(super) fn node(&self, slot: u32) -> Node<'_> {
        let expanded = self.options.expand && self.slots[slot as usize].instance != NONE;
        Node { tree: self, slot, part: if expanded { 0 } else { NONE } }
    }

    /// The node of this tree that has this [`Node::key`].
    #[cfg(feature = "python")]
    pub(crate) fn node_of_key(&self, (slot, part): (u32, u32)) -> Node<'_> {
        Node { tree: self, slot, part }
    }

    pub(crate) fn roots(&self) -> Children<'_> {
        Children { tree: self, run: SiblingRun::Slots(0..self.root_count) }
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
            (NONE, NONE) => NodeKind::GameObject,
            (NONE, _) => NodeKind::PrefabInstance,
            _ if self.template_part().is_some_and(|part| part.unreadable) => {
                NodeKind::PrefabInstance
            }
            _ => NodeKind::GameObject,
        }
    }

    /// The ID, which is unique within the scene. An instance's root has that of the instance.
    #[inline(always)]
    pub fn id(self) -> ObjectId {
        let (kept, at) = self.record();
        let inner = (self.part != 0).then(|| self.template_part()).flatten();
        ObjectId { file_id: kept.nodes[at].id(), in_source: inner.map(|part| part.id) }
    }

    /// The name, after overrides. For an instance, that of its root.
    #[inline(always)]
    pub fn name(self) -> &'s str {
        if let Some((instance, part)) = self.in_instance() {
            return instance.name(part);
        }
        let (kept, at) = self.record();
        kept.name(at)
    }

    /// The object's own active flag, whatever those of its ancestors.
    #[inline(always)]
    pub fn is_active(self) -> bool {
        if let Some((instance, part)) = self.in_instance() {
            return instance.is_active(part);
        }
        let (kept, at) = self.record();
        kept.nodes[at].is_active()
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
        let own =
            || self.labels().and_then(|(kept, labels)| Some(&kept.values[labels.tag?.range()]));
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

    /// Whether the object was worked out from an FBX or OBJ file. Import scripts, which only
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
        let run = match some(part).and_then(|_| self.in_instance()) {
            None => SiblingRun::Slots(tree.child_slots(slot).indexes()),
            Some((instance, _)) => match instance
                .changed_lists()
                .and_then(|changed_lists| changed_lists.children(part))
            {
                Some(children) => SiblingRun::Changed(slot, children.iter()),
                None => SiblingRun::Parts(slot, instance.template().part(part).children.indexes()),
            },
        };
        Children { tree, run }
    }

    /// The node whose [children](Self::children) this is among.
    pub fn parent(self) -> Option<Self> {
        if let Some(part) = self.template_part().filter(|_| self.part != 0) {
            return Some(Self { part: part.parent, ..self });
        }
        let parent = self.tree.node(some(self.entry().parent)?);
        match self.attachment() {
            Some((_, attached)) if self.tree.options.expand => {
                Some(Self { part: some(attached.part)?, ..parent })
            }
            _ => Some(parent),
        }
    }

    /// The position among the parent's children, among the roots or among the orphans.
    pub fn sibling_index(self) -> usize {
        if let Some((index, _)) = self.as_orphan() {
            return index as usize;
        }
        let index = match (self.in_instance(), self.attachment(), some(self.entry().parent)) {
            (Some((instance, part @ 1..)), ..) => instance.position(part).unwrap_or(0),
            (_, Some((_, attached)), _) if self.tree.options.expand => attached.position,
            (.., Some(parent)) => self.slot - self.tree.child_slots(parent).start,
            (.., None) => self.slot,
        };
        index as usize
    }

    /// For a child of a collapsed instance, the sibling positions from the instance's root down
    /// to it: `[a, b]` is Unity's `root.GetChild(a).GetChild(b)`. `None` for other nodes, and
    /// where the source cannot be read.
    pub fn deep_sibling_index(self) -> Option<Vec<u32>> {
        let (instance, attached) = self.attachment().filter(|_| !self.tree.options.expand)?;
        instance.changed_lists()?.deep_index(instance.template(), attached)
    }

    /// Whether this is a child of an instance that is not expanded, or cannot be.
    #[inline(always)]
    pub(crate) fn hangs_in_instance(self) -> bool {
        let parent = self.tree.slots.get(self.entry().parent as usize);
        let unexpanded =
            || self.parent().is_some_and(|parent| parent.kind() == NodeKind::PrefabInstance);
        match self.tree.options.expand {
            false => parent.is_some_and(|parent| parent.instance != NONE),
            true => {
                (self.is_inner() || parent.is_some_and(|parent| parent.instance != NONE))
                    && unexpanded()
            }
        }
    }

    /// The line of the object's block, or of its instance's.
    pub fn line(self) -> u64 {
        self.tree.blocks.line(self.block())
    }

    /// The number of the object's block, or of its instance's.
    pub(crate) fn block(self) -> u32 {
        let (chunk, at) = self.tree.nodes.locate(self.entry().node);
        self.tree.blocks.numbering.start(chunk) + self.tree.kept[chunk].nodes[at].block()
    }

    /// Whether the node has no block of its own, being inside an instance and not its root.
    #[inline(always)]
    pub(crate) fn is_inner(self) -> bool {
        !matches!(self.part, 0 | NONE)
    }

    /// A name for the node that is cheap to hash and borrows nothing.
    #[inline]
    pub(crate) fn key(self) -> (u32, u32) {
        (self.slot, self.part)
    }

    #[inline(always)]
    pub(super) fn entry(self) -> &'s Slot {
        &self.tree.slots[self.slot as usize]
    }

    #[inline(always)]
    pub(super) fn record(self) -> (&'s ChunkRecords, usize) {
        let (chunk, at) = self.tree.nodes.locate(self.entry().node);
        (&self.tree.kept[chunk], at)
    }

    /// The instance and the part that this node shows, which for a collapsed one is the root.
    #[inline(always)]
    pub(super) fn in_instance(self) -> Option<(Instance<'s>, u32)> {
        Some((self.tree.instance(some(self.entry().instance)?), some(self.part).unwrap_or(0)))
    }

    #[inline(always)]
    pub(super) fn template_part(self) -> Option<&'s TemplateObject> {
        let part = some(self.part)?;
        Some(self.tree.instance(self.entry().instance).template().part(part))
    }

    #[inline(always)]
    pub(super) fn shared_prefab(self) -> Option<&'s Arc<Prefab>> {
        match self.in_instance() {
            Some((instance, 0)) => Some(instance.source),
            Some((instance, part)) => instance.template().part(part).prefab.as_ref(),
            None if self.tree.inlined_instances.is_empty() => None,
            None => self.tree.inlined_instances.get(&self.entry().node),
        }
    }

    /// The instance that this file hangs the node into, and where.
    pub(super) fn attachment(self) -> Option<(Instance<'s>, Attached)> {
        let parent =
            self.tree.slots.get(self.entry().parent as usize).filter(|_| !self.is_inner())?;
        let instance = self.tree.instance(some(parent.instance)?);
        Some((
            instance,
            instance.changed_lists()?.attached[(self.slot - parent.first_child) as usize],
        ))
    }

    #[inline(always)]
    fn as_orphan(self) -> Option<(u32, Orphan)> {
        let possible = !self.tree.orphans.is_empty() && !self.is_inner();
        possible.then(|| self.tree.orphan_reasons.get(&self.slot).copied())?
    }

    fn labels(self) -> Option<(&'s ChunkRecords, Labels)> {
        let (kept, at) = self.record();
        Some((kept, *kept.labels.get(at)?))
    }

    /// About how many nodes the subtree has.
    #[inline]
    pub(crate) fn weight(self) -> u64 {
        match self.template_part().filter(|_| self.part != 0) {
            Some(part) => u64::from(part.size) + self.tree.weight(self.tree.child_slots(self.slot)),
            None => self.tree.weight(Span { start: self.slot, end: self.slot + 1 }),
        }
    }

    /// Starts loading the node's records. Nodes lie anywhere in the file, so a view that knows
    /// which come next saves most of its time this way.
    #[inline(always)]
    pub(crate) fn prefetch_records(self) {
        if self.is_inner() {
            return;
        }
        let (kept, at) = self.record();
        sys::prefetch(kept.nodes.as_ptr().wrapping_add(at));
        sys::prefetch(kept.nodes.as_ptr().wrapping_add(at).wrapping_sub(1));
        if let Some(instance) = some(self.entry().instance) {
            let (chunk, at) = self.tree.instances.locate(instance);
            self.tree.overlays[chunk].prefetch(at, kept);
        }
    }

    /// The second step, some nodes after [`Self::prefetch_records`].
    #[inline(always)]
    pub(crate) fn prefetch_contents(self) {
        if self.is_inner() {
            return;
        }
        match self.in_instance() {
            Some((instance, _)) => instance.prefetch_contents(),
            None => {
                let (kept, at) = self.record();
                kept.prefetch_contents(at);
            }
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
    Slots(Range<u32>),
    Scattered(slice::Iter<'s, u32>),
    /// Both within the instance in that slot.
    Parts(u32, Range<u32>),
    Changed(u32, slice::Iter<'s, Child>),
}

impl<'s> Children<'s> {
    pub(super) fn none(tree: &'s Tree) -> Self {
        Self { tree, run: SiblingRun::Slots(0..0) }
    }

    pub(crate) fn only(Node { tree, slot, part }: Node<'s>) -> Self {
        let run = if part == NONE {
            SiblingRun::Slots(slot..slot + 1)
        } else {
            SiblingRun::Parts(slot, part..part + 1)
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
            SiblingRun::Parts(slot, parts) => Node { tree, slot: *slot, part: parts.nth(n)? },
            SiblingRun::Changed(slot, children) => match *children.nth(n)? {
                Child::Part(part) => Node { tree, slot: *slot, part },
                Child::Attached(at) => tree.node(tree.child_slots(*slot).start + at),
            },
        })
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        match &self.run {
            SiblingRun::Slots(run) | SiblingRun::Parts(_, run) => run.size_hint(),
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
