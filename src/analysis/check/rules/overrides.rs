//! The overrides of an instance.

use super::block::{BlockCheck, LONGEST};
use crate::analysis::check::finding::{Subject, Verdict};
use crate::base::text::clipped;
use crate::hierarchy::Node;
use crate::records::Modification;
use crate::unity::{Code, Reference, SyntaxError};
use crate::yaml::Value;

impl BlockCheck<'_, '_> {
    /// Returns the first override that lacks a part, and notes the stale ones if they are wanted.
    pub(crate) fn overrides(&mut self) -> Result<(), SyntaxError> {
        let mut outcome = Ok(());
        for modification in Modification::all(self.block) {
            match modification {
                Ok(Modification { target, path, .. }) => self.stale(target, path, || {
                    format!(
                        "the override of {}",
                        clipped(&path.as_str().unwrap_or_default(), LONGEST)
                    )
                }),
                Err(error) => outcome = outcome.and(Err(error)),
            }
        }
        let lists = ["m_RemovedComponents", "m_RemovedGameObjects"];
        let changes = self.rules.wants_stale.then(|| self.block.field("m_Modification")).flatten();
        for key in lists {
            let list = changes.and_then(|changes| changes.get(key)?.items().ok());
            for item in list.into_iter().flatten().flatten() {
                if let Ok(target) = item.as_reference() {
                    self.stale(target, item, || format!("an entry of {key}"));
                }
            }
        }
        outcome
    }

    fn stale(&mut self, target: Reference, place: Value<'_>, what: impl FnOnce() -> String) {
        if self.rules.wants_stale && self.is_stale(target) {
            let (what, id) = (what(), target.file_id);
            let message = match id.is_null() {
                true => format!("{what} has lost its target"),
                false => format!("{what} targets &{id}, which the source does not have"),
            };
            let remedy = "select the instance in Unity, and choose Remove Unused Overrides";
            let verdict = Verdict::error(Code::StaleOverride, Subject::Block(id), message, remedy);
            self.verdicts.push((place.offset(), verdict.softened()));
        }
    }

    /// Whether this block is an instance whose source is known not to have `target`.
    pub(crate) fn is_stale(&mut self, target: Reference) -> bool {
        let instance = self.number.and_then(|number| self.node(number));
        let Some(source) = instance.and_then(Node::prefab) else { return false };
        let certain = self.memory.certain.entry(source.guid());
        *certain.or_insert_with(|| source.template.is_certain())
            && (target.guid != source.guid() || !source.template.has(target.file_id))
    }
}
