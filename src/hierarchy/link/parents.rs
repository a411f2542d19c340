//! Finding each node's parent.
//!
//! A child's parent link decides where it hangs, and the parent's list only the order. The two
//! nearly always agree, so children are found through the lists, which then need no sorting, and
//! only those left over are looked up from below.

use foldhash::HashMap;
use rayon::prelude::*;

use super::lookup::{BlockLookup, BlockPlace};
use super::node_links::{LinkState, Parent};
use crate::base::{Ix, Span, sys};
use crate::records::{
    BlockIx, ChildLists, ChunkRecords, LinkRecords, NodeIx, Role, TransformRecord,
};
use crate::unity::{Cause, FileId, Guid, LinkKind, Problem};

/// How many IDs are looked up together. They lie anywhere in the file, so a batch goes through
/// each step as one, and its cache misses overlap.
const BATCH: usize = 128;

/// What an entry of `m_Children` or of the list of roots stands for.
#[derive(Clone, Copy)]
enum ListEntry {
    Node {
        node: NodeIx,
        father: FileId,
    },
    /// A null entry, or a block whose own fault is reported elsewhere.
    Skipped,
    Nothing,
}

/// The instance that a block is, or stands for.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(crate) struct InstanceLink {
    pub(crate) node: NodeIx,
    father: FileId,
    /// The object of the source that is meant.
    pub(crate) source: FileId,
}

/// The stages that only read the records.
#[derive(Clone, Copy)]
pub(crate) struct Linker<'a> {
    pub(crate) lookup: BlockLookup<'a>,
    pub(crate) records: &'a [ChunkRecords],
    pub(crate) links: &'a [LinkRecords],
    pub(crate) states: &'a [LinkState],
    /// From [`BlockLookup::ignored_objects`].
    pub(crate) ignored: &'a HashMap<FileId, BlockIx>,
    /// From [`Self::resolve_stripped`].
    pub(crate) stripped: &'a [Vec<Option<InstanceLink>>],
}

