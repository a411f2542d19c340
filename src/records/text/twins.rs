//! Comparing the quick readers with their plain twins, for tests and fuzzing.

use super::instance::path_filter;
use super::pass::TextPass;
use crate::records::builder::RecordBuilder;
use crate::records::instances::InstanceBuilder;
use crate::unity::class;
use crate::yaml::simd::{BEST, levels};
use crate::yaml::{Block, Chunk, Splitter, Value};

/// Panics unless the quick readers give the records that the plain one gives, with any set of
/// instructions. Returns how many blocks of `text` they left to it, with details.
pub(crate) fn assert_block_readers_agree(text: &[u8]) -> usize {
    // Quick readers look ahead, and leave the block that ends the file alone.
    let text = [text, b"--- !u!29 &1\nLast:\n  a: ", &[b'.'; 256], b"\n"].concat();
    let mut misses = 0;
    for details in [false, true] {
        let read = |level, is_quick| {
            let mut pass = TextPass::default();
            let newlines = pass.read_with(level, is_quick, Chunk::whole(&text), details);
            (pass.misses.saturating_sub(1), (newlines, all_records(&pass.out)))
        };
        let (_, plain) = read(*BEST, false);
        for level in levels() {
            let quick;
            (misses, quick) = read(level, true);
            assert_eq!(quick, plain);
        }
    }
    misses
}

/// As text, in which NaN equals itself.
fn all_records(out: &RecordBuilder) -> [String; 5] {
    let instances = &out.instances;
    [
        format!("{:?}", (&out.entries, &out.classes.new, &out.problems)),
        format!(
            "{:?}",
            (&out.nodes, &out.names, &out.listed, &out.labels, &out.distant_components)
        ),
        format!(
            "{:?}",
            (&out.transforms, &out.placements, &out.children, &out.distant_owners, &out.roots)
        ),
        format!("{:?}", (&out.stripped, &out.inlined_transforms)),
        format!(
            "{:?}",
            (&instances.records, &instances.sources, &instances.added, kept(instances))
        ),
    ]
}

/// Panics unless the marks lead to what parsing finds, in each well-formed instance of `text`.
/// Returns how often the fast path gave an answer, instead of giving up.
pub(crate) fn assert_override_readers_agree(text: &[u8]) -> usize {
    let mut compared = 0;
    for details in [false, true] {
        let mut splitter = Splitter::whole(text);
        splitter.filter = Some(path_filter(details));
        while let Some((block, _)) = splitter.next() {
            if splitter.damage.is_empty()
                && is_well_formed_instance(block)
                && let Some(inner) = block.fields().seeker().find("m_Modification")
            {
                let (mut fast, mut plain) =
                    (InstanceBuilder::default(), InstanceBuilder::default());
                let marks = splitter.marks(block);
                if fast.marked_overrides(inner.seeker(), marks, details).is_some() {
                    assert_eq!(plain.plain_overrides(block, details), Ok(()));
                    assert_eq!(kept(&fast), kept(&plain));
                    compared += 1;
                }
            }
        }
    }
    compared
}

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
