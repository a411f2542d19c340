//! The kinds of damage, and choosing one.

use fastrand::Rng;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::specimen::Specimen;
use super::{links, text};
use crate::files::Splice;
use crate::unity::FileId;
use crate::yaml::Block;

/// One way to spoil a file.
pub(crate) struct Damage {
    pub(crate) name: &'static str,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command shows it"))]
    pub(crate) description: &'static str,
    /// Gives nothing for a block that has no place for it.
    inflict: for<'a> fn(&Specimen<'a>, Block<'a>, &mut Rng) -> Option<Splice>,
}

macro_rules! damage {
    ($($name:literal $inflict:path, $description:literal)*) => {
        pub(crate) static DAMAGE: &[Damage] =
            &[$(Damage { name: $name, description: $description, inflict: $inflict }),*];
    };
}

damage! {
    "cut-off" text::cut_off, "The file ends within a value."
    "conflict-markers" text::conflict_markers, "A field stands between conflict markers."
    "broken-header" text::broken_header, "A header has lost its &."
    "huge-id" text::huge_id, "A header's ID needs more than 64 bits."
    "tab" text::tab, "A field is indented with a tab."
    "wrong-indent" text::wrong_indent, "A field is indented by one space too few."
    "open-quote" text::open_quote, "A quoted string is never closed."
    "open-brace" text::open_brace, "A { is never closed."
    "nul-bytes" text::nul_bytes, "A field is overwritten with zeros."
    "invalid-utf8" text::invalid_utf8, "A value is in Latin-1."
    "deep-nesting" text::deep_nesting, "A value nests 1,000 levels deep."
    "key-twice" text::key_twice, "A field is written twice."
    "items-after-empty-list" text::items_after_empty_list, "A list's items follow a []."
    "joined-fields" text::joined_fields, "Two fields are on one line."
    "other-class" text::other_class, "A block is under the header of another class."
    "lost-block" links::lost_block, "A GameObject or a transform is gone."
    "duplicate-block" links::duplicate_block, "A block is there twice."
    "dangling-link" links::dangling_link, "A link names an ID that no block has."
    "wrong-link" links::wrong_link, "A transform's parent is a GameObject."
    "parent-cycle" links::parent_cycle, "A transform's parent is its child, or itself."
    "missing-source" links::missing_source, "An instance's source has a guid that no asset has."
    "incomplete-override" links::incomplete_override, "An override has lost its value."
    "override-target" links::override_target, "An override's target is not in the source."
    "override-path" links::override_path, "An override's path is one that no object can have."
}

/// Damage at one place.
pub(crate) struct Mutation {
    pub(crate) damage: &'static Damage,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command shows it"))]
    pub(crate) block: FileId,
    pub(crate) splice: Splice,
}

impl Specimen<'_> {
    /// The variant with this `number` among those of a `seed`. Numbers take the `kinds` in turn,
    /// and a kind that has no place in the file gives way to the next.
    pub(crate) fn damaged(
        &self,
        kinds: &[&'static Damage],
        seed: u64,
        number: u64,
    ) -> Option<Mutation> {
        let mut random = Rng::with_seed(xxh3_64_with_seed(&number.to_le_bytes(), seed));
        let first = (seed.checked_rem(kinds.len() as u64)? + number) % kinds.len() as u64;
        let (before, after) = kinds.split_at(first as usize);
        after.iter().chain(before).find_map(|damage| self.inflict(damage, &mut random))
    }

    /// Those of the kinds that have a place in the file.
    #[cfg(feature = "cli")]
    pub(crate) fn possible(
        &self,
        kinds: impl Iterator<Item = &'static Damage>,
    ) -> Vec<&'static Damage> {
        kinds.filter(|damage| self.inflict(damage, &mut Rng::with_seed(0)).is_some()).collect()
    }

    fn inflict(&self, damage: &'static Damage, random: &mut Rng) -> Option<Mutation> {
        self.with_any_block(random, |block, random| {
            Some(Mutation {
                damage,
                block: block.id(),
                splice: (damage.inflict)(self, block, random)?,
            })
        })
    }
}
