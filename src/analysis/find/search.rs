//! Searching one scene, in parallel and in the order of its hierarchy.

use super::kinship::{Doubts, Kinship};
use super::query::Query;
use super::tester::{ConditionTester, HintState};
use crate::base::parallel::in_order_on_own_threads;
use crate::base::text::is_same_name;
use crate::base::{Error, ErrorKind, Result};
use crate::fields::LooseObject;
use crate::hierarchy::{Node, Trail, Visit, Walk};
use crate::project::Project;
use crate::scene::Scene;
use crate::unity::Guid;

/// A query at work.
pub(super) struct Search<'q> {
    pub(super) query: &'q Query,
    pub(super) hints: Vec<HintState>,
    pub(super) doubts: Doubts,
}

/// What the names in a query mean in one project.
#[derive(Clone, Copy)]
pub(super) struct ResolvedNames {
    prefab: Option<Guid>,
    layer: Option<u32>,
}

impl ResolvedNames {
    /// Fails with [`ErrorKind::NotFound`] if the project lacks one of them.
    pub(super) fn new(query: &Query, project: &Project) -> Result<Self> {
        let layer = query.layer.as_deref().map(|layer| number(layer, project)).transpose()?;
        let prefab = query.prefab.as_deref().map(|asset| project.guid_of(asset)).transpose()?;
        Ok(Self { prefab, layer })
    }
}

/// An object that was found.
pub(crate) struct Hit<'h, 's> {
    /// Relative to the project.
    pub(crate) file: &'h str,
    pub(crate) subject: HitSubject<'h, 's>,
    /// The field of each condition, and the value by which it passed.
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command shows them"))]
    pub(crate) values: &'h [(&'h str, String)],
}

pub(crate) enum HitSubject<'h, 's> {
    Object(Node<'s>, &'h mut Trail<'s>),
    Asset(&'h LooseObject),
}

impl Scene {
    /// The nodes that pass `query`, in the order of [`Self::walk`]. To look inside instances, load
    /// the scene [expanded](crate::Loader::expand).
    ///
    /// Fails if the query names an asset or a layer that the project lacks, if it has a tag or a
    /// layer and the scene has no [details](crate::Loader::details), or if a field is malformed.
    ///
    /// ```
    /// let loader = sceneskim::Loader::new().expand(true);
    /// let scene = loader.open("testdata/sample/Assets/Scenes/Main.unity")?;
    /// let bright = scene.find(&sceneskim::Query::new().condition("Light.m_Intensity>1")?)?;
    /// assert_eq!(bright[0].path(), "Street/Lamp/Arm/Bulb");
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn find<'s>(&'s self, query: &Query) -> Result<Vec<Node<'s>>> {
        if query.needs_details() && !self.has_details() {
            let error = Error::new(ErrorKind::Usage, "the scene has no tags and layers");
            return Err(error.with_remedy("load it with details").in_file(self.path()));
        }
        let (names, mut found) = (ResolvedNames::new(query, &self.project)?, Vec::new());
        let add = |nodes: &mut Vec<_>, hit: Hit<'_, 's>| {
            if let HitSubject::Object(node, _) = hit.subject {
                nodes.push(node);
            }
        };
        let fault = Search::new(query).in_scene(self, names, Vec::new, add, |mut nodes, _| {
            found.append(&mut nodes);
            Ok(())
        })?;
        fault.map_or(Ok(found), Err)
    }
}

impl<'q> Search<'q> {
    pub(super) fn new(query: &'q Query) -> Self {
        let hints = query.conditions.iter().map(|_| HintState::default()).collect();
        Self { query, hints, doubts: Doubts::default() }
    }

    /// Likely reasons why nothing was found.
    pub(super) fn hints(&self) -> impl Iterator<Item = String> {
        let exact =
            self.query.components.iter().find(|name| !name.text.contains('*')).map(|name| {
                let name = &name.text;
                format!("`{name}` is matched exactly; --is-a also finds derived classes, and '*{name}*' is wider")
            });
        let hints = self.hints.iter().zip(&self.query.conditions);
        let conditions = hints.filter_map(|(hint, of)| hint.hint(of));
        conditions.chain(exact.filter(|_| self.hints.is_empty()))
    }

