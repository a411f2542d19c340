//! Finding each node's parent.
//!
//! A child's parent link decides where it hangs, and the parent's list only the order. The two
//! nearly always agree, so children are found through the lists, which then need no sorting, and
//! only those left over are looked up from below.

use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;
use rayon::prelude::*;

use super::lookup::{BlockLookup, BlockPlace};
use super::node_links::{DROPPED, LinkState, SCENE};
use crate::base::{NONE, Span, some, sys};
use crate::records::{ChildLists, ChunkRecords, LinkRecords, Role, TransformRecord};
use crate::unity::{Cause, FileId, Guid, LinkKind, Problem};

/// How many IDs are looked up together. They lie anywhere in the file, so a batch goes through
/// each step as one, and its cache misses overlap.
const BATCH: usize = 128;

/// What an entry of `m_Children` or of the list of roots stands for.
#[derive(Clone, Copy)]
enum ListEntry {
    Node {
        node: u32,
        father: FileId,
    },
    /// A null entry, or a block whose own fault is reported elsewhere.
    Skipped,
    Nothing,
}

/// The instance that a block is, or stands in for.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(crate) struct InstanceLink {
    pub(crate) node: u32,
    father: FileId,
    /// The object of the source that is meant.
    pub(crate) source: FileId,
}

/// The stages that only read the records.
#[derive(Clone, Copy)]
pub(crate) struct Linker<'a> {
    pub(crate) finder: BlockLookup<'a>,
    pub(crate) kept: &'a [ChunkRecords],
    pub(crate) links: &'a [LinkRecords],
    pub(crate) ties: &'a [LinkState],
    /// From [`BlockLookup::ignored_objects`].
    pub(crate) ignored: &'a HashMap<FileId, u32>,
    /// From [`Self::resolve_stripped`].
    pub(crate) stripped: &'a [Vec<Option<InstanceLink>>],
}

