//! From an ID back to a node.

use std::sync::atomic::Ordering::Relaxed;

use super::component::Component;
use super::node::Node;
use crate::base::Ix;
use crate::base::parallel::Threads;
use crate::hierarchy::prefab::{ComponentKey, Target, TargetKind};
use crate::hierarchy::slot::SlotIx;
use crate::hierarchy::tree::Tree;
use crate::records::{BlockIx, Role};
use crate::unity::{FileId, ObjectId};

/// What an ID stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Found<'s> {
    /// In a collapsed tree, the instance stands for all that is inside it.
    pub(crate) node: Node<'s>,
    /// Set if the ID is a component's, and the node lists it.
    pub(crate) component: Option<Component<'s>>,
}

impl Node<'_> {
    /// Whether its parent is a GameObject of the file that does not list it.
    pub(crate) fn is_unlisted(self) -> bool {
        self.tree.unlisted.binary_search(&self.entry().node).is_ok()
    }
}

impl Found<'_> {
    /// The ID of the component, or else of the node.
    pub(crate) fn id(self) -> ObjectId {
        self.component.map_or(self.node.id(), Component::id)
    }
}

impl Tree {
    /// The number of the first block with this ID.
    #[inline]
    pub(crate) fn block_of(&self, id: FileId) -> Option<BlockIx> {
        let index = match self.lookups.index.get() {
            Some(index) => index,
            None if self.blocks.ascends() => return self.blocks.search(id),
            None => self.lookups.index.get_or_init(|| self.index(Threads::Own)),
        };
        Ix::unpack(index.get(id.0, self.blocks.ids())?)
    }

    /// The node or component with this ID. A stripped block leads to what it stands in for.
    pub(crate) fn find(&self, id: ObjectId) -> Option<Found<'_>> {
        let block = self.block_of(id.file_id)?;
        let (chunk, entry) = self.blocks.get(block);
        match (entry.role(), id.in_source) {
            (Role::Instance(_), Some(inner)) => self.find_inside(self.owner(block)?, inner),
            (_, Some(_)) => None,
            (Role::Stripped(at), None) => {
                let stripped = self.records[chunk].stripped[at];
                self.find_inside(self.instance_slot(stripped.instance)?, stripped.source)
            }
            (Role::Object(_) | Role::Instance(_), None) => {
                Some(Found { node: self.node(self.owner(block)?), component: None })
            }
            (_, None) => self.find_component(block),
        }
    }

    /// The node of the scene's file that a block is, belongs to or stands in for.
    pub(crate) fn node_of_block(&self, block: BlockIx) -> Option<Node<'_>> {
        let (chunk, entry) = self.blocks.get(block);
        let slot = match entry.role() {
            Role::Stripped(at) => self.instance_slot(self.records[chunk].stripped[at].instance),
            _ => self.owner(block),
        };
        slot.map(|slot| self.node(slot))
    }

    pub(super) fn instance_slot(&self, id: FileId) -> Option<SlotIx> {
        self.owner(self.block_of(id)?).filter(|&slot| self.slots[slot].instance.is_some())
    }

    fn find_component(&self, block: BlockIx) -> Option<Found<'_>> {
        let node = self.node(self.owner(block)?);
        // Without a part, an instance has all that the file adds to any of its objects.
        let component = Node { part: None, ..node }.component(ComponentKey::Own(block));
        if node.part.is_none() {
            return Some(Found { node, component });
        }
        let Component { part, component_ref, .. } = component?;
        let node = node.at_part(part?);
        Some(Found { node, component: Some(node.holding(part, component_ref)) })
    }

    fn find_inside(&self, slot: SlotIx, id: FileId) -> Option<Found<'_>> {
        let (node, (instance, _)) = (self.node(slot), self.node(slot).in_instance()?);
        let unreadable = || {
            let &part = instance.template().inner_unreadable.get(&id)?;
            Some(Target { part, what: TargetKind::Object })
        };
        // An unreadable part's ID wins over an alias, which is only another name for something.
        let (known, template) = (instance.find(id), instance.template());
        let is_own = |target: &Target| match target.component() {
            Some(at) => template.components[at].id == id,
            None => template.part(target.part).id == id,
        };
        let target = known.filter(is_own).or_else(unreadable).or(known);
        let target = target.filter(|target| instance.has(target.part))?;
        if !self.options.expand {
            return Some(Found { node, component: None });
        }
        let node = node.at_part(target.part);
        let Some(at) = target.component() else { return Some(Found { node, component: None }) };
        Some(Found { node, component: Some(node.component(ComponentKey::Source(at))?) })
    }

    #[inline]
    fn owner(&self, block: BlockIx) -> Option<SlotIx> {
        let owners = self.lookups.owners.get_or_init(|| self.owners(Threads::Own));
        Ix::unpack(owners[block.at()].load(Relaxed))
    }
}
