//! Finding each node's parent.
//!
//! A child's parent link decides where it hangs, and the parent's list only the order. The two
//! nearly always agree, so children are found through the lists, which then need no sorting, and
//! only those left over are looked up from below.

use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;
use rayon::prelude::*;

use super::family::{Addition, Attachment, DROPPED, Family, SCENE};
use super::finder::{Finder, Place};
use super::tree::Orphan;
use crate::diagnostic::{Cause, Link, Problem};
use crate::id::{FileId, Guid};
use crate::scene::{Kept, Links, Role, TransformRecord, UNREADABLE};
use crate::span::{NONE, Numbering, Span, some};
use crate::sys;

/// What an entry of `m_Children` or of the list of roots stands for.
#[derive(Clone, Copy)]
enum Listed {
    Node {
        node: u32,
        father: FileId,
    },
    /// A null entry, or a block whose own fault is reported elsewhere.
    Skipped,
    Nothing,
}

/// What one chunk holds beyond what the lists explain.
#[derive(Default)]
pub(super) struct Leftovers {
    pub(super) problems: Vec<Problem>,
    pub(super) roots: Vec<(u32, u32)>,
    pub(super) orphans: Vec<(u32, Orphan)>,
    pub(super) attachments: Vec<Attachment>,
    pub(super) additions: Vec<Addition>,
}

/// The stages that only read the records.
#[derive(Clone, Copy)]
pub(super) struct Linker<'a> {
    pub(super) finder: Finder<'a>,
    pub(super) kept: &'a [Kept],
    pub(super) links: &'a [Links],
    pub(super) families: &'a [Family],
    /// From [`Finder::ignored_objects`].
    pub(super) ignored: &'a HashMap<FileId, u32>,
}

