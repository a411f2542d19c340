//! Putting conditions to objects. A component of a source is read and judged once for all the
//! instances that do not override the field.

use std::rc::Rc;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;

use super::condition::{Condition, TestResult};
use crate::base::Result;
use crate::fields::FieldReader;
use crate::hierarchy::{Component, Node, Provenance, SourceObjectKey};
use crate::scene::Scene;

/// The verdicts that are kept have about this many bytes at most.
const CACHE_SIZE: usize = 32 << 20;

/// How far a condition has come with any object, for a hint when nothing is found.
#[derive(Default)]
pub(super) struct HintState(AtomicU8);

impl HintState {
    const OBJECT: u8 = 1;
    const COMPONENT: u8 = 2;
    const FIELD: u8 = 3;

    fn raise(&self, level: u8) {
        if self.0.load(Relaxed) < level {
            self.0.fetch_max(level, Relaxed);
        }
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
            _ => None,
        }
    }
}

/// One thread's reader, and what it has learnt.
pub(super) struct ConditionTester<'s> {
    scene: &'s Scene,
    reader: FieldReader<'s>,
    verdicts: HashMap<(usize, SourceObjectKey), Rc<TestResult>>,
    cached: usize,
    /// For each condition: the last instance looked at, and whether it may override the field.
    mentions: HashMap<usize, (u32, bool)>,
}

impl<'s> ConditionTester<'s> {
    pub(super) fn new(scene: &'s Scene) -> Self {
        let (verdicts, mentions) = Default::default();
        Self { scene, reader: scene.field_reader(), verdicts, cached: 0, mentions }
    }

    /// The value by which the object, or the first of its components, passes condition `number`.
    pub(super) fn passes(
        &mut self,
        number: usize,
        condition: &Condition,
        reach: &HintState,
        node: Node<'s>,
    ) -> Result<Option<String>> {
        reach.raise(HintState::OBJECT);
        let own = condition.component.is_none().then_some(None);
        let components = condition.component.iter().flat_map(|pattern| {
            node.components().filter(|&found| pattern.matches_component(found)).map(Some)
        });
        for component in components.chain(own) {
            let verdict = self.verdict(number, condition, node, component)?;
            reach.raise(if verdict.has_field { HintState::FIELD } else { HintState::COMPONENT });
            if verdict.passed.is_some() {
                return Ok(verdict.passed.clone());
            }
        }
        Ok(None)
    }

    fn verdict(
        &mut self,
        number: usize,
        condition: &Condition,
        node: Node<'s>,
        component: Option<Component<'s>>,
    ) -> Result<Rc<TestResult>> {
        let key = condition.key();
        let mut shared = component.map_or_else(|| node.original(), Component::original);
        if shared.is_some() && self.may_override(number, key, node.block())? {
            let of_object = || Provenance::of_object(node);
            let provenance = component.map_or_else(of_object, Provenance::of_component);
            if self.reader.is_overridden(&provenance, key)? {
                shared = None;
            }
        }
        if let Some(known) = shared.and_then(|original| self.verdicts.get(&(number, original))) {
            return Ok(known.clone());
        }
        let fields = match component {
            Some(component) => self.reader.of_component(component, Some(key))?,
            None => self.reader.of_object(node, Some(key))?,
        };
        let verdict = Rc::new(condition.judge(self.scene, &fields));
        if let Some(original) = shared.filter(|_| !verdict.is_local) {
            if self.cached > CACHE_SIZE {
                (self.verdicts, self.cached) = Default::default();
            }
            self.cached += 128 + verdict.passed.as_ref().map_or(0, String::len);
            self.verdicts.insert((number, original), verdict.clone());
        }
        Ok(verdict)
    }

    /// Searching an instance's block for the key is much cheaper than parsing its overrides.
    fn may_override(&mut self, number: usize, key: &str, instance: u32) -> Result<bool> {
        let range = self.scene.tree.blocks.bytes(instance);
        // Other keys may be written with escapes, and `references` goes by another name. A long
        // block would be searched again after each object that hangs in it.
        let is_literal = key.bytes().all(|byte| byte.is_ascii_graphic()) && key != "references";
        match self.mentions.get(&number) {
            Some(&(block, known)) if block == instance => Ok(known),
            _ if !is_literal || range.end - range.start > 1 << 16 => Ok(true),
            _ => {
                let bytes = self.scene.input.copy(range)?;
                let found = memchr::memmem::find(&bytes, key.as_bytes()).is_some();
                self.mentions.insert(number, (instance, found));
                Ok(found)
            }
        }
    }
}
