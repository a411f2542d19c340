//! Placing what no list explains: roots, orphans, and all that a file adds to its instances.

use super::anchors::{AnchorKind, AnchorPlace};
use super::lookup::BlockPlace;
use super::node_links::{Addition, Attachment, Orphan, Parent};
use super::parents::Linker;
use crate::base::IxRange;
use crate::records::{BlockIx, NodeIx, Role, RootOrder, UNREADABLE};
use crate::unity::{Cause, FileId, LinkKind, Problem};

/// What one chunk holds beyond what the lists explain.
#[derive(Default)]
pub(crate) struct UnlistedNodes {
    pub(crate) problems: Vec<Problem>,
    pub(crate) roots: Vec<(NodeIx, RootOrder)>,
    pub(crate) orphans: Vec<(NodeIx, Orphan)>,
    pub(crate) attachments: Vec<Attachment>,
    pub(crate) additions: Vec<Addition>,
}

/// A node that no list has claimed, and the block that names its parent.
struct Unclaimed {
    node: NodeIx,
    father: FileId,
    order: RootOrder,
    block: BlockIx,
}

impl Linker<'_> {
    /// Finds a place for each node of a chunk that no list has claimed.
    pub(super) fn unlisted_in(self, chunk: usize) -> UnlistedNodes {
        let (local, records, mut found) =
            (self.lookup.in_chunk(chunk), &self.records[chunk], UnlistedNodes::default());
        let mut unclaimed = Vec::new();
        let nodes = self.lookup.nodes.of_chunk(chunk);
        let all = nodes.clone().zip(&self.node_links[nodes.range()]).zip(records.nodes.iter());
        for ((node, links), record) in all.filter(|((_, of), _)| of.parent() == Parent::UNKNOWN) {
            let (father, order, block) = match (links.instance(), links.transform()) {
                (Some(instance), _) => {
                    let father = records.instances[self.instances.locate(instance).1].parent;
                    (father, RootOrder::UNSET, local.in_file(record.block()))
                }
                (_, None) => {
                    found.orphans.push((node, Orphan::MissingTransform));
                    found.problems.push(local.problem(record.block(), Cause::NoTransform));
                    continue;
                }
                (_, Some(number)) => {
                    let (chunk, transform) = self.anchors.get(number);
                    let block = self.lookup.blocks.starts.number(chunk, transform.block);
                    (transform.father, transform.order, block)
                }
            };
            match father {
                FileId::NULL => found.roots.push((node, order)),
                _ => unclaimed.push(Unclaimed { node, father, order, block }),
            }
        }
        self.anchors.find_each(
            &unclaimed,
            |of| of.father,
            |child, at| self.hang(child, at, &mut found),
        );
        if self.has_second {
            for at in IxRange::of(&self.links[chunk].transforms) {
                let place @ (_, transform) = self.anchors.of_transform(chunk, at);
                if transform.owner().is_some() && self.primary_owner(place).is_none() {
                    found.problems.push(local.problem(transform.block, Cause::SecondTransform));
                }
            }
        }
        self.add_components(chunk, &mut found);
        found
    }

    /// `anchor` is where the child's parent link leads, if the index of anchors knows.
    fn hang(self, child: &Unclaimed, anchor: Option<AnchorPlace<'_>>, found: &mut UnlistedNodes) {
        let &Unclaimed { node: child, father, order, block } = child;
        let place = || self.place(father, anchor);
        let parent = match anchor.map(|(number, anchor)| (self.anchors.record(number), anchor)) {
            // Most are these, whose entry need not be loaded.
            Some(((AnchorKind::Stripped, chunk, at), anchor)) => {
                anchor.owner().zip(Some(self.records[chunk].stripped[at].source))
            }
            _ => place().and_then(|place| self.object_at(place)),
        };
        if let Some((parent, anchor)) = parent {
            self.node_links[child.at()].set_parent(Parent::of(parent));
            return found.attachments.push(Attachment { parent, child, anchor, order });
        }
        found.orphans.push((child, Orphan::MissingParent));
        // A transform or stripped block that leads nowhere has been reported itself.
        let reported = matches!(
            place().map(BlockPlace::role),
            Some(Role::Transform { .. } | Role::Stripped(_))
        );
        if !reported && father != UNREADABLE {
            found
                .problems
                .push(self.lookup.blocks.problem(block, Cause::Dangling(LinkKind::Parent, father)));
        }
    }

    /// The node that a link to a block leads to and, in an instance, the object of its source.
    fn object_at(self, place: BlockPlace) -> Option<(NodeIx, FileId)> {
        let source = match place.role() {
            Role::Transform { record, .. } => {
                let (_, transform) = self.anchors.of_transform(place.chunk, record);
                return Some((transform.owner()?, FileId::NULL));
            }
            Role::Stripped(record) => self.records[place.chunk].stripped[record].source,
            _ => FileId::NULL,
        };
        Some((self.behind(place)?.0, source))
    }

    fn add_components(self, chunk: usize, found: &mut UnlistedNodes) {
        let local = self.lookup.in_chunk(chunk);
        let distant = &self.links[chunk].distant_components;
        self.anchors.find_each(
            distant,
            |of| of.1,
            |&(block, owner), anchor| {
                // It goes with its ignored GameObject, as it does when no chunk border parts the two.
                if self.ignored.get(&owner).is_some_and(|&object| object < local.in_file(block)) {
                    return;
                }
                let Some(class) = self.lookup.blocks.class(chunk, local.place(block).entry) else {
                    return;
                };
                match local.nearby(owner, block).or_else(|| self.place(owner, anchor)) {
                    Some(place) if matches!(place.role(), Role::Stripped(_)) => {
                        let block = local.in_file(block);
                        let added =
                            |(instance, target)| Addition { instance, target, block, class };
                        found.additions.extend(self.object_at(place).map(added));
                    }
                    Some(place) if self.lookup.object(place).is_some() => {}
                    _ => found
                        .problems
                        .push(local.problem(block, Cause::Dangling(LinkKind::GameObject, owner))),
                }
            },
        );
    }
}
