//! Resolving the IDs within one file: who owns each transform and component, and who hangs where.

use foldhash::HashMap;
use rayon::prelude::*;

use super::anchors::{AnchorIndex, AnchorKind, Anchors};
use super::lookup::{BlockLookup, index_blocks};
use super::node_links::{Addition, Attachment, NodeLinks, Orphan, Parent};
use super::owners::Owners;
use super::parents::Linker;
use super::unlisted::UnlistedNodes;
use crate::base::parallel::Threads;
use crate::base::{ChunkStarts, Ix, Span};
use crate::records::{
    BlockIx, BlockTable, ChunkRecords, ClassKey, FileRecords, InstanceRecord, NodeIx, NodeRecord,
    RootOrder,
};
use crate::unity::{Guid, Problem};

/// A search for a block costs about as much as indexing this many.
const SEARCH_COST: usize = 32;

/// A file with its own links resolved. Nodes are numbered in file order.
pub(crate) struct LinkedFile {
    pub(crate) blocks: BlockTable,
    pub(crate) records: Vec<ChunkRecords>,
    pub(crate) nodes: ChunkStarts<NodeRecord>,
    pub(crate) instances: ChunkStarts<InstanceRecord>,
    pub(crate) classes: Vec<ClassKey>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) node_links: Vec<NodeLinks>,
    pub(crate) children: Vec<NodeIx>,
    /// From `SceneRoots`, if the file has it.
    pub(crate) listed_roots: Option<Vec<NodeIx>>,
    /// The other roots in file order.
    pub(crate) other_roots: Vec<(NodeIx, RootOrder)>,
    pub(crate) orphans: Vec<(NodeIx, Orphan)>,
    /// Both sorted by the instance's node, and then in file order.
    pub(crate) attachments: Vec<Attachment>,
    pub(crate) additions: Vec<Addition>,
    /// The nodes whose parent is a GameObject that does not list them, sorted.
    pub(crate) unlisted: Vec<NodeIx>,
    /// The top object of each instance that is written in full, and its source.
    pub(crate) inlined_instances: Vec<(NodeIx, Option<Guid>)>,
}

