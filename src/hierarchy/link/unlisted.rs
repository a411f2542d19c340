//! Placing what no list explains: roots, orphans, and all that a file adds to its instances.

use super::lookup::BlockPlace;
use super::node_links::{Addition, Attachment, Orphan, Parent};
use super::parents::{InstanceLink, Linker};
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
    pub(crate) fn unlisted_in(self, chunk: usize) -> UnlistedNodes {
        let (local, records, mut found) =
            (self.lookup.in_chunk(chunk), &self.records[chunk], UnlistedNodes::default());
        let mut unclaimed = Vec::new();
        for (node, record) in self.lookup.nodes.of_chunk(chunk).zip(records.nodes.iter()) {
            let states = &self.states[node.at()];
            if states.parent() != Parent::UNKNOWN {
                continue;
            }
            let (father, order, block) = match (local.role(record.block()), states.transform()) {
                (Role::Instance(instance), _) => (
                    records.instances[instance].parent,
                    RootOrder::UNSET,
                    local.in_file(record.block()),
                ),
                (_, None) => {
                    found.orphans.push((node, Orphan::MissingTransform));
                    found.problems.push(local.problem(record.block(), Cause::NoTransform));
                    continue;
                }
                (_, Some(block)) => {
                    let place = self.lookup.place(block);
                    let Role::Transform { record, .. } = place.role() else { continue };
                    let transform = &self.links[place.chunk].transforms[record];
                    (transform.father, transform.order, block)
                }
            };
            match father {
                FileId::NULL => found.roots.push((node, order)),
                _ => unclaimed.push(Unclaimed { node, father, order, block }),
            }
        }
        let fathers: Vec<_> = unclaimed.iter().map(|child| child.father).collect();
        for (child, father) in unclaimed.into_iter().zip(self.places(&fathers)) {
            self.hang(child, father, &mut found);
        }
        for transform in self.links[chunk].transforms.iter() {
            let owned = transform.owner().is_some();
            if owned && self.primary_owner(transform, local.in_file(transform.block)).is_none() {
                found.problems.push(local.problem(transform.block, Cause::SecondTransform));
            }
        }
        self.check_stripped(chunk, &mut found);
        self.add_components(chunk, &mut found);
        found
    }

    /// `place` is where the child's parent link leads.
    fn hang(self, child: Unclaimed, place: Option<BlockPlace>, found: &mut UnlistedNodes) {
        let Unclaimed { node: child, father, order, block } = child;
        let parent = place.and_then(|place| match place.role() {
            Role::Transform { record, .. } => {
                Some((self.links[place.chunk].transforms[record].owner()?, FileId::NULL))
            }
            _ => self.behind(place).map(|behind| (behind.node, behind.source)),
        });
        if let Some((parent, anchor)) = parent {
            self.states[child.at()].set_parent(Parent::of(parent));
            return found.attachments.push(Attachment { parent, child, anchor, order });
        }
        found.orphans.push((child, Orphan::MissingParent));
        // A transform or stripped block that leads nowhere has been reported itself.
        let reported =
            matches!(place.map(BlockPlace::role), Some(Role::Transform { .. } | Role::Stripped(_)));
        if !reported && father != UNREADABLE {
            found
                .problems
                .push(self.lookup.blocks.problem(block, Cause::Dangling(LinkKind::Parent, father)));
        }
    }

    fn check_stripped(self, chunk: usize, found: &mut UnlistedNodes) {
        let local = self.lookup.in_chunk(chunk);
        for (stripped, behind) in self.records[chunk].stripped.iter().zip(&self.stripped[chunk]) {
            if behind.is_none() && local.is_alive(stripped.block) {
                let cause = Cause::Dangling(LinkKind::Instance, stripped.instance);
                found.problems.push(local.problem(stripped.block, cause));
            }
        }
    }

    fn add_components(self, chunk: usize, found: &mut UnlistedNodes) {
        let local = self.lookup.in_chunk(chunk);
        for &(block, owner) in self.links[chunk].distant_components.iter() {
            // It goes with its ignored GameObject, as it does when no chunk border parts the two.
            if self.ignored.get(&owner).is_some_and(|&object| object < local.in_file(block)) {
                continue;
            }
            let entry = self.lookup.place(local.in_file(block)).entry;
            let Some(class) = self.lookup.blocks.class(chunk, entry) else { continue };
            match local.find(owner, block) {
                Some(place) if matches!(place.role(), Role::Stripped(_)) => {
                    let block = local.in_file(block);
                    let added = |InstanceLink { node: instance, source: target, .. }| Addition {
                        instance,
                        target,
                        block,
                        class,
                    };
                    found.additions.extend(self.behind(place).map(added));
                }
                Some(place) if self.lookup.object(place).is_some() => {}
                _ => found
                    .problems
                    .push(local.problem(block, Cause::Dangling(LinkKind::GameObject, owner))),
            }
        }
    }
}