impl Linker<'_> {
    /// Drops each old instance whose objects the file holds in full, since expanding it would
    /// double them. Returns those objects, each with its instance and that one's source.
    pub(crate) fn drop_instances_inlined(self) -> HashMap<u32, (u32, Option<Guid>)> {
        let inlined_transforms = self.links.par_iter().flat_map_iter(|links| {
            links.inlined_transforms.iter().filter_map(move |&(transform, id)| {
                let object = some(links.transforms[transform as usize].owner)?;
                let (node, kept, instance) =
                    self.finder.instance(self.kept, self.finder.find(id)?)?;
                instance.legacy.then(|| {
                    self.ties[node as usize].parent.store(DROPPED, Relaxed);
                    (object, (node, kept.sources[instance.source as usize]))
                })
            })
        });
        inlined_transforms.collect::<Vec<_>>().into_iter().collect()
    }

    /// What is behind each stand-in of each chunk.
    pub(crate) fn resolve_stripped(self) -> Vec<Vec<Option<InstanceLink>>> {
        let chunks = self.kept.par_iter().enumerate().map(|(chunk, kept)| {
            let near = self.finder.near(chunk);
            let nearby = kept.stripped.iter().map(|of| near.nearby(of.instance, of.block));
            let mut places: Vec<_> = nearby.collect();
            let far = kept.stripped.iter().zip(&places).filter(|(_, place)| place.is_none());
            let far = self.places(&far.map(|(of, _)| of.instance).collect::<Vec<_>>());
            places
                .iter_mut()
                .filter(|place| place.is_none())
                .zip(far)
                .for_each(|(place, far)| *place = far);
            let found = kept.stripped.iter().zip(places);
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
        let (near, mut problems) = (self.finder.near(chunk), Vec::new());
        let ids: Vec<_> = lists.iter().map(|entry| entry.id()).collect();
        let listed = self.listed(&ids);
        lists.iter_mut().for_each(|entry| entry.resolve(NONE, NONE));
        let mut list = Span::default();
        for transform in self.links[chunk].transforms.iter() {
            list = Span { start: list.end, end: transform.children_end };
            if list.range().is_empty() {
                continue;
            }
            let Some(parent) = self.primary_owner(transform, near.first + transform.block) else {
                continue;
            };
            let id = near.id(transform.block);
            for at in list.range() {
                match listed[at] {
                    ListEntry::Node { node, father }
                        if father == id && self.ties[node as usize].claim(parent) =>
                    {
                        lists[at].resolve(node, parent);
                    }
                    ListEntry::Nothing => {
                        let cause = Cause::Dangling(LinkKind::Child, ids[at]);
                        problems.push(near.problem(transform.block, cause));
                    }
                    _ => {}
                }
            }
        }
        problems
    }

    pub(crate) fn listed_roots(self, problems: &mut Vec<Problem>) -> Option<Vec<u32>> {
        let mut lists = self.links.iter().enumerate();
        let (chunk, (block, ids)) =
            lists.find_map(|(chunk, links)| Some((chunk, links.roots.as_ref()?)))?;
        let mut roots = Vec::with_capacity(ids.len());
        for (listed, &id) in self.listed(ids).into_iter().zip(ids.iter()) {
            match listed {
                ListEntry::Node { node, father: FileId::NULL }
                    if self.ties[node as usize].claim(SCENE) =>
                {
                    roots.push(node);
                }
                ListEntry::Nothing => {
                    problems.push(
                        self.finder
                            .near(chunk)
                            .problem(*block, Cause::Dangling(LinkKind::Root, id)),
                    );
                }
                _ => {}
            }
        }
        Some(roots)
    }

    /// The block of each `addedObject` of a chunk and, for a transform, its node.
    pub(crate) fn added(self, kept: &ChunkRecords) -> Vec<(u32, u32)> {
        let resolve = |place: BlockPlace| match self.entry_of_list(place) {
            ListEntry::Node { node, .. } => (place.block, node),
            _ => (place.block, NONE),
        };
        let ids: Vec<_> = kept.added.iter().map(|added| added.id()).collect();
        self.places(&ids).into_iter().map(|place| place.map_or((NONE, NONE), resolve)).collect()
    }

    /// The blocks of `ids`, with their records on the way to the cache.
    pub(crate) fn places(self, ids: &[FileId]) -> Vec<Option<BlockPlace>> {
        let mut all = Vec::with_capacity(ids.len());
        ids.chunks(BATCH).for_each(|ids| all.extend_from_slice(&self.batch(ids)[..ids.len()]));
        all
    }

    fn batch(self, ids: &[FileId]) -> [Option<BlockPlace>; BATCH] {
        let mut places = [None; BATCH];
        self.finder.find_all(ids, &mut places);
        for &place @ BlockPlace { chunk, .. } in places[..ids.len()].iter().flatten() {
            match place.role() {
                Role::Transform { record, .. } => {
                    sys::prefetch(&self.links[chunk].transforms[record as usize])
                }
                Role::Instance(record) => {
                    sys::prefetch(&self.kept[chunk].instances[record as usize])
                }
                Role::Stripped(record) if chunk < self.stripped.len() => {
                    sys::prefetch(&self.stripped[chunk][record as usize])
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
                        self.links[place.chunk].transforms[record as usize].owner
                    }
                    _ => self.behind(place).map_or(0, |behind| behind.node),
                };
                sys::prefetch(self.ties.as_ptr().wrapping_add(node as usize));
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
                let transform = &self.links[place.chunk].transforms[record as usize];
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
    pub(crate) fn primary_owner(self, transform: &TransformRecord, block: u32) -> Option<u32> {
        let node = some(transform.owner)?;
        (self.ties[node as usize].record.load(Relaxed) == block).then_some(node)
    }

    #[inline(always)]
    pub(crate) fn behind(self, place: BlockPlace) -> Option<InstanceLink> {
        match place.role() {
            Role::Stripped(record) => self.stripped[place.chunk][record as usize],
            _ => self.instance(place),
        }
    }

    /// The block's instance, if it is one that is part of the tree.
    #[inline(always)]
    fn instance(self, place: BlockPlace) -> Option<InstanceLink> {
        let (node, _, instance) = self.finder.instance(self.kept, place)?;
        let dropped = instance.legacy && self.ties[node as usize].parent.load(Relaxed) == DROPPED;
        (!dropped).then_some(InstanceLink { node, father: instance.parent, source: FileId::NULL })
    }
}
