//! Comparing the fast paths of the cursor with the plain ones, for tests and fuzzing.

use super::block::Block;
use super::lines::is_gap;
use super::value::{Shape, Value, ValuePlace};
use crate::unity::{Collection, Step, SyntaxError, Text, Visitor};

/// Keys that the hierarchy seeks, and short ones that generated text has.
const KEYS: [&str; 8] =
    ["a", "b", "m_Name", "m_Father", "m_Children", "m_GameObject", "m_Script", "m_Modification"];

impl Value<'_> {
    /// [`Self::assert_twins_agree`] for this value and all that it holds, `depth` levels down.
    fn assert_all_twins_agree(self, depth: usize) {
        self.assert_twins_agree();
        match self.shape_at(depth) {
            Ok(Shape::Mapping(entries)) => {
                // The hierarchy seeks among a block's fields, and those of `m_Modification`.
                if depth < 2 && self.place == ValuePlace::AfterKey && self.validate().is_ok() {
                    KEYS.into_iter().for_each(|key| self.assert_seeker_agrees(key));
                }
                entries.flatten().for_each(|(_, value)| value.assert_all_twins_agree(depth + 1));
            }
            Ok(Shape::Sequence(items)) => {
                items.flatten().for_each(|item| item.assert_all_twins_agree(depth + 1));
            }
            _ => {}
        }
    }

    /// Panics unless a seeker finds the first entry that has `key` as Unity writes it: unquoted,
    /// at the start of a line, and right before its colon.
    fn assert_seeker_agrees(self, key: &'static str) {
        let is_plain = |value: &Self| {
            value.place == ValuePlace::AfterKey
                && self.text[..value.at - 1].ends_with(key.as_bytes())
        };
        let entries = self.entries().into_iter().flatten().flatten();
        let named = entries.filter(|(name, _)| name == key);
        let parsed = named.map(|(_, value)| value).find(is_plain);
        let sought = self.seeker().find(key);
        // In `a:b: 1` the key is `a:b`, which no field of a script can be called.
        if sought.is_none_or(|value| is_gap(value.text, value.at)) {
            let place = |value: Self| (value.at, value.raw());
            assert_eq!(sought.map(place), parsed.map(place), "{key}");
            // Of a key that is there twice, it may take the plain spelling before a quoted one.
            let jumped = self.jump_to(key).map(place);
            assert!(
                jumped == self.get(key).map(place)
                    || parsed.is_some_and(|it| jumped == Some(place(it)))
            );
            // Unlike a parsed value, one that is sought has text that runs on past its end.
            sought.inspect(|value| value.assert_twins_agree());
        }
    }
}

impl Block<'_> {
    /// Panics unless every fast path over this block agrees with its twin.
    pub(crate) fn assert_twins_agree(&self) {
        self.fields().assert_all_twins_agree(0);
        let (mut quick, mut plain) = (Vec::new(), Vec::new());
        self.traverse_with::<true>(&mut quick);
        self.traverse_with::<false>(&mut plain);
        assert_eq!(quick, plain);
    }
}

/// Notes all that it is shown.
impl<'a> Visitor<'a> for Vec<String> {
    type Value = Value<'a>;

    fn takes(&mut self, value: Value<'a>) -> bool {
        value.reference().map(|found| self.push(format!("{found:?} at {}", value.at))).is_some()
    }

    fn scalar(&mut self, text: Text<'a>, at: usize) {
        self.push(format!("{:?} at {at}", text.as_str()));
    }

    fn open(&mut self, collection: Collection) {
        self.push(format!("open {collection:?}"));
    }

    fn close(&mut self, collection: Collection) {
        self.push(format!("close {collection:?}"));
    }

    fn enter(&mut self, step: Step<'a, Value<'a>>) {
        self.push(match step {
            Step::Key(key) => format!("key {:?}", key.as_str()),
            Step::Item(index, item) => format!("item {index} at {}", item.at),
        });
    }

    fn leave(&mut self) {
        self.push("leave".into());
    }

    fn fault(&mut self, error: SyntaxError, entered: bool) {
        self.push(format!("{error:?} {entered}"));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;
    use proptest::test_runner::RngSeed;

    use crate::yaml::Splitter;

    /// Entries whose values hide the same keys in other columns.
    fn entry() -> impl Strategy<Value = String> {
        let keys = prop::sample::select(&["a", "b", "ab", "m_Name", "m_Father"][..]);
        let values: &[&str] = &[
            " 1",
            "",
            " {a: 1,\n    b: 2}",
            " {fileID: 4}",
            " []",
            "\n  - {x: -1, y: 2e-3}\n  - 5\n  -\n  - - a",
            " 'x\n    a: 1\n\n'",
            "\n    a: 1\n    b:\n      m_Name: x",
            "\n  - a: 1\n    b: 2\n  - m_Name: 3",
            " long\n    m_Name:",
        ];
        (keys, prop::sample::select(values)).prop_map(|(key, value)| format!("  {key}:{value}\n"))
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_seeker_finds_what_parsing_finds(
            entries in prop::collection::vec(entry(), 1..8),
            newline in "\r?\n",
        ) {
            let text = format!("--- !u!114 &1\nA:\n{}", entries.concat()).replace('\n', &newline);
            let fields = Splitter::whole(text.as_bytes()).next().unwrap().0.fields();
            prop_assert_eq!(fields.validate(), Ok(()));
            fields.assert_all_twins_agree(0);
        }

        #[test]
        fn one_pass_sees_what_the_cursor_sees_in_damaged_text(
            entries in prop::collection::vec(entry(), 1..12),
            edits in prop::collection::vec((any::<Index>(), "[ \n\r\t{}:,'\"\\\\a-]{0,2}", 0..3usize), 0..4),
        ) {
            let mut fields = entries.concat();
            for (at, text, removed) in edits {
                let at = at.index(fields.len() + 1);
                fields.replace_range(at..fields.len().min(at + removed), &text);
            }
            let text = format!("--- !u!114 &1\nA:\n{fields}");
            Splitter::whole(text.as_bytes()).for_each(|(block, _)| block.assert_twins_agree());
        }
    }
}