impl Linker<'_> {
    /// Drops each old instance whose objects the file holds in full, since expanding it would
    /// double them. Returns those objects, each with its instance and that one's source.
    pub(crate) fn drop_instances_inlined(self) -> HashMap<NodeIx, (NodeIx, Option<Guid>)> {
        let inlined_transforms = self.links.par_iter().flat_map_iter(|links| {
            links.inlined_transforms.iter().filter_map(move |&(transform, id)| {
                let object = links.transforms[transform].owner()?;
                let (node, records, instance) =
                    self.lookup.instance(self.records, self.lookup.find(id)?)?;
                instance.legacy.then(|| {
                    self.states[node.at()].set_parent(Parent::DROPPED);
                    (object, (node, records.sources[instance.source]))
                })
            })
        });
        inlined_transforms.collect::<Vec<_>>().into_iter().collect()
    }

    /// What is behind each stripped block of each chunk.
    pub(crate) fn resolve_stripped(self) -> Vec<Vec<Option<InstanceLink>>> {
        let chunks = self.records.par_iter().enumerate().map(|(chunk, records)| {
            let local = self.lookup.in_chunk(chunk);
            let nearby = records.stripped.iter().map(|of| local.nearby(of.instance, of.block));
            let mut places: Vec<_> = nearby.collect();
            let far = records.stripped.iter().zip(&places).filter(|(_, place)| place.is_none());
            let far = self.places(&far.map(|(of, _)| of.instance).collect::<Vec<_>>());
            places
                .iter_mut()
                .filter(|place| place.is_none())
                .zip(far)
                .for_each(|(place, far)| *place = far);
            let found = records.stripped.iter().zip(places);
            found
                .map(|(of, place)| {
                    Some(InstanceLink { source: of.source, ..self.instance(place?)? })
                })
                .collect()
        });
        chunks.collect()
    }

    /// Resolves each entry of each `m_Children` whose node names that transform as its parent.
    pub(crate) fn follow_lists(self, lists: &mut [ChildLists]) -> Vec<Problem> {
        let chunks = lists.par_iter_mut().enumerate();
        chunks.flat_map_iter(|(chunk, lists)| self.follow_chunk(chunk, lists)).collect()
    }

    fn follow_chunk(self, chunk: usize, lists: &mut ChildLists) -> Vec<Problem> {
        let (local, mut problems) = (self.lookup.in_chunk(chunk), Vec::new());
        let ids: Vec<_> = lists.iter().map(|entry| entry.id()).collect();
        let listed = self.listed(&ids);
        lists.iter_mut().for_each(|entry| entry.resolve(None, None));
        let mut list = Span::default();
        for transform in self.links[chunk].transforms.iter() {
            list = Span { start: list.end, end: transform.children_end };
            if list.range().is_empty() {
                continue;
            }
            let Some(parent) = self.primary_owner(transform, local.in_file(transform.block)) else {
                continue;
            };
            let id = local.id(transform.block);
            for at in list.range() {
                match listed[at] {
                    ListEntry::Node { node, father }
                        if father == id && self.states[node.at()].claim(Parent::of(parent)) =>
                    {
                        lists[at].resolve(Some(node), Some(parent));
                    }
                    ListEntry::Nothing => {
                        let cause = Cause::Dangling(LinkKind::Child, ids[at]);
                        problems.push(local.problem(transform.block, cause));
                    }
                    _ => {}
                }
            }
        }
        problems
    }

    pub(crate) fn listed_roots(self, problems: &mut Vec<Problem>) -> Option<Vec<NodeIx>> {
        let mut lists = self.links.iter().enumerate();
        let (chunk, (block, ids)) =
            lists.find_map(|(chunk, links)| Some((chunk, links.roots.as_ref()?)))?;
        let mut roots = Vec::with_capacity(ids.len());
        for (listed, &id) in self.listed(ids).into_iter().zip(ids.iter()) {
            match listed {
                ListEntry::Node { node, father: FileId::NULL }
                    if self.states[node.at()].claim(Parent::SCENE) =>
                {
                    roots.push(node);
                }
                ListEntry::Nothing => {
                    problems.push(
                        self.lookup
                            .in_chunk(chunk)
                            .problem(*block, Cause::Dangling(LinkKind::Root, id)),
                    );
                }
                _ => {}
            }
        }
        Some(roots)
    }

    /// The block of each `addedObject` of a chunk and, for a transform, its node.
    pub(crate) fn added(self, records: &ChunkRecords) -> Vec<(Option<BlockIx>, Option<NodeIx>)> {
        let resolve = |place: BlockPlace| match self.entry_of_list(place) {
            ListEntry::Node { node, .. } => (Some(place.block), Some(node)),
            _ => (Some(place.block), None),
        };
        let ids: Vec<_> = records.added.iter().map(|added| added.id()).collect();
        self.places(&ids).into_iter().map(|place| place.map_or((None, None), resolve)).collect()
    }

    /// The blocks of `ids`, with their records on the way to the cache.
    pub(crate) fn places(self, ids: &[FileId]) -> Vec<Option<BlockPlace>> {
        let mut all = Vec::with_capacity(ids.len());
        ids.chunks(BATCH).for_each(|ids| all.extend_from_slice(&self.batch(ids)[..ids.len()]));
        all
    }

    fn batch(self, ids: &[FileId]) -> [Option<BlockPlace>; BATCH] {
        let mut places = [None; BATCH];
        self.lookup.find_all(ids, &mut places);
        for &place @ BlockPlace { chunk, .. } in places[..ids.len()].iter().flatten() {
            match place.role() {
                Role::Transform { record, .. } => {
                    sys::prefetch(&self.links[chunk].transforms[record])
                }
                Role::Instance(record) => sys::prefetch(&self.records[chunk].instances[record]),
                Role::Stripped(record) if chunk < self.stripped.len() => {
                    sys::prefetch(&self.stripped[chunk][record.at()])
                }
                _ => {}
            }
        }
        places
    }

    /// What the entries of a list stand for.
    fn listed(self, ids: &[FileId]) -> Vec<ListEntry> {
        let mut listed = vec![ListEntry::Skipped; ids.len()];
        let batches = ids.par_chunks(BATCH).zip(listed.par_chunks_mut(BATCH)).with_min_len(32);
        batches.for_each(|(ids, listed)| {
            let places = self.batch(ids);
            for &place in places[..ids.len()].iter().flatten() {
                let node = match place.role() {
                    Role::Transform { record, .. } => {
                        self.links[place.chunk].transforms[record].owner()
                    }
                    _ => self.behind(place).map(|behind| behind.node),
                };
                sys::prefetch(self.states.as_ptr().wrapping_add(node.map_or(0, Ix::at)));
            }
            for ((id, place), listed) in ids.iter().zip(places).zip(listed) {
                *listed = match place {
                    Some(place) => self.entry_of_list(place),
                    None if id.is_null() => ListEntry::Skipped,
                    None => ListEntry::Nothing,
                };
            }
        });
        listed
    }

    #[inline(always)]
    fn entry_of_list(self, place: BlockPlace) -> ListEntry {
        let node = match place.role() {
            Role::Transform { record, .. } => {
                let transform = &self.links[place.chunk].transforms[record];
                self.primary_owner(transform, place.block).map(|node| (node, transform.father))
            }
            Role::Stripped(_) | Role::Instance(_) => {
                self.behind(place).map(|behind| (behind.node, behind.father))
            }
            _ => return ListEntry::Nothing,
        };
        node.map_or(ListEntry::Skipped, |(node, father)| ListEntry::Node { node, father })
    }

    /// The GameObject whose first transform this is.
    #[inline(always)]
    pub(crate) fn primary_owner(
        self,
        transform: &TransformRecord,
        block: BlockIx,
    ) -> Option<NodeIx> {
        let node = transform.owner()?;
        (self.states[node.at()].transform() == Some(block)).then_some(node)
    }

    #[inline(always)]
    pub(crate) fn behind(self, place: BlockPlace) -> Option<InstanceLink> {
        match place.role() {
            Role::Stripped(record) => self.stripped[place.chunk][record.at()],
            _ => self.instance(place),
        }
    }

    /// The block's instance, if it is one that is part of the tree.
    #[inline(always)]
    fn instance(self, place: BlockPlace) -> Option<InstanceLink> {
        let (node, _, instance) = self.lookup.instance(self.records, place)?;
        let dropped = instance.legacy && self.states[node.at()].parent() == Parent::DROPPED;
        (!dropped).then_some(InstanceLink { node, father: instance.parent, source: FileId::NULL })
    }
}
