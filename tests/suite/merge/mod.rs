//! `merge`.

mod command;
mod fields;
mod git;
mod objects;
mod random;
mod real;

use std::fmt::Display;

use sceneskim::{Choice, Conflict, Input, Loader, Merge, Merged, Merger};

use crate::support::PREAMBLE;

fn file(blocks: &[&dyn Display]) -> String {
    blocks.iter().fold(PREAMBLE.into(), |text: String, block| text + &block.to_string())
}

/// `text` with the first `old` replaced.
#[track_caller]
fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no `{old}`");
    text.replacen(old, new, 1)
}

fn open_with(merger: Merger, versions: [&str; 3]) -> Merge {
    let [base, ours, theirs] = versions.map(|text| Input::from_bytes("<stdin>", text));
    merger.open(base, ours, theirs).unwrap()
}

fn open(versions: [&str; 3]) -> Merge {
    open_with(Merger::new(), versions)
}

fn text(merged: &Merged) -> String {
    let mut text = Vec::new();
    merged.write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[track_caller]
fn clean(versions: [&str; 3]) -> String {
    let merged = open(versions).result().unwrap();
    assert!(merged.is_clean() && merged.conflicts.is_empty(), "{merged:#?}");
    text(&merged)
}

#[track_caller]
fn preferring(side: Choice, versions: [&str; 3]) -> String {
    let mut merge = open(versions);
    merge.prefer(side);
    let merged = merge.result().unwrap();
    assert!(merged.is_clean() && merged.inherited.is_empty(), "{merged:#?}");
    text(&merged)
}

/// Each as its kind, path, component and field.
fn conflicts(versions: [&str; 3]) -> Vec<String> {
    let words = |Conflict { kind, path, component, field, .. }| {
        let words = [Some(kind.as_str().into()), path, component, field];
        words.into_iter().flatten().collect::<Vec<String>>().join(" ")
    };
    open(versions).result().unwrap().conflicts.into_iter().map(words).collect()
}

/// The path of every object, in order.
fn paths(text: &str) -> Vec<String> {
    let scene = Loader::new().load(Input::from_bytes("<stdin>", text)).unwrap();
    scene.walk().map(|visit| visit.node.path()).collect()
}
