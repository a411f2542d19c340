use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::unity::{Fault, FileId};

fn document(fields: &str) -> Vec<u8> {
    format!("--- !u!114 &1\nMonoBehaviour:\n{fields}").into_bytes()
}

fn show(value: Value<'_>) -> Result<String, SyntaxError> {
    value.assert_twins_agree();
    let entry = |(key, value)| Ok(format!("{key}={}", show(value)?));
    let joined = |all: Result<Vec<String>, SyntaxError>| all.map(|all| all.join(" "));
    Ok(match value.shape()? {
        Shape::Scalar(text) => format!("{text:?}"),
        Shape::Mapping(all) => format!("{{{}}}", joined(all.map(|e| entry(e?)).collect())?),
        Shape::Sequence(all) => format!("[{}]", joined(all.map(|item| show(item?)).collect())?),
    })
}

/// The fields as parsed, which must not depend on line endings or on a final newline.
fn parse(fields: &str) -> Result<String, Fault> {
    let once = |fields: &str| {
        let text = document(fields);
        show(Splitter::whole(&text).next().unwrap().0.fields()).map_err(|error| error.fault)
    };
    assert_eq!(once(fields), once(&fields.replace('\n', "\r\n")));
    assert_eq!(once(fields), once(fields.trim_end()));
    once(fields)
}

