//! Finding each node's parent.
//!
//! A child's parent link decides where it hangs, and the parent's list only the order. The two
//! nearly always agree, so children are found through the lists, which then need no sorting, and
//! only those left over are looked up from below.

use foldhash::HashMap;
use rayon::prelude::*;

use super::anchors::{AnchorKind, AnchorPlace, Anchors};
use super::lookup::{BlockLookup, BlockPlace};
use super::node_links::{NodeLinks, Parent};
use crate::base::parallel::Threads;
use crate::base::{ChunkStarts, Ix, Slab, Span, sys};
use crate::records::{
    Anchor, AnchorIx, BlockIx, ChunkRecords, InstanceRecord, LinkRecords, NodeIx, Role,
};
use crate::unity::{Cause, FileId, Guid, LinkKind, Problem};

/// How many entries of a long list one thread looks up.
const PIECE: usize = 4096;

/// What an entry of `m_Children` or of the list of roots stands for.
#[derive(Clone, Copy)]
enum ListEntry {
    Node {
        node: NodeIx,
        father: FileId,
        /// Set for a transform, at least.
        through: Option<AnchorIx>,
    },
    /// A null entry, or a block whose own fault is reported elsewhere.
    Skipped,
    Nothing,
}

/// The stages that only read the records.
#[derive(Clone, Copy)]
pub(super) struct Linker<'a> {
    pub(super) lookup: BlockLookup<'a>,
    pub(super) records: &'a [ChunkRecords],
    pub(super) links: &'a [LinkRecords],
    pub(super) instances: &'a ChunkStarts<InstanceRecord>,
    pub(super) node_links: &'a [NodeLinks],
    /// From [`BlockLookup::ignored_objects`].
    pub(super) ignored: &'a HashMap<FileId, BlockIx>,
    /// Without the stripped blocks until [`Self::resolve_stripped`] has made their anchors.
    pub(super) anchors: Anchors<'a>,
    /// Whether any GameObject has a second transform.
    pub(super) has_second: bool,
    /// Whether [`Self::drop_instances_inlined`] has dropped any.
    pub(super) has_dropped: bool,
}

impl<'a> Linker<'a> {
    /// Drops each old instance whose objects the file holds in full, since expanding it would
    /// double them. Returns those objects, each with its instance and that one's source.
    pub(super) fn drop_instances_inlined(self) -> HashMap<NodeIx, (NodeIx, Option<Guid>)> {
        let inlined = self.links.par_iter().flat_map_iter(|links| {
            let mut objects = Vec::new();
            self.anchors.find_each(
                &links.inlined_transforms,
                |of| of.1,
                |&(transform, id), found| {
                    if let Some(object) = links.transforms[transform].owner()
                        && let Some((node, records, instance)) = self.instance_at(id, found)
                        && instance.legacy
                    {
                        self.node_links[node.at()].set_parent(Parent::DROPPED);
                        objects.push((object, (node, records.sources[instance.source])));
                    }
                },
            );
            objects
        });
        inlined.collect::<Vec<_>>().into_iter().collect()
    }

    /// The instance with this ID, given what the index of anchors has for it.
    pub(super) fn instance_at(
        self,
        id: FileId,
        found: Option<AnchorPlace<'_>>,
    ) -> Option<(NodeIx, &'a ChunkRecords, &'a InstanceRecord)> {
        self.lookup.instance(self.records, self.place(id, found)?)
    }

    /// The block with this ID, given what the index of anchors has for it.
    #[inline(always)]
    pub(super) fn place(self, id: FileId, found: Option<AnchorPlace<'_>>) -> Option<BlockPlace> {
        let Some((number, anchor)) = found else { return self.lookup.find(id) };
        let (_, chunk, _) = self.anchors.record(number);
        Some(self.lookup.in_chunk(chunk).place(anchor.block))
    }

