//! Searching materials, ScriptableObjects and other objects that are in no hierarchy.

use foldhash::HashMap;

use super::kinship::is_a;
use super::pattern::Pattern;
use super::query::Query;
use super::search::{Hit, HitSubject, Search};
use super::tester::HintState;
use crate::base::text::is_same_name;
use crate::base::{Error, ErrorKind, Result};
use crate::fields::{FieldReader, LooseObject};
use crate::files::AssetType;
use crate::project::Project;
use crate::scene::Scene;
use crate::unity::class;

/// How many hits are handed over together.
const BATCH: usize = 2048;

/// The kinds of file in a folder that stand for its assets.
pub(super) fn is_asset(of: AssetType) -> bool {
    of.is_serialized() && !of.has_hierarchy()
}

impl Query {
    /// Whether it has no test that only a GameObject can pass.
    pub(crate) fn suits_assets(&self) -> bool {
        let Self { prefab, tag, layer, active, conditions, .. } = self;
        (prefab.is_none() && tag.is_none() && layer.is_none() && active.is_none())
            && conditions.iter().all(|condition| condition.component.is_some())
    }

    fn classes(&self) -> impl Iterator<Item = &Pattern> {
        let conditions = self.conditions.iter().filter_map(|it| it.component.as_ref());
        self.components.iter().chain(&self.bases).chain(conditions)
    }

    /// Whether the assets of a folder may be what it is after.
    pub(super) fn may_want_assets(&self) -> bool {
        let may_be_asset = |wanted: &Pattern| !class::is_component(&wanted.text);
        let names_asset = self.classes().next().is_some() && self.classes().all(may_be_asset);
        self.suits_assets() && (self.with_assets || names_asset)
    }
}

impl Search<'_> {
    /// Whether a search of the hierarchies that has found nothing was about components. May search
    /// the projects.
    pub(super) fn is_about_components<'p>(
        &self,
        mut projects: impl Iterator<Item = &'p Project>,
    ) -> bool {
        self.hints.iter().any(HintState::has_met_component)
            || projects.any(|it| self.query.classes().any(|class| it.is_component(&class.text)))
    }

    /// [`Self::in_scene`] for the objects outside the hierarchy.
    pub(super) fn in_assets<T>(
        &self,
        scene: &Scene,
        new: impl Fn() -> T,
        add: impl Fn(&mut T, Hit<'_, '_>),
        mut sink: impl FnMut(T, usize) -> Result<()>,
    ) -> Result<Option<Error>> {
        let (file, mut reader) = (&scene.relative_path(), scene.field_reader());
        let (mut verdicts, mut fault) = (HashMap::default(), None);
        for objects in scene.loose_objects()?.chunks(BATCH) {
            let (mut found, mut count) = (new(), 0);
            for object in objects {
                let key = (object.class.script, object.class.name.clone());
                let is_of_class = || self.is_of_class(&scene.project, object);
                if !self.query.names.iter().all(|pattern| pattern.matches(&object.name))
                    || self.query.object.as_ref().is_some_and(|it| !is_same_name(it, &object.path))
                    || !*verdicts.entry(key).or_insert_with(is_of_class)
                {
                    continue;
                }
                match self.values_of(scene, &mut reader, object) {
                    Ok(Some(values)) => {
                        count += 1;
                        let subject = HitSubject::Asset(object);
                        add(&mut found, Hit { file, subject, values: &values });
                    }
                    Ok(None) => {}
                    Err(error) if error.kind() == ErrorKind::Malformed => {
                        fault = fault.or(Some(error))
                    }
                    Err(error) => return Err(error),
                }
            }
            if count > 0 {
                sink(found, count)?;
            }
        }
        scene.input.check_unchanged().map(|()| fault)
    }

    fn is_of_class(&self, project: &Project, object: &LooseObject) -> bool {
        let is_derived = |wanted| {
            let verdict = is_a(project, &object.class, wanted, true);
            verdict.unwrap_or_else(|doubt| {
                self.doubts.add(doubt);
                false
            })
        };
        self.query.components.iter().all(|wanted| wanted.matches_asset(&object.class))
            && self.query.bases.iter().all(is_derived)
    }

    /// The value by which it passes each condition, if it passes all.
    fn values_of(
        &self,
        scene: &Scene,
        reader: &mut FieldReader<'_>,
        object: &LooseObject,
    ) -> Result<Option<Vec<(&str, String)>>> {
        let mut values = Vec::<(&str, String)>::new();
        for (condition, hint) in self.query.conditions.iter().zip(&self.hints) {
            hint.raise(HintState::OBJECT);
            if !condition.component.as_ref().is_some_and(|it| it.matches_asset(&object.class)) {
                return Ok(None);
            }
            let field = reader.declared_in(object, &condition.field);
            let fields = reader.of_loose(object, Some(&[&field.keys[0]]))?;
            let result = condition.test(scene, &fields, &field);
            hint.raise(if result.has_field { HintState::FIELD } else { HintState::COMPONENT });
            let Some(value) = result.passed else { return Ok(None) };
            if values.iter().all(|(subject, _)| *subject != condition.subject) {
                values.push((&condition.subject, value));
            }
        }
        Ok(Some(values))
    }
}