#[test]
fn the_dialect() {
    for (fields, expected) in [
        ("  a: Door #2\n  b: 007\n  c: \n  d:\n", r#"{a="Door #2" b="007" c="" d=""}"#),
        ("  a: one\n    - two\n    {three\n  b: x\n", r#"{a="one - two {three" b="x"}"#),
        ("  a: 'it''s\n\n    done\n\n'\n  b: x\n", r#"{a="it's\ndone\n" b="x"}"#),
        (
            "  a: \"90\\xB0 \\u00E9\n    \\ \\U0001F5FC\\uD83D\\uDDFC\\uD83D\"\n",
            r#"{a="90° é  🗼🗼�"}"#,
        ),
        ("  a: \"one\\\n    two\"\n", r#"{a="onetwo"}"#),
        (
            "  a:\n  - \n  -\n  - - x\n    - y\n  - k: 1\n    l: 2\n  b: []\n",
            r#"{a=["" "" ["x" "y"] {k="1" l="2"}] b=[]}"#,
        ),
        (
            "  a: {fileID: -1, guid: 0e,\n    type: 3}\n  b: {}\n",
            r#"{a={fileID="-1" guid="0e" type="3"} b={}}"#,
        ),
        ("  a: {class: , ns: 'A, B', asm: }\n", r#"{a={class="" ns="A, B" asm=""}}"#),
        (
            "  near clip: 1\n  'sh[ 0]': 2\n  <A>k: 3\n  : 4\n",
            r#"{near clip="1" sh[ 0]="2" <A>k="3" ="4"}"#,
        ),
        ("  a:\n    data: 1\n\n    data: 2\n", r#"{a={data="1" data="2"}}"#),
    ] {
        assert_eq!(parse(fields).as_deref(), Ok(expected), "{fields}");
    }
}

#[test]
fn spaces_before_a_fold_are_text() {
    for (value, expected) in [
        ("one  \n    two \n    three  ", r#""one   two  three""#),
        ("'one \n    two'  ", r#""one  two""#),
        ("\"one\\n  \n    two\"", r#""one\n   two""#),
        ("'one\t\n    two\n  \n    three'", r#""one two\nthree""#),
        ("{k: one \n    two , \n    l: 2}", r#"{k="one  two" l="2"}"#),
    ] {
        assert_eq!(parse(&format!("  a: {value}\n")), Ok(format!("{{a={expected}}}")));
    }
}

#[test]
fn faults() {
    for (fields, expected) in [
        ("  a: 'open\n  b: 'x'\n", Fault::UnclosedQuote),
        ("  a: {x: 1\n  b: 2\n", Fault::UnclosedBracket),
        ("  a: {x: 1]\n", Fault::UnclosedBracket),
        ("  a: {x: 1} y\n", Fault::TrailingText),
        ("  a: \"\\q\"\n", Fault::BadEscape),
        ("  a: 1\n   b: 2\n", Fault::BadIndent),
        ("  a:\n      b: 1\n    c: 2\n", Fault::BadIndent),
        ("  a: 1\n  - 2\n", Fault::BadIndent),
        ("  a: 1\n  m_Na\n", Fault::NoKey),
        (&format!("  a: {}\n", "[".repeat(100_000)), Fault::TooDeep),
    ] {
        assert_eq!(parse(fields), Err(expected), "{fields:.40}");
    }
    let text = document(&format!("  a:\n  {}x\n", "- ".repeat(100_000)));
    let deep = Splitter::whole(&text).next().unwrap().0.fields().validate();
    assert_eq!(deep.unwrap_err().fault, Fault::TooDeep);
}

#[test]
fn paths_reach_items_in_both_spellings() {
    let text = document("  a:\n  - b: 1\n  - b: 2\n  'sh[ 0]': 3\n  t[0]: 4\n");
    let block = Document::new(&text).unwrap().block(FileId(1)).unwrap();
    let found = ["a[1].b", "a.Array.data[0].b", "sh[ 0]", "t[0]", "a[2]", "a.b"]
        .map(|path| block.field(path).map(|value| value.as_i64().unwrap()));
    assert_eq!(found, [Some(2), Some(1), Some(3), Some(4), None, None]);
}

#[test]
fn damage_costs_its_own_block() {
    let text = b"--- !u!1 &1\nA:\n  a: 1\n-- !u!1 &2\nB:\n  b: 1\n--- !u!1 &3\nC:\n\tc: \xff\0\0\n=======\n";
    let document = Document::new(text).unwrap();
    let found: Vec<_> = document
        .blocks()
        .map(|block| {
            block.map(|b| b.id().0).map_err(|e| (e.fault, document.explain(e).line().unwrap()))
        })
        .collect();
    let faults =
        [(Fault::BrokenHeader, 4), (Fault::Tab, 9), (Fault::InvalidUtf8, 9), (Fault::Nul, 9)];
    assert_eq!(found[..2], [Ok(1), Ok(3)]);
    assert_eq!(found[2..6], faults.map(Err));
    assert_eq!(found[6..], [Err((Fault::ConflictMarker, 10))]);
    assert!(document.block(FileId(1)).unwrap().field("b").is_none());
}

#[test]
fn parallel_blocks_equal_serial_ones_around_long_blocks() {
    use rayon::prelude::*;
    let block = |id: usize| format!("--- !u!43 &{id}\nMesh:\n  data: {}\n", "é".repeat(id.pow(3)));
    let text: String = (0..100).step_by(7).map(block).collect();
    let document = Document::new(text.as_bytes()).unwrap();
    let place =
        |block: Result<Block<'_>, _>| block.map(|block| (block.offset(), block.bytes().len()));
    let parallel: Vec<_> = document.par_blocks().map(place).collect();
    assert_eq!(parallel.len(), 15);
    assert_eq!(parallel, document.blocks().map(place).collect::<Vec<_>>());
}

/// Writes a string as Unity would in double quotes, wrapping at every `wrap`th space.
fn double_quoted(text: &str, wrap: usize) -> String {
    let chars: Vec<char> = text.chars().collect();
    let escape = |(at, &c): (usize, &char)| match c {
        ' ' if at % wrap == 0 && at > 0 && chars[at - 1] != ' ' && at + 1 < chars.len() => {
            if chars[at + 1] == ' ' { "\n    \\" } else { "\n    " }.to_owned()
        }
        '"' | '\\' => format!("\\{c}"),
        ' '..='~' => c.to_string(),
        ..='\u{ff}' => format!("\\x{:02X}", c as u32),
        ..='\u{ffff}' => format!("\\u{:04X}", c as u32),
        _ => format!("\\U{:08X}", c as u32),
    };
    format!("\"{}\"", chars.iter().enumerate().map(escape).collect::<String>())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_string_survives_double_quotes(text in "(?s)(.| | ){0,30}", wrap in 1..4usize) {
        let fields = format!("  a: {}\n  b: 1\n", double_quoted(&text, wrap));
        prop_assert_eq!(parse(&fields), Ok(format!("{{a={text:?} b=\"1\"}}")));
    }

    #[test]
    fn runs_of_spaces_survive_wrapping(text in "a( {1,3}[a-z]{1,3}){1,6}", quote in "['\"]?") {
        let last_of_run = |gap: &str| gap.strip_suffix(' ').map(|kept| format!("{kept}\n    "));
        let runs = text.split_inclusive(char::is_alphabetic).map(|piece| {
            let (gap, letter) = piece.split_at(piece.len() - 1);
            last_of_run(gap).unwrap_or_default() + letter
        });
        let fields = format!("  a: {quote}{}{quote}\n", runs.collect::<String>());
        prop_assert_eq!(parse(&fields), Ok(format!("{{a={text:?}}}")));
    }

    #[test]
    fn lines_survive_single_quotes(lines in prop::collection::vec("[!-~]([ -~]{0,9}[!-~])?", 1..4)) {
        let fields = format!("  a: '{}\n\n'\n", lines.join("\n\n    ").replace('\'', "''"));
        prop_assert_eq!(parse(&fields), Ok(format!("{{a={:?}}}", lines.join("\n") + "\n")));
    }

    #[test]
    fn numbers_survive(id: i64, shift in 0..64, float: f32) {
        let id = id >> shift;
        let text = document(&format!("  a: {id}\n  b: {{fileID: {id}}}\n  c: {float:e}\n"));
        let block = Splitter::whole(&text).next().unwrap().0;
        prop_assert_eq!(block.field("a").unwrap().as_i64(), Ok(id));
        prop_assert_eq!(block.field("b").unwrap().as_reference().unwrap().file_id, FileId(id));
        prop_assert_eq!(block.field("c").unwrap().as_f32(), Ok(float));
    }

    #[test]
    fn quick_readers_agree_with_their_twins_on_damaged_text(
        edits in prop::collection::vec((any::<prop::sample::Index>(), "[ \n\r}:,'9a-]{0,2}", 0..2usize), 0..3),
    ) {
        let guid = "61c90d40290000000000000000000001";
        let mut fields = format!(
            "  a: 12\n  b:\n  - {{fileID: 4}}\n  - {{fileID: 9223372036854775807, guid: {guid},\n    \
             type: 3}}\n  c:\n  - component: {{fileID: -5}}\n  d: []\n  e: Lamp (1)\n"
        );
        for (at, text, removed) in edits {
            let at = at.index(fields.len() - 1);
            fields.replace_range(at..at + removed, &text);
        }
        let text = document(&fields);
        let mut seeker = Splitter::whole(&text).next().unwrap().0.fields().seeker();
        ["a", "b", "c", "d", "e"].into_iter().filter_map(|key| seeker.find(key)).for_each(Value::assert_twins_agree);
    }
}
