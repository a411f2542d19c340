//! Comparing one scene with its level, from the roots down.

use std::fmt::Display;

use foldhash::HashMap;

use super::object::{
    Pose, awaits_server, is_editor_only, is_left_out, is_same_component, is_same_rotation,
    is_same_vector, is_unnamed_script,
};
use super::pairing::{Likeness, Partners, Unpaired};
use super::verdict::{BuildDifference, SceneVerdict};
use crate::analysis::diff::replaced;
use crate::base::text::counted;
use crate::base::{Progress, Result};
use crate::fields::FieldReader;
use crate::hierarchy::{Component, Node, NodeKey, NodeKind};
use crate::scene::Scene;

const NAMESAKES: [Likeness; 4] =
    [Likeness::Whole, Likeness::Place, Likeness::Shape, Likeness::Name];

struct SceneComparison<'s, 'v> {
    verdict: &'v mut SceneVerdict,
    fields: FieldReader<'s>,
    /// The pairs that are still to be compared, the next one last.
    stack: Vec<Partners<'s>>,
    /// The tops of the subtrees that have no partner among their siblings.
    strays: Unpaired<'s>,
    /// For each stray of the build, its parent in the source. Namesakes come there in another order.
    parents: HashMap<NodeKey, Node<'s>>,
}

/// Adds the differences and the counts to the verdict.
pub(super) fn compare(
    [source, level]: [&Scene; 2],
    verdict: &mut SceneVerdict,
    progress: &Progress,
) -> Result<()> {
    verdict.objects = level.walk().count() as u64;
    let (fields, (stack, strays, parents)) = (source.field_reader(), Default::default());
    let mut comparison = SceneComparison { verdict, fields, stack, strays, parents };
    // Unity makes a root of an object whose parent is gone.
    let [own, built] = [source, level].map(|scene| scene.roots().chain(scene.orphans()));
    comparison.siblings(None, own, built);
    comparison.descend(progress)?;
    let moved = comparison.strays.pair(&NAMESAKES);
    for &[(_, own), (_, built)] in &moved {
        let parents = [own.parent(), comparison.parents.get(&built.key()).copied()];
        let [from, to] = parents.map(|parent| parent.map(Node::path).unwrap_or_default());
        comparison.differ(own, "parent", from, to);
    }
    comparison.stack.extend(moved.into_iter().rev());
    comparison.descend(progress)?;
    comparison.one_sided();
    source.input.check_unchanged()
}

impl<'s> SceneComparison<'s, '_> {
    fn descend(&mut self, progress: &Progress) -> Result<()> {
        while let Some([(_, own), (_, built)]) = self.stack.pop() {
            progress.check()?;
            if own.kind() == NodeKind::PrefabInstance {
                self.verdict.unknown_instances += 1;
                continue;
            }
            self.values(own, built);
            self.components(own, built);
            self.siblings(Some(own), own.children(), built.children());
        }
        Ok(())
    }

    fn siblings(
        &mut self,
        parent: Option<Node<'s>>,
        own: impl Iterator<Item = Node<'s>>,
        built: impl Iterator<Item = Node<'s>>,
    ) {
        let are_ordered = parent.is_some();
        let mut all = Unpaired {
            source: own.enumerate().filter(|&(_, node)| !is_editor_only(node)).collect(),
            built: built.enumerate().collect(),
        };
        let names = |nodes: &[(usize, Node<'s>)]| -> Vec<_> {
            nodes.iter().map(|it| it.1.name()).collect()
        };
        if are_ordered && names(&all.source) == names(&all.built) {
            return self
                .stack
                .extend(all.source.into_iter().zip(all.built).map(Partners::from).rev());
        }
        let mut pairs = all.pair(&NAMESAKES);
        pairs.extend(all.pair(&[Likeness::Content, Likeness::Descendants, Likeness::Unreadable]));
        pairs.sort_by_key(|[(at, _), _]| *at);
        if are_ordered {
            self.order(&pairs);
        }
        self.stack.extend(pairs.into_iter().rev());
        self.parents.extend(all.built.iter().filter_map(|it| Some((it.1.key(), parent?))));
        self.strays.source.append(&mut all.source);
        self.strays.built.append(&mut all.built);
    }

    /// Names the fewest siblings whose moves explain the order.
    fn order(&mut self, pairs: &[Partners<'s>]) {
        // Which object an unreadable instance became is a guess.
        let known: Vec<_> =
            pairs.iter().filter(|[own, _]| own.1.kind() == NodeKind::GameObject).collect();
        let places: Vec<_> = known.iter().map(|[_, (at, _)]| *at).collect();
        let mut sorted = places.clone();
        sorted.sort_unstable();
        for at in replaced(&places, &sorted).into_iter().flat_map(|(moved, _)| moved) {
            let [(from, own), (to, _)] = *known[at];
            self.differ(own, "order", from, to);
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

    fn components(&mut self, own: Node<'s>, built: Node<'s>) {
        let [mut from, to]: [Vec<_>; 2] = [own, built].map(|node| node.components().collect());
        if from.len() > to.len() {
            from.retain(|&it| !self.fields.component(it).is_ok_and(|fields| is_left_out(&fields)));
        }
        let pairs = || from.iter().copied().zip(to.iter().copied());
        if from.len() == to.len() && pairs().all(|(from, to)| is_same_component(from, to)) {
            let unknown =
                pairs().filter(|&(from, to)| is_unnamed_script(from) || is_unnamed_script(to));
            return self.verdict.unknown_scripts += unknown.count() as u64;
        }
        let shown =
            |all: &[Component<'s>]| all.iter().map(|it| it.name()).collect::<Vec<_>>().join(", ");
        self.differ(own, "components", shown(&from), shown(&to));
    }

    fn one_sided(&mut self) {
        let Unpaired { source, built } = std::mem::take(&mut self.strays);
        let present = |node: Node<'_>| match node.walk().count() as u64 - 1 {
            0 => "present".into(),
            below => format!("present, with {} below it", counted(below, "object")),
        };
        for (_, own) in source {
            // Unity drops an instance whose source it cannot read either.
            if own.kind() == NodeKind::PrefabInstance {
                self.verdict.unknown_instances += 1;
            } else if !self.fields.object(own).is_ok_and(|fields| is_left_out(&fields)) {
                self.differ(own, "object", present(own), "absent");
            }
        }
        for (_, node) in built {
            let above = node.parent().map_or(0, |parent| parent.path().len());
            let parent = self.parents.get(&node.key()).map(|parent| parent.path());
            let path = parent.unwrap_or_default() + &node.path()[above..];
            let (what, source, build) = ("object", "absent".into(), present(node));
            self.verdict.differences.push(BuildDifference { path, what, source, build });
        }
    }

    fn differ(
        &mut self,
        node: Node<'s>,
        what: &'static str,
        source: impl Display,
        build: impl Display,
    ) {
        let (path, source, build) = (node.path(), source.to_string(), build.to_string());
        self.verdict.differences.push(BuildDifference { path, what, source, build });
    }
}