    /// Each thread adds its hits to a new `T`, and those reach `sink` in order with their number.
    /// An object whose fields cannot be read is passed over, and the first such fault is returned.
    pub(super) fn in_scene<'s, T: Send>(
        &self,
        scene: &'s Scene,
        names: ResolvedNames,
        new: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, Hit<'_, 's>) + Sync,
        mut sink: impl FnMut(T, usize) -> Result<()> + Send,
    ) -> Result<Option<Error>> {
        let file = &scene.relative_path();
        let only = self.query.object.as_ref().map(|path| scene.at_path(path));

        let work = |(tester, kinship): &mut (Option<ConditionTester<'s>>, Kinship),
                    piece: Walk<'s>| {
            let tester = tester.get_or_insert_with(|| ConditionTester::new(scene));
            let (mut found, mut count, mut fault) = (new(), 0, None);
            let (mut trail, mut values) = (Trail::default(), Vec::new());
            piece.prefetched(|visit @ Visit { node, .. }, _| {
                trail.enter(visit);
                if only.is_some_and(|only| only != Some(node))
                    || !self.admits(node, names)
                    || !kinship.passes(&scene.project, &self.query.bases, node, &self.doubts)
                {
                    return Ok(());
                }
                match self.passes(tester, node, &mut values) {
                    Ok(true) => {
                        count += 1;
                        let subject = HitSubject::Object(node, &mut trail);
                        add(&mut found, Hit { file, subject, values: &values })
                    }
                    Ok(false) => {}
                    Err(error) if error.kind() == ErrorKind::Malformed => {
                        fault = fault.take().or(Some(error))
                    }
                    Err(error) => return Err(error),
                }
                Ok(())
            })?;
            Ok((found, count, fault))
        };
        let (pieces, mut first_fault) = (scene.walks().into_iter().flat_map(Walk::pieces), None);
        in_order_on_own_threads(pieces, 4, work, |(found, count, fault)| {
            first_fault = first_fault.take().or(fault);
            if count == 0 { Ok(()) } else { sink(found, count) }
        })?;
        scene.input.check_unchanged().map(|()| first_fault)
    }

    /// The tests that the hierarchy alone can answer.
    #[inline]
    fn admits(&self, node: Node<'_>, ResolvedNames { prefab, layer }: ResolvedNames) -> bool {
        let Query { names, components, tag, active, .. } = self.query;
        let sources = || std::iter::successors(node.prefab(), |source| source.base());
        active.is_none_or(|active| node.is_active() == active)
            && prefab.is_none_or(|guid| sources().any(|source| source.guid() == Some(guid)))
            && layer.is_none_or(|layer| node.layer() == Some(layer))
            && tag.as_deref().is_none_or(|tag| node.tag().is_some_and(|own| is_same_name(own, tag)))
            && names.iter().all(|pattern| pattern.matches(node.name()))
            && components
                .iter()
                .all(|wanted| node.components().any(|c| wanted.matches_component(c)))
    }

    fn passes<'s>(
        &self,
        tester: &mut ConditionTester<'s>,
        node: Node<'s>,
        values: &mut Vec<(&'q str, String)>,
    ) -> Result<bool> {
        values.clear();
        for (at, (condition, hint)) in self.query.conditions.iter().zip(&self.hints).enumerate() {
            let Some(value) = tester.passes(at, condition, hint, node)? else { return Ok(false) };
            if values.iter().all(|(subject, _)| *subject != condition.subject) {
                values.push((&condition.subject, value));
            }
        }
        Ok(true)
    }
}

fn number(layer: &str, project: &Project) -> Result<u32> {
    let named =
        || project.layers().iter().position(|name| is_same_name(name, layer) && !name.is_empty());
    layer.parse().ok().or_else(|| named()?.try_into().ok()).ok_or_else(|| {
        let mut known: Vec<_> = project.layers().iter().map(String::as_str).collect();
        known.retain(|name| !name.is_empty());
        known.push("a number");
        let error = Error::new(ErrorKind::NotFound, format!("there is no layer `{layer}`"));
        error.with_remedy(format!("give one of: {}", known.join(", ")))
    })
}
