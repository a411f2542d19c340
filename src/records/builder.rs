//! The records of one chunk while they grow.

use super::chunk::{ChunkRecords, LinkRecords};
use super::classes::ThreadClasses;
use super::instances::InstanceBuilder;
use super::record::{
    Anchor, BlockEntry, BlockLink, ClassIx, ComponentLink, DistantComponent, InstanceRecord,
    Labels, NodeRecord, Role, RootOrder, StrippedRecord, nearby,
};
use crate::base::{Arena, Ix, Slab, Span};
use crate::unity::{FileId, Placement, Problem};

/// Where records grow until their chunk is done and they move to an arena. One per thread.
///
/// The records that are added belong to the block that [`Self::entries`] gets next.
#[derive(Default)]
pub(crate) struct RecordBuilder {
    pub(super) entries: Vec<BlockEntry>,
    pub(super) nodes: Vec<NodeRecord>,
    /// UTF-8.
    pub(super) names: Vec<u8>,
    /// The entries of each `m_Component`, with the block that lists them.
    pub(super) listed: Vec<(FileId, Ix<BlockEntry>)>,
    components: Vec<ComponentLink>,
    pub(super) stripped: Vec<StrippedRecord>,
    pub(super) labels: Vec<Labels>,
    pub(super) placements: Vec<Placement>,
    pub(super) transforms: Vec<Anchor>,
    pub(super) children: Vec<FileId>,
    pub(super) distant_owners: Vec<FileId>,
    pub(super) distant_components: Vec<(Ix<BlockEntry>, FileId)>,
    pub(super) inlined_transforms: Vec<(Ix<Anchor>, FileId)>,
    pub(super) roots: Option<(Ix<BlockEntry>, Vec<FileId>)>,
    pub(super) instances: InstanceBuilder,
    pub(super) classes: ThreadClasses,
    /// Lines count from the start of the chunk.
    pub(super) problems: Vec<Problem>,
    /// The ID and the node of the chunk's last GameObject.
    last_object: (FileId, Option<Ix<NodeRecord>>),
    last_tag: Span,
}

impl RecordBuilder {
    #[inline(always)]
    pub(super) fn block(&self) -> Ix<BlockEntry> {
        Ix::new(self.entries.len())
    }

    #[inline(always)]
    pub(super) fn list_component(&mut self, id: FileId) {
        self.listed.push((id, self.block()));
    }

    #[inline(always)]
    pub(super) fn list_child(&mut self, id: FileId) {
        self.children.push(id);
    }

    /// Adds a GameObject, after its name and its components.
    #[inline(always)]
    pub(super) fn add_object(&mut self, id: FileId, active: bool) -> Role {
        let node = self.add_node(id, active);
        self.last_object = (id, Some(node));
        Role::Object(node)
    }

    /// Adds the node of the instance that has just got its `record`.
    #[inline(always)]
    pub(super) fn add_instance(
        &mut self,
        id: FileId,
        record: Ix<InstanceRecord>,
        details: bool,
    ) -> Role {
        if details {
            self.labels.push(Labels::default());
        }
        self.add_node(id, true);
        Role::Instance(record)
    }

    #[inline(always)]
    pub(super) fn add_node(&mut self, id: FileId, active: bool) -> Ix<NodeRecord> {
        let ends = [self.names.len(), self.listed.len()];
        self.nodes.push(NodeRecord::new(id, self.entries.len(), active, ends));
        Ix::new(self.nodes.len() - 1)
    }

    /// Most objects have the tag of the one before, and share its text.
    #[inline(always)]
    pub(super) fn add_tag(&mut self, tag: &[u8]) -> Span {
        let values = &mut self.instances.values;
        if values.as_bytes()[self.last_tag.range()] != *tag {
            self.last_tag = Span::of_pushed(values, &String::from_utf8_lossy(tag));
        }
        self.last_tag
    }

