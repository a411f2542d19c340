//! A block whose lines have been skimmed once, for jobs that ask much of every block.

use super::block::Block;
use super::overrides::{MODIFICATION, OverrideList};
use super::value::{Stored, Value};
use crate::yaml::simd::BEST;
use crate::yaml::{self, Skim, SkimmedMember};

/// The [level](SkimmedMember::level) of a block's own keys.
const TOP: u8 = 2;

/// What a thread keeps from block to block.
#[derive(Default)]
pub(crate) struct Skimmer(pub(super) yaml::LineSkimmer);

#[derive(Clone, Copy)]
pub(crate) struct SkimmedBlock<'s, 'a> {
    pub(crate) block: Block<'a>,
    /// Without this, every question is answered by parsing.
    pub(super) skim: Option<Skim<'s, 'a>>,
    /// Whether what looks like a guid in a string counts as a reference.
    pub(super) wants_text: bool,
}

impl Skimmer {
    pub(crate) fn read<'s, 'a>(&'s mut self, block: Block<'a>) -> SkimmedBlock<'s, 'a> {
        self.skim(block, false)
    }

    #[inline]
    fn skim<'s, 'a>(&'s mut self, block: Block<'a>, wants_text: bool) -> SkimmedBlock<'s, 'a> {
        let skim = match block.0 {
            Stored::Text(text) => self.0.read(*BEST, text, wants_text),
            Stored::Binary(_) => None,
        };
        SkimmedBlock { block, skim, wants_text }
    }

    /// The same, where the references include what looks like a guid in a string, as Addressables
    /// keep them. Those come with a null ID.
    pub(crate) fn read_with_text<'s, 'a>(&'s mut self, block: Block<'a>) -> SkimmedBlock<'s, 'a> {
        self.skim(block, true)
    }
}

impl<'a> SkimmedBlock<'_, 'a> {
    /// The same as [`Block::field`].
    #[inline]
    pub(crate) fn field(self, key: &str) -> Option<Value<'a>> {
        let Some(skim) = self.skim else { return self.block.field(key) };
        skim.members().find(|member| is(*member, TOP, key)).map(|member| member.value().into())
    }

    /// False only if each of the [settings](Block::settings) can be read.
    pub(crate) fn may_have_broken_setting(self) -> bool {
        let Some(skim) = self.skim else { return true };
        let mut members =
            skim.members().skip_while(|member| !is(*member, TOP, MODIFICATION)).skip(1);
        let mut lists = members.by_ref().take_while(|member| member.level() > TOP);
        if !lists.any(|member| is(member, TOP + 2, OverrideList::Properties.key())) {
            return true;
        }
        let mut count = 0;
        while let Some(item) = members.next().filter(|member| member.level() > TOP + 2) {
            let mut next = |key| members.next().filter(|member| is(*member, TOP + 4, key));
            let has_target = next("target").is_some_and(SkimmedMember::is_reference);
            let has_rest =
                next("propertyPath").and(next("value")).and(next("objectReference")).is_some();
            if item.level() != TOP + 3 || !has_target || !has_rest {
                return true;
            }
            count += 1;
        }
        count == 0
    }
}

#[inline(always)]
fn is(member: SkimmedMember<'_, '_>, level: u8, key: &str) -> bool {
    member.level() == level && member.key() == Some(key.as_bytes())
}
