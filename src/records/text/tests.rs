//! The quick paths against their twins, on blocks whose layout changes from one to the next.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::twins::{assert_block_readers_agree, assert_override_readers_agree};
use crate::blocks::Block;
use crate::yaml::Splitter;

/// Each kind of block, as old and new versions of Unity spell it.
const LAYOUTS: &str = include_str!("../../../testdata/layouts.unity");

/// What tools, merges and people put into a block.
const STRAYS: &[&str] = &[
    "",
    " ",
    "  ",
    "\n",
    "\r",
    "\t",
    "-",
    "- ",
    ":",
    ": ",
    ",",
    "{",
    "}",
    "[",
    "'",
    "\"",
    "0",
    "-1",
    ".",
    "e",
    "é",
    "99999999999",
    "\n  ",
    "\n    ",
    "\n      ",
    "m_Name",
    " stripped",
];

fn blocks(text: &str) -> impl Iterator<Item = Block<'_>> {
    Splitter::whole(text.as_bytes()).map(|(block, _)| block.into())
}

/// One of the [`LAYOUTS`], with lines moved, copied or lost, and text replaced.
fn edited_block() -> impl Strategy<Value = Vec<u8>> {
    let layouts: Vec<_> =
        blocks(LAYOUTS).map(|block| str::from_utf8(block.bytes()).unwrap()).collect();
    let edit = (0..6usize, any::<Index>(), any::<Index>(), select(STRAYS));
    (select(layouts), prop::collection::vec(edit, 0..3), "\r?\n").prop_map(
        |(block, edits, newline)| {
            let mut lines: Vec<Vec<u8>> = block.lines().map(Vec::from).collect();
            for (kind, line, other, stray) in edits {
                let (at, to) = (line.index(lines.len()), other.index(lines.len()));
                let (len, column) = (lines[at].len(), other.index(lines[at].len() + 1));
                match kind {
                    0 => lines.swap(at, to),
                    1 => lines.insert(to, lines[at].clone()),
                    2 => _ = lines.remove(at),
                    _ => _ = lines[at].splice(column..len.min(column + kind - 3), stray.bytes()),
                }
            }
            lines.iter().flat_map(|line| [line, newline.as_bytes()]).flatten().copied().collect()
        },
    )
}

#[test]
fn what_unity_writes_takes_the_quick_paths() {
    let lf = &LAYOUTS[LAYOUTS.find("---").unwrap()..];
    for text in [lf.to_owned(), lf.replace('\n', "\r\n")] {
        // The plain reader is asked about the first block of each class of component.
        assert_eq!(assert_block_readers_agree(text.repeat(3).as_bytes()), 3);
        assert!(blocks(&text).all(Block::assert_skim_agrees));
    }
}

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
    fn quick_paths_give_what_plain_ones_give(edited in prop::collection::vec(edited_block(), 1..10)) {
        // After the sound blocks, whatever can be learnt has been.
        assert_block_readers_agree(&[LAYOUTS.as_bytes(), &edited.concat()].concat());
        for (block, _) in Splitter::whole(&edited.concat()) {
            Block::from(block).assert_skim_agrees();
        }
    }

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
        prop_assert_eq!(assert_override_readers_agree(text.replace('\n', &newline).as_bytes()), 2);
    }
}