    /// Adds a transform, after its children. Unity writes it right after its GameObject, and
    /// then that link needs no look-up.
    #[inline(always)]
    pub(super) fn add_transform(
        &mut self,
        [id, owner, father]: [FileId; 3],
        order: RootOrder,
        rect: bool,
    ) -> Role {
        let record = Ix::new(self.transforms.len());
        let node = self.last_object.1.filter(|_| owner == self.last_object.0 && !owner.is_null());
        if node.is_none() {
            self.distant_owners.push(owner);
        }
        let (block, children_end) = (self.block(), self.children.len() as u32);
        self.transforms.push(Anchor::of_transform(id, father, node, order, block, children_end));
        Role::Transform { record, rect }
    }

    /// Notes that the transform to come names an instance, although it is written in full.
    #[inline(always)]
    pub(super) fn add_inlined(&mut self, instance: FileId) {
        if !instance.is_null() {
            self.inlined_transforms.push((Ix::new(self.transforms.len()), instance));
        }
    }

    /// Notes a component's `m_GameObject`.
    #[inline(always)]
    pub(super) fn add_owner(&mut self, owner: FileId) {
        if owner != self.last_object.0 && !owner.is_null() {
            self.distant_components.push((self.block(), owner));
        }
    }

    #[inline(always)]
    pub(super) fn add_stripped(&mut self, instance: FileId, source: FileId) -> Role {
        self.stripped.push(StrippedRecord { instance, source, block: self.block() });
        Role::Stripped(Ix::new(self.stripped.len() - 1))
    }

    /// Whether every index fits its bits.
    pub(super) fn fits(&self) -> bool {
        let lens = [self.names.len(), self.listed.len(), self.children.len()];
        lens.into_iter().all(|len| len < i32::MAX as usize) && self.instances.fits()
    }

    /// Finds the listed components among the blocks after their GameObject, while those are in the
    /// cache. Returns the others.
    fn join_components(&mut self, classes: &[ClassIx]) -> Vec<DistantComponent> {
        let (entries, mut distant) = (&self.entries[..], Vec::new());
        let join = |(id, object): (FileId, Ix<BlockEntry>)| {
            // In a prefab the IDs are random, but the blocks still come together.
            let search = || entries[object.at()..].iter().take(16).position(|next| next.id == id);
            let steps = nearby(entries, id, object).map(|at| at.at().wrapping_sub(object.at()));
            let near = steps.or_else(search).filter(|_| !id.is_null()).and_then(|steps| {
                let class = entries[object.at().wrapping_add(steps)].class(classes)?;
                ComponentLink::near(steps, class)
            });
            near.unwrap_or_else(|| {
                distant.push(DistantComponent { link: BlockLink::new(id), object });
                ComponentLink::distant(distant.len() - 1)
            })
        };
        self.components.extend(self.listed.drain(..).map(join));
        distant
    }

    /// Moves the records to the arenas, all but the entries. `classes` is the chunk's table.
    pub(super) fn seal(
        &mut self,
        [records, links, lists]: &[Arena; 3],
        classes: &[ClassIx],
    ) -> (ChunkRecords, LinkRecords, Slab<FileId>) {
        let distant_components = self.join_components(classes);
        // A component whose GameObject is distant is itself distant from that, if it is listed.
        let searches =
            2 * distant_components.len() + self.distant_owners.len() + self.instances.added.len();
        (self.last_object, self.last_tag) = Default::default();
        let instances = &mut self.instances;
        let sealed = ChunkRecords {
            nodes: records.drain(&mut self.nodes),
            names: records.drain_text(&mut self.names),
            components: records.drain(&mut self.components),
            distant_components,
            instances: records.drain(&mut instances.records),
            sources: records.drain(instances.take_sources()),
            overrides: records.drain(&mut instances.overrides),
            values: records.drain_str(&mut instances.values),
            added: records.drain(&mut instances.added),
            stripped: records.drain(&mut self.stripped),
            labels: records.drain(&mut self.labels),
            placements: records.drain(&mut self.placements),
        };
        let links = LinkRecords {
            transforms: links.drain(&mut self.transforms),
            distant_owners: links.drain(&mut self.distant_owners),
            distant_components: links.drain(&mut self.distant_components),
            inlined_transforms: links.drain(&mut self.inlined_transforms),
            roots: self.roots.take().map(|(block, mut roots)| (block, links.drain(&mut roots))),
            searches,
        };
        (sealed, links, lists.drain(&mut self.children))
    }
}
