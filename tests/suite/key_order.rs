//! The order of keys means nothing in YAML, and tools that rewrite a scene seldom keep Unity's.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use serde_json::Value;

use crate::support::{Project, files_below, seeded};

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// Cuts `lines` before each one that `starts` accepts.
fn runs(lines: &[String], starts: impl Fn(&str) -> bool) -> Vec<Vec<String>> {
    lines.chunk_by(|_, next| !starts(next)).map(<[_]>::to_vec).collect()
}

/// Shuffles the entries of the mapping in `lines`, and those of all the mappings inside it.
fn shuffle(lines: &[String], random: &mut fastrand::Rng) -> Vec<String> {
    let column = indent(&lines[0]);
    let opens = |line: &str| indent(line) == column && line.len() > column;
    let is_dash = |line: &str| opens(line) && line[column..].starts_with("- ");
    if is_dash(&lines[0]) {
        let items = runs(lines, is_dash).into_iter().map(|mut item| {
            item[0].replace_range(column..=column, " ");
            let mut item = shuffle(&item, random);
            item[0].replace_range(column..=column, "-");
            item
        });
        return items.flatten().collect();
    }
    let key = |line: &str| line.split(':').next().unwrap().to_owned();
    let mut entries = runs(lines, |line| opens(line) && !is_dash(line));
    let keys: std::collections::BTreeSet<_> = entries.iter().map(|entry| key(&entry[0])).collect();
    // The values of a key that repeats are a list, and do have an order.
    if keys.len() == entries.len() {
        random.shuffle(&mut entries);
    }
    let inside = |mut entry: Vec<String>| {
        if entry.len() > 1 && entry[0].ends_with(':') && !entry[0].contains(['\'', '"']) {
            let below = shuffle(&entry.split_off(1), random);
            entry.extend(below);
        } else if let Some((before, rest)) = entry[0].split_once(" {fileID: ")
            && let Some(rest) = rest.strip_suffix('}')
        {
            let pairs = format!("fileID: {rest}");
            let mut pairs: Vec<_> = pairs.split(", ").collect();
            random.shuffle(&mut pairs);
            entry[0] = format!("{before} {{{}}}", pairs.join(", "));
        }
        entry
    };
    entries.into_iter().flat_map(inside).collect()
}

fn shuffled(text: &str, random: &mut fastrand::Rng) -> String {
    let lines: Vec<_> = text.lines().map(String::from).collect();
    let blocks = runs(&lines, |line| line.starts_with("--- ")).into_iter().flat_map(|mut block| {
        if block[0].starts_with("--- ") && block.len() > 2 {
            let fields = shuffle(&block.split_off(2), random);
            block.extend(fields);
        }
        block
    });
    blocks.map(|line| line + "\n").collect()
}

/// Drops what says where in its block something is written, and sorts what follows the text.
fn settled(mut value: Value) -> Value {
    match &mut value {
        Value::Array(items) => *items = items.drain(..).map(settled).collect(),
        Value::Object(members) => {
            members.retain(|key, _| !["line", "excerpt", "firstUse"].contains(&&**key));
            for (key, member) in members {
                *member = settled(member.take());
                if let ("overrides" | "findings" | "uses", Value::Array(list)) = (&**key, member) {
                    list.sort_by_key(Value::to_string);
                }
            }
        }
        _ => {}
    }
    value
}

/// What every command says of the project, and of each of its `files`.
fn answers(project: &Project, files: &[String]) -> Vec<(String, i32, Vec<Value>)> {
    let mut answers = Vec::new();
    let mut ask = |question: &str, subject: &str| {
        let said = project.run(question.split(' ').chain([subject]));
        let lines: Vec<_> = said.lines().into_iter().map(settled).collect();
        answers.push((format!("{question} {subject}"), said.exit, lines.clone()));
        lines
    };
    ask("check --stale-overrides --format json", "Assets");
    ask("find --format json --where Transform.m_LocalPosition.x!=0", "Assets");
    ask("geometry derive", "Assets");
    for file in files {
        for question in ["hierarchy", "dump", "tree --format json", "stats --format json"] {
            ask(question, file);
        }
        ask("refs --format json", file);
        ask("refs --format json --from", file);
        for node in ask("hierarchy --expand --details --format ndjson", file).iter().take(8) {
            ask(&format!("inspect --format json --id={}", node["id"].as_str().unwrap()), file);
        }
    }
    project.run("export Assets -o out --format json --expand --details".split(' '));
    let documents = files_below(&project.path("out/hierarchy")).into_iter();
    let documents =
        documents.filter_map(|file| serde_json::from_slice(&fs::read(file).unwrap()).ok());
    answers.push(("export".into(), 0, documents.map(settled).collect()));
    answers
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(1) })]

    #[test]
    fn shuffled_keys_get_the_same_answer_from_every_command(seed: u64) {
        for name in ["sample", "cases"] {
            let (project, top) = (Project::copy_of(name, |bytes| bytes), Path::new("testdata").join(name));
            let files = files_below(&top).into_iter();
            let files = files.filter(|file| file.extension().is_some_and(|is| is == "unity" || is == "prefab"));
            let files = files.map(|file| file.strip_prefix(&top).unwrap().to_str().unwrap().to_owned());
            // Which of its faults is met first in a damaged block does depend on the order.
            let is_sound = |file: &String| {
                let is_plain = fs::read(top.join(file)).unwrap().starts_with(b"%YAML 1.1\n");
                is_plain && project.run(["dump", file]).stderr.is_empty()
            };
            let files: Vec<_> = files.filter(is_sound).collect();
            let (before, mut random) = (answers(&project, &files), fastrand::Rng::with_seed(seed));
            let mut changed = 0;
            for file in &files {
                let usual = fs::read_to_string(top.join(file)).unwrap();
                let text = shuffled(&usual, &mut random);
                changed += usize::from(text != usual);
                project.write("usual", usual);
                project.write(file, text);
                prop_assert_eq!(project.run(["diff", "usual", file]).stdout, "", "{}", file);
            }
            prop_assert!(changed >= 4);
            for (after, before) in answers(&project, &files).into_iter().zip(before) {
                prop_assert_eq!(after, before);
            }
        }
    }
}
