//! Comparing one scene with its level, from the roots down.

use std::fmt::Display;
use std::ops::Range;

use super::kept::{KeptScene, ObjectIx};
use super::object::{
    Pose, are_same_components, awaits_server, is_same_rotation, is_same_vector, is_unnamed_script,
};
use super::pairing::Likeness::*;
use super::pairing::{Pairing, Partners};
use super::verdict::{BuildDifference, SceneVerdict};
use crate::analysis::diff::replaced;
use crate::base::text::counted;
use crate::base::{Progress, Result};
use crate::hierarchy::{Component, Node, NodeKind, PathTails};
use crate::scene::Scene;

/// In bytes. Whole paths would make the verdict grow with the square of a deep chain's length.
const LONGEST_PATH: usize = 4096;

struct SceneComparison<'s, 'v> {
    verdict: &'v mut SceneVerdict,
    progress: &'v Progress,
    sides: Pairing<'s>,
    /// The pairs that are still to be compared, the next one last.
    stack: Vec<Partners>,
    /// The objects that had no partner among their siblings: the source's, and the build's.
    strays: [Vec<ObjectIx>; 2],
    paths: [PathTails; 2],
}

/// Adds the differences and the counts to the verdict.
pub(super) fn compare(
    [source, level]: [&Scene; 2],
    verdict: &mut SceneVerdict,
    progress: &Progress,
) -> Result<()> {
    verdict.objects = level.walk().count() as u64;
    let built = KeptScene::of(level, usize::MAX, progress)?;
    let source = KeptScene::of(source, 16 * built.len() + 1_000_000, progress)?;
    let (roots, sides) = ([source.roots.clone(), built.roots.clone()], Pairing { source, built });
    let ((stack, strays), paths) = (Default::default(), [LONGEST_PATH; 2].map(PathTails::new));
    let mut comparison = SceneComparison { verdict, progress, sides, stack, strays, paths };
    comparison.siblings(roots, false);
    comparison.descend()?;
    comparison.moves()?;
    comparison.one_sided();
    Ok(())
}