    /// Makes an anchor of each stripped block of a chunk.
    pub(super) fn resolve_stripped(self, chunk: usize) -> (Vec<Anchor>, Vec<Problem>) {
        let (local, stripped) = (self.lookup.in_chunk(chunk), &self.records[chunk].stripped);
        let (mut anchors, mut problems) = (Vec::with_capacity(stripped.len()), Vec::new());
        self.anchors.find_each(
            stripped,
            |of| of.instance,
            |&of, found| {
                let found = match found {
                    Some((number, anchor))
                        if self.anchors.record(number).0 == AnchorKind::Instance =>
                    {
                        self.unless_dropped(anchor)
                    }
                    _ => self.lookup.find(of.instance).and_then(|place| self.instance(place)),
                };
                let alive = local.is_alive(of.block);
                if alive && found.is_none() {
                    let cause = Cause::Dangling(LinkKind::Instance, of.instance);
                    problems.push(local.problem(of.block, cause));
                }
                anchors.push(Anchor::of_instance(
                    local.id(of.block),
                    found.filter(|_| alive),
                    of.block,
                ));
            },
        );
        (anchors, problems)
    }

    /// The node of an anchor and its parent, if the node is part of the tree.
    #[inline(always)]
    pub(super) fn unless_dropped(self, anchor: &Anchor) -> Option<(NodeIx, FileId)> {
        let is_dropped = |node: &NodeIx| self.node_links[node.at()].parent() == Parent::DROPPED;
        Some((anchor.owner().filter(|node| !self.has_dropped || !is_dropped(node))?, anchor.father))
    }

    /// Gives each parent those of its `m_Children` that name it as their parent. Returns the array
    /// that the lists point into.
    pub(super) fn follow_lists(
        self,
        lists: Vec<Slab<FileId>>,
        problems: &mut Vec<Problem>,
    ) -> Vec<NodeIx> {
        let total = lists.iter().map(|entries| entries.len()).sum();
        let mut children = Threads::All.filled(total, || NodeIx::FIRST);
        let (mut rest, mut parts) = (&mut children[..], Vec::new());
        for entries in &lists {
            let first = total - rest.len();
            parts.extend(rest.split_off_mut(..entries.len()).map(|out| (&**entries, first, out)));
        }
        let follow = |(chunk, (entries, first, out))| self.follow_chunk(chunk, entries, first, out);
        problems.par_extend(parts.into_par_iter().enumerate().flat_map_iter(follow));
        children
    }

    /// `out` is the part of the file's array that starts at `first`.
    fn follow_chunk(
        self,
        chunk: usize,
        entries: &[FileId],
        first: usize,
        out: &mut [NodeIx],
    ) -> Vec<Problem> {
        const AHEAD: usize = 24;
        let (listed, mut problems) = (self.listed(entries), Vec::new());
        let (mut start, mut len, mut previous) = (0, 0, None);
        for (at, (lister, &found)) in self.listers(chunk, entries.len()).zip(&listed).enumerate() {
            if let Some(ListEntry::Node { node, .. }) = listed.get(at + AHEAD) {
                sys::prefetch(&self.node_links[node.at()]);
            }
            let (number, transform) = self.anchors.of_transform(chunk, lister);
            let Some(parent) = self.primary_owner((number, transform)) else { continue };
            if let Some(child) = self.claim(found, transform.id, Parent::of(parent)) {
                start = if Some(parent) == previous { start } else { len };
                (out[len], previous) = (child, Some(parent));
                len += 1;
                self.node_links[parent.at()].set_children(Span::new(first + start, first + len));
            } else if let ListEntry::Nothing = found {
                let cause = Cause::Dangling(LinkKind::Child, entries[at]);
                problems.push(self.lookup.in_chunk(chunk).problem(transform.block, cause));
            }
        }
        problems
    }

    /// The transform of each of a chunk's `len` entries: its index is the number of lists that have
    /// ended by then. A loop over each list would mispredict its length.
    fn listers(self, chunk: usize, len: usize) -> impl Iterator<Item = Ix<Anchor>> {
        let mut ends = vec![0u32; len + 1];
        self.links[chunk].transforms.iter().for_each(|of| ends[of.children_end as usize] += 1);
        ends.into_iter().take(len).scan(0, |ended, here| {
            *ended += here as usize;
            Some(Ix::new(*ended))
        })
    }