impl Linker<'_> {
    /// Drops each old instance whose objects the file holds in full, since expanding it would
    /// double them. Returns those objects, each with its instance and that one's source.
    pub(super) fn drop_instances_written_out(self) -> HashMap<u32, (u32, Option<Guid>)> {
        let members = self.links.par_iter().flat_map_iter(|links| {
            links.members.iter().filter_map(move |&(transform, id)| {
                let object = some(links.transforms[transform as usize].owner)?;
                let (node, kept, instance) =
                    self.finder.instance(self.kept, self.finder.find(id)?)?;
                instance.legacy.then(|| {
                    self.families[node as usize].parent.store(DROPPED, Relaxed);
                    (object, (node, kept.sources[instance.source as usize]))
                })
            })
        });
        members.collect::<Vec<_>>().into_iter().collect()
    }

    /// Turns each `m_Children` into the nodes that name its transform as their parent.
    pub(super) fn follow_lists(self, problems: &mut Vec<Problem>) -> Vec<u32> {
        let lists = Numbering::within_total(self.links.iter().map(|links| links.children.len()));
        let mut children = sys::large_filled(lists.total() as usize, || NONE);
        let mut rest = &mut children[..];
        let parts = self.links.iter().map(|links| rest.split_off_mut(..links.children.len()));
        let parts: Vec<_> = parts.flatten().collect();
        let found = parts.into_par_iter().enumerate();
        let found =
            found.flat_map_iter(|(chunk, out)| self.follow_chunk(chunk, lists.start(chunk), out));
        problems.append(&mut found.collect());
        children
    }

    fn follow_chunk(self, chunk: usize, first: u32, out: &mut [u32]) -> Vec<Problem> {
        let (near, links, mut problems) = (self.finder.near(chunk), &self.links[chunk], Vec::new());
        let listed = self.listed(&links.children);
        let mut list = Span::default();
        for transform in links.transforms.iter() {
            list = Span { start: list.end, end: transform.children_end };
            if list.range().is_empty() {
                continue;
            }
            let Some(parent) = self.primary_owner(transform, near.first + transform.block) else {
                continue;
            };
            let (id, mut end) = (near.id(transform.block), list.start);
            for at in list.range() {
                match listed[at] {
                    Listed::Node { node, father }
                        if father == id && self.families[node as usize].claim(parent) =>
                    {
                        out[end as usize] = node;
                        end += 1;
                    }
                    Listed::Nothing => {
                        let cause = Cause::Dangling(Link::Child, links.children[at]);
                        problems.push(near.problem(transform.block, cause));
                    }
                    _ => {}
                }
            }
            let span = Span { start: first + list.start, end: first + end };
            self.families[parent as usize].set_children(span);
        }
        problems
    }

    pub(super) fn listed_roots(self, problems: &mut Vec<Problem>) -> Option<Vec<u32>> {
        let mut lists = self.links.iter().enumerate();
        let (chunk, (block, ids)) =
            lists.find_map(|(chunk, links)| Some((chunk, links.roots.as_ref()?)))?;
        let mut roots = Vec::with_capacity(ids.len());
        for (listed, &id) in self.listed(ids).into_iter().zip(ids.iter()) {
            match listed {
                Listed::Node { node, father: FileId::NULL }
                    if self.families[node as usize].claim(SCENE) =>
                {
                    roots.push(node);
                }
                Listed::Nothing => {
                    problems.push(
                        self.finder.near(chunk).problem(*block, Cause::Dangling(Link::Root, id)),
                    );
                }
                _ => {}
            }
        }
        Some(roots)
    }

    /// The block of each `addedObject` of a chunk and, for a transform, its node.
    pub(super) fn added(self, kept: &Kept) -> Vec<(u32, u32)> {
        let resolve = |place: Place| match self.entry_of_list(place) {
            Listed::Node { node, .. } => (place.block, node),
            _ => (place.block, NONE),
        };
        kept.added
            .iter()
            .map(|added| self.finder.find(added.id()).map_or((NONE, NONE), resolve))
            .collect()
    }

    /// What the entries of a list stand for. They lie anywhere in the file, so each batch goes
    /// through the steps together, and its cache misses overlap.
    fn listed(self, ids: &[FileId]) -> Vec<Listed> {
        const BATCH: usize = 128;
        let mut listed = vec![Listed::Skipped; ids.len()];
        let batches = ids.par_chunks(BATCH).zip(listed.par_chunks_mut(BATCH)).with_min_len(32);
        batches.for_each(|(ids, listed)| {
            let mut places = [None; BATCH];
            self.finder.find_all(ids, &mut places);
            for place in places.iter().flatten() {
                if let Role::Transform { record, .. } = place.role() {
                    sys::prefetch(&self.links[place.chunk].transforms[record as usize]);
                }
            }
            for place in places.iter().flatten() {
                if let Role::Transform { record, .. } = place.role() {
                    let owner = self.links[place.chunk].transforms[record as usize].owner;
                    sys::prefetch(self.families.as_ptr().wrapping_add(owner as usize));
                }
            }
            for ((id, place), listed) in ids.iter().zip(places).zip(listed) {
                *listed = match place {
                    Some(place) => self.entry_of_list(place),
                    None if id.is_null() => Listed::Skipped,
                    None => Listed::Nothing,
                };
            }
        });
        listed
    }

    #[inline(always)]
    fn entry_of_list(self, place: Place) -> Listed {
        let node = match place.role() {
            Role::Transform { record, .. } => {
                let transform = &self.links[place.chunk].transforms[record as usize];
                self.primary_owner(transform, place.block).map(|node| (node, transform.father))
            }
            Role::StandIn(_) | Role::Instance(_) => {
                self.instance_behind(place).map(|(node, parent, _)| (node, parent))
            }
            _ => return Listed::Nothing,
        };
        node.map_or(Listed::Skipped, |(node, father)| Listed::Node { node, father })
    }

    /// The GameObject whose first transform this is.
    #[inline(always)]
    fn primary_owner(self, transform: &TransformRecord, block: u32) -> Option<u32> {
        let node = some(transform.owner)?;
        (self.families[node as usize].record.load(Relaxed) == block).then_some(node)
    }

    /// For an instance or one of its stand-ins: the instance's node, its parent link, and the
    /// object of the source that is meant.
    fn instance_behind(self, place: Place) -> Option<(u32, FileId, FileId)> {
        let (place, source) = match place.role() {
            Role::StandIn(record) => {
                let (near, stand_in) = (
                    self.finder.near(place.chunk),
                    self.kept[place.chunk].stand_ins[record as usize],
                );
                (near.find(stand_in.instance, place.block - near.first)?, stand_in.source)
            }
            _ => (place, FileId::NULL),
        };
        let (node, _, instance) = self.finder.instance(self.kept, place)?;
        let dropped =
            instance.legacy && self.families[node as usize].parent.load(Relaxed) == DROPPED;
        (!dropped).then_some((node, instance.parent, source))
    }

    /// Finds a place for each node of a chunk that no list has claimed.
    pub(super) fn leftovers(self, chunk: usize) -> Leftovers {
        let (near, kept, mut found) =
            (self.finder.near(chunk), &self.kept[chunk], Leftovers::default());
        let first_node = self.finder.nodes.start(chunk);
        for (node, record) in (first_node..).zip(kept.nodes.iter()) {
            let family = &self.families[node as usize];
            if family.parent.load(Relaxed) != NONE {
                continue;
            }
            let (father, order, block) =
                match (near.role(record.block()), family.record.load(Relaxed)) {
                    (Role::Instance(instance), _) => (
                        kept.instances[instance as usize].parent,
                        NONE,
                        near.first + record.block(),
                    ),
                    (_, NONE) => {
                        found.orphans.push((node, Orphan::MissingTransform));
                        found.problems.push(near.problem(record.block(), Cause::NoTransform));
                        continue;
                    }
                    (_, block) => {
                        let place = self.finder.place(block);
                        let Role::Transform { record, .. } = place.role() else { continue };
                        let transform = &self.links[place.chunk].transforms[record as usize];
                        (transform.father, transform.order, block)
                    }
                };
            self.hang(node, father, order, block, &mut found);
        }
        for transform in self.links[chunk].transforms.iter() {
            let owned = transform.owner != NONE;
            if owned && self.primary_owner(transform, near.first + transform.block).is_none() {
                found.problems.push(near.problem(transform.block, Cause::SecondTransform));
            }
        }
        self.check_stand_ins(chunk, &mut found);
        self.add_components(chunk, &mut found);
        found
    }

    fn hang(self, child: u32, father: FileId, order: u32, block: u32, found: &mut Leftovers) {
        if father.is_null() {
            return found.roots.push((child, order));
        }
        let place = self.finder.find(father);
        let parent = place.and_then(|place| match place.role() {
            Role::Transform { record, .. } => {
                let owner = self.links[place.chunk].transforms[record as usize].owner;
                Some((some(owner)?, FileId::NULL))
            }
            _ => self.instance_behind(place).map(|(node, _, anchor)| (node, anchor)),
        });
        if let Some((parent, anchor)) = parent {
            self.families[child as usize].parent.store(parent, Relaxed);
            return found.attachments.push(Attachment { parent, child, anchor, order });
        }
        found.orphans.push((child, Orphan::MissingParent));
        // A transform or stand-in that leads nowhere has been reported itself.
        let reported =
            matches!(place.map(Place::role), Some(Role::Transform { .. } | Role::StandIn(_)));
        if !reported && father != UNREADABLE {
            found
                .problems
                .push(self.finder.blocks.problem(block, Cause::Dangling(Link::Parent, father)));
        }
    }

    fn check_stand_ins(self, chunk: usize, found: &mut Leftovers) {
        let near = self.finder.near(chunk);
        for stand_in in self.kept[chunk].stand_ins.iter().filter(|found| near.is_alive(found.block))
        {
            if self.instance_behind(self.finder.place(near.first + stand_in.block)).is_none() {
                let cause = Cause::Dangling(Link::Instance, stand_in.instance);
                found.problems.push(near.problem(stand_in.block, cause));
            }
        }
    }

    fn add_components(self, chunk: usize, found: &mut Leftovers) {
        let near = self.finder.near(chunk);
        for &(block, owner) in self.links[chunk].loose.iter() {
            // It goes with its ignored GameObject, as it does when no chunk border parts the two.
            if self.ignored.get(&owner).is_some_and(|&object| object < near.first + block) {
                continue;
            }
            let entry = self.finder.place(near.first + block).entry;
            let Some(class) = self.finder.blocks.class(chunk, entry) else { continue };
            match near.find(owner, block) {
                Some(place) if matches!(place.role(), Role::StandIn(_)) => {
                    let block = near.first + block;
                    let added = |(instance, _, target)| Addition { instance, target, block, class };
                    found.additions.extend(self.instance_behind(place).map(added));
                }
                Some(place) if self.finder.object(place).is_some() => {}
                _ => found
                    .problems
                    .push(near.problem(block, Cause::Dangling(Link::GameObject, owner))),
            }
        }
    }
}
