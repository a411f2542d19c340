//! Resolving the IDs within one file: who owns each transform and component, and who hangs where.

use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;
use rayon::prelude::*;

use super::lookup::{BlockLookup, BlockPlace, index_blocks};
use super::node_links::{Addition, Attachment, DROPPED, LinkState, NodeLinks, Orphan};
use super::parents::Linker;
use super::unlisted::UnlistedNodes;
use crate::base::{ChunkStarts, NONE, Span, sys};
use crate::records::{BlockTable, ChunkRecords, ClassKey, FileRecords, LinkRecords, Role};
use crate::unity::{Cause, Guid, LinkKind, Problem};

/// A file with its own links resolved. Nodes are numbered in file order.
pub(crate) struct LinkedFile {
    pub(crate) blocks: BlockTable,
    pub(crate) kept: Vec<ChunkRecords>,
    pub(crate) nodes: ChunkStarts,
    pub(crate) instances: ChunkStarts,
    pub(crate) classes: Vec<ClassKey>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) families: Vec<NodeLinks>,
    pub(crate) children: Vec<u32>,
    /// From `SceneRoots`, if the file has it.
    pub(crate) listed_roots: Option<Vec<u32>>,
    /// The other roots in file order, each with its `m_RootOrder` or `NONE`.
    pub(crate) other_roots: Vec<(u32, u32)>,
    pub(crate) orphans: Vec<(u32, Orphan)>,
    /// Both sorted by the instance's node, and then in file order.
    pub(crate) attachments: Vec<Attachment>,
    pub(crate) additions: Vec<Addition>,
    /// The nodes whose parent is a GameObject that does not list them, sorted.
    pub(crate) unlisted: Vec<u32>,
    /// The top object of each instance that is written in full, and its source.
    pub(crate) inlined_instances: Vec<(u32, Option<Guid>)>,
}

impl LinkedFile {
    pub(crate) fn new(records: FileRecords) -> Self {
        let FileRecords {
            mut blocks,
            mut kept,
            mut links,
            mut lists,
            nodes,
            classes,
            mut problems,
        } = records;
        let known = problems.len();
        let index = index_blocks(&mut blocks, &mut problems);
        let has_duplicates = problems.len() > known;
        let finder = BlockLookup { blocks: &blocks, nodes: &nodes, index: &index };
        let instances = ChunkStarts::within_total(kept.iter().map(|kept| kept.instances.len()));
        let ties = sys::large_filled(nodes.total() as usize, LinkState::new);

        let chunks = kept.par_iter_mut().zip(&mut links).enumerate();
        let owned = chunks.flat_map_iter(|(chunk, (kept, links))| {
            resolve_owners(finder, &ties, chunk, instances.start(chunk), kept, links)
        });
        problems.append(&mut owned.collect());

        let ignored =
            if has_duplicates { finder.ignored_objects(&kept) } else { Default::default() };
        let linker = Linker {
            finder,
            kept: &kept,
            links: &links,
            ties: &ties,
            ignored: &ignored,
            stripped: &[],
        };
        let inlined_transforms = linker.drop_instances_inlined();
        let stripped = linker.resolve_stripped();
        let linker = Linker { stripped: &stripped, ..linker };
        problems.append(&mut linker.follow_lists(&mut lists));
        let listed_roots = linker.listed_roots(&mut problems);
        let mut rest = UnlistedNodes::default();
        let found: Vec<_> =
            (0..kept.len()).into_par_iter().map(|at| linker.leftovers(at)).collect();
        for mut found in found {
            problems.append(&mut found.problems);
            rest.roots.append(&mut found.roots);
            rest.orphans.append(&mut found.orphans);
            rest.attachments.append(&mut found.attachments);
            rest.additions.append(&mut found.additions);
        }
        rest.roots.par_sort();
        rest.additions.par_sort_by_key(|addition| addition.instance);
        let unlisted = unlisted(linker, &rest.attachments);
        let added: Vec<_> = kept.par_iter().map(|kept| linker.added(kept)).collect();
        for (pending, (block, node)) in
            kept.iter_mut().flat_map(|kept| kept.added.iter_mut()).zip(added.concat())
        {
            pending.resolve(block, node);
        }
        drop((index, links, stripped));
        let (families, mut children) = NodeLinks::gather(ties, lists);
        let attachments = adopt(rest.attachments, &families, &mut children);
        let inlined_instances = tops_of(&inlined_transforms, &families);
        Self {
            blocks,
            kept,
            nodes,
            instances,
            classes,
            problems,
            families,
            children,
            listed_roots,
            other_roots: rest.roots,
            orphans: rest.orphans,
            attachments,
            additions: rest.additions,
            unlisted,
            inlined_instances,
        }
    }

