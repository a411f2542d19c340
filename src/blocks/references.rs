//! Finding every reference in a block, and the field that holds it.

use std::borrow::Cow;
use std::fmt::Write;

use super::block::Block;
use super::overrides::{OverrideList, Setting};
use super::value::Value;
use crate::base::text::clipped;
use crate::unity::keys::{self, KeyRole};
use crate::unity::{FileId, Guid, Reference, Step, SyntaxError, Text, Visitor, class};

/// Longer keys are cut off in a path, or many references below one would take quadratic time.
const MAX_KEY: usize = 512;

/// One `{fileID: …}` of a block. Null ones are left out.
pub(crate) struct FieldReference<'w, 'a> {
    pub(crate) reference: Reference,
    /// Where it is written, in the bytes that the block is from.
    pub(crate) offset: usize,
    block: Block<'a>,
    steps: &'w [Step<'a, Value<'a>>],
}

impl<'a> FieldReference<'_, 'a> {
    /// The path of the field within the block, such as `m_Materials[0]`.
    pub(crate) fn field(&self) -> String {
        let mut path = String::new();
        for step in self.steps {
            match step {
                Step::Key(key) => path.extend([
                    if path.is_empty() { "" } else { "." },
                    &clipped(key.as_str(), MAX_KEY),
                ]),
                Step::Item(at, _) => _ = write!(path, "[{at}]"),
            }
        }
        path
    }

    /// What the field means to the hierarchy, if anything.
    #[inline]
    pub(crate) fn role(&self) -> Option<KeyRole> {
        let mut keys = self.steps.iter().filter_map(|step| match step {
            Step::Key(key) => Some(key),
            Step::Item(..) => None,
        });
        let class_id = self.block.class_id();
        let key = if class_id == class::PREFAB_INSTANCE { keys.next_back() } else { keys.next() };
        keys::role(class_id, key?.as_str())
    }

    /// If this is the value of an instance's override: its target, and the field that it sets.
    pub(crate) fn sets(&self) -> Option<(Reference, Cow<'a, str>)> {
        let [Step::Key(_), Step::Key(list), Step::Item(_, item), Step::Key(key)] = self.steps
        else {
            return None;
        };
        let is_override = list.as_bytes() == OverrideList::Properties.key().as_bytes()
            && matches!(key.as_bytes(), b"objectReference" | b"value");
        (is_override && self.block.class_id() == class::PREFAB_INSTANCE).then_some(())?;
        let (target, setting) = Setting::parse(*item).ok()?;
        Some((target, setting.path.as_str().ok()?))
    }
}

/// Hands over the references of a block in order. This parses all of it, reads on after a
/// fault, and returns the first.
pub(crate) fn for_each<'a>(
    block: Block<'a>,
    each: impl FnMut(FieldReference<'_, 'a>),
) -> Result<(), SyntaxError> {
    ReferenceWalker::run(block, false, each)
}

/// [`for_each`], and also what looks like a guid in a string, as Addressables keep them. Those
/// come with a null ID.
#[cfg(feature = "cli")]
pub(crate) fn for_each_with_text<'a>(
    block: Block<'a>,
    each: impl FnMut(FieldReference<'_, 'a>),
) -> Result<(), SyntaxError> {
    ReferenceWalker::run(block, true, each)
}

struct ReferenceWalker<'a, F> {
    block: Block<'a>,
    steps: Vec<Step<'a, Value<'a>>>,
    every_guid: bool,
    each: F,
    outcome: Result<(), SyntaxError>,
}

impl<'a, F: FnMut(FieldReference<'_, 'a>)> ReferenceWalker<'a, F> {
    fn run(block: Block<'a>, every_guid: bool, each: F) -> Result<(), SyntaxError> {
        let mut walker = Self { block, steps: Vec::new(), every_guid, each, outcome: Ok(()) };
        block.traverse(&mut walker);
        walker.outcome
    }

    fn hand_over(&mut self, reference: Reference, offset: usize) {
        (self.each)(FieldReference { reference, offset, block: self.block, steps: &self.steps });
    }
}

impl<'a, F: FnMut(FieldReference<'_, 'a>)> Visitor<'a> for ReferenceWalker<'a, F> {
    type Value = Value<'a>;

    #[inline]
    fn takes(&mut self, value: Value<'a>) -> bool {
        match value.reference() {
            None => return false,
            Some(Err(error)) => self.fault(error, true),
            Some(Ok(to)) if !to.file_id.is_null() || self.every_guid && to.guid.is_some() => {
                self.hand_over(to, value.offset());
            }
            Some(Ok(_)) => {}
        }
        true
    }

    #[inline(always)]
    fn scalar(&mut self, text: Text<'a>, at: usize) {
        if self.every_guid && text.as_bytes().len() >= Guid::DIGITS {
            for (_, guid) in Guid::all_in(text.as_bytes()) {
                self.hand_over(Reference { file_id: FileId::NULL, guid: Some(guid) }, at);
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, step: Step<'a, Value<'a>>) {
        self.steps.push(step);
    }

    #[inline(always)]
    fn leave(&mut self) {
        self.steps.pop();
    }

    fn fault(&mut self, error: SyntaxError, _: bool) {
        self.outcome = self.outcome.and(Err(error));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::yaml::Splitter;

    #[test]
    fn references_come_with_their_fields_also_after_a_fault() {
        let text = "--- !u!1001 &1\nPrefabInstance:\n  none: {fileID: 0}\n  text: '{fileID: 1}'\n  \
            broken: {fileID: x}\n  m_Modification:\n    m_Modifications:\n    - target: {fileID: 2}\n      \
            propertyPath: mesh\n      value: \n      objectReference: {fileID: 3,\n        type: 2}\n";
        let (block, mut found) =
            (Splitter::whole(text.as_bytes()).next().unwrap().0.into(), Vec::new());
        let outcome = for_each(block, |used| {
            let sets = used.sets().map(|(target, path)| format!(" sets {} {path}", target.file_id));
            found.push(format!(
                "{} {}{}",
                used.field(),
                used.reference.file_id,
                sets.unwrap_or_default()
            ));
        });
        let list = "m_Modification.m_Modifications[0]";
        assert_eq!(
            found,
            [format!("{list}.target 2"), format!("{list}.objectReference 3 sets 2 mesh")]
        );
        assert!(text[..outcome.unwrap_err().offset()].ends_with("broken:"));
    }
}