impl<'s> SceneComparison<'s, '_> {
    fn descend(&mut self) -> Result<()> {
        while let Some(partners) = self.stack.pop() {
            self.progress.check()?;
            let (own, built) = (&self.sides.source[partners[0]], &self.sides.built[partners[1]]);
            if own.node.kind() == NodeKind::PrefabInstance {
                self.verdict.unknown_instances += 1;
                continue;
            }
            let children = [own.children.clone(), built.children.clone()];
            self.values(own.node, built.node);
            self.components(partners);
            self.siblings(children, true);
        }
        Ok(())
    }

    fn siblings(&mut self, [own, built]: [Range<ObjectIx>; 2], are_ordered: bool) {
        let (own, built) = (self.sides.source.unpaired(own), self.sides.built.unpaired(built));
        if are_ordered {
            self.sides.align([&own, &built]);
        }
        let likenesses = [Exact, Whole, Place, Shape, Name, Content, Descendants, Unreadable];
        self.sides.pair([&own, &built], &likenesses);
        let pairs = self.sides.partners(&own);
        if are_ordered {
            self.order(&pairs);
        }
        self.stack.extend(pairs.into_iter().rev());
        self.strays[0].extend(self.sides.source.unpaired(own));
        self.strays[1].extend(self.sides.built.unpaired(built));
    }

    /// Finds the strays that have another parent on the other side.
    fn moves(&mut self) -> Result<()> {
        // Among the other side's strays, then below them: in a new group, or in one that is gone.
        for [own_too, built_too] in [[false, false], [true, false], [false, true]] {
            let candidates = |kept: &KeptScene<'_>, strays: &[_], below| match below {
                true => kept.unpaired_subtrees(strays),
                false => kept.unpaired(strays.iter().copied()),
            };
            let own = candidates(&self.sides.source, &self.strays[0], own_too);
            let built = candidates(&self.sides.built, &self.strays[1], built_too);
            self.sides.pair([&own, &built], &[Exact, Whole, Place, Shape]);
            if !own_too && !built_too {
                self.sides.pair([&own, &built], &[Name]);
            }
            let moved = self.sides.partners(&own);
            for &[own, built] in &moved {
                let (node, above) = (self.sides.source[own].node, self.sides.built[built].parent);
                let from = node.parent().map(|parent| self.paths[0].of(parent));
                let to = above.map(|parent| self.path_of_built(parent));
                self.differ(node, "parent", from.unwrap_or_default(), to.unwrap_or_default());
            }
            self.stack.extend(moved.into_iter().rev());
            self.descend()?;
        }
        Ok(())
    }

    /// Names the fewest siblings whose moves explain the order.
    fn order(&mut self, pairs: &[Partners]) {
        // Which object an unreadable instance became is a guess.
        let is_known =
            |[own, _]: &&Partners| self.sides.source[*own].node.kind() == NodeKind::GameObject;
        let known: Vec<_> = pairs.iter().filter(is_known).copied().collect();
        let places: Vec<_> = known.iter().map(|&[_, built]| built).collect();
        let mut sorted = places.clone();
        sorted.sort_unstable();
        for at in replaced(&places, &sorted).into_iter().flat_map(|(moved, _)| moved) {
            let ([own, to], Pairing { source, built }) = (known[at], &self.sides);
            self.differ(
                source[own].node,
                "order",
                source.sibling_index(own),
                built.sibling_index(to),
            );
        }
    }

    fn values(&mut self, own: Node<'s>, built: Node<'s>) {
        if own.name() != built.name() {
            self.differ(own, "name", own.name(), built.name());
        }
        if own.is_active() != built.is_active() && !awaits_server(built) {
            self.differ(own, "active", own.is_active(), built.is_active());
        }
        if let Some((from, to)) = own.layer().zip(built.layer()).filter(|(from, to)| from != to) {
            self.differ(own, "layer", from, to);
        }
        let (from, to) = (Pose::of(own), Pose::of(built));
        self.vector(own, "position", from.position.zip(to.position), is_same_vector);
        self.vector(own, "rotation", from.rotation.zip(to.rotation), is_same_rotation);
        self.vector(own, "scale", from.scale.zip(to.scale), is_same_vector);
    }

    fn vector<const N: usize>(
        &mut self,
        own: Node<'s>,
        what: &'static str,
        both: Option<([f32; N], [f32; N])>,
        is_same: fn([f32; N], [f32; N]) -> bool,
    ) {
        let shown = |vector: [f32; N]| format!("({})", vector.map(|it| it.to_string()).join(", "));
        if let Some((from, to)) = both.filter(|&(from, to)| !is_same(from, to)) {
            self.differ(own, what, shown(from), shown(to));
        }
    }

    fn components(&mut self, [own, built]: Partners) {
        let (from, to) = (self.sides.source.components(own), self.sides.built.components(built));
        if are_same_components(from, to) {
            let unknown =
                from.iter().zip(to).filter(|&(&a, &b)| [a, b].into_iter().any(is_unnamed_script));
            return self.verdict.unknown_scripts += unknown.count() as u64;
        }
        let shown =
            |all: &[Component<'s>]| all.iter().map(|it| it.name()).collect::<Vec<_>>().join(", ");
        self.differ(self.sides.source[own].node, "components", shown(from), shown(to));
    }

    fn one_sided(&mut self) {
        let [own, built] = std::mem::take(&mut self.strays);
        let present = |kept: &KeptScene<'_>, at| match kept.unpaired_subtrees(&[at]).len() - 1 {
            0 => "present".into(),
            below => format!("present, with {} below it", counted(below as u64, "object")),
        };
        for at in self.sides.source.unpaired(own) {
            let node = self.sides.source[at].node;
            // Unity drops an instance whose source it cannot read either.
            if node.kind() == NodeKind::PrefabInstance {
                self.verdict.unknown_instances += 1;
            } else {
                self.differ(node, "object", present(&self.sides.source, at), "absent");
            }
        }
        for at in self.sides.built.unpaired(built) {
            let (path, build) = (self.path_of_built(at), present(&self.sides.built, at));
            let (what, source) = ("object", "absent".into());
            self.verdict.differences.push(BuildDifference { path, what, source, build });
        }
    }

    /// In the source, if that has the object or its parent. Namesakes come there in another order.
    fn path_of_built(&mut self, at: ObjectIx) -> String {
        let Pairing { source, built } = &self.sides;
        let in_source = |at: ObjectIx| Some(source[built[at].partner?].node);
        match (in_source(at), built[at].parent.and_then(in_source)) {
            (Some(own), _) => self.paths[0].of(own),
            (None, Some(parent)) => self.paths[0].of_child(parent, built[at].node),
            (None, None) => self.paths[1].of(built[at].node),
        }
    }

    fn differ(
        &mut self,
        node: Node<'s>,
        what: &'static str,
        source: impl Display,
        build: impl Display,
    ) {
        let (path, source, build) = (self.paths[0].of(node), source.to_string(), build.to_string());
        self.verdict.differences.push(BuildDifference { path, what, source, build });
    }
}