    /// Each source, and how many instances of it are to be resolved.
    pub(crate) fn source_counts(&self) -> Vec<(Option<Guid>, u64)> {
        let mut counts =
            HashMap::from_iter(self.inlined_instances.iter().map(|&(_, guid)| (guid, 0)));
        let per_chunk = self.kept.par_iter().enumerate().map(|(chunk, kept)| {
            let mut counts = vec![None; kept.sources.len()];
            for instance in kept.instances.iter().filter(|found| self.has(chunk, found.node)) {
                *counts[instance.source as usize].get_or_insert(0) += 1;
            }
            counts
        });
        for (kept, found) in self.kept.iter().zip(per_chunk.collect::<Vec<_>>()) {
            let used = kept.sources.iter().zip(found).filter_map(|(&guid, n)| Some((guid, n?)));
            used.for_each(|(guid, count)| *counts.entry(guid).or_default() += count);
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_unstable();
        counts
    }

    /// How many GameObjects the file itself holds.
    pub(crate) fn object_count(&self) -> u64 {
        u64::from(self.nodes.total() - self.instances.total())
    }

    /// Whether a node, counted within its chunk, is part of the tree.
    pub(crate) fn has(&self, chunk: usize, node: u32) -> bool {
        self.families[(self.nodes.start(chunk) + node) as usize].parent != DROPPED
    }

    pub(crate) fn block(&self, node: u32) -> u32 {
        let (chunk, at) = self.nodes.locate(node);
        self.blocks.numbering.start(chunk) + self.kept[chunk].nodes[at].block()
    }
}

/// Resolves the links of a chunk that lead to a block's own GameObject, components or additions.
fn resolve_owners(
    finder: BlockLookup<'_>,
    ties: &[LinkState],
    chunk: usize,
    first_instance: u32,
    kept: &mut ChunkRecords,
    links: &mut LinkRecords,
) -> Vec<Problem> {
    let (near, mut problems) = (finder.near(chunk), Vec::new());
    let mut start = 0;
    for (at, own) in (0..kept.nodes.len()).zip(&ties[finder.nodes.start(chunk) as usize..]) {
        let (node, end) = (kept.nodes[at], kept.component_span(at).end as usize);
        let (block, alive) = (node.block(), near.is_alive(node.block()));
        if !alive {
            own.parent.store(DROPPED, Relaxed);
        } else if let Role::Instance(instance) = near.role(block) {
            own.record.store(LinkState::INSTANCE + first_instance + instance, Relaxed);
        }
        for component in &mut kept.components[std::mem::replace(&mut start, end)..end] {
            let (id, found) = (component.id(), near.find(component.id(), block));
            if let Some(place) = found
                && let Some(class) = finder.blocks.class(place.chunk, place.entry)
            {
                component.resolve(place.block, class);
                continue;
            }
            component.resolve(NONE, NONE);
            let stands_in = matches!(found.map(BlockPlace::role), Some(Role::Stripped(_)));
            if alive && !id.is_null() && !stands_in {
                problems.push(near.problem(block, Cause::Dangling(LinkKind::Component, id)));
            }
        }
    }
    let mut distant_owners = links.distant_owners.iter().copied();
    for transform in links.transforms.iter_mut() {
        let (id, from) = match transform.owner {
            NONE => (distant_owners.next().unwrap_or_default(), transform.block),
            block => (near.id(block), block),
        };
        let owner = near.find(id, from).and_then(|place| finder.object(place));
        let alive = near.is_alive(transform.block);
        transform.owner = owner.filter(|_| alive).unwrap_or(NONE);
        match owner {
            _ if !alive => {}
            Some(node) => {
                _ = ties[node as usize].record.fetch_min(near.first + transform.block, Relaxed)
            }
            None => problems
                .push(near.problem(transform.block, Cause::Dangling(LinkKind::GameObject, id))),
        }
    }
    problems
}

/// The children that a GameObject should list and does not, in the order of `attachments`.
fn unlisted(linker: Linker<'_>, attachments: &[Attachment]) -> Vec<u32> {
    let Linker { finder, kept, links, ties, .. } = linker;
    let hung = attachments.iter().filter(|hung| ties[hung.parent as usize].instance() == NONE);
    let mut nodes: Vec<_> = hung.map(|hung| hung.child).collect();
    if !nodes.is_empty() {
        // An instance whose root is written in full is listed through that, not a stand-in.
        let named = links.iter().flat_map(|links| links.inlined_transforms.iter());
        let in_full: foldhash::HashSet<_> =
            named.filter_map(|&(_, id)| Some(finder.instance(kept, finder.find(id)?)?.0)).collect();
        nodes.retain(|node| !in_full.contains(node));
    }
    nodes
}

/// Gives each parent a list that has its unlisted children at the end, and returns those that
/// hang in instances, whose order the sources decide.
fn adopt(
    mut all: Vec<Attachment>,
    families: &[NodeLinks],
    children: &mut Vec<u32>,
) -> Vec<Attachment> {
    all.par_sort_by_key(|attachment| attachment.parent);
    for siblings in all.chunk_by_mut(|a, b| a.parent == b.parent) {
        let (family, start) = (&families[siblings[0].parent as usize], children.len());
        if family.instance == NONE {
            siblings.sort_by_key(|sibling| sibling.order);
        }
        children.extend_from_within(family.children().range());
        children.extend(siblings.iter().map(|sibling| sibling.child));
        family.set_children(Span::new(start, children.len()));
    }
    all.retain(|attachment| families[attachment.parent as usize].instance != NONE);
    all
}

/// The objects whose parent is not part of the same written-out instance.
fn tops_of(
    inlined_transforms: &HashMap<u32, (u32, Option<Guid>)>,
    families: &[NodeLinks],
) -> Vec<(u32, Option<Guid>)> {
    let parent = |node: u32| inlined_transforms.get(&families[node as usize].parent);
    let tops =
        inlined_transforms.iter().filter(|&(&node, instance)| parent(node) != Some(instance));
    tops.map(|(&node, &(_, source))| (node, source)).collect()
}
