//! Finding every reference in a block, and the field that holds it.

use std::borrow::Cow;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::block::Block;
use super::overrides::{OverrideList, Setting};
use super::skimmed::SkimmedBlock;
use super::value::Value;
use crate::base::text::clipped;
use crate::unity::keys::{self, KeyRole};
use crate::unity::{FileId, Guid, Reference, Step, SyntaxError, Text, Visitor, class};
use crate::yaml::SkimmedMember;

/// Longer keys are cut off in a path, or many references below one would take quadratic time.
const MAX_KEY: usize = 512;

/// One `{fileID: …}` of a block. Null ones are left out.
pub(crate) struct FieldReference<'w, 'a> {
    pub(crate) reference: Reference,
    /// Where it is written, in the bytes that the block is from.
    pub(crate) offset: usize,
    /// What the field means to the hierarchy, if anything.
    pub(crate) role: Option<KeyRole>,
    block: Block<'a>,
    way: Way<'w, 'a>,
}

/// The way from a block to one of its values. Few jobs ask for all of it.
#[derive(Clone, Copy)]
enum Way<'w, 'a> {
    Steps(&'w [Step<'a, Value<'a>>]),
    Member(SkimmedMember<'w, 'a>),
}

impl<'w, 'a> Way<'w, 'a> {
    fn steps(self) -> Cow<'w, [Step<'a, Value<'a>>]> {
        match self {
            Self::Steps(steps) => Cow::Borrowed(steps),
            Self::Member(member) => {
                let mut steps: Vec<_> = member.lineage().map(SkimmedMember::step).collect();
                steps.reverse();
                Cow::Owned(steps)
            }
        }
    }

    #[inline(always)]
    fn leading_to(
        self,
        block: Block<'a>,
        reference: Reference,
        offset: usize,
    ) -> FieldReference<'w, 'a> {
        FieldReference { reference, offset, role: self.role(block.class_id()), block, way: self }
    }

    /// That of the first key, or in an instance of the last.
    #[inline(always)]
    fn role(self, class_id: u32) -> Option<KeyRole> {
        let is_instance = class_id == class::PREFAB_INSTANCE;
        let key = match self {
            Self::Steps(steps) => {
                let mut keys = steps.iter().filter_map(|step| match step {
                    Step::Key(key) => Some(key.as_bytes()),
                    Step::Item(..) => None,
                });
                if is_instance { keys.next_back() } else { keys.next() }
            }
            Self::Member(member) if is_instance => member.lineage().find_map(SkimmedMember::key),
            Self::Member(member) => member.lineage().last()?.key(),
        };
        keys::role(class_id, key?)
    }
}

impl<'a> FieldReference<'_, 'a> {
    /// The path of the field within the block, such as `m_Materials[0]`.
    pub(crate) fn field(&self) -> String {
        let mut path = String::with_capacity(64);
        for step in &*self.way.steps() {
            match step {
                Step::Key(key) => path.extend([
                    if path.is_empty() { "" } else { "." },
                    &clipped(key.as_str(), MAX_KEY),
                ]),
                Step::Item(at, _) => path.extend(["[", itoa::Buffer::new().format(*at), "]"]),
            }
        }
        path
    }

    /// If this is the value of an instance's override: its target, and the field that it sets.
    #[inline]
    pub(crate) fn sets(&self) -> Option<(Reference, Cow<'a, str>)> {
        let may_set = self.block.class_id() == class::PREFAB_INSTANCE && self.role.is_none();
        may_set.then(|| self.setting())?
    }

    fn setting(&self) -> Option<(Reference, Cow<'a, str>)> {
        let [Step::Key(_), Step::Key(list), Step::Item(_, item), Step::Key(key)] =
            &*self.way.steps()
        else {
            return None;
        };
        let is_override = list.as_bytes() == OverrideList::Properties.key().as_bytes()
            && matches!(key.as_bytes(), b"objectReference" | b"value");
        is_override.then_some(())?;
        let (target, setting) = Setting::parse(*item).ok()?;
        Some((target, setting.path.as_str().ok()?))
    }
}

impl Block<'_> {
    /// False only if it has none of the guids that Addressables keeps in strings. This parses
    /// nothing.
    #[inline]
    pub(crate) fn may_have_address(self) -> bool {
        static KEY: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new("GUID"));
        matches!(self.class_id(), class::MONO_BEHAVIOUR | class::PREFAB_INSTANCE)
            && self.stored_text().is_none_or(|text| KEY.find(text).is_some())
    }
}

impl<'a> SkimmedBlock<'_, 'a> {
    /// Hands over the references in order. This sees all of the block, reads on after a fault,
    /// and returns the first.
    #[inline]
    pub(crate) fn for_each_reference(
        self,
        each: impl FnMut(FieldReference<'_, 'a>),
    ) -> Result<(), SyntaxError> {
        let Self { block, skim, wants_text } = self;
        let mut walker =
            ReferenceWalker { block, steps: Vec::new(), wants_text, each, outcome: Ok(()) };
        let Some(skim) = skim else {
            block.traverse(&mut walker);
            return walker.outcome;
        };
        for (member, reference) in skim.notes() {
            let (way, value) = (Way::Member(member), member.value());
            match reference {
                Some(to) if walker.wants(to) => {
                    (walker.each)(way.leading_to(block, to, value.offset()))
                }
                Some(_) => {}
                None => {
                    walker.steps = way.steps().into_owned();
                    value.traverse(walker.steps.len(), &mut walker);
                }
            }
        }
        walker.outcome
    }
}

struct ReferenceWalker<'a, F> {
    block: Block<'a>,
    steps: Vec<Step<'a, Value<'a>>>,
    wants_text: bool,
    each: F,
    outcome: Result<(), SyntaxError>,
}

impl<'a, F: FnMut(FieldReference<'_, 'a>)> ReferenceWalker<'a, F> {
    #[inline(always)]
    fn wants(&self, reference: Reference) -> bool {
        !reference.file_id.is_null() || self.wants_text && reference.guid.is_some()
    }

    fn hand_over(&mut self, reference: Reference, offset: usize) {
        (self.each)(Way::Steps(&self.steps).leading_to(self.block, reference, offset));
    }
}

impl<'a, F: FnMut(FieldReference<'_, 'a>)> Visitor<'a> for ReferenceWalker<'a, F> {
    type Value = Value<'a>;

    #[inline]
    fn takes(&mut self, value: Value<'a>) -> bool {
        match value.reference() {
            None => return !value.may_refer(),
            Some(Err(error)) => self.fault(error, true),
            Some(Ok(to)) if self.wants(to) => self.hand_over(to, value.offset()),
            Some(Ok(_)) => {}
        }
        true
    }

    #[inline(always)]
    fn scalar(&mut self, text: Text<'a>, at: usize) {
        if self.wants_text && text.as_bytes().len() >= Guid::DIGITS {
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
    use crate::blocks::Skimmer;
    use crate::yaml::Splitter;

    #[test]
    fn references_come_with_their_fields_also_after_a_fault() {
        let text = "--- !u!1001 &1\nPrefabInstance:\n  none: {fileID: 0}\n  text: '{fileID: 1}'\n  \
            broken: {fileID: x}\n  m_Modification:\n    m_Modifications:\n    - target: {fileID: 2}\n      \
            propertyPath: mesh\n      value: \n      objectReference: {fileID: 3,\n        type: 2}\n";
        let (block, mut found) =
            (Splitter::whole(text.as_bytes()).next().unwrap().0.into(), Vec::new());
        let outcome = Skimmer::default().read(block).for_each_reference(|used| {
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
