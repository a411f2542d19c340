//! What a bad merge leaves behind in text that parses: a key twice, or another class's body.

use std::borrow::Cow;
use std::cell::RefCell;
use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::fast::RandomState;

use super::block::Block;
use super::skimmed::{SkimmedBlock, Skimmer};
use super::value::{Parsed, Shape, Value};
use crate::unity::{Fault, SyntaxError, class, keys};
use crate::yaml::Skim;

/// A fault, and the key or the type name that it is about.
pub(crate) type Leftover<'a> = (SyntaxError, Cow<'a, str>);

impl<'a> SkimmedBlock<'_, 'a> {
    /// The first leftover, but one that is an error before any that is a warning.
    #[inline]
    pub(crate) fn leftover(self) -> Option<Leftover<'a>> {
        let block = self.block;
        // Nothing merges binary files.
        block.stored_text()?;
        if class::contradicts(block.class_id(), block.type_name()) {
            return Some((Fault::OtherClass.at(block.offset()), block.type_name().into()));
        }
        let mut search = RepeatSearch { class_id: block.class_id(), found: None };
        match self.skim.filter(|&skim| !may_repeat_key(skim)) {
            None => search.within(block.fields(), 0),
            Some(skim) => {
                for (member, _) in skim.notes().filter(|(_, reference)| reference.is_none()) {
                    search.within(member.value().into(), member.lineage().count());
                }
            }
        }
        search.found
    }
}

impl Skimmer {
    /// Parses all of a block, and returns its first fault or else its leftover.
    pub(crate) fn validate(&mut self, block: Block<'_>) -> Parsed<()> {
        let skimmed = self.read(block);
        skimmed.for_each_reference(|_| {})?;
        if block.class_id() == class::PREFAB_INSTANCE && skimmed.may_have_broken_setting() {
            block.settings().try_for_each(|setting| setting.map(drop))?;
        }
        skimmed.leftover().map_or(Ok(()), |(error, _)| Err(error))
    }
}

/// False only if no mapping among the members has a key twice that it should not.
fn may_repeat_key(skim: Skim<'_, '_>) -> bool {
    thread_local! {
        /// An open table of hashes, which is cheaper to clear and fill than a set.
        static SEEN: RefCell<(RandomState, Vec<u32>)> = RefCell::default();
    }
    SEEN.with_borrow_mut(|(hasher, seen)| {
        let mask = (4 * skim.members().len()).next_power_of_two() - 1;
        seen.clear();
        seen.resize(mask + 1, 0);
        skim.members().any(|member| {
            let Some(key) = member.key() else { return false };
            let hash = hasher.hash_one((member.family(), key));
            let (tag, mut at) = ((hash >> 32) as u32 | 1, hash as usize & mask);
            while seen[at] != 0 && seen[at] != tag {
                at = (at + 1) & mask;
            }
            std::mem::replace(&mut seen[at], tag) == tag && !keys::is_repeatable(key)
        })
    })
}

struct RepeatSearch<'a> {
    class_id: u32,
    found: Option<Leftover<'a>>,
}

impl<'a> RepeatSearch<'a> {
    /// Faults in the text are passed over. So is what stands in braces, since merges go by lines.
    fn within(&mut self, value: Value<'a>, depth: usize) {
        match value.has_lines().then(|| value.shape_at(depth)) {
            Some(Ok(Shape::Sequence(items))) => {
                items.flatten().for_each(|item| self.within(item, depth + 1));
            }
            Some(Ok(Shape::Mapping(entries))) => {
                let mut seen = HashSet::default();
                for (key, inner) in entries.flatten() {
                    if let Some(key) = seen.replace(key) {
                        self.note(key, inner, depth);
                    }
                    self.within(inner, depth + 1);
                }
            }
            _ => {}
        }
    }

    fn note(&mut self, key: Cow<'a, str>, value: Value<'a>, depth: usize) {
        let Some(fault) = keys::repetition(self.class_id, &key, depth) else { return };
        if self.found.as_ref().is_none_or(|(known, _)| fault < known.fault) {
            self.found = Some((fault.at(value.offset()), key));
        }
    }
}
