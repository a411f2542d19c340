//! Finding every reference in a block, and the field that holds it.

use std::borrow::Cow;
use std::fmt::Write;

use crate::id::{FileId, Guid, Reference};
use crate::text::clipped;
use crate::yaml::{Block, Shape, SyntaxError, Value, class};

/// Longer keys are cut off in a path, or many references below one would take quadratic time.
const MAX_KEY: usize = 512;

/// One `{fileID: …}` of a block. Null ones are left out.
pub(crate) struct Use<'w, 'a> {
    pub(crate) reference: Reference,
    /// Where it is written, in the bytes that the block is from.
    pub(crate) offset: usize,
    block: Block<'a>,
    steps: &'w [Step<'a>],
}

enum Step<'a> {
    Key(Cow<'a, str>),
    Item(usize, Value<'a>),
}

impl<'a> Use<'_, 'a> {
    /// The path of the field within the block, such as `m_Materials[0]`.
    pub(crate) fn field(&self) -> String {
        let mut path = String::new();
        for step in self.steps {
            match step {
                Step::Key(key) => {
                    path.extend([if path.is_empty() { "" } else { "." }, &clipped(key, MAX_KEY)])
                }
                Step::Item(at, _) => _ = write!(path, "[{at}]"),
            }
        }
        path
    }

    /// The first key of [`Self::field`].
    pub(crate) fn top_key(&self) -> &str {
        if let [Step::Key(key), ..] = self.steps { key } else { "" }
    }

    /// The last key of [`Self::field`].
    pub(crate) fn key(&self) -> &str {
        let key = self.steps.iter().rev().find_map(|step| match step {
            Step::Key(key) => Some(&**key),
            Step::Item(..) => None,
        });
        key.unwrap_or("")
    }

    /// If this is the value of an instance's override: its target, and the field that it sets.
    pub(crate) fn sets(&self) -> Option<(Reference, Cow<'a, str>)> {
        let [Step::Key(_), Step::Key(list), Step::Item(_, item), Step::Key(key)] = self.steps
        else {
            return None;
        };
        let is_override =
            list == "m_Modifications" && matches!(&**key, "objectReference" | "value");
        (is_override && self.block.class_id() == class::PREFAB_INSTANCE).then_some(())?;
        Some((item.get("target")?.as_reference().ok()?, item.get("propertyPath")?.as_str().ok()?))
    }
}

/// Hands over the references of a block in order. This parses all of it, reads on after a
/// fault, and returns the first.
pub(crate) fn for_each<'a>(
    block: Block<'a>,
    each: impl FnMut(Use<'_, 'a>),
) -> Result<(), SyntaxError> {
    Walker { block, steps: Vec::new(), every_guid: false, each }.run()
}

/// [`for_each`], and also what looks like a guid in a string, as Addressables keep them. Those
/// come with a null ID.
pub(crate) fn for_each_with_text<'a>(
    block: Block<'a>,
    each: impl FnMut(Use<'_, 'a>),
) -> Result<(), SyntaxError> {
    Walker { block, steps: Vec::new(), every_guid: true, each }.run()
}

struct Walker<'a, F> {
    block: Block<'a>,
    steps: Vec<Step<'a>>,
    every_guid: bool,
    each: F,
}

impl<'a, F: FnMut(Use<'_, 'a>)> Walker<'a, F> {
    fn run(mut self) -> Result<(), SyntaxError> {
        self.block.fields().entries().and_then(|_| self.value(self.block.fields()))
    }

    fn value(&mut self, value: Value<'a>) -> Result<(), SyntaxError> {
        if let Some(reference) = value.reference() {
            let (reference, offset) = (reference?, value.offset());
            if !reference.file_id.is_null() || self.every_guid && reference.guid.is_some() {
                (self.each)(Use { reference, offset, block: self.block, steps: &self.steps });
            }
            return Ok(());
        }
        let mut outcome = Ok(());
        match value.shape_at(self.steps.len())? {
            Shape::Scalar(text) if self.every_guid && text.len() >= Guid::DIGITS => {
                for (_, guid) in Guid::all_in(text.as_bytes()) {
                    let reference = Reference { file_id: FileId::NULL, guid: Some(guid) };
                    let (offset, block) = (value.offset(), self.block);
                    (self.each)(Use { reference, offset, block, steps: &self.steps });
                }
            }
            Shape::Scalar(_) => {}
            Shape::Mapping(entries) => entries.for_each(|entry| {
                outcome =
                    outcome.and(entry.and_then(|(key, value)| self.below(Step::Key(key), value)));
            }),
            Shape::Sequence(items) => items.enumerate().for_each(|(at, item)| {
                outcome = outcome.and(item.and_then(|item| self.below(Step::Item(at, item), item)));
            }),
        }
        outcome
    }

    fn below(&mut self, step: Step<'a>, value: Value<'a>) -> Result<(), SyntaxError> {
        self.steps.push(step);
        let outcome = self.value(value);
        self.steps.pop();
        outcome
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
            propertyPath: mesh\n      objectReference: {fileID: 3,\n        type: 2}\n";
        let (block, mut found) = (Splitter::whole(text.as_bytes()).next().unwrap().0, Vec::new());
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
