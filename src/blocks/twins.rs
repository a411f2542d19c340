//! Comparing a skimmed block with the same block parsed, for tests and fuzzing.

use super::block::Block;
use super::skimmed::{SkimmedBlock, Skimmer};
use super::value::Stored;
use crate::yaml::simd::levels;

impl Block<'_> {
    /// Panics unless skimming gives what parsing gives, with any set of instructions. Returns
    /// whether the block could be skimmed.
    pub(crate) fn assert_skim_agrees(self) -> bool {
        let Stored::Text(text) = self.0 else { return false };
        let (Skimmer(mut skimmer), mut is_skimmed) = Default::default();
        for (level, wants_text) in levels().flat_map(|level| [(level, false), (level, true)]) {
            let skim = skimmer.read(level, text, wants_text);
            let skimmed = SkimmedBlock { block: self, skim, wants_text };
            assert_eq!(skimmed.answers(), SkimmedBlock { skim: None, ..skimmed }.answers());
            assert!(
                skimmed.may_have_broken_setting() || self.settings().all(|found| found.is_ok())
            );
            is_skimmed = skim.is_some();
        }
        is_skimmed
    }
}

impl SkimmedBlock<'_, '_> {
    fn answers(self) -> Vec<String> {
        let mut answers = Vec::new();
        let outcome = self.for_each_reference(|used| {
            answers.push(format!(
                "{:?}",
                (used.reference, used.offset, used.role, used.field(), used.sets())
            ));
        });
        let fields = ["m_GameObject", "m_Script"]
            .map(|key| self.field(key).map(|value| (value.offset(), value.as_reference())));
        answers.push(format!("{outcome:?} {fields:?} {:?}", self.leftover()));
        answers
    }
}
