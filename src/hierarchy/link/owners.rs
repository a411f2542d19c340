//! The links between a GameObject and its components. The pass has found those that are
//! neighbours, so this only numbers them, unless the file has duplicates.

use super::anchors::{AnchorIndex, AnchorKind};
use super::lookup::{BlockLookup, BlockPlace, ChunkLookup};
use super::node_links::{NodeLinks, Parent};
use crate::base::{ChunkStarts, IxRange};
use crate::records::{
    Anchor, BlockLink, ChunkRecords, ComponentLink, ComponentPlace, DistantComponent,
    InstanceRecord, LinkRecords, Role,
};
use crate::unity::{Cause, LinkKind, Problem};

#[derive(Clone, Copy)]
pub(super) struct Owners<'a> {
    pub(super) lookup: BlockLookup<'a>,
    pub(super) anchors: &'a AnchorIndex,
    pub(super) instances: &'a ChunkStarts<InstanceRecord>,
    pub(super) node_links: &'a [NodeLinks],
    pub(super) has_duplicates: bool,
}

pub(super) struct ChunkOwners {
    pub(super) instances: Vec<Anchor>,
    pub(super) problems: Vec<Problem>,
    /// Whether a GameObject got a second transform.
    pub(super) has_second: bool,
}

impl Owners<'_> {
    /// Resolves the links of one chunk, and indexes its transforms and instances.
    pub(super) fn resolve(
        self,
        chunk: usize,
        records: &mut ChunkRecords,
        links: &mut LinkRecords,
    ) -> ChunkOwners {
        let (local, mut problems) = (self.lookup.in_chunk(chunk), Vec::new());
        let node_links = &self.node_links[self.lookup.nodes.of_chunk(chunk).range()];
        let instances = self.instances.of_chunk(chunk).zip(records.instances.iter());
        let instances: Vec<_> = instances
            .map(|(instance, record)| {
                let node = records.nodes[record.node];
                let alive = !self.has_duplicates || local.is_alive(node.block());
                if alive {
                    node_links[record.node.at()].set_instance(instance);
                }
                let found =
                    alive.then(|| (self.lookup.nodes.number(chunk, record.node), record.parent));
                Anchor::of_instance(node.id(), found, node.block())
            })
            .collect();
        self.anchors.add(AnchorKind::Instance, chunk, &instances);
        if self.has_duplicates {
            part_from_duplicates(local, records, node_links);
        }
        for component in &mut records.distant_components {
            problems.extend(self.find_component(local, component));
        }
        let (mut distant_owners, mut has_second) = (links.distant_owners.iter().copied(), false);
        for (number, transform) in
            self.anchors.numbers(AnchorKind::Transform, chunk).zip(&mut *links.transforms)
        {
            let owner = match transform.near_owner() {
                Some(node) if !self.has_duplicates => Some(self.lookup.nodes.number(chunk, node)),
                near => {
                    let id = near.map(|node| records.nodes[node].id());
                    let id = id.or_else(|| distant_owners.next()).unwrap_or_default();
                    let found = local.find(id, transform.block);
                    let owner = found.and_then(|place| self.lookup.object(place));
                    let alive = local.is_alive(transform.block);
                    if alive && owner.is_none() {
                        let cause = Cause::Dangling(LinkKind::GameObject, id);
                        problems.push(local.problem(transform.block, cause));
                    }
                    owner.filter(|_| alive)
                }
            };
            transform.set_owner(owner);
            has_second |=
                owner.is_some_and(|node| !self.node_links[node.at()].offer_transform(number));
        }
        self.anchors.add(AnchorKind::Transform, chunk, &links.transforms);
        ChunkOwners { instances, problems, has_second }
    }

    fn find_component(
        self,
        local: ChunkLookup<'_>,
        DistantComponent { link, object }: &mut DistantComponent,
    ) -> Option<Problem> {
        let (id, found) = (link.id(), local.find(link.id(), *object));
        let class = found.and_then(|place| self.lookup.blocks.class(place.chunk, place.entry));
        link.resolve(found.map(|place| place.block), class);
        let is_stripped = matches!(found.map(BlockPlace::role), Some(Role::Stripped(_)));
        (class.is_none() && local.is_alive(*object) && !id.is_null() && !is_stripped)
            .then(|| local.problem(*object, Cause::Dangling(LinkKind::Component, id)))
    }
}

/// Drops the nodes that are duplicates, and has each component that is one looked up anew.
#[cold]
fn part_from_duplicates(local: ChunkLookup<'_>, records: &mut ChunkRecords, links: &[NodeLinks]) {
    for (node, links) in IxRange::of(&records.nodes).zip(links) {
        let (object, listed) = (records.nodes[node].block(), records.component_span(node));
        if !local.is_alive(object) {
            links.set_parent(Parent::DROPPED);
        }
        for component in &mut records.components[listed.range()] {
            if let ComponentPlace::Near { steps, .. } = component.place()
                && !local.is_alive(object.plus(steps))
            {
                *component = ComponentLink::distant(records.distant_components.len());
                let link = BlockLink::new(local.id(object.plus(steps)));
                records.distant_components.push(DistantComponent { link, object });
            }
        }
    }
}
