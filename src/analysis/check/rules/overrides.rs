//! The overrides of an instance.

use super::block::{BlockCheck, LONGEST};
use crate::analysis::check::finding::{Finding, Subject};
use crate::base::text::clipped;
use crate::blocks::{Effect, Override, OverrideList};
use crate::hierarchy::Node;
use crate::unity::{Code, Reference, SyntaxError};

impl BlockCheck<'_, '_> {
    /// Returns the first override that lacks a part, and notes the stale ones if they are wanted.
    pub(crate) fn overrides(&mut self) -> Result<(), SyntaxError> {
        if !self.rules.wants_stale && !self.skimmed.may_have_broken_setting() {
            return Ok(());
        }
        let (block, mut outcome) = (self.block, Ok(()));
        for found in block.overrides(OverrideList::Properties) {
            outcome = outcome.and(found.map(|found| self.stale(found)));
        }
        if self.rules.wants_stale {
            let removals =
                OverrideList::REMOVALS.into_iter().flat_map(|list| block.overrides(list));
            removals.flatten().for_each(|found| self.stale(found));
        }
        outcome
    }

    fn stale(&mut self, Override { list, target, effect, offset }: Override<'_>) {
        if self.rules.wants_stale && self.is_stale(target) {
            let what = match effect {
                Effect::Set(set) => format!(
                    "the override of {}",
                    clipped(&set.path.as_str().unwrap_or_default(), LONGEST)
                ),
                _ => format!("an entry of {}", list.key()),
            };
            let id = target.file_id;
            let message = match id.is_null() {
                true => format!("{what} has lost its target"),
                false => format!("{what} targets &{id}, which the source does not have"),
            };
            let remedy = "select the instance in Unity, and choose Remove Unused Overrides";
            let finding = Finding::error(Code::StaleOverride, Subject::Block(id), message, remedy);
            self.findings.push((offset, finding.softened()));
        }
    }

    /// Whether this block is an instance whose source is known not to have `target`.
    pub(crate) fn is_stale(&self, target: Reference) -> bool {
        let instance = self.number.and_then(|number| self.node(number));
        let Some(source) = instance.and_then(Node::prefab) else { return false };
        source.template.is_certain
            && (target.guid != source.guid() || !source.template.has(target.file_id))
    }
}
