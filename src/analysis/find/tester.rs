//! Putting conditions to objects. A component of a source is read and judged once for all the
//! instances that do not override the field.

use std::rc::Rc;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;

use super::condition::{Condition, TestResult};
use crate::base::Result;
use crate::fields::{DeclaredPath, FieldReader};
use crate::hierarchy::{Component, Node, Provenance, SourceObjectKey};
use crate::scene::{BlockIx, Scene};

/// The results that are kept have about this many bytes at most.
const CACHE_SIZE: usize = 32 << 20;

/// How far a condition has come with any object, for a hint when nothing is found.
#[derive(Default)]
pub(super) struct HintState(AtomicU8);

impl HintState {
    pub(super) const OBJECT: u8 = 1;
    pub(super) const COMPONENT: u8 = 2;
    const COMPONENT_OF_BUILD: u8 = 3;
    pub(super) const FIELD: u8 = 4;

    pub(super) fn raise(&self, level: u8) {
        if self.0.load(Relaxed) < level {
            self.0.fetch_max(level, Relaxed);
        }
    }

    pub(super) fn has_met_component(&self) -> bool {
        self.0.load(Relaxed) >= Self::COMPONENT
    }

    pub(super) fn hint(&self, condition: &Condition) -> Option<String> {
        let component = condition.component.as_ref().map_or("GameObject", |found| &found.text);
        let field = &condition.field;
        match self.0.load(Relaxed) {
            Self::OBJECT => {
                Some(format!("none of the objects tested has a component `{component}`"))
            }
            Self::COMPONENT => Some(format!(
                "no {component} has a field `{field}`; `sceneskim inspect` shows their names"
            )),
            Self::COMPONENT_OF_BUILD => Some(format!(
                "a build does not name most fields, so `{field}` is unknown there; search the source"
            )),
            _ => None,
        }
    }
}

/// One thread's reader, and what it has learnt.
pub(super) struct ConditionTester<'s> {
    scene: &'s Scene,
    reader: FieldReader<'s>,
    results: HashMap<(usize, SourceObjectKey), Rc<TestResult>>,
    cached: usize,
    /// For each condition, and each class by its address: what the field means there.
    paths: HashMap<(usize, usize), Rc<DeclaredPath>>,
    /// For each condition: the last instance looked at, and for which names of the field, and
    /// whether it may override that.
    last_instances: HashMap<usize, (BlockIx, Rc<DeclaredPath>, bool)>,
}

impl<'s> ConditionTester<'s> {
    pub(super) fn new(scene: &'s Scene) -> Self {
        let (results, paths, last_instances) = Default::default();
        Self { scene, reader: scene.field_reader(), results, cached: 0, paths, last_instances }
    }

    /// The value by which the object, or the first of its components, passes condition `number`.
    pub(super) fn passes(
        &mut self,
        number: usize,
        condition: &Condition,
        hint: &HintState,
        node: Node<'s>,
    ) -> Result<Option<String>> {
        hint.raise(HintState::OBJECT);
        let own = condition.component.is_none().then_some(None);
        let components = condition.component.iter().flat_map(|pattern| {
            node.components().filter(|&found| pattern.matches_component(found)).map(Some)
        });
        for component in components.chain(own) {
            let result = self.result(number, condition, node, component)?;
            hint.raise(match result.has_field {
                true => HintState::FIELD,
                false if self.scene.is_built() => HintState::COMPONENT_OF_BUILD,
                false => HintState::COMPONENT,
            });
            if result.passed.is_some() {
                return Ok(result.passed.clone());
            }
        }
        Ok(None)
    }

    fn result(
        &mut self,
        number: usize,
        condition: &Condition,
        node: Node<'s>,
        component: Option<Component<'s>>,
    ) -> Result<Rc<TestResult>> {
        let class = component.map_or(0, Component::class_key);
        let declared = || Rc::new(self.reader.declared(component, &condition.field));
        let field = self.paths.entry((number, class)).or_insert_with(declared).clone();
        let key = &*field.keys[0];
        let mut shared = component.map_or_else(|| node.source_key(), Component::source_key);
        if shared.is_some() && self.may_override(number, &field, node.block())? {
            let of_object = || Provenance::of_object(node);
            let provenance = component.map_or_else(of_object, Provenance::of_component);
            if self.reader.is_overridden(&provenance, &field.keys)? {
                shared = None;
            }
        }
        if let Some(known) = shared.and_then(|source_key| self.results.get(&(number, source_key))) {
            return Ok(known.clone());
        }
        let fields = match component {
            Some(component) => self.reader.of_component(component, Some(&[key]))?,
            None => self.reader.of_object(node, Some(&[key]))?,
        };
        let result = Rc::new(condition.test(self.scene, &fields, &field));
        if let Some(source_key) = shared.filter(|_| !result.is_local) {
            if self.cached > CACHE_SIZE {
                (self.results, self.cached) = Default::default();
            }
            self.cached += 128 + result.passed.as_ref().map_or(0, String::len);
            self.results.insert((number, source_key), result.clone());
        }
        Ok(result)
    }

    /// Searching an instance's block for the key is much cheaper than parsing its overrides.
    fn may_override(
        &mut self,
        number: usize,
        field: &Rc<DeclaredPath>,
        instance: BlockIx,
    ) -> Result<bool> {
        let range = self.scene.span_of(instance);
        match self.last_instances.get(&number) {
            Some((block, of, known)) if *block == instance && of.keys == field.keys => Ok(*known),
            // A long block would be searched again after each object that hangs in it.
            _ if range.end - range.start > 1 << 16 => Ok(true),
            _ => {
                let block = self.scene.fetch(instance)?;
                let found = field.keys.iter().any(|key| block.block().may_override(key));
                self.last_instances.insert(number, (instance, field.clone(), found));
                Ok(found)
            }
        }
    }
}