    pub(super) fn listed_roots(self, problems: &mut Vec<Problem>) -> Option<Vec<NodeIx>> {
        let mut lists = self.links.iter().enumerate();
        let (chunk, (block, ids)) =
            lists.find_map(|(chunk, links)| Some((chunk, links.roots.as_ref()?)))?;
        let mut roots = Vec::with_capacity(ids.len());
        for (listed, &id) in self.listed(ids).into_iter().zip(ids.iter()) {
            roots.extend(self.claim(listed, FileId::NULL, Parent::SCENE));
            if let ListEntry::Nothing = listed {
                let cause = Cause::Dangling(LinkKind::Root, id);
                problems.push(self.lookup.in_chunk(chunk).problem(*block, cause));
            }
        }
        Some(roots)
    }

    /// Takes the node of an entry for `parent`, if the node names `lister` and is still free.
    #[inline(always)]
    fn claim(self, entry: ListEntry, lister: FileId, parent: Parent) -> Option<NodeIx> {
        let ListEntry::Node { father, .. } = entry else { return None };
        self.node(entry).filter(|node| father == lister && self.node_links[node.at()].claim(parent))
    }

    /// The node of an entry, unless that names a second transform.
    #[inline(always)]
    fn node(self, entry: ListEntry) -> Option<NodeIx> {
        let ListEntry::Node { node, through, .. } = entry else { return None };
        let links = || &self.node_links[node.at()];
        (!self.has_second || links().instance().is_some() || links().transform() == through)
            .then_some(node)
    }

    /// The block of each `addedObject` of a chunk and, for a transform, its node.
    pub(super) fn added(self, records: &ChunkRecords) -> Vec<(Option<BlockIx>, Option<NodeIx>)> {
        let resolve = |id| {
            let place = self.lookup.find(id);
            (place.map(|place| place.block), place.and_then(|place| self.node(self.entry(place))))
        };
        records.added.iter().map(|added| resolve(added.id())).collect()
    }

    /// What the entries of a list stand for.
    fn listed(self, entries: &[FileId]) -> Vec<ListEntry> {
        let mut listed = vec![ListEntry::Skipped; entries.len()];
        let pieces = entries.par_chunks(PIECE).zip(listed.par_chunks_mut(PIECE));
        pieces.for_each(|(entries, listed)| {
            let mut listed = listed.iter_mut();
            self.anchors.find_each(
                entries,
                |&id| id,
                |&id, found| {
                    let Some(listed) = listed.next() else { return };
                    *listed = match found {
                        Some(found) => self.entry_of_anchor(found),
                        None if id.is_null() => ListEntry::Skipped,
                        None => {
                            self.lookup.find(id).map_or(ListEntry::Nothing, |at| self.entry(at))
                        }
                    };
                },
            );
        });
        listed
    }

    fn entry(self, place: BlockPlace) -> ListEntry {
        match place.role() {
            Role::Transform { record, .. } => {
                self.entry_of_anchor(self.anchors.of_transform(place.chunk, record))
            }
            Role::Stripped(_) | Role::Instance(_) => {
                self.behind(place).map_or(ListEntry::Skipped, |(node, father)| ListEntry::Node {
                    node,
                    father,
                    through: None,
                })
            }
            _ => ListEntry::Nothing,
        }
    }

    /// The GameObject whose first transform this is.
    #[inline(always)]
    pub(super) fn primary_owner(self, (number, transform): AnchorPlace<'_>) -> Option<NodeIx> {
        let is_first = |node: &NodeIx| self.node_links[node.at()].transform() == Some(number);
        transform.owner().filter(|node| !self.has_second || is_first(node))
    }

    /// The instance that a block is or stands for, and its parent.
    pub(super) fn behind(self, place: BlockPlace) -> Option<(NodeIx, FileId)> {
        let Role::Stripped(record) = place.role() else { return self.instance(place) };
        let anchor = self.anchors.of_record(AnchorKind::Stripped, place.chunk, record.at());
        Some((anchor.owner()?, anchor.father))
    }

    /// The block's instance and its parent, if it is one that is part of the tree.
    fn instance(self, place: BlockPlace) -> Option<(NodeIx, FileId)> {
        let Role::Instance(record) = place.role() else { return None };
        self.unless_dropped(self.anchors.of_record(AnchorKind::Instance, place.chunk, record.at()))
    }

    #[inline(always)]
    fn entry_of_anchor(self, (number, anchor): AnchorPlace<'_>) -> ListEntry {
        let entry = |(node, father)| ListEntry::Node { node, father, through: Some(number) };
        self.unless_dropped(anchor).map_or(ListEntry::Skipped, entry)
    }
}
