//! Visiting nodes depth first, without recursion, in one piece or in many.

use std::fmt;

use super::node::{Children, Node};
use super::world::World;
use crate::base::Ix;
use crate::hierarchy::prefab::Instance;
use crate::hierarchy::slot::SlotIx;

/// A node that a [`Walk`] has reached.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Visit<'s> {
    /// The node.
    pub node: Node<'s>,
    /// How far below the start of the walk it is.
    pub depth: usize,
    /// Its position among the siblings that the walk visits.
    pub(crate) index: usize,
    /// Whether the walk goes on into its children.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command draws trees"))]
    pub(crate) descends: bool,
    /// Whether it is the last of those siblings.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command draws trees"))]
    pub(crate) is_last: bool,
    /// How many subtrees end here, its own included.
    pub(crate) closes: usize,
}

/// Visits nodes parents first, and siblings in order.
#[derive(Clone)]
pub struct Walk<'s> {
    /// No level is empty.
    levels: Vec<WalkLevel<'s>>,
    max_depth: usize,
    /// The node at which the next piece starts.
    end: Option<Node<'s>>,
    /// About how many nodes a piece has.
    pub(super) len_hint: usize,
    /// The last that the walk has been inside of.
    instance: Option<(SlotIx, Instance<'s>)>,
}

#[derive(Clone)]
struct WalkLevel<'s> {
    rest: Children<'s>,
    visited: usize,
}

impl<'s> Walk<'s> {
    /// About how many nodes a piece has: enough to pay for a task, and little to buffer.
    const PIECE: u64 = 2048;

    pub(crate) fn new(tops: Children<'s>) -> Self {
        let levels =
            if tops.len() == 0 { Vec::new() } else { vec![WalkLevel { rest: tops, visited: 0 }] };
        Self { levels, max_depth: usize::MAX, end: None, len_hint: 0, instance: None }
    }

    /// Leaves out everything more than `depth` levels below the start.
    ///
    /// ```
    /// let scene = sceneskim::Scene::open("testdata/sample/Assets/Scenes/Main.unity")?;
    /// let street = scene.at_path("Street").unwrap();
    /// assert_eq!(street.walk().max_depth(1).count(), 1 + street.children().len());
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    #[must_use]
    pub fn max_depth(self, depth: usize) -> Self {
        Self { max_depth: depth, ..self }
    }

    /// Cuts the walk into consecutive pieces of similar size, for threads to take. The cuts are
    /// found by stepping over whole subtrees, wherever in the tree they lie.
    pub(crate) fn pieces(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            self.peek()?;
            // Each piece copies the stack, so on a deep chain pieces grow with the depth.
            let (mut piece, mut room) = (self.clone(), Self::PIECE.max(self.levels.len() as u64));
            let most = room;
            while let Some(next) = self.peek().filter(|_| room > 0) {
                let weight = next.weight();
                self.advance(weight > room);
                room -= if weight > room { 1 } else { weight };
            }
            (piece.end, piece.len_hint) = (self.peek(), (most - room) as usize);
            Some(piece)
        })
    }

    /// The same as [`Node::children`], which would look up the instance of each object anew.
    #[inline(always)]
    fn children_of(&mut self, node: Node<'s>) -> Children<'s> {
        let Some(part) = node.part else { return node.children() };
        // A walk reads each level from left to right, so the next slots come soon.
        if part == Ix::FIRST && node.slot.at() + 2 < node.tree.slots.len() {
            Node { slot: node.slot.plus(2), ..node }.prefetch_instance();
        }
        if !matches!(&self.instance, Some((slot, _)) if *slot == node.slot) {
            self.instance = node.in_instance().map(|(instance, _)| (node.slot, instance));
        }
        match &self.instance {
            Some((_, instance)) => node.children_in(*instance, part),
            None => node.children(),
        }
    }

    #[inline(always)]
    fn peek(&self) -> Option<Node<'s>> {
        self.levels.last()?.rest.clone().next()
    }

    #[inline(always)]
    fn advance(&mut self, may_descend: bool) -> Option<Visit<'s>> {
        let depth = self.levels.len().checked_sub(1)?;
        let level = &mut self.levels[depth];
        let (node, index) = (level.rest.next()?, level.visited);
        let is_last = level.rest.len() == 0;
        level.visited += 1;
        if may_descend
            && depth < self.max_depth
            && let rest = self.children_of(node)
            && rest.len() > 0
        {
            self.levels.push(WalkLevel { rest, visited: 0 });
            return Some(Visit { node, depth, index, descends: true, is_last, closes: 0 });
        }
        while self.levels.pop_if(|level| level.rest.len() == 0).is_some() {}
        let closes = depth + 1 - self.levels.len().saturating_sub(1);
        Some(Visit { node, depth, index, descends: false, is_last, closes })
    }
}

impl<'s> Iterator for Walk<'s> {
    type Item = Visit<'s>;

    #[inline(always)]
    fn next(&mut self) -> Option<Visit<'s>> {
        let visit = self.advance(true)?;
        if Some(visit.node) == self.end {
            self.levels.clear();
            return None;
        }
        Some(visit)
    }
}

impl fmt::Debug for Walk<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Walk").field("next", &self.peek()).finish()
    }
}

impl<'s> Node<'s> {
    /// This node and everything below it.
    pub fn walk(self) -> Walk<'s> {
        Walk::new(Children::only(self))
    }
}

/// What a node inherits from its ancestors, kept up along a walk so that each costs one step.
/// Both parts are worked out only when asked for.
#[derive(Default)]
pub(crate) struct Trail<'s> {
    /// From the top of the scene down to the current node.
    lineage: Vec<Node<'s>>,
    /// How many of those are above the start of the walk.
    above: usize,
    worlds: Vec<World>,
    path: String,
    path_ends: Vec<usize>,
}

impl<'s> Trail<'s> {
    /// Moves to the next visit of a walk, or to the first of a piece.
    #[inline(always)]
    pub(crate) fn enter(&mut self, visit: Visit<'s>) {
        if self.lineage.is_empty() {
            self.start_above(visit);
        }
        let records = self.above + visit.depth;
        self.lineage.truncate(records);
        self.worlds.truncate(records);
        self.path_ends.truncate(records);
        self.lineage.push(visit.node);
    }

    #[cold]
    fn start_above(&mut self, visit: Visit<'s>) {
        self.lineage.extend(std::iter::successors(visit.node.parent(), |node| node.parent()));
        self.lineage.reverse();
        self.above = self.lineage.len() - visit.depth;
    }

    pub(crate) fn parent(&self) -> Option<Node<'s>> {
        self.lineage.iter().rev().nth(1).copied()
    }

    pub(crate) fn world(&mut self) -> &World {
        for node in &self.lineage[self.worlds.len()..] {
            self.worlds.push(World::of(*node, self.worlds.last()));
        }
        &self.worlds[self.worlds.len() - 1]
    }

    /// The same as [`Node::path`].
    pub(crate) fn path(&mut self) -> &str {
        self.path.truncate(self.path_ends.last().copied().unwrap_or(0));
        for node in &self.lineage[self.path_ends.len()..] {
            node.push_segment(!self.path_ends.is_empty(), &mut self.path);
            self.path_ends.push(self.path.len());
        }
        &self.path
    }
}
