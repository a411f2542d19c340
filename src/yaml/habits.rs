//! Reading an editor's habits off a file that it has saved.

use super::member::Member;
use super::split::Splitter;
use super::write::{Habits, Inline};

/// The switches that values tell of.
const SWITCHES: [fn(&mut Habits) -> &mut bool; 3] =
    [|it| &mut it.is_old, |it| &mut it.wraps_braces, |it| &mut it.quotes_bracket];

/// How the first line of `text` ends.
pub(crate) fn newline_of(text: &[u8]) -> &'static str {
    let end = memchr::memchr(b'\n', text).unwrap_or(0);
    if text[..end].ends_with(b"\r") { "\r\n" } else { "\n" }
}

impl Habits {
    /// Those of Unity 2019 to 2022.
    pub(crate) const USUAL: Self =
        Self { newline: "\n", is_old: false, wraps_braces: true, quotes_bracket: false };

    /// These habits, but for what the start of a file shows. A switch is set by the first value
    /// that only one of its positions writes as it stands.
    pub(crate) fn as_shown_by(mut self, start: &[u8]) -> Self {
        self.newline = newline_of(start);
        let has = |key: &str| memchr::memmem::find(start, key.as_bytes()).is_some();
        if has("\n  m_PrefabParentObject:") {
            self = Self { is_old: true, newline: self.newline, ..Self::USUAL };
        }
        let mut unknown = Vec::from(SWITCHES);
        for (block, _) in Splitter::whole(start) {
            _ = block.member().for_each_leaf(0, &mut |leaf| {
                unknown.retain(|&switch| !self.learn(switch, leaf));
                Ok(())
            });
            if unknown.is_empty() {
                break;
            }
        }
        self
    }

    fn learn(&mut self, switch: fn(&mut Self) -> &mut bool, leaf: &Member<'_>) -> bool {
        // Short values without a bracket or a comment sign are written alike by all.
        let may_tell = leaf.column() + leaf.bytes().len() > 80
            || memchr::memchr2(b']', b'#', leaf.bytes()).is_some();
        let Some(value) = may_tell.then(|| Inline::of(leaf.value)).flatten() else { return false };
        let written = &leaf.value.text[leaf.value_span()];
        let [off, on] = [false, true].map(|position| {
            let mut trial = *self;
            *switch(&mut trial) = position;
            trial.spell_in(leaf, &value).as_bytes() == written
        });
        if off != on {
            *switch(self) = on;
        }
        off != on
    }
}

#[cfg(test)]
mod tests {
    use std::path::{Path, PathBuf};

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::files::{AssetType, FileKind, Splice, spliced};
    use crate::unity::float;

    const OLD: Habits = Habits { is_old: true, ..Habits::USUAL };

    /// The file with each value decoded and written again, and the fractions in it.
    fn rewritten(text: &[u8], fractions: &mut Vec<String>) -> Vec<u8> {
        let (habits, mut splices) = (Habits::USUAL.as_shown_by(text), Vec::new());
        for (block, _) in Splitter::whole(text) {
            _ = block.member().for_each_leaf(0, &mut |leaf| {
                let Some(value) = Inline::of(leaf.value) else { return Ok(()) };
                if let Inline::Braces(parts) = &value {
                    let texts = parts.iter().filter_map(|(key, part)| match part {
                        Inline::Text(text) if key.len() == 1 => Some(text.to_string()),
                        _ => None,
                    });
                    fractions.extend(texts.filter(|text| text.contains('.')));
                }
                splices.push(Splice::new(leaf.value_span(), habits.spell_in(leaf, &value)));
                Ok(())
            });
        }
        spliced(text, splices)
    }

    fn spell(habits: Habits, text: &str) -> String {
        habits.spell(2, "a:".len(), &Inline::Text(text.into()))
    }

    fn block(value: &str) -> String {
        format!("--- !u!114 &1\nMonoBehaviour:\n  a:{value}\n  b: 1\n")
    }

