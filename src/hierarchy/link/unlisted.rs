//! Placing what no list explains: roots, orphans, and all that a file adds to its instances.

use std::sync::atomic::Ordering::Relaxed;

use super::lookup::BlockPlace;
use super::node_links::{Addition, Attachment, Orphan};
use super::parents::{InstanceLink, Linker};
use crate::base::{NONE, some};
use crate::records::{Role, UNREADABLE};
use crate::unity::{Cause, FileId, LinkKind, Problem};

/// What one chunk holds beyond what the lists explain.
#[derive(Default)]
pub(crate) struct UnlistedNodes {
    pub(crate) problems: Vec<Problem>,
    pub(crate) roots: Vec<(u32, u32)>,
    pub(crate) orphans: Vec<(u32, Orphan)>,
    pub(crate) attachments: Vec<Attachment>,
    pub(crate) additions: Vec<Addition>,
}

/// A node that no list has claimed, and the block that names its parent.
struct Unclaimed {
    node: u32,
    father: FileId,
    order: u32,
    block: u32,
}

impl Linker<'_> {
    /// Finds a place for each node of a chunk that no list has claimed.
    pub(crate) fn leftovers(self, chunk: usize) -> UnlistedNodes {
        let (near, kept, mut found) =
            (self.finder.near(chunk), &self.kept[chunk], UnlistedNodes::default());
        let (first_node, mut unclaimed) = (self.finder.nodes.start(chunk), Vec::new());
        for (node, record) in (first_node..).zip(kept.nodes.iter()) {
            let ties = &self.ties[node as usize];
            if ties.parent.load(Relaxed) != NONE {
                continue;
            }
            let (father, order, block) =
                match (near.role(record.block()), ties.record.load(Relaxed)) {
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
            let owned = transform.owner != NONE;
            if owned && self.primary_owner(transform, near.first + transform.block).is_none() {
                found.problems.push(near.problem(transform.block, Cause::SecondTransform));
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
                let owner = self.links[place.chunk].transforms[record as usize].owner;
                Some((some(owner)?, FileId::NULL))
            }
            _ => self.behind(place).map(|behind| (behind.node, behind.source)),
        });
        if let Some((parent, anchor)) = parent {
            self.ties[child as usize].parent.store(parent, Relaxed);
            return found.attachments.push(Attachment { parent, child, anchor, order });
        }
        found.orphans.push((child, Orphan::MissingParent));
        // A transform or stand-in that leads nowhere has been reported itself.
        let reported =
            matches!(place.map(BlockPlace::role), Some(Role::Transform { .. } | Role::Stripped(_)));
        if !reported && father != UNREADABLE {
            found
                .problems
                .push(self.finder.blocks.problem(block, Cause::Dangling(LinkKind::Parent, father)));
        }
    }

    fn check_stripped(self, chunk: usize, found: &mut UnlistedNodes) {
        let near = self.finder.near(chunk);
        for (stripped, behind) in self.kept[chunk].stripped.iter().zip(&self.stripped[chunk]) {
            if behind.is_none() && near.is_alive(stripped.block) {
                let cause = Cause::Dangling(LinkKind::Instance, stripped.instance);
                found.problems.push(near.problem(stripped.block, cause));
            }
        }
    }

    fn add_components(self, chunk: usize, found: &mut UnlistedNodes) {
        let near = self.finder.near(chunk);
        for &(block, owner) in self.links[chunk].distant_components.iter() {
            // It goes with its ignored GameObject, as it does when no chunk border parts the two.
            if self.ignored.get(&owner).is_some_and(|&object| object < near.first + block) {
                continue;
            }
            let entry = self.finder.place(near.first + block).entry;
            let Some(class) = self.finder.blocks.class(chunk, entry) else { continue };
            match near.find(owner, block) {
                Some(place) if matches!(place.role(), Role::Stripped(_)) => {
                    let block = near.first + block;
                    let added = |InstanceLink { node: instance, source: target, .. }| Addition {
                        instance,
                        target,
                        block,
                        class,
                    };
                    found.additions.extend(self.behind(place).map(added));
                }
                Some(place) if self.finder.object(place).is_some() => {}
                _ => found
                    .problems
                    .push(near.problem(block, Cause::Dangling(LinkKind::GameObject, owner))),
            }
        }
    }
}
