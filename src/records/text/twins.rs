//! Comparing the two ways of reading overrides, for tests and fuzzing.

use crate::records::instances::InstanceBuilder;
use crate::unity::class;
use crate::yaml::simd::Marks;
use crate::yaml::{Block, Splitter, Value};

/// Panics unless the marks lead to what parsing finds, in each well-formed instance of `text`.
/// Returns how often the fast path gave an answer, instead of giving up.
pub(crate) fn assert_override_readers_agree(text: &[u8]) -> usize {
    let mut compared = 0;
    for details in [false, true] {
        let mut splitter = Splitter::whole(text);
        splitter.marks =
            Some(Marks { initials: InstanceBuilder::initials(details), found: vec![] });
        while let Some((block, _)) = splitter.next() {
            if splitter.damage.is_empty()
                && is_well_formed_instance(block)
                && let Some(marks) = &splitter.marks
                && let Some(inner) = block.fields().seeker().find("m_Modification")
            {
                let (mut fast, mut plain) =
                    (InstanceBuilder::default(), InstanceBuilder::default());
                if fast.marked_overrides(inner.seeker(), &marks.found, details).is_some() {
                    assert_eq!(plain.plain_overrides(block, details), Ok(()));
                    assert_eq!(kept(&fast), kept(&plain));
                    compared += 1;
                }
            }
        }
    }
    compared
}

/// As text, in which NaN equals itself.
fn kept(reader: &InstanceBuilder) -> String {
    format!("{:?} {:?} {:?}", reader.overrides, reader.values, reader.assets)
}

/// Whether the block parses, and has overrides with Unity's four fields in one list and no other.
/// The fast path exists to leave the rest unread.
fn is_well_formed_instance(block: Block<'_>) -> bool {
    const FIELDS: [&str; 4] = ["target", "propertyPath", "value", "objectReference"];
    let Some(list) = block.field("m_Modification.m_Modifications") else { return false };
    let count = |text, word: &str| memchr::memmem::find_iter(text, word).count();
    let has_fields = |item: Value<'_>| {
        item.entries().is_ok_and(|entries| entries.flatten().map(|(key, _)| key).eq(FIELDS))
    };
    block.class_id() == class::PREFAB_INSTANCE
        && block.fields().validate().is_ok()
        && count(block.bytes(), "m_Modification:") == 1
        && count(block.bytes(), "propertyPath") == count(list.raw(), "propertyPath")
        && list.items().is_ok_and(|items| items.flatten().all(has_fields))
        && crate::blocks::Block::from(block)
            .settings()
            .all(|found| found.is_ok_and(|(_, found)| found.path.as_str().is_ok()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::RngSeed;

    fn modification() -> impl Strategy<Value = String> {
        let settings: &[(&str, &str)] = &[
            ("m_Name", "Lamp"),
            ("m_Name", "'a: b\n        c'"),
            ("m_Name", "\"Caf\\xE9\""),
            ("m_Names", "1"),
            ("m_IsActive", "0"),
            ("m_IsActive", ""),
            ("m_RootOrder", "7"),
            ("m_Layer", "5"),
            ("m_TagString", "Player"),
            ("m_LocalPosition.y", "-2.5e-7"),
            ("'m_Materials.Array.data[0]'", ""),
            ("m_Text", "'path: m_Name'"),
        ];
        (any::<i64>(), select(&[" ", "\n        "][..]), select(settings)).prop_map(
            |(id, gap, (path, value))| {
                format!(
                    "    - target: {{fileID: {id}, guid: {id:032x},{gap}type: 3}}\n      \
                     propertyPath: {path}\n      value: {value}\n      \
                     objectReference: {{fileID: 0}}\n"
                )
            },
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn marks_lead_to_the_overrides_that_parsing_finds(
            list in prop::collection::vec(modification(), 0..12),
            newline in "\r?\n",
        ) {
            let text = format!(
                "--- !u!1001 &1\nPrefabInstance:\n  m_Modification:\n    m_Modifications:\n{}    \
                 m_RemovedComponents: []\n",
                list.concat()
            );
            prop_assert_eq!(super::assert_override_readers_agree(text.replace('\n', &newline).as_bytes()), 2);
        }
    }
}