    #[test]
    fn text_is_quoted_as_unity_does() {
        for (text, written) in [
            ("", " "),
            ("true", " true"),
            ("Door #2", " Door #2"),
            ("a: b", " 'a: b'"),
            ("it's:", " 'it''s:'"),
            ("-", " '-'"),
            ("-1", " -1"),
            ("one\ntwo\n", " 'one\n\n    two\n\n'"),
            ("a \nb", " \"a \\nb\""),
            ("é→🗼\t", " \"\\xE9\\u2192\\U0001F5FC\\t\""),
        ] {
            assert_eq!(spell(Habits::USUAL, text), written);
        }
        assert_eq!(spell(OLD, "Door #2"), " 'Door #2'");
    }

    #[test]
    fn each_writer_folds_in_its_own_place() {
        let word = "x".repeat(75);
        assert_eq!(spell(Habits::USUAL, &format!("{word} a b")), format!(" {word}\n    a b"));
        assert_eq!(spell(OLD, &format!("{word} a b")), format!(" {word} a\n    b"));
        assert_eq!(spell(Habits::USUAL, &format!("{word}x  a")), format!(" {word}x \n    a"));
        assert_eq!(spell(OLD, &format!("{word}é  a")), format!(" \"{word}\\xE9\n    \\ a\""));
    }

    #[test]
    fn habits_are_read_off_the_file() {
        let guid = "61c90d40290000000000000000000001";
        let long = format!(" {{fileID: -9223372036854775807000000000000, guid: {guid}, type: 3}}");
        let shown = |value: &str| Habits::USUAL.as_shown_by(block(value).as_bytes());
        assert_eq!(shown(&long), Habits { wraps_braces: false, ..Habits::USUAL });
        assert_eq!(shown(" 'a[0]'"), Habits { quotes_bracket: true, ..Habits::USUAL });
        assert_eq!(shown(" 'Door #2'"), OLD);
        assert_eq!(newline_of(b"a\r\nb\n"), "\r\n");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

        #[test]
        fn any_text_reads_back(
            text in "([a-z]{1,30}|[ \n:#'\"\\\\\\]{,?-]| |  ){0,16}(?s:.)?",
            is_old: bool,
            newline in prop::sample::select(&["\n", "\r\n"][..]),
        ) {
            let file = block(&spell(Habits { is_old, newline, ..Habits::USUAL }, &text));
            let mut blocks = Splitter::whole(file.as_bytes());
            let (found, _) = blocks.next().unwrap();
            prop_assert_eq!(found.field("a").unwrap().as_str().unwrap(), text);
            prop_assert!(found.field("b").is_some() && blocks.damage.is_empty());
        }
    }

    fn scenes_below(folder: &Path) -> Vec<PathBuf> {
        let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let below = |path: PathBuf| if path.is_dir() { scenes_below(&path) } else { vec![path] };
        paths.flat_map(below).filter(|path| AssetType::of(path).has_hierarchy()).collect()
    }

    /// `SCENESKIM_CORPUS=FOLDER cargo test --lib written_again -- --ignored --nocapture`
    #[test]
    #[ignore = "needs a folder of real projects"]
    fn real_files_are_written_again_byte_for_byte() {
        let (mut same, mut all, mut fractions) = (0, 0, Vec::new());
        for path in scenes_below(std::env::var("SCENESKIM_CORPUS").unwrap().as_ref()) {
            let text = std::fs::read(&path).unwrap();
            if FileKind::of(&text) == FileKind::Yaml {
                let again = rewritten(&text, &mut fractions);
                let lines = |text| <[u8]>::split(text, |&byte| byte == b'\n');
                match lines(&text).zip(lines(&again)).find(|(old, new)| old != new) {
                    Some((old, _)) => println!("{}: {}", path.display(), old.escape_ascii()),
                    None => same += usize::from(again == text),
                }
                all += 1;
            }
        }
        fractions.sort();
        fractions.dedup();
        let is_same =
            |text: &&String| text.parse().is_ok_and(|it: f32| float::spelling(it) == **text);
        let spelt = fractions.iter().filter(is_same).count();
        println!("{same} of {all} files, and {spelt} of {} distinct fractions", fractions.len());
        assert!(same * 100 >= all * 95 && spelt * 100 >= fractions.len() * 95);
    }
}