impl LinkedFile {
    pub(crate) fn new(records: FileRecords) -> Self {
        let FileRecords {
            mut blocks,
            mut records,
            mut links,
            children,
            nodes,
            classes,
            mut problems,
        } = records;
        let (known, searches) = (problems.len(), links.iter().map(|links| links.searches));
        let index = (!blocks.ascends()
            || searches.sum::<usize>() * SEARCH_COST > blocks.starts.total())
        .then(|| index_blocks(&mut blocks, &mut problems));
        let has_duplicates = problems.len() > known;
        let lookup = BlockLookup { blocks: &blocks, nodes: &nodes, index: index.as_ref() };
        let instances =
            ChunkStarts::within_total(records.iter().map(|records| records.instances.len()));
        let node_links = Threads::All.filled(nodes.total(), NodeLinks::new);
        let anchors = &AnchorIndex::new(&records, &links);

        let owners = Owners {
            lookup,
            anchors,
            instances: &instances,
            node_links: &node_links,
            has_duplicates,
        };
        let chunks = records.par_iter_mut().zip(&mut links).enumerate();
        let mut owned: Vec<_> =
            chunks.map(|(chunk, (records, links))| owners.resolve(chunk, records, links)).collect();
        owned.iter_mut().for_each(|found| problems.append(&mut found.problems));
        let transforms = links.iter().map(|links| &*links.transforms);
        let arrays: Vec<_> = transforms.chain(owned.iter().map(|of| &*of.instances)).collect();

        let ignored =
            if has_duplicates { lookup.ignored_objects(&records) } else { Default::default() };
        let linker = Linker {
            lookup,
            records: &records,
            links: &links,
            instances: &instances,
            node_links: &node_links,
            ignored: &ignored,
            anchors: Anchors { index: anchors, arrays: &arrays },
            has_second: owned.iter().any(|found| found.has_second),
            has_dropped: false,
        };
        let inlined_transforms = linker.drop_instances_inlined();
        let linker = Linker { has_dropped: !inlined_transforms.is_empty(), ..linker };
        let (stripped, found): (Vec<_>, Vec<_>) =
            (0..records.len()).into_par_iter().map(|chunk| linker.resolve_stripped(chunk)).unzip();
        problems.extend(found.into_iter().flatten());
        stripped
            .par_iter()
            .enumerate()
            .for_each(|(at, of)| anchors.add(AnchorKind::Stripped, at, of));
        let arrays: Vec<_> =
            arrays.iter().copied().chain(stripped.iter().map(Vec::as_slice)).collect();
        let linker = Linker { anchors: Anchors { index: anchors, arrays: &arrays }, ..linker };

        let mut children = linker.follow_lists(children, &mut problems);
        let listed_roots = linker.listed_roots(&mut problems);
        let mut rest = UnlistedNodes::default();
        let found: Vec<_> =
            (0..records.len()).into_par_iter().map(|at| linker.unlisted_in(at)).collect();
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
        let added: Vec<_> = records.par_iter().map(|records| linker.added(records)).collect();
        for (link, (block, node)) in
            records.iter_mut().flat_map(|records| records.added.iter_mut()).zip(added.concat())
        {
            link.resolve(block, node);
        }
        let attachments = adopt(rest.attachments, &node_links, &mut children);
        let inlined_instances = tops_of(&inlined_transforms, &node_links);
        Self {
            blocks,
            records,
            nodes,
            instances,
            classes,
            problems,
            node_links,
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
        let per_chunk = self.records.par_iter().enumerate().map(|(chunk, records)| {
            let mut counts = vec![None; records.sources.len()];
            for instance in records.instances.iter().filter(|found| self.has(chunk, found.node)) {
                *counts[instance.source.at()].get_or_insert(0) += 1;
            }
            counts
        });
        for (records, found) in self.records.iter().zip(per_chunk.collect::<Vec<_>>()) {
            let used = records.sources.iter().zip(found).filter_map(|(&guid, n)| Some((guid, n?)));
            used.for_each(|(guid, count)| *counts.entry(guid).or_default() += count);
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_unstable();
        counts
    }

    /// How many GameObjects the file itself holds.
    pub(crate) fn object_count(&self) -> u64 {
        (self.nodes.total() - self.instances.total()) as u64
    }

    /// Whether a node, counted within its chunk, is part of the tree.
    pub(crate) fn has(&self, chunk: usize, node: Ix<NodeRecord>) -> bool {
        self.node_links[self.nodes.number(chunk, node).at()].parent() != Parent::DROPPED
    }

    pub(crate) fn block(&self, node: NodeIx) -> BlockIx {
        let (chunk, at) = self.nodes.locate(node);
        self.blocks.starts.number(chunk, self.records[chunk].nodes[at].block())
    }
}

/// The children that a GameObject should list and does not, in the order of `attachments`.
fn unlisted(linker: Linker<'_>, attachments: &[Attachment]) -> Vec<NodeIx> {
    let Linker { lookup, records, links, node_links, .. } = linker;
    let hung = attachments.iter().filter(|hung| node_links[hung.parent.at()].instance().is_none());
    let mut nodes: Vec<_> = hung.map(|hung| hung.child).collect();
    if !nodes.is_empty() {
        // An instance whose root is written in full is listed through that, not a stripped one.
        let named = links.iter().flat_map(|links| links.inlined_transforms.iter());
        let in_full: foldhash::HashSet<_> = named
            .filter_map(|&(_, id)| Some(lookup.instance(records, lookup.find(id)?)?.0))
            .collect();
        nodes.retain(|node| !in_full.contains(node));
    }
    nodes
}

/// Gives each parent a list that has its unlisted children at the end, and returns those that
/// hang in instances, whose order the sources decide.
fn adopt(
    mut all: Vec<Attachment>,
    node_links: &[NodeLinks],
    children: &mut Vec<NodeIx>,
) -> Vec<Attachment> {
    all.par_sort_by_key(|attachment| attachment.parent);
    for siblings in all.chunk_by_mut(|a, b| a.parent == b.parent) {
        let (links, start) = (&node_links[siblings[0].parent.at()], children.len());
        if links.instance().is_none() {
            siblings.sort_by_key(|sibling| sibling.order);
        }
        children.extend_from_within(links.children().range());
        children.extend(siblings.iter().map(|sibling| sibling.child));
        links.set_children(Span::new(start, children.len()));
    }
    all.retain(|attachment| node_links[attachment.parent.at()].instance().is_some());
    all
}

/// The objects whose parent is not part of the same written-out instance.
fn tops_of(
    inlined_transforms: &HashMap<NodeIx, (NodeIx, Option<Guid>)>,
    node_links: &[NodeLinks],
) -> Vec<(NodeIx, Option<Guid>)> {
    let parent = |node: NodeIx| inlined_transforms.get(&node_links[node.at()].parent().node()?);
    let tops =
        inlined_transforms.iter().filter(|&(&node, instance)| parent(node) != Some(instance));
    tops.map(|(&node, &(_, source))| (node, source)).collect()
}
